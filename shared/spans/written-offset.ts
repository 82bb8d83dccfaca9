import { NINE, ZERO } from "../text/bytes.js";
import type { Line } from "../text/line.js";

const MAX_OFFSET = 1e9;

/** `NaN` unless it is a whole number that a span can hold. */
export function offsetOf(written: unknown): number {
  const offset = typeof written === "string" ? numberIn(written) : typeof written === "number" ? written : Number.NaN;
  return Number.isInteger(offset) && offset >= 0 && offset < MAX_OFFSET ? offset : Number.NaN;
}

/** The same for a field of a line, which is decoded only if it has more than digits. */
export function offsetIn(line: Line, field: number): number {
  if (!line.has(field)) return Number.NaN;
  const { bytes, bounds } = line;
  let offset = 0;
  for (let at = bounds[2 * field]; at < bounds[2 * field + 1]; at++) {
    if (bytes[at] < ZERO || bytes[at] > NINE) return offsetOf(line.field(field));
    offset = 10 * offset + bytes[at] - ZERO;
  }
  return offset < MAX_OFFSET ? offset : Number.NaN;
}

/** pandas writes 12 as `12.0` in a column with gaps. */
function numberIn(text: string): number {
  let number = 0;
  for (let at = 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) return /^\s*\d[\d.e+]*\s*$/i.test(text) ? Number(text) : Number.NaN;
    number = 10 * number + digit;
  }
  return text === "" ? Number.NaN : number;
}
