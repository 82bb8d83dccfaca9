import type { ByteList } from "../text/byte-list.js";
import { CLOSE_OBJECT, COMMA, LF, OPEN_OBJECT } from "../text/bytes.js";
import { isJsonObject, type JsonObject } from "../text/json-value.js";

/** `key` is its name as JSON, with the colon. */
export type Column = { key: Uint8Array; values: { length: number; addJson(json: ByteList, row: number): void } };

/** Adds a row of decoded columns as a line of JSON. */
export function addRow(lines: ByteList, columns: Column[], row: number): void {
  for (let at = 0; at < columns.length; at++) {
    const { key, values } = columns[at];
    lines.push(at === 0 ? OPEN_OBJECT : COMMA);
    lines.addBytes(key, 0, key.length);
    values.addJson(lines, row);
  }
  lines.push(CLOSE_OBJECT);
  lines.push(LF);
}

/** Writes the values of a column. `feature` is what Hugging Face's datasets say of it. */
export function jsonWriter(feature: unknown): (value: unknown) => string {
  const fields = fieldsOf(feature);
  return (value) => JSON.stringify(plain(value, fields));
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
