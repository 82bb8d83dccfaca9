import Papa from "papaparse";
import { QUOTE, SPACE, TAB } from "./bytes.js";
import { Line } from "./line.js";
import { InputError } from "./problems.js";
import { splitLine } from "./scanner.js";

const MAX_ROW_CHARACTERS = 2 ** 20;

/** Whether what follows an open quote, split at the delimiter, shows that the quote is only text. */
export type IsWhole = (rest: string[]) => boolean;

/** The cells of a spreadsheet's row, with a space for each tab or line end. There are none while a quote is open. */
export function cellsOfRow(row: string, delimiter: string, isWhole: IsWhole): string[] | undefined {
  let cells = row.split(delimiter);
  if (row.includes('"')) {
    const unpadded = row.replace(/\r$/, "").replaceAll(`${delimiter} "`, `${delimiter}"`);
    const { data, errors } = Papa.parse<string[]>(unpadded, { delimiter, newline: "\r\n" });
    if (errors.length === 0) [cells] = data;
    else if (
      errors.every(({ code }) => code === "MissingQuotes") &&
      !isWhole(data[0][data[0].length - 1].split(delimiter))
    )
      return undefined;
  }
  return cells.map((cell) => cell.replace(/[\t\n]/g, " "));
}

/** Turns the lines of a spreadsheet's export into lines with tabs between their cells. */
export class DelimitedLines {
  private readonly converted = new Line();
  /** The start of a row whose quoted cell goes on in the next line. */
  private open: { text: string; line: number } | undefined;

  constructor(
    private readonly file: string,
    private readonly delimiter: string,
    private readonly isWhole: IsWhole,
  ) {}

  get isOpen(): boolean {
    return this.open !== undefined;
  }

  /** Gives nothing for a line that does not end its row. */
  convert(line: Line): Line | undefined {
    const bytes = this.open ? undefined : this.withTabs(line);
    if (bytes) return splitLine(bytes, line.number, this.converted);
    const { open, delimiter, isWhole } = this;
    const own = line.bytes.toString("utf8", line.start, line.end);
    const text = open ? `${open.text}\n${own.replace(/\r$/, "")}` : own.replace(/\r$/, "");
    if (open && (text.length > MAX_ROW_CHARACTERS || (!own.includes('"') && isWhole(own.split(delimiter)))))
      this.finish();
    const cells = open && !own.includes('"') ? undefined : cellsOfRow(text, delimiter, isWhole);
    this.open = cells ? undefined : { text, line: open?.line ?? line.number };
    return cells && splitLine(Buffer.from(`${cells.join("\t")}\n`), open?.line ?? line.number, this.converted);
  }

  /** Throws `InputError` if a quote is still open. */
  finish(): void {
    if (this.open === undefined) return;
    const message = 'a quote opens a cell here, and is not closed. Write a quote that is a token as """".';
    throw new InputError("row-width", { file: this.file, line: this.open.line }, message);
  }

  /** For a line without quotes. */
  private withTabs({ bytes, start, end }: Line): Buffer | undefined {
    const separator = this.delimiter.charCodeAt(0);
    const converted = Buffer.allocUnsafe(end - start + 1).fill("\n", end - start);
    for (let at = start; at < end; at++) {
      if (bytes[at] === QUOTE) return undefined;
      converted[at - start] = bytes[at] === separator ? TAB : bytes[at] === TAB ? SPACE : bytes[at];
    }
    return converted;
  }
}
