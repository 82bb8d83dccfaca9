import { mergePieces } from "../../../spans/spans.js";
import type { Text } from "../../../spans/text.js";
import type { Mark } from "../../../statistics/schema.js";
import { Corpus } from "../../review/corpus.js";
import { endOf, inTextOrder, startOf } from "../../review/marks.js";
import { textOfTokens } from "../align/on-text.js";
import { type Document, type Mention, pairsOf } from "../model/document.js";
import { placeOf, type Tokens, wholeWords } from "../model/tokens.js";

/** A document as it is written. Its tokens may be empty nodes or parts of words, and `words` are neither. */
export type Source = Pick<
  Document,
  "name" | "unnamed" | "place" | "tokens" | "text" | "mentions" | "chains" | "lacksLengths"
> & {
  words?: Tokens;
};

/** Takes the number of a token to the place in the words at which it starts. */
export type Places = (token: number) => number;

export const tokenList = (tokens?: Tokens): string[] => tokens?.text.split("\n", tokens.count) ?? [];

export function wordsIn(source: Source): Text | undefined {
  const words = source.words ?? wholeWords(source);
  return words?.count ? textOfTokens(words) : undefined;
}

/** An empty node takes no room. Tokens that do not spell the text, such as bare numbers, count its words. */
export function placesOf(tokens: string[], text: Text | undefined): Places {
  if (text === undefined) return (token) => token;
  const starts = [text.skipSpace(0)];
  for (const token of tokens) {
    const [place, word] = [starts[starts.length - 1], token.trim()];
    const end = place + Buffer.byteLength(word);
    starts.push(text.slice(place, end) === word ? text.skipSpace(end) : place);
  }
  if (starts[tokens.length] === text.length) return (token) => starts[token] ?? text.length + token - tokens.length;
  return (token) => text.tokenStart(token) + Math.max(token - text.tokenCount, 0);
}

/** A mark on tokens as one on places. A zero is an empty piece. */
export function onPlaces({ pieces, label }: Mark, places: Places): Mark {
  const all = pieces.map(([start, end]): [number, number] => [places(start), places(end)]);
  const filled = mergePieces(all.filter(([start, end]) => start < end));
  return { pieces: filled.length > 0 ? filled.map(([start, end]) => [start, end]) : [all[0]], label };
}

export function markOf({ pieces, chain }: Mention, { chains }: Source, places: Places): Mark {
  return onPlaces({ pieces: pairsOf(pieces).map(([first, last]) => [first, last + 1]), label: chains[chain] }, places);
}

/** Says whether one of these marks is no singleton. */
export function isLinkedIn(marks: Mark[]): (mark: Mark) => boolean {
  const sizes = new Map<string, number>();
  for (const { label } of marks) sizes.set(label, (sizes.get(label) ?? 0) + 1);
  return ({ label }) => sizes.get(label) !== 1;
}

/** `marksOf` gives other marks for a document than its own. */
export function corpusOf(sources: Source[], marksOf?: (at: number) => Mark[]): Corpus {
  const corpus = new Corpus([], true);
  const numbers = new Map<string, number>();
  for (const [at, source] of sources.entries()) {
    const text = wordsIn(source);
    const places = placesOf(tokenList(source.tokens), text);
    const marks = marksOf?.(at) ?? source.mentions.map((mention) => markOf(mention, source, places));
    for (const mark of marks.toSorted(inTextOrder)) {
      if (!numbers.has(mark.label)) numbers.set(mark.label, corpus.labels.push(mark.label) - 1);
      const span = corpus.spans.add(startOf(mark), endOf(mark), numbers.get(mark.label) as number);
      if (mark.pieces.length > 1) corpus.spans.set("pieces", span, mark.pieces);
    }
    const tokens = source.words ?? wholeWords(source);
    const lineOf = (token: number): number => placeOf({ place: source.place, tokens }, token).line ?? 1;
    corpus.documents.push(source);
    corpus.add({ id: source.name, number: at + 1, text, length: text?.tokenCount ?? 0, lineOf });
  }
  return corpus;
}
