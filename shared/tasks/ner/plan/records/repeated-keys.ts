import { isJsonObject, type JsonObject, parsedJson } from "../../../../text/json-value.js";
import { groupBy } from "../../../review/groups.js";
import { isOneSpan, isPair, SHAPES } from "./shapes.js";

/** A string, with the colon that makes it a key. */
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g;

/**
 * `JSON.parse` keeps only the last value of a key, and a model that writes `{"PER": "Ann", "PER": "Bob"}` means both.
 * `parsed` is what it made of `json`, and is given back if nothing was lost. The entities stand `depth` keys down.
 */
export function withRepeatedKeys(json: string, parsed: unknown, depth = 0): unknown {
  let colons = 0;
  for (let at = json.indexOf(":"); at >= 0; at = json.indexOf(":", at + 1))
    if (json[at - 1] === '"' || json[at - 1] <= " ") colons++;
  if (parsed === undefined || colons === keysIn(parsed)) return parsed;
  let keys = 0;
  const numbered = json.replace(STRING, (text, colon) => (colon ? `"${keys++}:${text.slice(1)}` : text));
  return merged(JSON.parse(numbered), depth);
}

/** As `parsedJson`, with every value of a repeated key. */
export const parsedAnswer = (json: string): unknown => withRepeatedKeys(json, parsedJson(json));

function keysIn(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  let count = 0;
  if (Array.isArray(value)) for (const item of value) count += keysIn(item);
  else for (const key in value) count += 1 + keysIn((value as JsonObject)[key]);
  return count;
}

type Entry = readonly [key: string, value: unknown];

/** Takes the numbers off the keys. An object that stands for several entities becomes a list of them. */
function merged(value: unknown, depth: number): unknown {
  const inner = (item: unknown): unknown => merged(item, depth - 1);
  if (Array.isArray(value)) return value.flatMap((item) => (isJsonObject(item) ? inner(item) : [inner(item)]));
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).map(([key, own]): Entry => [key.slice(key.indexOf(":") + 1), inner(own)]);
  const last = Object.fromEntries(entries);
  if (Object.keys(last).length === entries.length) return last;
  const groups = [...groupBy(entries, ([key]) => key)].map(([key, own]): Group => [key, own.map((entry) => entry[1])]);
  if (depth > 0) return joinedLists(groups);
  // A whole answer may have a "type" too.
  if (isOneSpan(last)) return entries.every(([, own]) => isField(own)) ? spansOf(groups) : joinedLists(groups);
  return SHAPES.keyed(last) === undefined ? joinedLists(groups) : entries.map((entry) => Object.fromEntries([entry]));
}

/** A key, with each value that it has. */
type Group = [key: string, values: unknown[]];

/** What a span's key can hold. */
const isField = (value: unknown): boolean => typeof value !== "object" || value === null || isPair(value);

const objectOf = (groups: Group[], pick: (values: unknown[]) => unknown): JsonObject =>
  Object.fromEntries(groups.map(([key, values]) => [key, pick(values)]));

/** For `{"text": "Ann", "type": "PER", "text": "Bob", "type": "PER"}`. It is `null` where it cannot be read. */
function spansOf(groups: Group[]): unknown {
  const counts = groups.map(([, values]) => values.length);
  const [count, otherCount] = new Set(counts.filter((each) => each > 1));
  // Nothing shows which of three texts have the first of two labels.
  if (otherCount !== undefined) return null;
  const isOne = counts.includes(1) && groups.every(([, values]) => new Set(values).size === 1);
  const spans = Array.from({ length: count }, (_, at) => objectOf(groups, (values) => values[at % values.length]));
  return isOne ? spans[0] : spans;
}

/** The lists and objects under one key make one list. Of other values, the last holds. */
function joinedLists(groups: Group[]): JsonObject {
  const areEntities = (values: unknown[]): boolean =>
    values.length > 1 && values.some((own) => typeof own === "object");
  return objectOf(groups, (values) => (areEntities(values) ? values.flatMap((own) => own ?? []) : values.at(-1)));
}
