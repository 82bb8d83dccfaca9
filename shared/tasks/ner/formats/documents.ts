import { isJoined, joinedFiles } from "../../../inputs/documents.js";
import type { RecordSource } from "../../../text/json-record.js";
import { readJsonRecords } from "../../../text/json-records.js";
import type { Plan } from "../plan/plan.js";
import { DOCUMENT_IDS } from "../plan/records/names.js";
import type { NerFormat } from "../reader/format.js";
import type { Writer } from "../reader/writer.js";
import { i2b2 } from "./i2b2.js";
import { readRecords } from "./json/index.js";
import { type JsonPlan, planJson } from "./json/sample.js";

/** A folder with a file of JSON, or of i2b2's XML, for each document. */
export const documents: NerFormat<Plan | JsonPlan> = {
  name: "documents",
  sign: "it is a folder with a file for each document",
  fits: ({ lines }) => isJoined(lines[0]?.text),
  pairsById: true,
  isFolder: true,
  plan: (sample, context) =>
    /"content":"\s*</.test(sample.lines[0]?.text)
      ? { offsets: { unit: "characters" } }
      : planJson(sample, context, records()),

  async read(folder, out, plan) {
    if ("paths" in plan) return readRecords(folder, out, plan, records(out));
    for await (const [file, id] of joinedFiles(folder)) {
      out.context.file = out.batch.openNotes.file = file.name;
      out.batch.setId(id);
      const found = await i2b2.read(file, out, plan);
      if (found?.blindLine) return found;
    }
    return {};
  },
};

/** A file's name is its document's, unless the record has one. */
const records =
  (out?: Writer): RecordSource =>
  async (folder, visit) => {
    let wantsMore = true;
    for await (const [file, id] of joinedFiles(folder)) {
      await readJsonRecords(file, { isRecord: () => true }, ({ value, line }) => {
        if (out) out.context.file = out.batch.openNotes.file = file.name;
        wantsMore =
          visit({ value, line, key: DOCUMENT_IDS.some((key) => key in Object(value)) ? undefined : id }) !== false;
      });
      if (!wantsMore) return;
    }
  };
