import { isJsonObject, type JsonObject, scalarText } from "../../../../text/json-value.js";
import { InputError, type Place } from "../../../../text/problems.js";
import type { SubtokenMap } from "../../model/document.js";
import { type Tokens, tokensOf } from "../../model/tokens.js";

const MAX_WORDS_PER_SUBWORD = 2;
const SPECIAL_TOKEN = /^(\[(CLS|SEP|PAD)\]|<\/?s>|<pad>)$/;
const SUBWORD_MARK = /^(##|[Ġ▁])/;

const isFilled = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > 0;
const isNested = (value: unknown): boolean => isFilled(value) && value.every(Array.isArray);
const asWord = (value: unknown): string =>
  typeof value === "string" ? value : (scalarText(isJsonObject(value) ? value.text : value) ?? "");

/** One list may also hold whole sentences. Some languages' tokens have spaces, but few of them two. */
function isTokenList(key: string, value: unknown): boolean {
  if (key.endsWith("sentences") || !isFilled(value) || isNested(value)) return false;
  return 2 * value.filter((item) => /\S \S+ \S/.test(asWord(item))).length <= value.length;
}

export type JsonTokens = { key?: string; tokens?: Tokens; subtokenMap?: SubtokenMap };

/** A record's tokens, in sentences or in one list, and the map that its offsets go through, where it has them. */
export function readJsonTokens(record: JsonObject, keys: string[], place: Place): JsonTokens {
  const nestedKey = keys.find((key) => isNested(record[key]));
  const flatKey = keys.find((key) => isTokenList(key, record[key]));
  const flat = flatKey === undefined ? undefined : (record[flatKey] as unknown[]).map(asWord);
  const words: string[] = [];
  const sentences: number[] = [];
  for (const sentence of nestedKey === undefined ? [] : (record[nestedKey] as unknown[][])) {
    sentences.push(words.length);
    for (const word of sentence) words.push(asWord(word));
  }
  const map = readMap(record.subtoken_map, place);
  if (map === undefined) {
    if (words.length > 0) return { key: nestedKey, tokens: tokensOf(words, sentences, true) };
    return { key: flatKey, tokens: flat && tokensOf(flat, [0], true) };
  }
  if (words.length > 0 && words.length !== map.length) {
    const message = `subtoken_map has ${map.length} entries for the ${words.length} tokens of ${nestedKey}. Give one entry for each subword or, if the offsets already count words, leave the map out.`;
    throw new InputError("bad-subtoken-map", place, message);
  }
  const subtokenMap = withoutClosingWord(map, words);
  const count = (subtokenMap.findLast((word) => word !== null) ?? -1) + 1;
  if (flat?.length === count) return { key: flatKey, tokens: tokensOf(flat, [0], true), subtokenMap };
  return { key: nestedKey, tokens: tokensOf(joinSubwords(words, subtokenMap, count), [0], false), subtokenMap };
}

/** Most scripts give the closing `[SEP]` the last word's number, and some the next. Here it gets the last word's. */
function withoutClosingWord(map: SubtokenMap, subwords: string[]): SubtokenMap {
  const last = map[subwords.findLastIndex((subword, at) => map[at] !== null && !SPECIAL_TOKEN.test(subword))];
  return typeof last === "number" ? map.map((word) => word && Math.min(word, last)) : map;
}

function readMap(value: unknown, place: Place): SubtokenMap | undefined {
  if (value === undefined || value === null || (Array.isArray(value) && value.length === 0)) return undefined;
  if (Array.isArray(value)) {
    let latest = 0;
    const rises = (word: unknown): boolean => {
      if (word === null) return true;
      if (typeof word !== "number" || !Number.isInteger(word) || word < latest) return false;
      latest = word;
      return true;
    };
    // A word may have no subword, as a tokeniser drops some characters, but most have one.
    if (value.every(rises) && latest <= MAX_WORDS_PER_SUBWORD * value.length) return value;
  }
  const message =
    "subtoken_map is not one rising list of word numbers. Give each subword's word, counted from 0 through the document.";
  throw new InputError("bad-subtoken-map", place, message);
}

function joinSubwords(subwords: string[], map: SubtokenMap, count: number): string[] {
  const words = new Array<string>(count).fill("");
  subwords.forEach((subword, at) => {
    const word = map[at];
    if (word !== null && !SPECIAL_TOKEN.test(subword)) words[word] += subword.replace(SUBWORD_MARK, "");
  });
  return words;
}
