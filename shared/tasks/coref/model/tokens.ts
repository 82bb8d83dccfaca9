import { wordsOf } from "../../../spans/characters.js";
import { NO_PLACE, type Text } from "../../../spans/text.js";
import type { Place } from "../../../text/problems.js";

/** A document's tokens. The words are one string, so that nothing holds on to the file's bytes. */
export type Tokens = {
  count: number;
  /** Each word, and a line feed after it. */
  text: string;
  /** Whether these are the words as written, and not a guess that is only good for showing. */
  literal: boolean;
  /** The first token of each sentence. */
  sentences: number[];
  /** CoNLL: the line of each of those. */
  lines?: number[];
  /** CoNLL-U, where other lines may stand between a sentence's words: the line of each token. */
  tokenLines?: Int32Array;
  /** Where a mention starts or ends inside a word, these tokens are parts of words. */
  parts?: { words: Tokens; wordOf: Int32Array };
};

export function tokensOf(words: string[], sentences: number[], literal: boolean): Tokens {
  const text = words.map((word) => (word.includes("\n") ? word.replaceAll("\n", " ") : word)).join("\n");
  return { count: words.length, text: `${text}\n`, literal, sentences };
}

const wordStarts = new WeakMap<Tokens, Int32Array>();

export function wordAt(tokens: Tokens, index: number): string {
  let starts = wordStarts.get(tokens);
  if (starts === undefined) {
    starts = startsIn(tokens.text, tokens.count);
    wordStarts.set(tokens, starts);
  }
  return tokens.text.slice(starts[index], starts[index + 1] - 1);
}

function startsIn(text: string, count: number): Int32Array {
  const starts = new Int32Array(count + 1);
  for (let at = 0; at < count; at++) starts[at + 1] = text.indexOf("\n", starts[at]) + 1;
  return starts;
}

/** The number of the word that a token is, or is a part of. */
export function wordNumber(tokens: Tokens | undefined, token: number): number {
  return tokens?.parts?.wordOf[token] ?? token;
}

/** A document's whole words: its tokens or, where it has only a text, what stands between white space. */
export function wholeWords(document: { tokens: Tokens } | { text: string }): Tokens;
export function wholeWords(document: { tokens?: Tokens; text?: string }): Tokens | undefined;
export function wholeWords({ tokens, text }: { tokens?: Tokens; text?: string }): Tokens | undefined {
  if (tokens) return tokens.parts?.words ?? tokens;
  return text === undefined ? undefined : tokensOf(wordsOf(text), [0], false);
}

/** The tokens with a space between each two. */
export function joinedText({ text }: Tokens): string {
  return text.slice(0, -1).replaceAll("\n", " ");
}

/** Where a token stands. One past the end is on the line after the last. */
export function placeOf({ place, tokens }: { place: Place; tokens?: Tokens }, token: number): Place {
  if (tokens?.tokenLines) return { file: place.file, line: tokens.tokenLines[token] ?? place.line };
  if (tokens?.parts) return placeOf({ place, tokens: tokens.parts.words }, wordNumber(tokens, token));
  if (!tokens?.lines?.length) return place;
  const { sentences, lines } = tokens;
  let low = 0;
  let high = sentences.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (sentences[middle] <= token) low = middle;
    else high = middle - 1;
  }
  return { file: place.file, line: lines[low] + token - sentences[low] };
}

/** Whether the text between two places starts where a word does, and ends where one does. */
export function coversWords(text: Text, from: number, to: number): boolean {
  if (from === NO_PLACE || to <= from) return false;
  return !(text.isInsideWord(from) || text.isInsideWord(to) || text.isSpace(from) || text.isSpace(text.before(to)));
}
