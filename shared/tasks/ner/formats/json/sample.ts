import { heldIfSmall } from "../../../../inputs/heads.js";
import { CHUNK_BYTES, type InputFile } from "../../../../text/input-file.js";
import type { RecordSource, RecordVisitor } from "../../../../text/json-record.js";
import { readJsonRecords } from "../../../../text/json-records.js";
import { isJsonObject } from "../../../../text/json-value.js";
import { InputError, MAX_ERRORS, Problems } from "../../../../text/problems.js";
import { SAMPLE_SIZE } from "../../../../text/sample-size.js";
import { MAX_SENTENCE_TOKENS, sentenceTooLarge } from "../../limits.js";
import type { PlanContext } from "../../plan/plan.js";
import { entitiesOfAnswer } from "../../plan/records/answers.js";
import { planRecords, type RecordPlan, type RecordSample } from "../../plan/records/index.js";
import { isRecord, layoutOf, unpacker, wrapperOf } from "../../plan/records/layouts.js";
import { getter, isFilled } from "../../plan/records/paths.js";
import type { Sample } from "../../plan/sample.js";
import { most } from "../../plan/thresholds.js";
import { suitsFastPath } from "./fast-path.js";

/** Large records end the sample early. */
const MAX_BYTES = 2 * CHUNK_BYTES;
/** A file that is searched for its first entities stays in memory up to this size, and is not opened again. */
const MAX_HELD_BYTES = 2 ** 26;
/** So many values are asked whether they hold records in a way of their own. */
const MAX_ASKED = 5;

export type JsonPlan = RecordPlan & {
  /** The path of the records in a value that holds many, and the tool's own way to write them. */
  wrapper?: string;
  layout?: string;
  /** How the file holds its records, if it is long and they suit the fast path. */
  fastPath?: "lines" | "array" | "rows";
};

function filledPaths(value: unknown, path = ""): string[] {
  if (isJsonObject(value)) return Object.keys(value).flatMap((key) => filledPaths(value[key], `${path}.${key}`));
  return !isFilled(value) ? [] : Array.isArray(value) ? [path, ...filledPaths(value.at(-1), `${path}.*`)] : [path];
}

/** What is wrong with the JSON is left for the reading that counts. */
export async function planJson(head: Sample, context: PlanContext, source?: RecordSource): Promise<JsonPlan> {
  const values: unknown[] = [];
  const sample: RecordSample = { records: [], isKeyed: false, place: { file: head.file.name } };
  let badLine: InputError | undefined;
  let [size, lastLine] = [0, 0];
  const file: InputFile = {
    ...head.file,
    async *open() {
      for await (const chunk of head.file.open()) {
        for (let at = 0; at < chunk.length; at += CHUNK_BYTES, size += Math.min(chunk.length, CHUNK_BYTES))
          yield chunk.subarray(at, at + CHUNK_BYTES);
      }
    },
  };

  /** Gives each value to `take`, until that has enough. */
  const scan = (take: (value: unknown) => boolean): Promise<unknown> => {
    let wantsMore = true;
    let badLines = 0;
    // A line of prose or of Python is a model's answer if it lists entities.
    const onBadLine = (error: InputError, text: string): void => {
      badLine ??= error;
      if (++badLines > MAX_ERRORS) throw error;
      if (wantsMore && context.side !== "gold" && entitiesOfAnswer(text)?.length) wantsMore = take(text);
    };
    const visit: RecordVisitor = ({ value, line, key }) => {
      sample.isKeyed ||= key !== undefined;
      sample.place.line ??= line;
      lastLine = line;
      wantsMore &&= take(value);
      return wantsMore;
    };
    return new Problems().attempt(() => source?.(file, visit) ?? readJsonRecords(file, { isRecord, onBadLine }, visit));
  };

  const container = await scan((value) => values.push(value) < SAMPLE_SIZE && size < MAX_BYTES);
  const isLong = values.length === SAMPLE_SIZE || size >= MAX_BYTES;
  const hasLineEach = container === "lines" && lastLine === values.length;
  const wrapper = values.slice(0, MAX_ASKED).map(wrapperOf).find(Boolean);
  const inner = wrapper === undefined ? values : values.flatMap(getter(wrapper));
  const packing = { wrapper, layout: inner.slice(0, MAX_ASKED).map(layoutOf).find(Boolean) };
  const unpack = unpacker(packing);
  const records = values.flatMap(unpack);
  sample.records = records.slice(0, SAMPLE_SIZE);

  const plan = (decisions: PlanContext["decisions"]): RecordPlan => {
    try {
      return planRecords(sample, { ...context, decisions });
    } catch (error) {
      // The lines of indented JSON may pass for records.
      throw error instanceof InputError && error.code === "no-tags" ? (badLine ?? error) : error;
    }
  };
  const decisions: PlanContext["decisions"] = [];
  let found = plan(decisions);
  if (!found.isFilled && (isLong || records.length > SAMPLE_SIZE)) {
    // The first records have no entities. Those that have something new join the sample.
    head.file = await heldIfSmall(head.file, MAX_HELD_BYTES);
    const known = new Set(sample.records.flatMap((record) => filledPaths(record)));
    const isNew = (record: unknown): boolean => filledPaths(record).some((path) => !known.has(path));
    await scan((value) => sample.records.push(...unpack(value).filter(isNew).slice(0, SAMPLE_SIZE)) < 2 * SAMPLE_SIZE);
    found = plan(context.decisions);
  } else context.decisions.push(...decisions);
  // A record past the limit ends the sample, and need not be parsed again to be refused.
  const lists = [found.paths.tokens, found.paths.tags].map((path) => path && getter(path)(values.at(-1)));
  if (lists.some((list) => Array.isArray(list) && list.length > MAX_SENTENCE_TOKENS) && source === undefined)
    throw sentenceTooLarge({ file: file.name, line: lastLine }, MAX_SENTENCE_TOKENS, "tokens");
  const isPlain =
    isLong && (wrapper ?? packing.layout) === undefined && most(values, (value) => suitsFastPath(value, found));
  const fastPath = hasLineEach ? "lines" : container === "array" || container === "rows" ? container : undefined;
  return { ...found, ...packing, ...(isPlain && { fastPath }) };
}
