import type { InputFile } from "../text/input-file.js";
import { firstKeys } from "../text/json-records.js";
import { InputError, quote } from "../text/problems.js";
import { type HeadRow, readHead } from "../text/scanner.js";
import { refuseUnread } from "./unread-formats.js";

const HEAD_CHARACTERS = 4000;

/** A file's name and its first rows that are not blank. Detection sees nothing else. */
export type Head = {
  name: string;
  rows: HeadRow[];
  /** The keys of a first JSON record that goes on below the first row, as an indented one does. */
  keys?: string[];
};

/** One way of writing a task's annotations. All readers of a task give the same model. */
export type Format<Reader> = {
  /** As the options `goldFormat` and `predFormat` spell it. */
  name: string;
  fits: (head: Head) => boolean;
  read: Reader;
};

/** The keys under which BioC's JSON has all its documents in one object. PubTator 3 names the list after itself. */
export const DOCUMENT_LISTS = ["documents", "PubTator3"];

export async function headOf(file: InputFile): Promise<Head> {
  const rows = await readHead(file, HEAD_CHARACTERS);
  const first = rows[0]?.text ?? "";
  const goesOn = /^(\[\s*)?(\{\s*("|$)|$)/.test(first) && !/[\]}]$/.test(first);
  return { name: file.name, rows, keys: goesOn ? await firstKeys(file, DOCUMENT_LISTS) : undefined };
}

/** The format that the user asked for, or else the first that fits. A list ends with its most lenient format. */
export function chooseFormat<Reader>(formats: Format<Reader>[], head: Head, asked?: string): Format<Reader> {
  if (asked === undefined) {
    refuseUnread(
      head.name,
      head.rows,
      formats.map(({ name }) => name),
    );
    return formats.find((format) => format.fits(head)) ?? formats[formats.length - 1];
  }
  return namedFormat(formats, head.name, asked);
}

export function namedFormat<Named extends { name: string }>(formats: Named[], file: string, asked: string): Named {
  const named = formats.find(({ name }) => name === asked.toLowerCase());
  if (named) return named;
  const message = `this task has no format ${quote(asked)}. Choose one of ${formats.map(({ name }) => name).join(", ")}.`;
  throw new InputError("unknown-format", { file }, message);
}

/** How a file was understood. */
export type ReadAs = {
  format: string;
  /** The column or key that held each thing, as in `{ tokens: "column 1", tags: "column 4" }`. */
  fields?: Record<string, string>;
  /** The tag scheme, such as `IOB2`. */
  scheme?: string;
  /** What the offsets count: one of `OFFSET_UNITS`. */
  offsets?: string;
  /** Anything else that the files settled, such as `paired by id`. */
  notes?: string[];
};

/** A rule that decided something of how a file is read. */
export type Decision = { decides: string; rule: string; reason: string };

/** One of a file's first entities or chains, for `spantally show`. `texts` has one entry for each mention. */
export type Sample = { where: string; label: string; texts: string[] };

/** One entry of a report's `readAs`. */
export type FileReading = { file: string; side: "gold" | "predictions" } & ReadAs;
