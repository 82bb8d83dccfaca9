import { isJsonObject, type JsonObject } from "../../../../text/json-value.js";
import { tagColumn, tokenColumn } from "../../plan/column-names.js";
import { isTag } from "../../tags/tags.js";
import type { KeyNames } from "./key-names.js";
import { isListOf, isSpan, isTagList, isTextWithAnnotations, listKeys, rowsOf } from "./shapes.js";

const LOOKED_AT = 100;

/** The records in a value that holds many: under one key, or as a table with a key for each column. */
export function wrappedRecords(value: unknown, names: KeyNames): unknown[] | undefined {
  if (!isJsonObject(value) || !Object.values(value).some(isNested) || hasOwnWords(value, names)) return undefined;
  return spacySentences(value) ?? tableRows(value, names) ?? listedRecords(value, names);
}

const isNested = (value: unknown): boolean =>
  isJsonObject(value) || (Array.isArray(value) && typeof value[0] === "object");

function hasOwnWords(record: JsonObject, names: KeyNames): boolean {
  if (names.text.some((key) => typeof record[key] === "string")) return true;
  const tokens = record.tokens ?? tokensIn(record, names);
  return Array.isArray(tokens) && !Array.isArray(tokens[0]);
}

function tokensIn(record: JsonObject, names: KeyNames): unknown {
  const keys = Object.keys(record);
  return record[names.tokens.find((key) => key in record) ?? keys[tokenColumn(keys)]];
}

/** The objects in the lists under this key. Gives `undefined` unless each parent has such a list. */
function childrenOf(parents: JsonObject[] | undefined, key: string): JsonObject[] | undefined {
  const lists = parents?.map((parent) => parent[key]);
  return lists?.every((list) => isListOf(list, isJsonObject)) ? (lists.flat() as JsonObject[]) : undefined;
}

/** spaCy 2's training data: a document has paragraphs, those have sentences, and each token has its tag. */
function spacySentences(document: JsonObject): JsonObject[] | undefined {
  if (listKeys(document).length > 1) return undefined;
  const sentences = childrenOf(childrenOf([document], "paragraphs"), "sentences");
  if (!childrenOf(sentences, "tokens")?.every((token) => "orth" in token)) return undefined;
  return (sentences as { tokens: JsonObject[] }[]).map(({ tokens }) =>
    tokens.some((token) => "ner" in token) ? { tokens, ner: tokens.map(({ ner }) => ner) } : { tokens },
  );
}

/** A data set's `to_dict()` has a list for each column, and pandas' `to_json()` an object keyed by the row. */
function tableRows(table: JsonObject, names: KeyNames): JsonObject[] | undefined {
  const keys = Object.keys(table);
  const words = tokensIn(table, names);
  if (isJsonObject(words) && Object.values(table).every(isJsonObject)) {
    const cell = (key: string, row: string): unknown => (table[key] as JsonObject)[row];
    return Object.keys(words).map((row) => Object.fromEntries(keys.map((key) => [key, cell(key, row)])));
  }
  const isTags = (list: unknown): boolean => isListOf(list, (tag) => typeof tag === "string" && isTag(tag));
  const column = words ?? table[keys[tagColumn(keys, "gold")]];
  const isColumn =
    isListOf(column, words === undefined ? isTags : Array.isArray) &&
    column.some((row) => (row as unknown[]).length > 0);
  return isColumn ? rowsOf(table) : undefined;
}

/** `{"data": […]}`, where just one key lists records. */
function listedRecords(wrapper: JsonObject, names: KeyNames): unknown[] | undefined {
  const lists = Object.values(wrapper).filter(
    (list) => Array.isArray(list) && list.slice(0, LOOKED_AT).some((item) => isLabelledRecord(item, names)),
  );
  return lists.length === 1 ? (lists[0] as unknown[]) : undefined;
}

function isLabelledRecord(value: unknown, names: KeyNames): boolean {
  if (Array.isArray(value)) return isTextWithAnnotations(value);
  if (!isJsonObject(value) || isSpan(value, names) || !hasOwnWords(value, names)) return false;
  const lists = listKeys(value);
  const list = value[names.spans.find((key) => lists.includes(key)) ?? lists[tagColumn(lists, "gold")]];
  return Array.isArray(list) && (isTagList(list) || isSpan(list[0], names));
}
