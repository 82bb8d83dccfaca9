import { isJsonObject, type JsonObject } from "../../../../text/json-value.js";
import { isTag } from "../../tags/tags.js";
import { SOUNDS } from "../sounds.js";
import { isUsualLabel, USUAL } from "./names.js";
import { isListOf, isText } from "./paths.js";

export const isPair = (value: unknown): value is [number, number] =>
  isListOf(value, Number.isInteger) && value.length === 2;

export const isOneSpan = (value: unknown): boolean =>
  isJsonObject(value) && USUAL.label.some((name) => isText(value[name]));

/** Names such as `S-Bahn` and labels such as `E-mail` look like tags too, but they come without an O, a B- or capitals. */
export const isSureTag = (value: unknown): boolean => isText(value) && /^(O$|B-\D|[ISU]-[A-Z]{2})/.test(value);
const isTagSequence = (list: unknown[]): boolean =>
  list.every((tag) => isText(tag) && isTag(tag)) && list.some(isSureTag);

/** A label may hold a comma too. */
const BETWEEN_TAGS = /[,;] ?(?=O\b|[BIMESLU]-)|\s+/;

export const isJoinedTags = (value: unknown): boolean =>
  isText(value) && BETWEEN_TAGS.test(value) && isTagSequence(value.trim().split(BETWEEN_TAGS, 20));

/** `{"a": [1, 2], "b": [3, 4]}` as a list of objects, if the lists are equally long. */
export function rowsOf(columns: unknown): JsonObject[] | undefined {
  if (!isJsonObject(columns)) return undefined;
  const lists = Object.entries(columns).filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  const [, first = []] = lists[0] ?? [];
  if (lists.some(([, list]) => list.length !== first.length)) return undefined;
  return first.map((_, at) => Object.fromEntries(lists.map(([key, list]) => [key, list[at]])));
}

/** Each entity under its label: `{"LOC": ["Lund"]}`, or with a span or a pair of offsets for the string. It may be in a list. */
export function labelledLists(value: unknown): [label: string, items: unknown[]][] | undefined {
  const lists: [string, unknown[]][] = [];
  for (const object of Array.isArray(value) ? value : [value]) {
    if (!isJsonObject(object)) return undefined;
    for (const [label, items] of Object.entries(object)) {
      if (items === null || USUAL.id.includes(label) || (USUAL.text.includes(label) && isText(items))) continue;
      if (!Array.isArray(items) || isTagSequence(items)) return undefined;
      lists.push([label, items]);
    }
  }
  return lists;
}

/** A string gets keys, since the pairs of a model's other answers may have their label first. */
const withLabel = (item: unknown, label: string): unknown =>
  isText(item) ? { text: item, label } : isJsonObject(item) ? { ...item, label } : [item, label].flat();

/** CLUENER's `{"name": {"Ada": [[0, 2]]}}`. */
function byLabelAndText(value: unknown): unknown[] | undefined {
  const hasPlaces = (texts: unknown): boolean =>
    isJsonObject(texts) && Object.values(texts).every((pairs) => isListOf(pairs, isPair));
  if (!isJsonObject(value) || !Object.values(value).every(hasPlaces)) return undefined;
  return Object.entries(value as Record<string, Record<string, number[][]>>).flatMap(([label, texts]) =>
    Object.entries(texts).flatMap(([text, pairs]) => pairs.map(([start, end]) => ({ label, text, start, end }))),
  );
}

/** `{"Lund": "LOC"}`, `{"LOC": "Lund"}` or `{"Lund": {"type": "LOC"}}`. In a list, each has an object of its own. */
function keyedSpans(value: unknown): unknown[] | undefined {
  const objects: unknown[] = Array.isArray(value) ? value : [value];
  if (!objects.every(isJsonObject)) return undefined;
  if (!objects.every((object) => object === value || Object.keys(object).length === 1)) return undefined;
  const spans = objects.flatMap((object) =>
    Object.entries(object).flatMap(([text, own]): unknown[] => {
      if (own === null || own === "") return [];
      // Under a label, a comma may part two strings or belong to one.
      if (isText(own)) return [isSureTag(own) || (isUsualLabel(text) && own.includes(",")) ? undefined : [text, own]];
      const keys = isJsonObject(own) ? Object.keys(own) : [];
      return [keys.some(SOUNDS.label) ? { ...(!keys.some(SOUNDS.start) && { text }), ...(own as object) } : undefined];
    }),
  );
  return spans.includes(undefined) ? undefined : spans;
}

const FIELDS = [...Object.values(USUAL).flat(), "error", "message", "content", "model"];

/** The spans of a value that is keyed by their texts, and by no name that the fields of a record or a span have. */
export function keyedByText(value: unknown): unknown[] | undefined {
  const hasFields = (object: unknown): boolean => FIELDS.some((name) => Object.hasOwn(object as object, name));
  const spans = keyedSpans(value);
  return spans && ![value].flat().some(hasFields) ? spans : undefined;
}

/** The ways to hold a record's spans. Each gives them as a list, or `undefined` for a value of another shape. */
export const SHAPES = {
  list: (value: unknown): unknown[] | undefined => (Array.isArray(value) ? value : undefined),
  /** As Hugging Face datasets write them: `{"start": […], "end": […], "label": […]}`. */
  columns: rowsOf,
  "by-label": (value: unknown): unknown[] | undefined =>
    labelledLists(value)?.flatMap(([label, items]) => items.map((item) => withLabel(item, label))),
  "by-label-and-text": byLabelAndText,
  keyed: keyedSpans,
  /** Tags, with spaces or commas between them. */
  joined: (value: unknown): unknown[] | undefined =>
    isText(value) ? value.split(BETWEEN_TAGS).filter(Boolean) : undefined,
};
export type Shape = keyof typeof SHAPES;
