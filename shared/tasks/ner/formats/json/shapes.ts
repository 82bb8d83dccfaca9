import { isJsonObject, type JsonObject } from "../../../../text/json-value.js";
import { tagColumn, tokenColumn } from "../../plan/column-names.js";
import { isBarePrefix, isTag, isTagId } from "../../tags/tags.js";
import type { KeyNames } from "./key-names.js";

const isText = (value: unknown): value is string => typeof value === "string";

export const isListOf = (value: unknown, fits: (item: unknown) => boolean): value is unknown[] =>
  Array.isArray(value) && value.every(fits);

/** Whether a list holds a tag for each token. A few may be wrong, and get their error later. */
export function isTagList(list: unknown[]): boolean {
  if (typeof list[0] === "object") return false;
  return list.some((value) => typeof value === "number" || (isText(value) && isTagText(value)));
}

const isTagText = (text: string): boolean => isTag(text) || isBarePrefix(text) || isTagId(text);

/** Names such as `S-Bahn` and labels such as `E-mail` look like tags too, but they come without an O or a B-. */
const isTagSequence = (texts: string[]): boolean => texts.every(isTag) && texts.some((text) => /^(O$|B-\D)/.test(text));

/** A sentence's tags, which need no O or B- where they are in capitals: `I-PER` in IOB1, or `S-LOC`. */
const isSentenceOfTags = (tags: unknown[]): boolean =>
  tags.every((tag) => isText(tag) && isTag(tag)) && /^(O$|B-\D|[ISU]-[A-Z]{2})/.test(String(tags[0]));

/**
 * The record for a list of tokens with their tags: NLTK's `["Ada", "NNP", "B-PER"]`, `{"word": "Ada", "tag": "B-PER"}`,
 * or Simple Transformers' `{"Ada": "B-PER"}`.
 */
export function taggedTokens(list: unknown[], names: KeyNames): JsonObject | undefined {
  const [first] = list;
  const cells = typeof first === "object" ? Object.values(first ?? {}) : [];
  if (!cells.some((cell) => isText(cell) && isTag(cell))) return undefined;
  if (isJsonObject(first) && Object.keys(first).length > 1) {
    const keys = Object.keys(first).filter((key) => !names.start.includes(key) && !names.end.includes(key));
    const tags = keys[tagColumn(keys, "gold")];
    // Stanza's tokens have offsets beside their tags. What has offsets and a label is a span.
    if (
      tokenColumn(keys) < 0 ||
      (names.start.some((key) => key in first) && isSpan(first, names)) ||
      !list.every(isJsonObject)
    )
      return undefined;
    const column = (key: string): unknown[] => list.map((token) => token[key]);
    return isSentenceOfTags(column(tags)) ? Object.fromEntries(keys.map((key) => [key, column(key)])) : undefined;
  }
  const rows = list.map((token) => (isJsonObject(token) ? Object.entries(token).flat() : token));
  if (!rows.every((row): row is string[] => isListOf(row, isText) && row.length > 1)) return undefined;
  const [tokens, tags] = [rows.map((row) => row[0]), rows.map((row) => row.at(-1))];
  return isSentenceOfTags(tags) && !tokens.every(isTag) ? { tokens, tags } : undefined;
}

/** `{"a": [1, 2], "b": [3, 4]}` as a list of objects, if the lists are equally long. */
export function rowsOf(columns: JsonObject): JsonObject[] | undefined {
  const lists = listKeys(columns).map((key) => [key, columns[key] as unknown[]] as const);
  const [, first = []] = lists[0] ?? [];
  if (lists.some(([, list]) => list.length !== first.length)) return undefined;
  return first.map((_, at) => Object.fromEntries(lists.map(([key, list]) => [key, list[at]])));
}

/** Label Studio has a span's label as `["PER"]`, and Flair as `[{"value": "PER"}]`. */
export function labelText(value: unknown): string | undefined {
  const label = Array.isArray(value) && value.length === 1 ? value[0] : value;
  const text = label !== value && isJsonObject(label) ? label.value : label;
  return isText(text) ? text : undefined;
}

/** spaCy's `[text, {"entities": […]}]`. */
export function isTextWithAnnotations(list: unknown[]): list is [string, JsonObject] {
  return list.length === 2 && isText(list[0]) && isJsonObject(list[1]);
}

/** A language model's `{"LOC": ["Lund"]}`, as pairs of a string and its label. */
export function stringsByLabel(object: JsonObject, names: KeyNames): [string, string][] | undefined {
  const pairs: [string, string][] = [];
  for (const [label, value] of Object.entries(object)) {
    if (names.id.includes(label) || names.text.includes(label) || value === null) continue;
    if (!Array.isArray(value) || !value.every(isText) || isTagSequence(value)) return undefined;
    for (const text of value) pairs.push([text, label]);
  }
  return pairs;
}

export function isSpan(value: unknown, names: KeyNames): boolean {
  if (Array.isArray(value)) {
    const isTriple = typeof value[1] === "number" && [0, 2].some((at) => isText(value[at]));
    return isTriple || (value.length === 2 && value.every(isText) && !value.includes("O") && !value.every(isTag));
  }
  if (!isJsonObject(value)) return false;
  const hasOffsets = names.start.some((key) => key in value) || Array.isArray(value.index);
  const isLabel = (label: unknown): boolean => isText(hasOffsets ? labelText(label) : label);
  const hasLabel = names.label.some((key) => isLabel(value[key])) || isText(value.entity);
  const hasOnlyPieces = Object.keys(value).every((key) => !Array.isArray(value[key]) || isOffsetList(value[key]));
  return hasLabel && (hasOffsets || hasOnlyPieces) && tokenColumn(listKeys(value)) < 0;
}

const isOffsetList = (list: unknown[]): boolean => list.length > 0 && list.flat().every(Number.isInteger);

export const listKeys = (object: JsonObject): string[] =>
  Object.keys(object).filter((key) => Array.isArray(object[key]));

/** Whether an array or object that fills a file is one record, and not a list of them. */
export function isRecord(top: unknown[] | JsonObject, names: KeyNames): boolean {
  if (Array.isArray(top)) {
    const isSentence = taggedTokens(top, names) !== undefined || isTextWithAnnotations(top) || isTagList(top);
    return top.length === 0 || isSpan(top[0], names) || isSentence;
  }
  const keys = Object.keys(top);
  const known = [...names.text, ...names.tokens, ...names.spans, ...names.answer];
  if (keys.some((key) => known.includes(key)) || tagColumn(keys, "gold") >= 0 || tokenColumn(keys) >= 0) return true;
  const values = Object.values(top);
  return values.some((value) => typeof value !== "object") || stringsByLabel(top, names) !== undefined;
}
