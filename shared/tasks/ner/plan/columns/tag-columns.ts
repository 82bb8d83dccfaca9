import type { NerSettings } from "../../settings.js";
import { isBareLabel, isBarePrefix, isTag, isTagList, resolveId } from "../../tags/tags.js";
import { commonest, most, nearlyAll } from "../thresholds.js";

/** Some rows' cells, and what tells their tags. */
export type Grid = { rows: string[][]; settings: NerSettings };

export const columnOf = ({ rows }: Grid, at: number): string[] => rows.map((row) => row[at] ?? "");

/** Whether these cells are mostly tags, in any scheme. */
function areTags(written: string[], settings: NerSettings): boolean {
  const cells = settings.tagList ? written.map((text) => resolveId(text, settings)) : written;
  if (most(cells, (text) => isTag(text) || text.startsWith("O|") || (text.length > 2 && isTagList(text)))) return true;
  if (nearlyAll(cells, (text) => text === "O" || isBarePrefix(text))) return true;
  const outside = cells.filter((text) => text === "O").length;
  const usual = outside > 0 ? commonest(cells) : undefined;
  return (
    outside > 0 &&
    outside === cells.filter((text) => text === usual).length &&
    nearlyAll(cells, (text) => text === "O" || isBareLabel(text))
  );
}

/** The columns whose cells are mostly tags. */
export function tagColumns(grid: Grid): number[] {
  const width = grid.rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const found = Array.from({ length: width }, (_, at) => at).filter((at) => areTags(columnOf(grid, at), grid.settings));
  // In a file of a few rows, words such as "I" and "e-mail" can pass for tags.
  const startsWithWords =
    found.length > 1 && found[0] === 0 && !columnOf(grid, 0).some((cell) => /^(O$|B-)/.test(cell));
  return startsWithWords ? found.slice(1) : found;
}

/** The columns that an option such as `3,4` or `outer,inner` names, by name or else by number. */
export function askedColumns(option: string | undefined, find: (name: string) => number): number[] {
  if (option === undefined) return [];
  const whole = find(option);
  if (whole >= 0) return [whole];
  const parts = option.split(",").map((part) => part.trim());
  const columns = parts.map((part) => (find(part) >= 0 ? find(part) : /^\d{1,4}$/.test(part) ? Number(part) - 1 : -1));
  return [...new Set(columns.filter((at) => at >= 0))].sort((a, b) => a - b);
}
