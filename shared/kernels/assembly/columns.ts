import { CR, HASH, LF, QUOTE, SPACE, TAB } from "../../text/bytes";
import {
  BLANKS,
  HEADER,
  HEADER_ENDING,
  ID,
  MARK_START,
  NAME,
  OUTSIDE_ENDING,
  ROW_ENDING,
  ROWS,
  TAGGED_ROWS,
  TAGS,
  TOKEN_STARTS,
  TOKENS,
  UNKNOWN,
  WINDOW,
  WORD_BYTES,
  WORDS,
} from "../layout";
import { find } from "./learnt";
import { areSame, byteAt, fieldEnd, nextLine } from "./lines";
import { newStretch, pairsBetween, putBounds, putPair, putWord, set, stopAt } from "./output";

/** As little-endian numbers: `# id`, and how `-DOCSTART-` begins. */
const HEADER_START = 0x64692023;
const DOCUMENT_START = 0x442d;
const EQUALS = 0x3d;

/** The length of the first short ending that was learnt for an O, or 0. That ending is tried before the table. */
let outsideLength: usize = 0;

export function noteOutside(start: usize, length: usize): void {
  if (outsideLength > 0 || length > 16) return;
  memory.copy(OUTSIDE_ENDING, start, length);
  outsideLength = length;
}

export function forgetOutside(): void {
  outsideLength = 0;
}

/** Whether a field starts here, and cannot be `-DOCSTART-`. */
function startsPlainField(at: usize): bool {
  return <i32>load<u8>(at) > SPACE && load<u16>(at) !== DOCUMENT_START;
}

/** The text of the cell that was last taken. */
let cellStart: usize = 0;
let cellEnd: usize = 0;

/** The place of the first such byte, or of one below `least`. */
function firstOf(start: usize, byte: i32, least: i32): usize {
  let at = start;
  while (true) {
    const bytes = v128.load(at);
    const found = i8x16.bitmask(
      v128.or(i8x16.eq(bytes, i8x16.splat(<i8>byte)), i8x16.lt_u(bytes, i8x16.splat(<i8>least))),
    );
    if (found !== 0) return at + ctz(found);
    at += 16;
  }
}

/** Takes a spreadsheet's cell that has no byte below `least`, and no quote but those around it. Gives its end, or 0. */
function takeCell(start: usize, separator: i32, least: i32): usize {
  const isQuoted = byteAt(start) === QUOTE;
  let first = start;
  let last: usize;
  if (isQuoted) {
    last = inline.always(firstOf(++first, QUOTE, least));
    if (byteAt(last) !== QUOTE || byteAt(last + 1) !== separator) return 0;
  } else {
    last = inline.always(firstOf(first, separator, least));
    if (byteAt(last) !== separator) return 0;
  }
  if (byteAt(first) === HASH || load<u16>(first) === DOCUMENT_START) return 0;
  cellStart = first;
  cellEnd = last;
  return isQuoted ? last + 1 : last;
}

/** The cell that names the row's sentence. */
let nameStart: usize = 0;
let nameEnd: usize = 0;

/** Passes the cells before the token, if just one separator follows each. Else gives 0. */
function skipCells(start: usize, cells: i32, separator: i32, isDelimited: bool, name: i32): usize {
  let at = start;
  for (let cell = 0; cell < cells; cell++) {
    if (isDelimited) {
      at = inline.always(takeCell(at, separator, SPACE));
      if (at === 0) return 0;
    } else {
      if (!startsPlainField(at)) return 0;
      cellStart = at;
      cellEnd = at = fieldEnd(at);
      if (byteAt(at) !== TAB && byteAt(at) !== separator) return 0;
    }
    at++;
    if (cell !== name) continue;
    nameStart = cellStart;
    nameEnd = cellEnd;
  }
  return at;
}

/** Whether the row names no sentence, or the one that the stretch's first row does. */
function hasSameName(stretch: usize): bool {
  const first: usize = WINDOW + load<i32>(stretch + 4 * NAME);
  const length = nameEnd - nameStart;
  if (length === 0) return true;
  if (first + length !== <usize>(WINDOW + load<i32>(stretch + 4 * NAME, 4))) return false;
  return areSame(first, nameStart, <i32>length);
}

