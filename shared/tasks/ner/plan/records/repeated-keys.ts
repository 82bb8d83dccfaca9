import { isJsonObject, type JsonObject } from "../../../../text/json-value.js";
import { isOneSpan, SHAPES } from "./shapes.js";

/** A string, with the colon that makes it a key. */
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g;

/**
 * `JSON.parse` keeps only the last value of a key, and a model that writes `{"PER": "Ann", "PER": "Bob"}` means both.
 * `parsed` is what it made of `json`, and is given back if nothing was lost.
 */
export function withRepeatedKeys(json: string, parsed: unknown): unknown {
  let colons = 0;
  for (let at = json.indexOf(":"); at >= 0; at = json.indexOf(":", at + 1))
    if (json[at - 1] === '"' || json[at - 1] <= " ") colons++;
  if (parsed === undefined || colons === keysIn(parsed)) return parsed;
  let keys = 0;
  return merged(JSON.parse(json.replace(STRING, (text, colon) => (colon ? `"${keys++}:${text.slice(1)}` : text))));
}

function keysIn(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  let count = 0;
  if (Array.isArray(value)) for (const item of value) count += keysIn(item);
  else for (const key in value) count += 1 + keysIn((value as JsonObject)[key]);
  return count;
}

/** Takes the numbers off the keys. An object that stands for several entities becomes a list of them. */
function merged(value: unknown): unknown {
  if (Array.isArray(value)) return value.flatMap((item) => (isJsonObject(item) ? merged(item) : [merged(item)]));
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).map(([key, own]) => [key.slice(key.indexOf(":") + 1), merged(own)] as const);
  const last = Object.fromEntries(entries);
  if (Object.keys(last).length === entries.length) return last;
  const byKey = new Map(entries.map(([key]): [string, unknown[]] => [key, []]));
  for (const [key, own] of entries) byKey.get(key)?.push(own);
  const groups = [...byKey.values()];
  const objectOf = (pick: (values: unknown[]) => unknown): JsonObject =>
    Object.fromEntries([...byKey].map(([key, values]) => [key, pick(values)]));

  if (isOneSpan(last)) {
    const [count, otherCount] = new Set(groups.map(({ length }) => length).filter((length) => length > 1));
    // Nothing shows which of three texts have the first of two labels.
    if (otherCount !== undefined) return null;
    if (groups.some(({ length }) => length === 1) && groups.every((values) => new Set(values).size === 1)) return last;
    return Array.from({ length: count }, (_, at) => objectOf((values) => values[at % values.length]));
  }
  if (SHAPES.keyed(last) !== undefined) return entries.map((entry) => Object.fromEntries([entry]));
  const areEntities = (values: unknown[]): boolean =>
    values.length > 1 && values.some((own) => typeof own === "object");
  return objectOf((values) => (areEntities(values) ? values.flatMap((own) => own ?? []) : values.at(-1)));
}
