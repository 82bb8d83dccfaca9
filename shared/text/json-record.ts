import type { InputFile } from "./input-file.js";
import type { JsonObject } from "./json-value.js";
import type { InputError } from "./problems.js";

/** `line` is where the record starts. Only the records of an object keyed by id have a `key`. `json` is `value` as written. */
export type JsonRecord = { value: unknown; line: number; key?: string; json?: string };

/** How a file holds its records. Indented records, one after another, count as `lines`. */
export type Container = "lines" | "array" | "object" | "record";

export type RecordRules = {
  /** Whether an array or object that fills the file is one record, and not a list of them. It sees the first members. */
  isRecord: (top: unknown[] | JsonObject) => boolean;
  /** Takes a line of JSON Lines that is not valid JSON, so that reading goes on. Without it, the error is thrown. */
  onBadLine?: (error: InputError, text: string) => void;
  shortcut?: RecordShortcut;
  /** The keys under which an object at the top may list records, of any number. It comes after them, with that list empty. */
  listKeys?: readonly string[];
};

/**
 * A faster way through an array. From `start` it reads whole records, each with its comma, for as long as it can. It adds
 * the line feeds that it passes to `line.number`, and gives the place where it stopped.
 */
export type RecordShortcut = (bytes: Buffer, start: number, end: number, line: { number: number }) => number;

/** Return `false` to stop reading. */
// biome-ignore lint/suspicious/noConfusingVoidType: most visitors return nothing
export type RecordVisitor = (record: JsonRecord) => boolean | void;

/**
 * Gives `visit` each record of a file in order, until it returns `false`. Throws `InputError` where it cannot go on. One that
 * gives "rows" can use a `shortcut` that reads a record's values, in their order and with commas between, from each line.
 */
export type RecordSource = (file: InputFile, visit: RecordVisitor, shortcut?: RecordShortcut) => Promise<unknown>;
