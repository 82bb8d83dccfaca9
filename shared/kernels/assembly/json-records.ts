import { CLOSE_LIST, CLOSE_OBJECT, COMMA, CR, HYPHEN, OPEN_LIST, OPEN_OBJECT, QUOTE, SPACE } from "../../text/bytes";
import {
  ID,
  ID_NUMBER,
  ID_STRING,
  JSON_TAG,
  MEMBER_KINDS,
  OTHER_LIST,
  OTHER_NUMBER,
  ROWS,
  SPAN_LIST,
  SPANS,
  START,
  TAG_LIST,
  TAGGED_ROWS,
  TAGS,
  TEXT,
  TEXT_STRING,
  TOKEN_LIST,
  TOKEN_STARTS,
  TOKENS,
  UNKNOWN,
  WINDOW,
  WORD_BYTES,
  WORDS,
} from "../layout";
import { allowLineEnds, NO, pastBlanks, take, takeList, takeNumber, takeString, valueEnd } from "./json-values";
import { find } from "./learnt";
import { byteAt } from "./lines";
import { newStretch, pairsBetween, putBounds, putPair, putWord, set, stopAt } from "./output";

const COLON = 0x3a;
/** `"O",` as a little-endian number. */
const OUTSIDE_ITEM = 0x2c224f22;

/** The places for the next token and its start, and for the next tag other than O. */
let words: usize = 0;
let starts: usize = 0;
let tagged: usize = 0;
/** The length of the record's list of tags, or `UNKNOWN`. */
let rows = 0;

/**
 * Reads records for as long as they have these many keys of this kind, and gives their number. The byte `after` follows
 * each: a line feed, or in an array a comma.
 */
export function readRecords(start: i32, end: i32, keyKind: i32, members: i32, after: i32): i32 {
  allowLineEnds(after === COMMA);
  words = WORDS;
  starts = TOKEN_STARTS;
  tagged = TAGGED_ROWS;
  let records = 0;
  let at: usize = WINDOW + start;
  for (; at < <usize>(WINDOW + end); records++) {
    const past = takeRecord(pastBlanks(at), newStretch(records), keyKind, members);
    const last = past !== NO && byteAt(past) === CR ? past + 1 : past;
    if (last === NO || byteAt(last) !== after) break;
    at = last + 1;
  }
  stopAt(at);
  return records;
}

function takeRecord(start: usize, stretch: usize, keyKind: i32, members: i32): usize {
  const firstWord = words;
  const firstStart = starts;
  const firstTagged = tagged;
  set(stretch, START, <i32>(start - WINDOW));
  rows = UNKNOWN;
  let at = start;
  for (let position = 0; position < members; position++) {
    const key = take(at, position === 0 ? OPEN_OBJECT : COMMA);
    if (key === NO) return NO;
    at = take(takeString(key), COLON);
    const member = at === NO ? UNKNOWN : find(keyKind, key + 1, valueEnd);
    if (member === UNKNOWN || member / MEMBER_KINDS !== position) return NO;
    at = takeValue(at, member % MEMBER_KINDS, stretch);
  }
  at = take(at, CLOSE_OBJECT);
  if (at === NO) return NO;
  const tokens = <i32>((starts - firstStart) >> 2);
  set(stretch, WORD_BYTES, <i32>(words - firstWord));
  set(stretch, ROWS, rows);
  set(stretch, TOKENS, tokens);
  set(stretch, TAGS, pairsBetween(firstTagged, tagged));
  return tokens === 0 || rows === UNKNOWN || tokens === rows ? at : NO;
}

function takeValue(start: usize, kind: i32, stretch: usize): usize {
  if (kind <= OTHER_LIST) {
    const first = take(start, OPEN_LIST);
    if (first === NO) return NO;
    return take(
      kind === TOKEN_LIST ? takeTokens(first) : kind === TAG_LIST ? takeTags(first) : takeItems(first),
      CLOSE_LIST,
    );
  }
  if (kind === SPAN_LIST) {
    const end = takeList(start);
    putBounds(stretch + 4 * SPANS, start, end);
    return end;
  }
  const isNumber = kind === ID_NUMBER || kind === OTHER_NUMBER;
  const next = isNumber ? takeNumber(start) : takeString(start);
  if (kind === ID_STRING || kind === ID_NUMBER) putBounds(stretch + 4 * ID, isNumber ? start : start + 1, valueEnd);
  if (kind !== TEXT_STRING || next === NO) return next;
  putBounds(stretch + 4 * TEXT, start + 1, valueEnd);
  return valueEnd > start + 1 && !mayBeSpace(start + 1) ? next : NO;
}

/** Whether a character may be white space, by its first bytes in UTF-8. A text of nothing else has rules of its own. */
function mayBeSpace(at: usize): bool {
  const byte = byteAt(at);
  if (byte === 0xe1 || byte === 0xe3) return byteAt(at + 1) === (byte === 0xe1 ? 0x9a : 0x80);
  return byte <= SPACE || byte === 0xc2 || byte === 0xe2 || byte === 0xef;
}

function takeTokens(first: usize): usize {
  const firstWord = words;
  let end = NO;
  let tokens = 0;
  for (let at = first; at !== NO; at = take(end, COMMA), tokens++) {
    end = takeString(at);
    if (end === NO) return NO;
    store<i32>(starts, <i32>(words - firstWord));
    starts += 4;
    words = putWord(words, at + 1, valueEnd, SPACE);
  }
  // A lone token with a hyphen may be -DOCSTART-.
  return tokens === 1 && byteAt(first + 1) === HYPHEN ? NO : end;
}

function takeTags(first: usize): usize {
  let end = NO;
  let row = 0;
  for (let at = first; at !== NO; at = take(end, COMMA), row++) {
    if (load<i32>(at) === OUTSIDE_ITEM) {
      end = at + 3;
      continue;
    }
    end = takeItem(at);
    const tag = end === NO ? UNKNOWN : find(JSON_TAG, byteAt(at) === QUOTE ? at + 1 : at, valueEnd);
    if (tag === UNKNOWN) return NO;
    if (tag !== 0) tagged = putPair(tagged, row, tag);
  }
  rows = row;
  return end;
}

function takeItems(first: usize): usize {
  let end = NO;
  for (let at = first; at !== NO; at = take(end, COMMA)) end = takeItem(at);
  return end;
}

function takeItem(at: usize): usize {
  return byteAt(at) === QUOTE ? takeString(at) : takeNumber(at);
}