/** Gives the start of the next line if this one is a header with a known ending, and else its own. */
function readHeader(at: usize, stretch: usize): usize {
  const id = at + 5;
  if (load<i32>(at) !== HEADER_START || <i32>load<u8>(id - 1) !== SPACE) return at;
  if (<i32>load<u8>(id) <= SPACE || load<u8>(id) === EQUALS) return at;
  const idEnd = fieldEnd(id);
  const next = nextLine(idEnd);
  const known = find(HEADER_ENDING, idEnd, next);
  if (known === UNKNOWN) return at;
  putBounds(stretch + 4 * ID, id, idEnd);
  set(stretch, HEADER, known);
  return next;
}

/**
 * Reads lines for as long as they are headers or rows with known endings, or blank, and gives the number of stretches.
 * `token` is the tokens' column, or -1 where a whole row is its ending. `separator` may stand for a tab before it,
 * unless it is a spreadsheet's delimiter. `name` is the column that names the sentences, or -1: a stretch then ends where
 * that changes, and has its bounds.
 */
export function readColumns(start: i32, end: i32, token: i32, separator: i32, isDelimited: bool, name: i32): i32 {
  const limit: usize = WINDOW + end;
  const outside = v128.load(OUTSIDE_ENDING);
  const outsideBytes = outsideLength;
  // A bit for each byte that must match. While there is no such ending, it is a 17th bit, which no comparison sets.
  const outsideBits = outsideBytes > 0 ? (1 << (<i32>outsideBytes)) - 1 : 1 << 16;
  let words: usize = WORDS;
  let starts: usize = TOKEN_STARTS;
  let tagged: usize = TAGGED_ROWS;
  let stretches = 0;
  let at: usize = WINDOW + start;
  while (at < limit) {
    const first = at;
    const firstWord = words;
    const firstTagged = tagged;
    const stretch = newStretch(stretches);
    at = readHeader(at, stretch);
    let rows = 0;
    for (; at < limit; rows++) {
      let tokenStart = at;
      let tokenEnd = at;
      let ending = at;
      if (token >= 0) {
        if (<i32>load<u8>(at) === HASH || load<u16>(at) === MARK_START) break;
        if (token > 0) tokenStart = skipCells(at, token, separator, isDelimited, name);
        if (tokenStart === 0 || !startsPlainField(tokenStart)) break;
        if (isDelimited) {
          ending = inline.always(takeCell(tokenStart, separator, SPACE + 1));
          if (ending === 0 || cellStart === cellEnd) break;
          tokenStart = cellStart;
          tokenEnd = cellEnd;
        } else {
          tokenEnd = ending = fieldEnd(tokenStart);
        }
        if (name >= 0) {
          if (rows === 0) putBounds(stretch + 4 * NAME, nameStart, nameEnd);
          else if (!hasSameName(stretch)) break;
        }
      }
      if ((i8x16.bitmask(i8x16.eq(v128.load(ending), outside)) & outsideBits) === outsideBits) {
        at = ending + outsideBytes;
      } else {
        const next = nextLine(ending);
        // Where a whole row is its ending, this spares each blank line a look in the table.
        const tag = next === ending + 1 ? UNKNOWN : find(ROW_ENDING, ending, next);
        if (tag === UNKNOWN) break;
        if (tag !== 0) tagged = putPair(tagged, rows, tag);
        at = next;
      }
      if (token < 0) continue;
      store<i32>(starts, <i32>(words - firstWord));
      starts += 4;
      words = putWord(words, tokenStart, tokenEnd, SPACE);
    }
    let blanks = 0;
    for (; at < limit; blanks++) {
      const lineEnd = <i32>load<u8>(at) === CR ? at + 1 : at;
      if (<i32>load<u8>(lineEnd) !== LF) break;
      at = lineEnd + 1;
    }
    if (at === first) break;
    set(stretch, ROWS, rows);
    set(stretch, TOKENS, token >= 0 ? rows : 0);
    set(stretch, TAGS, pairsBetween(firstTagged, tagged));
    set(stretch, WORD_BYTES, <i32>(words - firstWord));
    set(stretch, BLANKS, blanks);
    stretches++;
  }
  stopAt(at);
  return stretches;
}
