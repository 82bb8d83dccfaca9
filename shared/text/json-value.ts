import { InputError, type Place } from "./problems.js";

export type JsonObject = Record<string, unknown>;

/** In characters. A record is held in memory whole. */
export const MAX_RECORD_SIZE = 32 * 2 ** 20;
/** A record's lists and objects. `{},` takes three bytes in a file, and sixty in memory. */
export const MAX_RECORD_NODES = 1_000_000;
/** Far more than any tool writes, and far less than would overflow the stack of a function that walks a value. */
export const MAX_DEPTH = 500;
const MAX_SHOWN = 100;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A string, number or boolean as text. `String` itself throws on an object such as `{"toString": 1}`. */
export function scalarText(value: unknown): string | undefined {
  return typeof value === "object" || value === undefined ? undefined : String(value);
}

/** A value for a message: as JSON, and short. */
export function showJson(value: unknown): string {
  const text = JSON.stringify(value) ?? "nothing";
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}

/** Like `JSON.parse`, but bad syntax, deep nesting and too many lists throw an `InputError`. */
export function parseJson(text: string, place: Place): unknown {
  if (text.length > 2 * MAX_RECORD_NODES && openingBrackets(text) > MAX_RECORD_NODES) throw recordTooLarge(place);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    const remedy = /[:,[] *-?(NaN|Infinity)\b/.test(text)
      ? "Python writes NaN and Infinity, which JSON does not have: leave those values out."
      : "Write each line with json.dumps or the like.";
    const message = `the line is not valid JSON (${(cause as SyntaxError).message}). ${remedy}`;
    throw new InputError("bad-json", place, message, { cause });
  }
  // Each level takes two brackets, so a short text needs no look.
  if (text.length > 2 * MAX_DEPTH && isDeeperThan(MAX_DEPTH, value)) throw tooDeep(place);
  return value;
}

/** Gives `undefined` for a text that `parseJson` refuses. */
export function parsedJson(text: string): unknown {
  try {
    return parseJson(text, { file: "" });
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function openingBrackets(text: string): number {
  let count = 0;
  for (const bracket of "[{") {
    for (let at = text.indexOf(bracket); at >= 0; at = text.indexOf(bracket, at + 1)) count++;
  }
  return count;
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  for (const member of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof member === "object" && isDeeperThan(levels - 1, member)) return true;
  }
  return false;
}

export function tooDeep(place: Place): InputError {
  const message = `the JSON is nested more than ${MAX_DEPTH} levels deep. Leave out the value that is nested so.`;
  return new InputError("bad-json", place, message);
}

export function recordTooLarge(place: Place): InputError {
  const limit = `${MAX_RECORD_SIZE / 2 ** 20} MB, or ${MAX_RECORD_NODES / 1e6} million lists and objects`;
  const message = `the record is larger than the limit of ${limit}. Give each sentence or document a record of its own.`;
  return new InputError("line-too-long", place, message);
}
