import { isJsonObject, type JsonObject } from "../../../../text/json-value.js";
import { isListOf } from "./shapes.js";

// Two Chinese benchmarks count characters and include the end. Some of their copies exclude it, and a span's text tells.

type Places = Record<string, [start: number, end: number][]>;

const isPair = (value: unknown): boolean => isListOf(value, Number.isInteger) && value.length === 2;

const isPlaces = (value: unknown): boolean =>
  isJsonObject(value) && Object.values(value).every((pairs) => isListOf(pairs, isPair));

/** CLUENER has `"label": {"name": {"Ada": [[0, 2]]}}`. */
export const isCluenerRecord = ({ label }: JsonObject): boolean =>
  isJsonObject(label) && Object.values(label).every(isPlaces);

export function cluenerRecord(record: JsonObject): JsonObject {
  const spans = Object.entries(record.label as Record<string, Places>).flatMap(([label, places]) =>
    Object.entries(places).flatMap(([text, pairs]) => {
      const { length } = [...text];
      return pairs.map(([start, end]) => ({
        label,
        text,
        start_char: start,
        end_char: end - start === length ? end : end + 1,
      }));
    }),
  );
  return { ...record, label: spans };
}

type CmeeeSpan = { start_idx: number; end_idx: number; entity: string };

const isCmeeeSpan = (span: unknown): boolean =>
  isJsonObject(span) && isPair([span.start_idx, span.end_idx]) && typeof span.entity === "string";

/** CMeEE has `{"start_idx": 0, "end_idx": 2, "type": "dis", "entity": "Ada"}`. */
export const isCmeeeRecord = ({ text, entities }: JsonObject): boolean =>
  typeof text === "string" && isListOf(entities, isCmeeeSpan) && entities.length > 0;

export function cmeeeRecord(record: JsonObject): JsonObject {
  const entities = (record.entities as CmeeeSpan[]).map(({ start_idx, end_idx, entity, ...rest }) => ({
    start: start_idx,
    end: end_idx,
    text: entity,
    ...rest,
  }));
  return { ...record, entities };
}
