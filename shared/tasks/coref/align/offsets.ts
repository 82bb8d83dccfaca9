import { type Counting, countsCharacters } from "../../../spans/offsets.js";
import { NO_PLACE, Text } from "../../../spans/text.js";
import { TextMap } from "../../../spans/text-map.js";
import { InputError, type Place, plural } from "../../../text/problems.js";
import { type Document, type Mention, pairsOf } from "../model/document.js";
import { joinedText, type Tokens, wholeWords } from "../model/tokens.js";
import type { WrittenDocument, WrittenMention } from "../model/written.js";
import { cutWords, moved, textOfTokens } from "./on-text.js";

const MAX_OFFSET = 2 ** 30;
const NOUNS = { characters: "character", utf16: "UTF-16 unit", utf8: "byte", tokens: "token" };

/** A document as it was written, with the gold document that it answers, if it does. */
export type Answer = { written: WrittenDocument; gold?: Document };

/** Where neither side has tokens, each sentence is given so many places. */
const SENTENCE_ROOM = 10_000;

/** Makes offsets that count within a sentence count through the document. */
export function throughDocument({ written, gold }: Answer): WrittenDocument {
  const { place } = written;
  const isInSentences = written.mentions[0]?.sentence !== undefined;
  const tokens = isInSentences ? (written.tokens ?? (gold && wholeWords(gold))) : undefined;
  const lacksLengths = isInSentences && tokens === undefined;
  if (gold?.mentions.length && written.mentions.length > 0 && lacksLengths !== (gold.lacksLengths === true))
    throw unknownSentences(lacksLengths ? place : gold.place);
  if (!isInSentences) return written;
  const startOf = (sentence: number): number => (tokens ? tokens.sentences[sentence] : sentence * SENTENCE_ROOM);
  const mentions = written.mentions.map(({ sentence = 0, ...mention }): WrittenMention => {
    const [start, end] = mention.pieces;
    const first = startOf(sentence);
    const inside = start >= 0 && first + end <= (startOf(sentence + 1) ?? tokens?.count);
    if (inside) return { ...mention, pieces: [first + start, first + end] };
    const message = `the mention [${sentence}, ${start}, ${end}] lies outside its sentence. Count the sentences and their tokens from 0.`;
    throw new InputError("offset-range", place, message);
  });
  return { ...written, mentions, lacksLengths };
}

export function unknownSentences(place: Place): InputError {
  const message =
    'the mentions count within sentences, but the record has none, and the other side counts through the document. Add "sentences", a list of lists of tokens.';
  return new InputError("offset-range", place, message);
}

/** The text that a document's offsets count in, if there is one. */
export function countedText({ written, gold }: Answer, counting: Counting): Text | undefined {
  const words = (): Tokens | undefined => written.tokens ?? (gold && wholeWords(gold)) ?? wholeWords(written);
  if (!countsCharacters(counting)) {
    const tokens = words();
    return tokens && textOfTokens(tokens);
  }
  const text = written.text ?? (counting.joined ? undefined : gold?.text);
  const tokens = text === undefined ? words() : undefined;
  return tokens ? Text.of(joinedText(tokens)) : text === undefined ? undefined : Text.of(text);
}

