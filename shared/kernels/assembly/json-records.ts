import { CLOSE_LIST, CLOSE_OBJECT, COMMA, CR, HYPHEN, OPEN_LIST, OPEN_OBJECT, QUOTE, SPACE } from "../../text/bytes";
import {
  ANY_VALUE,
  COPIED_BYTES,
  COPIED_NUMBER,
  COPIES,
  END_OFFSET,
  ID,
  ID_VALUE,
  JSON_LABEL,
  KEY,
  KEY_LENGTH,
  KIND,
  LABEL_STRING,
  MEMBER_BYTES,
  MEMBERS,
  OPENING,
  OWN_TEXT,
  RECORD_SHAPE,
  ROWS,
  SCALAR,
  SPAN_ITEMS,
  SPAN_LIST,
  SPAN_SHAPE,
  SPAN_SIZE,
  SPANS,
  START,
  START_OFFSET,
  TAG_LIST,
  TAG_TEXT,
  TAGGED_ROWS,
  TAGS,
  TEXT_BYTES,
  TEXT_STRING,
  TEXTS,
  TOKEN_LIST,
  TOKEN_STARTS,
  TOKENS,
  UNKNOWN,
  WINDOW,
  WORD_BYTES,
  WORDS,
} from "../layout";
import {
  allowLineEnds,
  COLON,
  NO,
  pastBlanks,
  skipValue,
  take,
  takeDecimal,
  takeNumber,
  takeString,
  valueEnd,
  wholeNumber,
} from "./json-values";
import { find } from "./learnt";
import { areSame, byteAt } from "./lines";
import { newStretch, pairsBetween, putBounds, putPair, putWord, set, stopAt } from "./output";

/** `"O",` as a little-endian number. */
const OUTSIDE_ITEM = 0x2c224f22;
const MAX_DEPTH = 8;
/** More may not fit in 31 bits. */
const MAX_OFFSET_DIGITS: usize = 9;

/** The places for the next token and its start, text, copied value, and span or tag other than O. */
let words: usize = 0;
let starts: usize = 0;
let texts: usize = 0;
let copies: usize = 0;
let tagged: usize = 0;
/** The length of the record's list of tags, or `UNKNOWN`. */
let rows = 0;

/**
 * Reads records for as long as they have the expected shape, and gives their number. The byte `after` follows each: a
 * line feed, or in an array a comma.
 */
export function readRecords(start: i32, end: i32, after: i32): i32 {
  allowLineEnds(after === COMMA);
  words = WORDS;
  starts = TOKEN_STARTS;
  texts = TEXTS;
  copies = COPIES;
  tagged = TAGGED_ROWS;
  let records = 0;
  let at: usize = WINDOW + start;
  for (; at < <usize>(WINDOW + end); records++) {
    const past = takeRecord(pastBlanks(at), newStretch(records));
    const last = past !== NO && byteAt(past) === CR ? past + 1 : past;
    if (last === NO || byteAt(last) !== after) break;
    at = last + 1;
  }
  stopAt(at);
  return records;
}

function takeRecord(start: usize, stretch: usize): usize {
  const firstWord = words;
  const firstStart = starts;
  const firstText = texts;
  set(stretch, START, <i32>(start - WINDOW));
  set(stretch, TAGS, 0);
  rows = UNKNOWN;
  const end = takeMembers(start, RECORD_SHAPE, stretch);
  const tokens = <i32>((starts - firstStart) >> 2);
  set(stretch, WORD_BYTES, <i32>(words - firstWord));
  set(stretch, TEXT_BYTES, <i32>(texts - firstText));
  set(stretch, COPIED_BYTES, <i32>(copies - COPIES));
  set(stretch, ROWS, rows);
  set(stretch, TOKENS, tokens);
  return tokens === 0 || rows === UNKNOWN || tokens === rows ? end : NO;
}

function takeMembers(start: usize, shape: usize, stretch: usize): usize {
  const opening = byteAt(shape + OPENING);
  const last = shape + MEMBER_BYTES * byteAt(shape + MEMBERS);
  let at = opening === 0 ? start : take(start, opening);
  for (let member = shape + MEMBER_BYTES; member <= last && at !== NO; member += MEMBER_BYTES) {
    if (opening === OPEN_OBJECT) at = take(takeKey(at, member), COLON);
    if (at === NO) return NO;
    const kind = byteAt(member + KIND);
    at = shape === RECORD_SHAPE ? takeOfRecord(at, kind, stretch) : takeOfSpan(at, kind);
    if (member < last) at = take(at, COMMA);
    else return opening === 0 ? pastBlanks(at) : take(at, opening === OPEN_OBJECT ? CLOSE_OBJECT : CLOSE_LIST);
  }
  return NO;
}

