import { HASH } from "../../../text/bytes.js";
import { DelimitedLines } from "../../../text/delimited.js";
import type { Line } from "../../../text/line.js";
import { scanLines } from "../../../text/scanner.js";
import { findHeader } from "../plan/columns/header.js";
import type { Plan } from "../plan/plan.js";
import type { SampleRow } from "../plan/sample.js";
import { commonest, most, nearlyAll } from "../plan/thresholds.js";
import type { NerFormat } from "../reader/format.js";
import { isBareLabel, isBarePrefix, isModelSymbol, isTag, isTagId } from "../tags/tags.js";

const SEPARATORS = { " ": /[ \t\r]+/, ",": /[ \t]*,[ \t]*/, ";": /[ \t]*;[ \t]*/ };
const MAX_FIELDS = 10_000;

/** Hugging Face's `predictions.txt`. */
export const tagLines: NerFormat<Plan & { separator: string }> = {
  name: "tag-lines",
  sign: "the lines hold nothing but tags, a sentence of them on each",
  // In a file with both sides, two tags on each line are a token's gold and prediction.
  fits: ({ rows }, { settings }) => !settings.merged && findSeparator(rows) !== undefined,
  plan: ({ rows }) => ({ separator: findSeparator(rows) ?? " " }),

  async read(file, out, { separator }) {
    const delimited = separator === " " ? undefined : new DelimitedLines(file.name, separator, () => true);
    function readLine(raw: Line): void {
      const line = delimited?.convert(raw) ?? raw;
      if (line.count === 0 || line.initial(0) === HASH) return;
      for (let at = 0; at < line.count; at++) out.tags.add(out.tagging.readField(line, at));
      out.endTags(line.number);
    }
    await scanLines(file, readLine, undefined, true);
  },
};

function findSeparator(rows: SampleRow[]): string | undefined {
  const numbers = rows.map(({ number }) => number);
  return Object.entries(SEPARATORS).find(([separator, pattern]) => {
    if (separator !== " " && most(rows, ({ text }) => !text.includes(separator))) return false;
    const split = ({ text }: SampleRow): string[] =>
      (separator === " " ? text : text.replaceAll('"', "")).split(pattern, MAX_FIELDS).filter(Boolean);
    return areTagLines(rows.map(split), numbers);
  })?.[0];
}

function areTagLines(rows: string[][], lineNumbers: number[]): boolean {
  // `flat` takes ten times as long.
  const fields = ([] as string[]).concat(...rows);
  if (fields.length <= rows.length || findHeader(rows, {}) >= 0) return false;
  const isValue = fields.some(isTag) ? (text: string) => isTag(text) || isBarePrefix(text) : isTagId;
  const areTags = nearlyAll(fields, (field) => isValue(field) || isModelSymbol(field));
  const mayBeIoTags = fields.every((field) => field === "O" || isBareLabel(field));
  if (!areTags && !mayBeIoTags) return false;
  const usual = commonest(rows.map((row) => row.length));
  const startWithWords = nearlyAll(rows, ([first]) => !isTag(first) && !isValue(first) && !isModelSymbol(first));
  if (rows.length > 2 && !nearlyAll(rows, (row) => row.length === usual)) {
    const areIoTags = mayBeIoTags && commonest(fields) === "O";
    return (areTags || areIoTags) && !(startWithWords && 2 * new Set(rows.map(([first]) => first)).size > rows.length);
  }
  // Rows of equal length may be columns. Those have a blank line after some rows, and not after all.
  const gaps = lineNumbers.slice(1).map((number, at) => number - lineNumbers[at] > 1);
  return areTags && !startWithWords && new Set(gaps).size <= 1;
}
