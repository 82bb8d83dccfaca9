import { BAR, CR, NINE, SPACE, TAB, ZERO } from "../../../../text/bytes.js";
import type { Line } from "../../../../text/line.js";
import type { LineSearch } from "../../../../text/line-search.js";
import { plural } from "../../../../text/problems.js";
import { fieldEnd } from "../../../../text/words.js";
import type { WordCollector } from "../columns/word-collector.js";

export const COLUMN_COUNT = 10;
export const FORM = 1;
export const DEPS = 8;
export const MISC = 9;

export const ENTITY = "Entity=";

/**
 * Makes the line's fields its ten columns, which may be empty or hold spaces. A line without tabs is split at spaces.
 * Gives the number of columns found.
 */
export function splitColumns(line: Line): number {
  const { bytes, bounds } = line;
  const hasSingleTabs =
    followsTab(line, FORM) && followsTab(line, FORM + 1) && followsTab(line, DEPS) && followsTab(line, MISC);
  if (line.count === COLUMN_COUNT && hasSingleTabs) return COLUMN_COUNT;
  const end = bounds[2 * line.count - 1];
  const tabs: number[] = [];
  // Tabs past the last text stand before empty columns, or else are only white space.
  for (let at = bounds[0]; at < end || (at < line.end && tabs.length < MISC); at++)
    if (bytes[at] === TAB) tabs.push(at);
  if (tabs.length === 0 || tabs[0] >= end) return line.count;
  if (tabs.length !== MISC) return tabs.length + 1;
  bounds.set(
    tabs.flatMap((tab) => [tab, tab + 1]),
    1,
  );
  bounds[2 * MISC + 1] = Math.max(end, bounds[2 * MISC]);
  line.count = COLUMN_COUNT;
  return COLUMN_COUNT;
}

function followsTab({ bytes, bounds }: Line, field: number): boolean {
  return bounds[2 * field] - bounds[2 * field - 1] === 1 && bytes[bounds[2 * field] - 1] === TAB;
}

/**
 * The fast path. If the line at `start` is the row of word `id` with tabs between ten columns, sets the bounds of FORM
 * and MISC, which are all that a word needs, and gives the start of the next line. Else gives -1.
 */
export function splitWordRow(line: Line, start: number, id: number, view: DataView, search: LineSearch): number {
  const { bytes, bounds } = line;
  let at = start;
  let written = 0;
  for (; bytes[at] >= ZERO && bytes[at] <= NINE; at++) written = 10 * written + bytes[at] - ZERO;
  if (written !== id || bytes[at] !== TAB) return -1;
  bounds[2 * FORM] = ++at;
  at = fieldEnd(view, at);
  bounds[2 * FORM + 1] = at;
  const lineEnd = search.lineEnd(view, at);
  if (bytes[at] !== TAB || search.tabs !== MISC - FORM) return -1;
  const end = bytes[lineEnd - 1] === CR ? lineEnd - 1 : lineEnd;
  for (at = end; bytes[at - 1] !== TAB; ) at--;
  bounds[2 * MISC] = at;
  bounds[2 * MISC + 1] = end;
  return bytes[end - 1] > SPACE ? lineEnd + 1 : -1;
}

export function wrongColumns(count: number): string {
  return `the line has ${plural(count, "column")}. CoNLL-U has ten, with a tab between them and "_" for an empty one.`;
}

/** The ID of a word, or -1 for any other ID. */
export function wordId({ bytes, bounds }: Line): number {
  let id = 0;
  for (let at = bounds[0]; at < bounds[1]; at++) {
    if (bytes[at] < ZERO || bytes[at] > NINE) return -1;
    id = 10 * id + bytes[at] - ZERO;
  }
  return id;
}

/** Adds to `values` that of `Entity=` in MISC, and says whether there is one. Of several, the last holds, as in Udapi. */
export function takeEntity({ bytes, bounds }: Line, values: WordCollector): boolean {
  const first = bounds[2 * MISC];
  for (let end = bounds[2 * MISC + 1], start = end - 1; start >= first; start--) {
    if (start > first && bytes[start - 1] !== BAR) continue;
    let same = 0;
    while (same < ENTITY.length && bytes[start + same] === ENTITY.charCodeAt(same)) same++;
    if (same === ENTITY.length) {
      if (start + same < end) values.push(bytes, start + same, end);
      return start + same < end;
    }
    end = start - 1;
  }
  return false;
}
