import { CR, LETTER_O, LF, SPACE } from "../../text/bytes";
import {
  MARK_START,
  ROWS,
  TAG_TEXT,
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
import { byteAt, fieldEnd } from "./lines";
import { newStretch, pairsBetween, putPair, putWord, set, stopAt } from "./output";

/**
 * Reads lines such as `Ada/B-PER left/O`, for as long as single spaces part the words and what follows each one's last
 * separator is known. Gives their number.
 */
export function readTaggedWords(start: i32, end: i32, separator: i32): i32 {
  let words: usize = WORDS;
  let starts: usize = TOKEN_STARTS;
  let tagged: usize = TAGGED_ROWS;
  let lines = 0;
  let line: usize = WINDOW + start;
  for (; line < <usize>(WINDOW + end) && load<u16>(line) !== MARK_START; lines++) {
    const firstWord = words;
    const firstTagged = tagged;
    let rows = 0;
    let at = line - 1;
    do {
      const word = at + 1;
      at = fieldEnd(word);
      let mark = at - 1;
      while (mark > word && byteAt(mark) !== separator) mark--;
      const isOutside = mark + 2 === at && byteAt(mark + 1) === LETTER_O;
      const tag = mark <= word ? UNKNOWN : isOutside ? 0 : find(TAG_TEXT, mark + 1, at);
      if (tag === UNKNOWN) {
        stopAt(line);
        return lines;
      }
      if (tag !== 0) tagged = putPair(tagged, rows, tag);
      store<i32>(starts, <i32>(words - firstWord));
      starts += 4;
      words = putWord(words, word, mark, SPACE);
      rows++;
    } while (byteAt(at) === SPACE && byteAt(at + 1) > SPACE);
    while (byteAt(at) === SPACE || byteAt(at) === CR) at++;
    if (byteAt(at) !== LF) break;
    const stretch = newStretch(lines);
    set(stretch, ROWS, rows);
    set(stretch, TOKENS, rows);
    set(stretch, TAGS, pairsBetween(firstTagged, tagged));
    set(stretch, WORD_BYTES, <i32>(words - firstWord));
    line = at + 1;
  }
  stopAt(line);
  return lines;
}