/** The document with its mentions over tokens, or else the error of the first that has no place under this reading. */
export function tryOffsets(answer: Answer, counting: Counting): Document | InputError {
  try {
    return withChainsInTextOrder(
      countsCharacters(counting) ? fromCharacters(answer, counting) : fromTokens(answer, counting),
    );
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function misplaced({ place }: WrittenDocument, [start, end]: number[], fault: string): InputError {
  return new InputError("offset-range", place, `the mention [${start}, ${end}] ${fault}.`);
}

/** Offsets that count subwords are turned into those of words. */
function fromTokens({ written, gold }: Answer, { startShift, endShift }: Counting): Document {
  const { subtokenMap: map, ...document } = written;
  const tokens = written.tokens ?? (gold?.countsCharacters ? wholeWords(gold) : gold?.tokens);
  const count = map?.length ?? tokens?.count ?? MAX_OFFSET;
  const faultOf = (first: number, last: number): string | undefined => {
    if (first < 0 || first > last) return first < 0 ? "starts before the document" : "ends before it starts";
    if (last >= count) return `ends outside the document, which has ${plural(count, map ? "subword" : "token")}`;
    return map?.[first] === null || map?.[last] === null
      ? "starts or ends on a subword that subtoken_map gives no word"
      : undefined;
  };
  const staysAsWritten = map === undefined && startShift === 0 && endShift === 1;
  const mentions = written.mentions.map(({ pieces: offsets, chain }): Mention => {
    const pieces = staysAsWritten ? offsets : offsets.slice();
    for (let at = 0; at < pieces.length; at += 2) {
      const [first, last] = [offsets[at] + startShift, offsets[at + 1] + endShift - 1];
      const fault = faultOf(first, last);
      if (fault) throw misplaced(written, offsets.slice(at), fault);
      pieces[at] = map?.[first] ?? first;
      pieces[at + 1] = map?.[last] ?? last;
    }
    return { pieces, chain };
  });
  return { ...document, mentions };
}

/** The document's words are cut where a mention starts or ends inside one. */
function fromCharacters(answer: Answer, counting: Counting): Document {
  const { subtokenMap: _, ...written } = answer.written;
  const { counted, startShift, endShift } = counting;
  const text = countedText(answer, counting);
  if (text === undefined) {
    const message = `the offsets count characters, but there is no text that they count in. Add "text" to each record${answer.gold ? ", or give gold that has a text or tokens" : ""}.`;
    throw new InputError("no-text", written.place, message);
  }
  const toWords = new TextMap();
  let words = written.tokens;
  let ofWords = words && textOfTokens(words);
  if (words === undefined || ofWords === undefined || toWords.build(text, ofWords) !== "same") {
    words = wholeWords({ text: text.toString() });
    ofWords = textOfTokens(words);
    toWords.build(text, ofWords);
  }

  const placeOf = (offset: number, isEnd: boolean): number =>
    text.placeOf(offset + (isEnd ? endShift : startShift), counted);
  const onText = written.mentions.map((mention) => {
    for (const [start, end] of pairsOf(mention.pieces)) {
      if (start + startShift > end + endShift) throw misplaced(written, [start, end], "ends before it starts");
      if (placeOf(start, false) !== NO_PLACE && placeOf(end, true) !== NO_PLACE) continue;
      throw misplaced(
        written,
        [start, end],
        `has no place in the text, which has ${plural(text.count(counted), NOUNS[counted])}`,
      );
    }
    const found = moved(mention, (offset, isEnd) => toWords.at(placeOf(offset, isEnd)));
    if (found.pieces.length === 0) throw misplaced(written, mention.pieces, "covers nothing but white space");
    return found;
  });
  const { tokens, inTokens } = cutWords(words, ofWords, onText);
  return { ...written, text: text.toString(), tokens, mentions: onText.map(inTokens), countsCharacters: true };
}

/** Renumbers the chains in place as a CoNLL file would, so that the format does not change a score. Empty ones go. */
function withChainsInTextOrder(document: Document): Document {
  const ranks = new Float64Array(document.chains.length).fill(Number.POSITIVE_INFINITY);
  for (const { pieces, chain } of document.mentions) {
    for (let at = 0; at < pieces.length; at += 2) {
      // On one token, a mention of that token alone is written first.
      ranks[chain] = Math.min(ranks[chain], 2 * pieces[at] + Number(pieces[at + 1] > pieces[at]));
    }
  }
  const order = [...ranks.keys()].filter((chain) => Number.isFinite(ranks[chain])).sort((a, b) => ranks[a] - ranks[b]);
  const numbers = new Int32Array(ranks.length);
  for (const [number, chain] of order.entries()) numbers[chain] = number;
  for (const mention of document.mentions) mention.chain = numbers[mention.chain];
  return { ...document, chains: order.map((chain) => document.chains[chain]) };
}
