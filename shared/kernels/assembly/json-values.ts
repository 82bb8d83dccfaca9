// Each `take` reads the plainest JSON at a place, and gives the place after it. It gives `NO` for anything else, valid
// or not, and for a place that is `NO` already. The line is then for `JSON.parse`.
import {
  BACKSLASH,
  CLOSE_LIST,
  CLOSE_OBJECT,
  CR,
  LF,
  NINE,
  OPEN_LIST,
  OPEN_OBJECT,
  QUOTE,
  SPACE,
  TAB,
  ZERO,
} from "../../text/bytes";
import { byteAt } from "./lines";

export const NO: usize = 0;

const SLASH = 0x2f;
/** These are the small letters. */
const LETTER_A = 0x61;
const LETTER_N = 0x6e;
const LETTER_R = 0x72;
const LETTER_T = 0x74;
const LETTER_U = 0x75;
/** More digits may not fit a double. */
const MAX_DIGITS: usize = 15;
const MAX_DEPTH = 8;

/** The end of the last string's or number's text. */
export let valueEnd: usize = 0;

/** Whether a line may end inside a record. */
let isIndented = false;

export function allowLineEnds(isAllowed: bool): void {
  isIndented = isAllowed;
}

export function pastBlanks(start: usize): usize {
  let at = start;
  for (let byte = byteAt(at); byte === SPACE || (isIndented && (byte === LF || byte === CR || byte === TAB)); )
    byte = byteAt(++at);
  return at;
}

/** Takes this byte, and the white space around it. */
export function take(start: usize, byte: i32): usize {
  if (start === NO) return NO;
  const at = byteAt(start) === byte ? start : pastBlanks(start);
  return byteAt(at) === byte ? pastBlanks(at + 1) : NO;
}

/** Only finds where a list ends, and leaves it as it is. Whether it is valid is for `JSON.parse` to say. */
export function takeList(start: usize): usize {
  if (byteAt(start) !== OPEN_LIST) return NO;
  let at = start + 1;
  for (let depth = 1; depth > 0; at++) {
    const byte = byteAt(at);
    if (byte === QUOTE) {
      at = plainEnd(at + 1);
      while (byteAt(at) === BACKSLASH && byteAt(at + 1) >= SPACE) at = plainEnd(at + 2);
      if (byteAt(at) !== QUOTE) return NO;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (++depth > MAX_DEPTH) return NO;
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte < SPACE && pastBlanks(at) === at) return NO;
  }
  return at;
}

/** A whole number without a sign. */
export function takeNumber(start: usize): usize {
  let at = start;
  while (byteAt(at) >= ZERO && byteAt(at) <= NINE) at++;
  valueEnd = at;
  return at === start || at - start > MAX_DIGITS || (byteAt(start) === ZERO && at > start + 1) ? NO : at;
}

/** The string's text starts after its quote. Escapes are decoded in place. */
export function takeString(start: usize): usize {
  if (byteAt(start) !== QUOTE) return NO;
  valueEnd = plainEnd(start + 1);
  return byteAt(valueEnd) === QUOTE ? valueEnd + 1 : takeEscaped(valueEnd);
}

/** The place of the first quote, backslash or control character. */
function plainEnd(start: usize): usize {
  let at = start;
  while (true) {
    const bytes = v128.load(at);
    const marks = v128.or(i8x16.eq(bytes, i8x16.splat(<i8>QUOTE)), i8x16.eq(bytes, i8x16.splat(<i8>BACKSLASH)));
    const found = i8x16.bitmask(v128.or(marks, i8x16.lt_u(bytes, i8x16.splat(<i8>SPACE))));
    if (found !== 0) return at + ctz(found);
    at += 16;
  }
}

function takeEscaped(start: usize): usize {
  let at = start;
  let to = start;
  for (let byte = byteAt(at); byte !== QUOTE; byte = byteAt(at)) {
    if (byte < SPACE) return NO;
    if (byte !== BACKSLASH) {
      store<u8>(to++, byte);
      at++;
      continue;
    }
    const isUnicode = byteAt(at + 1) === LETTER_U;
    const code = isUnicode ? codePointAt(at) : escaped(byteAt(at + 1));
    if (code < 0) return NO;
    to = putUtf8(to, code);
    at += !isUnicode ? 2 : code > 0xffff ? 12 : 6;
  }
  valueEnd = to;
  return at + 1;
}

/** What a backslash and this byte stand for, or -1. The rare `\b` and `\f` are left to `JSON.parse`. */
function escaped(byte: i32): i32 {
  if (byte === QUOTE || byte === BACKSLASH || byte === SLASH) return byte;
  if (byte === LETTER_N) return LF;
  if (byte === LETTER_R) return CR;
  return byte === LETTER_T ? TAB : -1;
}

/** Of a `\u` escape, or of two that are a surrogate pair. Half a pair gives -1. */
function codePointAt(at: usize): i32 {
  const high = unitAt(at);
  if (high < 0xd800 || high > 0xdfff) return high;
  const low = unitAt(at + 6);
  return high < 0xdc00 && low >= 0xdc00 && low <= 0xdfff ? 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00) : -1;
}

function unitAt(start: usize): i32 {
  if (byteAt(start) !== BACKSLASH || byteAt(start + 1) !== LETTER_U) return -1;
  let unit = 0;
  for (let at = start + 2; at < start + 6; at++) {
    const digit = byteAt(at) - ZERO;
    const letter = (byteAt(at) | 0x20) - LETTER_A;
    if (digit >= 0 && digit <= 9) unit = 16 * unit + digit;
    else if (letter >= 0 && letter <= 5) unit = 16 * unit + 10 + letter;
    else return -1;
  }
  return unit;
}

function putUtf8(start: usize, code: i32): usize {
  const more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  store<u8>(start, more === 0 ? code : (0xff80 >> more) | (code >> (6 * more)));
  for (let at = 1; at <= more; at++) store<u8>(start + at, 0x80 | ((code >> (6 * (more - at))) & 0x3f));
  return start + more + 1;
}
