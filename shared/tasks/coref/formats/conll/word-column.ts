import type { HeadRow } from "../../../../text/scanner.js";

/** `certain` is false for a guess, which is not held against the other side's words. */
export type WordColumn = { index: number; certain: boolean };

/** CoNLL-2012 has the document, the part and the token's number before the word. */
const USUAL = 3;
const ROWS = 24;

/**
 * The word follows the column that counts the tokens. That is the third in CoNLL-2012, and the first in SemEval-2010
 * and GUM. Without such a column, a narrow file has its words in the first column that varies.
 */
export function findWordColumn(head: HeadRow[]): WordColumn {
  const header = head.findIndex(({ text }) => /^#\s*begin\s+document/i.test(text));
  const rows = head
    .slice(header + 1, header + 1 + ROWS)
    .filter(({ text }) => !text.startsWith("#"))
    .map(({ number, text }) => ({ number, cells: text.split(/[ \t]+/) }));
  const width = rows[0]?.cells.length ?? 0;
  const neighbours = rows.slice(1).flatMap((row, at) => (row.number === rows[at].number + 1 ? [[rows[at], row]] : []));
  const counts = (column: number): boolean => {
    const rising = neighbours.filter(([above, row]) => Number(row.cells[column]) === Number(above.cells[column]) + 1);
    return 2 * rising.length > neighbours.length;
  };
  for (let index = Math.min(USUAL, width - 2); index > 0; index--)
    if (counts(index - 1)) return { index, certain: true };
  if (width > USUAL + 1) return { index: USUAL, certain: true };
  const varies = (column: number): boolean => rows.some(({ cells }) => cells[column] !== rows[0].cells[column]);
  const isNumbers = (column: number): boolean => rows.every(({ cells }) => /^\d+$/.test(cells[column] ?? ""));
  let index = 0;
  while (index < width - 2 && (!varies(index) || isNumbers(index))) index++;
  return { index, certain: false };
}
