import { type Cell, type Column, cellText, columnGroups, isBest, type Table } from "../text/table.js";
import { wrappedLines } from "./latex-text.js";
import { BOLD, WRAPPED_EM, widthOf } from "./latex-widths.js";

/**
 * From the roomiest. `room` is the least width of an `article` page at 10, 11 or 12 pt, in em of that size, and `gap`
 * is `\tabcolsep`. `lines` is the least height of that page, in rows.
 * Scaling a table would need another package, and could make it unreadable.
 */
const STYLES = [
  { size: "", room: 32.8, gap: 0.6, lines: 37 },
  { size: "\\small", room: 35.6, gap: 0.4, lines: 40 },
  { size: "\\footnotesize", room: 38.9, gap: 0.3, lines: 45 },
];
const [ROOMIEST, TIGHTEST] = [STYLES[0], STYLES[STYLES.length - 1]];
/** The rules, and the space above the caption. */
const TRIMMINGS_LINES = 3;

export type Style = (typeof STYLES)[number];
/** Some of a table's columns, by their positions, and those of them that wrap. */
export type Panel = { style: Style; columns: number[]; wrapped: number[] };

/** In a figure, the hyphen is a minus sign. */
export function figureText(cell: Cell, column: Column): string {
  const text = cellText(cell, column);
  return typeof cell === "string" ? text : text.replaceAll("-", "−");
}

function columnWidths({ columns, rows, footer = [] }: Table): number[] {
  return columns.map((column, at) =>
    [...rows, ...footer].reduce(
      (widest, row) => Math.max(widest, widthOf(figureText(row[at], column)) * (isBest(row[at]) ? BOLD : 1)),
      widthOf(column.title),
    ),
  );
}

/** One panel in the roomiest style that fits the page. Else long text wraps, and the columns go on in further panels. */
export function panelsOf(table: Table): Panel[] {
  const all = [...table.columns.keys()];
  const natural = columnWidths(table);
  const fits = (columns: number[], widths: number[], { room, gap }: Style): boolean => {
    const spanned = (some: number[]): number => some.reduce((total, at) => total + widths[at] + 2 * gap, 0);
    const overhang = columnGroups(columns.map((at) => table.columns[at])).map(({ title, start, span }) =>
      Math.max(0, widthOf(title) + 2 * gap - spanned(columns.slice(start, start + span))),
    );
    return overhang.reduce((total, more) => total + more, spanned(columns)) <= room;
  };
  const style = STYLES.find((each) => fits(all, natural, each));
  if (style) return [{ style, columns: all, wrapped: [] }];

  const wrapped = all.filter((at) => natural[at] > WRAPPED_EM && !isFigures(table, at));
  const widths = natural.map((width, at) => (wrapped.includes(at) ? WRAPPED_EM : width));
  const firstFigure = table.columns.findIndex(({ kind }) => kind !== "text");
  const names = all.slice(0, Math.min(Math.max(firstFigure, 0), 2));
  // The columns under one heading stay together where they can.
  const runs = columnGroups(table.columns).map(({ start, span }) =>
    all.slice(Math.max(start, names.length), start + span),
  );
  const pieces = (runs.length > 0 ? runs : [all.slice(names.length)]).flatMap((run) =>
    fits([...names, ...run], widths, TIGHTEST) ? [run] : run.map((at) => [at]),
  );
  const panels: number[][] = [[...names]];
  for (const piece of pieces) {
    const last = panels[panels.length - 1];
    if (last.length === names.length || fits([...last, ...piece], widths, TIGHTEST)) last.push(...piece);
    else panels.push([...names, ...piece]);
  }
  return panels.map((columns) => ({ style: TIGHTEST, columns, wrapped }));
}

/** A column of figures wraps only if its title, such as a long name of a track, is what makes it wide. */
function isFigures({ columns }: Table, at: number): boolean {
  return columns[at].kind !== "text" && widthOf(columns[at].title) <= WRAPPED_EM;
}

/** The share of a page's height. A caption is in the document's own size, whatever the table's. */
export function captionShare(caption: string): number {
  return Math.ceil(widthOf(`Table 100: ${caption}`) / ROOMIEST.room) / ROOMIEST.lines;
}

/** A panel's rows, page by page, since a `table` cannot break. Each page has room for `caption` and the footer. */
export function pagesOf(table: Table, { style, wrapped }: Panel, caption: string): Cell[][][] {
  const linesOf = (row: Cell[]): number =>
    Math.max(1, ...wrapped.map((at) => wrappedLines(figureText(row[at], table.columns[at]))));
  const total = (rows: Cell[][]): number => rows.reduce((lines, row) => lines + linesOf(row), 0);
  const headings =
    total([table.columns.map(({ title }) => title)]) + (table.columns.some(({ group }) => group) ? 1.5 : 0);
  const room = style.lines * (1 - captionShare(caption)) - TRIMMINGS_LINES - headings - total(table.footer ?? []);
  const pages: Cell[][][] = [[]];
  let used = 0;
  for (const row of table.rows) {
    const lines = linesOf(row);
    if (used > 0 && used + lines > room) {
      pages.push([]);
      used = 0;
    }
    pages[pages.length - 1].push(row);
    used += lines;
  }
  return pages;
}