function takeKey(start: usize, member: usize): usize {
  const length = byteAt(member + KEY_LENGTH);
  return areSame(start, member + KEY, length) ? start + length : NO;
}

function takeOfRecord(start: usize, kind: i32, stretch: usize): usize {
  if (kind === TOKEN_LIST) return take(takeTokens(take(start, OPEN_LIST)), CLOSE_LIST);
  if (kind === TAG_LIST) return take(takeTags(take(start, OPEN_LIST), stretch), CLOSE_LIST);
  if (kind === SPAN_ITEMS) return take(takeSpans(take(start, OPEN_LIST), stretch), CLOSE_LIST);
  if (kind === TEXT_STRING) return takeText(start);
  if (kind === ID_VALUE) {
    const end = takeItem(start);
    putBounds(stretch + 4 * ID, itemStart(start), valueEnd);
    return end;
  }
  const end = kind === ANY_VALUE || byteAt(start) === OPEN_LIST ? skipValue(start, MAX_DEPTH) : NO;
  if (kind === SPAN_LIST) putBounds(stretch + 4 * SPANS, start, end);
  return end;
}

function takeOfSpan(start: usize, kind: i32): usize {
  if (kind === START_OFFSET || kind === END_OFFSET) {
    const end = takeNumber(start);
    store<i32>(tagged + (kind === END_OFFSET ? 4 : 0), wholeNumber);
    return end - start > MAX_OFFSET_DIGITS ? NO : end;
  }
  if (kind === SCALAR) return skipValue(start, 0);
  const end = kind === COPIED_NUMBER ? takeDecimal(start) : takeString(start);
  if (end === NO) return NO;
  if (kind === OWN_TEXT) {
    putBounds(tagged + 12, start + 1, valueEnd);
    return end;
  }
  if (kind !== LABEL_STRING) {
    copies = putWord(copies, itemStart(start), valueEnd, 0);
    return end;
  }
  const label = find(JSON_LABEL, start + 1, valueEnd);
  store<i32>(tagged, label, 8);
  return label === UNKNOWN ? NO : end;
}

function takeSpans(first: usize, stretch: usize): usize {
  if (byteAt(first) === CLOSE_LIST) return first;
  let end = NO;
  let spans = 0;
  for (let at = first; at !== NO; at = take(end, COMMA), spans++, tagged += 4 * SPAN_SIZE) {
    end = takeMembers(at, SPAN_SHAPE, stretch);
  }
  set(stretch, TAGS, spans);
  return end;
}

function takeText(start: usize): usize {
  const end = takeString(start);
  if (end === NO || valueEnd === start + 1 || mayBeSpace(start + 1)) return NO;
  texts = putWord(texts, start + 1, valueEnd, SPACE);
  return end;
}

/** Whether a character may be white space, by its first bytes in UTF-8. A text of nothing else has rules of its own. */
function mayBeSpace(at: usize): bool {
  const byte = byteAt(at);
  if (byte === 0xe1 || byte === 0xe3) return byteAt(at + 1) === (byte === 0xe1 ? 0x9a : 0x80);
  return byte <= SPACE || byte === 0xc2 || byte === 0xe2 || byte === 0xef;
}

function takeTokens(first: usize): usize {
  let word = words;
  let place = starts;
  let end = NO;
  for (let at = first; at !== NO; at = inline.always(take(end, COMMA)), place += 4) {
    end = inline.always(takeString(at));
    if (end === NO) return NO;
    store<i32>(place, <i32>(word - words));
    word = putWord(word, at + 1, valueEnd, SPACE);
  }
  // A lone token with a hyphen may be -DOCSTART-.
  if (place === starts + 4 && byteAt(first + 1) === HYPHEN) return NO;
  words = word;
  starts = place;
  return end;
}

function takeTags(first: usize, stretch: usize): usize {
  const firstTagged = tagged;
  let end = NO;
  let row = 0;
  for (let at = first; at !== NO; at = take(end, COMMA), row++) {
    for (; load<i32>(at) === OUTSIDE_ITEM; row++) at = pastBlanks(at + 4);
    end = takeItem(at);
    const tag = end === NO ? UNKNOWN : find(TAG_TEXT, itemStart(at), valueEnd);
    if (tag === UNKNOWN) return NO;
    if (tag !== 0) tagged = putPair(tagged, row, tag);
  }
  rows = row;
  set(stretch, TAGS, pairsBetween(firstTagged, tagged));
  return end;
}

function takeItem(at: usize): usize {
  return byteAt(at) === QUOTE ? takeString(at) : takeNumber(at);
}

function itemStart(at: usize): usize {
  return byteAt(at) === QUOTE ? at + 1 : at;
}
