import Papa from "papaparse";
import { QUOTE, SPACE } from "./bytes.js";
import { Cells } from "./cells.js";
import type { InputFile } from "./input-file.js";
import { MAX_RECORD_SIZE, recordTooLarge } from "./json-value.js";
import type { Line } from "./line.js";
import { InputError, plural } from "./problems.js";
import { type Shortcut, scanUntrimmed } from "./scanner.js";

const DELIMITERS = ["\t", ",", ";"];
/** A comment, Excel's note of the delimiter, or a title, which has one cell at most. */
const ABOVE_NAMES = /^"?(# |sep=)|^("[^"]*"|[^\t,;]*)[\t,;\r]*$/;

/** `line` is where the row starts. */
export type TableRow = { cells: string[]; line: number };

/** A table with a row that names its columns. `above` counts the lines before that, but for blank ones. */
export type NamedTable = { delimiter: string; names: string[]; above: number };

/** Setting a parser up costs more than a row does. */
const parsers = new Map<string, Papa.Parser>();

function parse(text: string, delimiter: string): Papa.ParseResult<string[]> {
  if (!parsers.has(delimiter)) parsers.set(delimiter, new Papa.Parser({ delimiter, newline: "\r\n" }));
  return parsers.get(delimiter)?.parse(text, 0, false);
}

/** What a file's first lines are as CSV or TSV, with the rows that are whole. A broken row is left for the reader to find. */
export function tableIn(lines: string[]): (NamedTable & { rows: string[][] }) | undefined {
  const above = lines.findIndex((line) => !ABOVE_NAMES.test(line));
  const delimiter = DELIMITERS.find((each) => lines[above]?.includes(each));
  if (delimiter === undefined) return undefined;
  const names = parse(lines[above].replace(/\r$/, ""), delimiter).data[0].map((name) => name.trim());
  const rows: string[][] = [];
  const reader = new RowReader("", { delimiter, names, above });
  try {
    for (const line of lines.slice(above + 1)) {
      const row = reader.read(line, 0);
      if (row !== undefined) rows.push(row.cells);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return { delimiter, names, above, rows };
}

/** Gives `visit` each row below the names, with a cell for each, until it returns `false`. */
export async function readTableRows(
  file: InputFile,
  table: NamedTable,
  // biome-ignore lint/suspicious/noConfusingVoidType: most visitors return nothing
  visit: (row: TableRow) => boolean | void,
  shortcut?: Shortcut,
): Promise<void> {
  const reader = new RowReader(file.name, table);
  let toPass = table.above + 1;
  const visitLine = (text: string, line: number): boolean => {
    if (toPass > 0) {
      if (/[^ \t\r]/.test(text)) toPass--;
      return true;
    }
    const row = reader.read(text, line);
    return row === undefined || visit(row) !== false;
  };
  const betweenRows: Shortcut | undefined =
    shortcut &&
    ((bytes, start, end, line) => (toPass > 0 || reader.isOpen ? start : shortcut(bytes, start, end, line)));
  await scanUntrimmed(file, visitLine, betweenRows);
  reader.finish();
}

/** The same rows, as bytes. Each holds only during its visit. Most are never decoded. */
export function readTableCells(file: InputFile, table: NamedTable, visit: (row: Line) => void): Promise<void> {
  const row = new Cells();
  const delimiter = table.delimiter.charCodeAt(0);
  const firstName = Buffer.from(table.names[0]);
  const isVisible = (at: number): boolean => row.bytes[at] > SPACE && row.bytes[at] < 0x7f;
  /** By its first cell, it is neither empty nor the names again. */
  const isPlain = (): boolean =>
    row.count === table.names.length &&
    row.has(0) &&
    isVisible(row.start) &&
    isVisible(row.bounds[1] - 1) &&
    !row.equals(0, firstName, 0, firstName.length);

  const shortcut: Shortcut = (bytes, start, end, line) => {
    let at = start;
    for (; at < end; at = row.end + 1) {
      row.split(bytes, at, delimiter);
      if (!isPlain() || row.includes(QUOTE)) break;
      row.number = ++line.number;
      visit(row);
    }
    return at;
  };
  return readTableRows(file, table, ({ cells, line }) => visit(row.of(cells, line)), shortcut);
}

class RowReader {
  /** The lines of a row whose quoted cell goes on. */
  private open: { text: string; line: number } | undefined;

  constructor(
    private readonly file: string,
    private readonly table: NamedTable,
  ) {}

  get isOpen(): boolean {
    return this.open !== undefined;
  }

  /** Gives nothing for a line that does not end a row, for an empty row, and for the names where files were joined. */
  read(written: string, number: number): TableRow | undefined {
    const { delimiter, names } = this.table;
    const own = written.endsWith("\r") ? written.slice(0, -1) : written;
    const text = this.open ? `${this.open.text}\n${own}` : own;
    const line = this.open?.line ?? number;
    if (text.length > MAX_RECORD_SIZE) throw recordTooLarge({ file: this.file, line });
    const staysOpen = this.open && own.split('"').length % 2 === 1;
    const cells = staysOpen ? undefined : this.cellsOf(text, line);
    this.open = cells ? undefined : { text, line };
    if (cells === undefined || cells.every((cell) => cell.trim() === "")) return undefined;
    if (names.every((name, at) => name === cells[at]?.trim())) return undefined;
    if (cells.length === names.length) return { cells, line };
    // Editors take the tabs off the end of a line.
    const isShort = cells.length < names.findLastIndex(Boolean) + 1 && delimiter !== "\t";
    if (isShort || cells.slice(names.length).some((cell) => cell.trim() !== "")) {
      const message = `the row has ${plural(cells.length, "cell")}, but the first names ${names.length}. Write the table with a CSV library, which quotes the cells that need it.`;
      throw new InputError("row-width", { file: this.file, line }, message);
    }
    return { cells: names.map((_, at) => cells[at] ?? ""), line };
  }

  finish(): void {
    if (this.open) throw this.badQuote(this.open.line);
  }

  /** There are none while a quote is open. */
  private cellsOf(text: string, line: number): string[] | undefined {
    const { delimiter, names } = this.table;
    if (!text.includes('"')) return text.split(delimiter);
    const { data, errors } = parse(text, delimiter);
    if (errors.length === 0) return data[0];
    // Many programs join cells by tabs and quote nothing, so a quote there may be only text.
    const unquoted = text.split(delimiter);
    const opensList = unquoted.some((cell) => /^"[[{]/.test(cell));
    if (delimiter === "\t" && !this.open && !opensList && unquoted.length === names.length) return unquoted;
    if (errors.every(({ code }) => code === "MissingQuotes")) return undefined;
    throw this.badQuote(line);
  }

  private badQuote(line: number): InputError {
    const message = "a quote opens a cell here, and none closes it. Write each quote inside a cell twice.";
    return new InputError("row-width", { file: this.file, line }, message);
  }
}
