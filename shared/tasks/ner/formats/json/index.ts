import type { InputFile } from "../../../../text/input-file.js";
import type { JsonRecord, RecordSource } from "../../../../text/json-record.js";
import { readJsonRecords } from "../../../../text/json-records.js";
import { isJsonObject, type JsonObject, showJson } from "../../../../text/json-value.js";
import { InputError, type Place } from "../../../../text/problems.js";
import type { Plan } from "../../plan/plan.js";
import type { NerFormat } from "../../reader/format.js";
import { DOCUMENT_START, type Writer } from "../../reader/writer.js";
import { entitiesOfAnswer, isFence } from "./answers.js";
import { isJson } from "./detect.js";
import { FastPath } from "./fast-path.js";
import { FileChecks } from "./file-checks.js";
import { DOCUMENT_IDS, keyNames } from "./key-names.js";
import { asObject } from "./layouts.js";
import { RecordReader } from "./record.js";
import { keyFinder } from "./record-keys.js";
import { type JsonPlan, planJson, recordRules } from "./sample.js";
import { BadValue } from "./spans.js";
import { wrappedRecords } from "./wrappers.js";

/** Records with spans, tags or a language model's strings: one on each line, or in one array or object. */
export const json: NerFormat<JsonPlan> = {
  name: "json",
  sign: "it starts as JSON does",
  fits: isJson,
  pairsById: true,
  plan: planJson,
  read,
};

/** The plan and the reader of any format that can list its records. */
export function fromRecords(source: RecordSource): Required<Pick<NerFormat<JsonPlan>, "pairsById" | "plan" | "read">> {
  return {
    pairsById: true,
    plan: (sample, context) => planJson(sample, context, source),
    read: (file, out, plan) => read(file, out, plan, source),
  };
}

async function read(file: InputFile, out: Writer, plan: JsonPlan, source?: RecordSource): Promise<Plan> {
  const { context } = out;
  const { contents, isTagLines, hasWrappers } = plan;
  const names = keyNames(file.name, context.settings.keys);
  const keysOf = keyFinder({ ...context, names, contents });
  const reader = new RecordReader(names, out, plan);
  const checks = new FileChecks(file.name, context);
  const fastPath = new FastPath(out);

  const readObject = (record: JsonObject, { value, line, key }: JsonRecord): void => {
    const keys = keysOf(record);
    const tokens = keys.tokens === undefined ? [] : (record[keys.tokens] as unknown[]);
    if (tokens.length === 1 && tokens[0] === DOCUMENT_START) {
      out.documentStarts++;
      return;
    }
    try {
      checks.note(out, keys, reader.fill(record, keys, line), line);
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      out.problems.error(error.code, out.place(line), error.message);
      checks.note(out, keys, "labelled", line);
      out.endUnread(line);
      return;
    }
    if (isTagLines && record === value && !checks.refuses(keys)) fastPath.learn(record, keys);
    // Prodigy exports the examples that the annotator turned down or skipped, too.
    if (record.answer === "reject" || record.answer === "ignore") out.batch.openNotes.isDeclined = true;
    if (key !== undefined && (keys.id === undefined || DOCUMENT_IDS.includes(keys.id))) out.batch.setId(key);
    if (keys.tags === undefined) out.endSpans(line, reader.length);
    else out.endTags(line);
  };

  /** What is no record may be a model's answer, in a code fence or in a JSON string. */
  const readOther = (answer: unknown, error: InputError, record: JsonRecord): void => {
    const entities = entitiesOfAnswer(answer, names, error.place);
    if (entities !== undefined) {
      checks.noteBadLine(error, "answer");
      readObject({ [names.spans[0]]: entities }, record);
    } else if (typeof answer === "string" && isFence(answer)) {
      checks.noteBadLine(error, "fence");
    } else {
      checks.noteBadLine(error, "broken");
      out.endUnread(record.line);
    }
  };

  const onBadLine = (error: InputError, text: string): void =>
    readOther(text, error, { value: text, line: error.place.line ?? 1 });

  let hasKeys = false;
  const readValue = (record: JsonRecord): void => {
    const { value, line } = record;
    const object = asObject(value, names);
    hasKeys ||= isJsonObject(value);
    if (object !== undefined) readObject(object, record);
    else readOther(value, notARecord(value, out.place(line)), record);
  };

  const readRecord = (record: JsonRecord): void => {
    const wrapped = hasWrappers ? wrappedRecords(record.value, names) : undefined;
    if (wrapped === undefined) readValue(record);
    else for (const value of wrapped) readValue({ value, line: record.line });
  };

  if (source) await source(file, readRecord);
  else if (isTagLines) await fastPath.scan(file, readRecord, onBadLine);
  else await readJsonRecords(file, { ...recordRules(names), onBadLine }, readRecord);
  const findings = checks.finish(reader.brokenAnswers);
  return hasKeys ? findings : { ...findings, fields: undefined };
}

function notARecord(value: unknown, place: Place): InputError {
  const message = `${showJson(value)} is not a record. Give each sentence a JSON object, or a list of its entities.`;
  return new InputError("bad-json", place, message);
}
