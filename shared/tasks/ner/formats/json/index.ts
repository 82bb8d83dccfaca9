import { LF } from "../../../../text/bytes.js";
import type { InputFile } from "../../../../text/input-file.js";
import type { JsonRecord, RecordSource } from "../../../../text/json-record.js";
import { readJsonRecords } from "../../../../text/json-records.js";
import { InputError, plural, quote } from "../../../../text/problems.js";
import type { Plan } from "../../plan/plan.js";
import { isFence } from "../../plan/records/answers.js";
import { isRecord, unpacker } from "../../plan/records/layouts.js";
import type { Sample } from "../../plan/sample.js";
import { THRESHOLDS } from "../../plan/thresholds.js";
import type { NerFormat } from "../../reader/format.js";
import type { Writer } from "../../reader/writer.js";
import { isJson } from "./detect.js";
import { FastPath } from "./fast-path.js";
import { RecordReader } from "./record.js";
import { type JsonPlan, planJson } from "./sample.js";

/** Records with spans, tags or a language model's strings: one on each line, or in one array or object. */
export const json: NerFormat<JsonPlan> = {
  name: "json",
  sign: "it starts as JSON does",
  fits: isJson,
  pairsById: true,
  plan: planJson,
  read: readRecords,
};

/** Its rows are JSON Lines by now: see `inputs/parquet.ts`. */
export const parquet = {
  ...json,
  name: "parquet",
  sign: "it is a Parquet file",
  fits: ({ file }: Sample) => file.isParquet === true,
};

/** `source` lists the records of a file that is not JSON. */
export async function readRecords(file: InputFile, out: Writer, plan: JsonPlan, source?: RecordSource): Promise<Plan> {
  const reader = new RecordReader(plan, out);
  const fastPath = plan.fastPath && new FastPath(plan, reader, out);
  const unpack = (plan.wrapper ?? plan.layout) === undefined ? undefined : unpacker(plan);

  const visit = (written: JsonRecord): void => {
    const { line, key } = written;
    const value = reader.wholeValue(written);
    if (unpack !== undefined) for (const record of unpack(value)) reader.read(record, line, key);
    else if (reader.read(value, line, key)) fastPath?.learn(value);
  };
  const onBadLine = ({ code, place, message }: InputError, text: string): void => {
    if (!plan.hasAnswerLines) out.problems.error(code, place, message);
    if (isFence(text)) return;
    if (plan.hasAnswerLines) reader.addAnswer(text, place.line ?? 1);
    out.endSpans(place.line ?? 1);
  };
  if (source) await source(file, visit, fastPath?.start(LF));
  else if (fastPath) await fastPath.scan(file, plan.fastPath === "array", visit, onBadLine);
  else await readJsonRecords(file, { isRecord, onBadLine }, visit);
  reportBroken(reader, out);

  const { first, count } = reader.lacking;
  const spanFields = [...reader.spans.seen];
  if (first === undefined) return { spanFields };
  if (plan.read !== undefined)
    return {
      spanFields,
      notes: [...(plan.notes ?? []), `no entities in the ${plural(count, "record")} without ${quote(plan.read)}`],
    };
  if ((plan.paths.tokens ?? plan.paths.text) !== undefined) return { blindLine: first.line };
  const message = 'nothing in the records holds entities. Give each a list of "entities" or of "tags", even if empty.';
  throw new InputError("no-tags", first, message);
}

/** A few answers that cannot be read are the model's own mistake. Most of them are more likely a form that is not known. */
function reportBroken(
  { broken: { first, count, sample } }: RecordReader,
  { problems, summary, context }: Writer,
): void {
  if (first === undefined) return;
  const areMost = count >= THRESHOLDS.brokenAnswers ? count > THRESHOLDS.most * summary.units : count === summary.units;
  if (areMost && !context.settings.pad) {
    const message = `${count} of the ${summary.units} answers could not be read. Here, ${sample} Write each as a list such as [["Lund", "LOC"]].`;
    problems.error("broken-answers", first, message, [{ label: "Score them as empty", options: { pad: true } }]);
  } else {
    const message = `${plural(count, "answer")} could not be read, and such an answer predicts nothing. Here, ${sample}`;
    problems.warn("broken-answers", first, message);
  }
}
