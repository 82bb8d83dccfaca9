import { BAR, CLOSE, HYPHEN, NINE, OPEN, UNDERSCORE, ZERO } from "../../../../text/bytes.js";
import { quote } from "../../../../text/problems.js";

const MAX_SMALL_DIGITS = 9;
const MAX_CELL_BYTES = 2 ** 20;
const LOWER_CASE = 0x20;
const LETTER_A = 0x61;
const LETTER_Z = 0x7a;

/** `(32a`, `32a)` or `(32a)`, where the chain is 32 and the suffix is `a`. A bare `32` neither opens nor closes. */
export type Bracket = {
  opens: boolean;
  closes: boolean;
  /** Labels compare as text. One that a small number spells exactly is that number, which spares decoding it. */
  chain: number | string;
  suffix: string;
};

/** As a suffix, the type in `1-person` would make one mention of the whole chain. */
const LIKE_TYPE = /^[-_:#][A-Za-z]{2}/;

const NONE: Bracket[] = [];

function isEmptyCell(bytes: Buffer, start: number, end: number): boolean {
  return end === start + 1 && (bytes[start] === HYPHEN || bytes[start] === UNDERSCORE);
}

/** The brackets in a cell, from left to right, or `undefined` if it holds something else. */
export function bracketsIn(bytes: Buffer, start: number, end: number): Bracket[] | undefined {
  if (isEmptyCell(bytes, start, end)) return NONE;
  return end - start > MAX_CELL_BYTES ? undefined : parseCell(bytes, start, end);
}

const isDigit = (byte: number): boolean => byte >= ZERO && byte <= NINE;
const isLetter = (byte: number): boolean => (byte | LOWER_CASE) >= LETTER_A && (byte | LOWER_CASE) <= LETTER_Z;
const endsLabel = (byte: number): boolean => byte === CLOSE || byte === BAR || byte === OPEN;

/** Passes over a type and its hyphen, as in GUM's `person-1`. */
function afterType(bytes: Buffer, start: number): number {
  let at = start;
  while (isLetter(bytes[at])) at++;
  return at > start && bytes[at] === HYPHEN ? at + 1 : start;
}

/** Most suffixes are one letter, which needs no decoder. */
function suffixOf(bytes: Buffer, start: number, end: number): string {
  return end === start + 1 && isLetter(bytes[start])
    ? String.fromCharCode(bytes[start])
    : bytes.toString("utf8", start, end);
}

/** White space follows the cell, so looking one byte past its end is safe. */
function parseCell(bytes: Buffer, start: number, end: number): Bracket[] | undefined {
  let brackets: Bracket[] | undefined;
  for (let at = start; at < end; ) {
    if (bytes[at] === BAR) {
      at++;
      continue;
    }
    const opens = bytes[at] === OPEN;
    if (opens) at++;
    const first = afterType(bytes, at);
    const typed = first > at;
    at = first;
    let number = 0;
    while (isDigit(bytes[at])) number = (10 * number + bytes[at++] - ZERO) | 0;
    const afterDigits = at;
    // After a type, a hyphen starts a title, which may hold digits and is no suffix.
    const titled = typed && bytes[at] === HYPHEN;
    while (at < end && !endsLabel(bytes[at]) && (titled || !isDigit(bytes[at]))) at++;
    const suffix = titled || at === afterDigits ? "" : suffixOf(bytes, afterDigits, at);
    if (suffix.length > 2 && LIKE_TYPE.test(suffix)) return undefined;
    const closes = bytes[at] === CLOSE;
    if (afterDigits === first || isDigit(bytes[at]) || (typed && !opens && !closes)) return undefined;
    const digits = afterDigits - first;
    const small = digits === 1 || (digits <= MAX_SMALL_DIGITS && bytes[first] !== ZERO);
    const chain = small ? number : bytes.toString("latin1", first, afterDigits);
    const bracket = { opens, closes, chain, suffix };
    if (brackets) brackets.push(bracket);
    else brackets = [bracket];
    if (closes) at++;
  }
  return brackets;
}

export function unopened(label: string): string {
  return `${quote(`${label})`)} was never opened. Add ${quote(`(${label}`)} to the mention's first token.`;
}

export function badCell(cell: string): string {
  const found = `the last column is ${quote(cell)}`;
  if (cell.length > MAX_CELL_BYTES)
    return `${found}, and is longer than the limit of 1 MB. Keep only the mentions that the system chose.`;
  if (
    cell
      .split(/\d+/)
      .slice(1)
      .some((suffix) => LIKE_TYPE.test(suffix))
  )
    return `${found}, which has a type or a name after the chain's number. Keep only the number, as in "(32)".`;
  if (/^-\d+$/.test(cell)) {
    return `${found}, which is what a spreadsheet makes of "(${cell.slice(1)})". Import the column as text, and save it again.`;
  }
  if (/[,;]"?[-_(\d][^,;]*$/.test(cell) && cell.split(/[,;]/).length > 2) {
    return `${found}, so the columns seem to be separated by commas or semicolons. Separate them by tabs or spaces.`;
  }
  return `${found}. Write "-" for no mention, or brackets such as "(32", "32)" and "(32a)|(7": a chain number first, and no digit in a suffix.`;
}
