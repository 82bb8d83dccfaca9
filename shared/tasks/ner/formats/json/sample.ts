import { CHUNK_BYTES, type InputFile } from "../../../../text/input-file.js";
import type { RecordRules, RecordSource } from "../../../../text/json-record.js";
import { readJsonRecords } from "../../../../text/json-records.js";
import { Problems } from "../../../../text/problems.js";
import { SAMPLE_SIZE } from "../../../../text/sample-size.js";
import type { Plan, PlanContext } from "../../plan/plan.js";
import type { Sample } from "../../plan/sample.js";
import { type KeyNames, keyNames } from "./key-names.js";
import { asObject } from "./layouts.js";
import { type Content, noteContents } from "./record-keys.js";
import { Scalars } from "./scalars.js";
import { isRecord } from "./shapes.js";
import { wrappedRecords } from "./wrappers.js";

/** Large records end the sample early. */
const MAX_BYTES = 3 * CHUNK_BYTES;

/** What a file's first records show. */
export type JsonPlan = Plan & {
  contents: Map<string, Content>;
  /** Whether the file is long, and has a record with tags on each line. */
  isTagLines: boolean;
  /** Whether some values hold many records. */
  hasWrappers: boolean;
};

export const recordRules = (names: KeyNames): RecordRules => ({
  isRecord: (top) => isRecord(top, names) || wrappedRecords(top, names) !== undefined,
});

/** What is wrong with the file is left for the reading that counts. */
export async function planJson(
  { file: whole }: Sample,
  { settings }: PlanContext,
  source?: RecordSource,
): Promise<JsonPlan> {
  const names = keyNames(whole.name, settings.keys);
  const contents = new Map<string, Content>();
  const scalars = new Scalars(names);
  let [isKeyed, hasWrappers, isLong] = [false, false, false];
  let [records, lastLine, size] = [0, 0, 0];
  const file: InputFile = {
    ...whole,
    async *open() {
      for await (const chunk of whole.open()) {
        for (let at = 0; at < chunk.length; at += CHUNK_BYTES, size += Math.min(chunk.length, CHUNK_BYTES))
          yield chunk.subarray(at, at + CHUNK_BYTES);
      }
    },
  };
  const container = await new Problems().attempt(() =>
    (source ?? ((from, visit) => readJsonRecords(from, { ...recordRules(names), onBadLine: () => {} }, visit)))(
      source ? whole : file,
      ({ value, line, key }) => {
        const wrapped = wrappedRecords(value, names);
        hasWrappers ||= wrapped !== undefined;
        isKeyed ||= key !== undefined;
        for (const member of wrapped?.slice(0, SAMPLE_SIZE) ?? [value]) {
          const record = asObject(member, names);
          if (record === undefined) continue;
          noteContents(record, contents);
          scalars.note(record, { file: file.name, line });
        }
        lastLine = line;
        isLong = ++records === SAMPLE_SIZE || size >= MAX_BYTES - CHUNK_BYTES;
        return !isLong;
      },
    ),
  );
  for (const [key, content] of scalars.contents()) {
    // The records of a keyed object have their ids already.
    if (!contents.has(key) && (content === "answers" || !isKeyed)) contents.set(key, content);
  }
  const hasLineEach = container === "lines" && lastLine === records && isLong;
  return { contents, isTagLines: hasLineEach && [...contents.values()].includes("tags"), hasWrappers };
}
