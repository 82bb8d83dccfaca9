import { scalarText } from "../text/json-value.js";

const MAX_OFFSET = 1e9;

/** `NaN` unless it is a whole number that a span can hold. pandas writes 12 as `12.0` in a column with gaps. */
export function offsetOf(written: unknown): number {
  const offset =
    (typeof written === "number" && written >= 0) || /^\s*\d[\d.e+]*\s*$/i.test(scalarText(written) ?? "")
      ? Number(written)
      : Number.NaN;
  return Number.isInteger(offset) && offset < MAX_OFFSET ? offset : Number.NaN;
}
