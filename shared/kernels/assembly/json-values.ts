// Each `take` reads the plainest JSON at a place, and gives the place after it. It gives `NO` for anything else, valid
// or not, and for a place that is `NO` already. The line is then for `JSON.parse`.
import {
  BACKSLASH,
  CLOSE_LIST,
  CLOSE_OBJECT,
  COMMA,
  CR,
  HYPHEN,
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

export const COLON = 0x3a;
const SLASH = 0x2f;
const PLUS = 0x2b;
const POINT = 0x2e;
/** `true`, `null` and `alse`, as little-endian numbers. */
const TRUE = 0x65757274;
const NULL = 0x6c6c756e;
const ALSE = 0x65736c61;
/** These are the small letters. */
const LETTER_A = 0x61;
const LETTER_B = 0x62;
const LETTER_E = 0x65;
const LETTER_F = 0x66;
const LETTER_N = 0x6e;
const LETTER_R = 0x72;
const LETTER_T = 0x74;
const LETTER_U = 0x75;
/** More digits may not fit a double. */
const MAX_DIGITS: usize = 15;

/** The end of the last string's or number's text. */
export let valueEnd: usize = 0;
/** The lower 32 bits of the last whole number. */
export let wholeNumber = 0;

/** Whether a line may end inside a record. */
let isIndented = false;

export function allowLineEnds(isAllowed: bool): void {
  isIndented = isAllowed;
}

export function pastBlanks(start: usize): usize {
  const at = byteAt(start) === SPACE ? start + 1 : start;
  return byteAt(at) > SPACE ? at : pastManyBlanks(at);
}

function pastManyBlanks(start: usize): usize {
  let at = start;
  for (let byte = byteAt(at); byte === SPACE || (isIndented && (byte === LF || byte === CR || byte === TAB)); )
    byte = byteAt(++at);
  return at;
}

/** Takes this byte, and the white space around it. The byte at `NO` is 0. */
export function take(start: usize, byte: i32): usize {
  const at = byteAt(start) === byte ? start : pastManyBlanks(start);
  return byteAt(at) === byte ? inline.always(pastBlanks(at + 1)) : NO;
}

/** Any value with at most so many levels of brackets. It is left as it is. */
export function skipValue(start: usize, depth: i32): usize {
  const first = byteAt(start);
  if (first === QUOTE) return skipString(start);
  if (first !== OPEN_LIST && first !== OPEN_OBJECT) {
    if (load<i32>(start) === TRUE || load<i32>(start) === NULL) return start + 4;
    return first === LETTER_F && load<i32>(start + 1) === ALSE ? start + 5 : takeDecimal(start);
  }
  if (depth === 0) return NO;
  const closing = first === OPEN_LIST ? CLOSE_LIST : CLOSE_OBJECT;
  let end = pastBlanks(start + 1);
  for (let at = byteAt(end) === closing ? NO : end; at !== NO; at = take(end, COMMA)) {
    const value = first === OPEN_LIST ? at : take(skipString(at), COLON);
    end = value === NO ? NO : skipValue(value, depth - 1);
  }
  return take(end, closing);
}

function skipString(start: usize): usize {
  if (byteAt(start) !== QUOTE) return NO;
  let at = plainEnd(start + 1);
  for (; byteAt(at) === BACKSLASH; at = plainEnd(at + 2)) {
    const byte = byteAt(at + 1);
    if (escaped(byte) < 0 && byte !== LETTER_B && byte !== LETTER_F && unitAt(at) < 0) return NO;
  }
  return byteAt(at) === QUOTE ? at + 1 : NO;
}

function takeDigits(start: usize): usize {
  let at = start;
  let number = 0;
  for (; byteAt(at) >= ZERO && byteAt(at) <= NINE; at++) number = 10 * number + byteAt(at) - ZERO;
  wholeNumber = number;
  valueEnd = at;
  return at === start ? NO : at;
}

/** A whole number without a sign. */
export function takeNumber(start: usize): usize {
  const end = takeDigits(start);
  return end - start > MAX_DIGITS || (byteAt(start) === ZERO && end > start + 1) ? NO : end;
}

export function takeDecimal(start: usize): usize {
  let at = takeNumber(byteAt(start) === HYPHEN ? start + 1 : start);
  if (byteAt(at) === POINT) at = takeDigits(at + 1);
  if ((byteAt(at) | 0x20) !== LETTER_E) return at;
  return takeDigits(byteAt(at + 1) === HYPHEN || byteAt(at + 1) === PLUS ? at + 2 : at + 1);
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
    // A zero ends each copied value.
    if (code <= 0) return NO;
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
