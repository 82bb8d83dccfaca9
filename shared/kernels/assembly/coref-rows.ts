import { CR, HASH, HYPHEN, LF, SPACE, TAB, UNDERSCORE } from "../../text/bytes";
import { BLANKS, CELLS, ROWS, TAGS, TOKENS, WINDOW, WORDS } from "../layout";
import { byteAt, fieldEnd, nextLine } from "./lines";
import { newStretch, putBounds, putWord, set, stopAt } from "./output";

const LAST_ASCII = 0x7f;

let words: usize = 0;
let cells: usize = 0;

/**
 * Reads a coreference document's lines for as long as they are plain rows or blank, and gives the number of stretches.
 * `column` has the words. A stretch's `TOKENS` and `TAGS` say where its part of `WORDS` and of `CELLS` ends.
 */
export function readCorefRows(start: i32, end: i32, column: i32): i32 {
  const limit: usize = WINDOW + end;
  words = WORDS;
  cells = CELLS;
  let stretches = 0;
  let at: usize = WINDOW + start;
  while (at < limit) {
    let rows = 0;
    for (; at < limit; rows++) {
      const next = readRow(at, column, rows);
      if (next === 0) break;
      at = next;
    }
    let blanks = 0;
    for (; at < limit && byteAt(at) === LF; at++) blanks++;
    if (rows + blanks === 0) break;
    const stretch = newStretch(stretches++);
    set(stretch, ROWS, rows);
    set(stretch, BLANKS, blanks);
    set(stretch, TOKENS, <i32>words - WORDS);
    set(stretch, TAGS, (<i32>cells - CELLS) / 4);
  }
  stopAt(at);
  return stretches;
}

/** Gives the start of the next line, or 0 for a comment, an indented or short row, and anything else that is unusual. */
function readRow(start: usize, column: i32, row: i32): usize {
  // A byte-order mark is beyond ASCII.
  if (byteAt(start) <= SPACE || byteAt(start) === HASH || byteAt(start) > LAST_ASCII) return 0;
  let at = start;
  let word = start;
  let wordEnd = start;
  for (let field = 0; field <= column; field++) {
    word = at;
    wordEnd = fieldEnd(at);
    at = wordEnd;
    while (byteAt(at) === TAB || byteAt(at) === SPACE) at++;
    if (byteAt(at) <= SPACE) return 0;
  }
  words = putWord(words, word, wordEnd, LF);

  const next = nextLine(at);
  let cellEnd = next - 1;
  while (isSpace(cellEnd - 1)) cellEnd--;
  let cell = cellEnd - 1;
  while (!isSpace(cell - 1)) cell--;
  if (cellEnd - cell > 1 || (byteAt(cell) !== HYPHEN && byteAt(cell) !== UNDERSCORE)) {
    store<i32>(cells, row);
    cells = putBounds(cells + 4, cell, cellEnd);
  }
  return next;
}

function isSpace(at: usize): bool {
  return byteAt(at) === TAB || byteAt(at) === SPACE || byteAt(at) === CR;
}
