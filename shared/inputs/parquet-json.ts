import type { ByteList } from "../text/byte-list.js";
import { CLOSE_LIST, CLOSE_OBJECT, COMMA, LF, OPEN_LIST, OPEN_OBJECT } from "../text/bytes.js";
import { addJsonString } from "../text/json-bytes.js";
import { isJsonObject, type JsonObject } from "../text/json-value.js";

/** `key` is its name as JSON, with the colon. `feature` is what Hugging Face's datasets say of it. */
export type Column = { key: Uint8Array; values: ArrayLike<unknown>; feature: unknown };

/** Adds a row of decoded columns as a line of JSON. */
export function addRow(lines: ByteList, columns: Column[], row: number): void {
  lines.push(OPEN_OBJECT);
  for (const [at, { key, values, feature }] of columns.entries()) {
    if (at > 0) lines.push(COMMA);
    lines.addBytes(key, 0, key.length);
    const value = values[row];
    if (Array.isArray(value) && value[0] instanceof Uint8Array) addWords(lines, value);
    else lines.addString(JSON.stringify(plain(value, fieldsOf(feature))));
  }
  lines.push(CLOSE_OBJECT);
  lines.push(LF);
}

function addWords(lines: ByteList, words: unknown[]): void {
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    lines.push(at === 0 ? OPEN_LIST : COMMA);
    if (word instanceof Uint8Array) addJsonString(lines, new DataView(word.buffer, word.byteOffset, word.length));
    else lines.addString("null");
  }
  lines.push(CLOSE_LIST);
}

/** A list's feature describes its members, and so does that of a list of objects which is kept as an object of lists. */
function fieldsOf(feature: unknown): JsonObject {
  if (Array.isArray(feature)) return fieldsOf(feature[0]);
  if (!isJsonObject(feature)) return {};
  return typeof feature._type === "string" && feature.feature ? fieldsOf(feature.feature) : feature;
}

/** A value as JSON can hold it, with the names of a `ClassLabel` for its numbers. */
function plain(value: unknown, fields: JsonObject): unknown {
  if (typeof value === "bigint" || typeof value === "number") {
    const name = Array.isArray(fields.names) ? fields.names[Number(value)] : undefined;
    return name ?? (typeof value === "number" || Number.isSafeInteger(Number(value)) ? Number(value) : String(value));
  }
  if (Array.isArray(value)) return value.map((member) => plain(member, fields));
  if (!isJsonObject(value) || value instanceof Date) return value ?? null;
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plain(member, fieldsOf(fields[key]))]));
}
