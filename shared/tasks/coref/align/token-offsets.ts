import type { OffsetUnit } from "../../../text/offsets.js";
import { InputError, plural } from "../../../text/problems.js";
import type { Side } from "../../scorer.js";
import { type Document, type Pieces, pairsOf } from "../model/document.js";
import type { CorefOptions } from "../model/options.js";
import { wholeWords } from "../model/tokens.js";
import type { WrittenDocument, WrittenMention } from "../model/written.js";
import { type Answer, inclusive, offsetsOption } from "./choose-offsets.js";

const MAX_OFFSET = 2 ** 30;

/** Makes offsets that count within a sentence count through the document. */
export function throughDocument({ written, gold }: Answer): WrittenDocument {
  if (written.mentions[0]?.sentence === undefined) return written;
  const { place } = written;
  const tokens = written.tokens ?? (gold && wholeWords(gold));
  if (tokens === undefined) {
    const message =
      'the mentions count within sentences, but the record has none. Add "sentences", a list of lists of tokens, or give gold that has them.';
    throw new InputError("offset-range", place, message);
  }
  const { sentences, count } = tokens;
  const mentions = written.mentions.map(({ sentence = 0, ...mention }): WrittenMention => {
    const [start, end] = mention.pieces;
    const first = sentences[sentence];
    const inside = start >= 0 && first + end <= (sentences[sentence + 1] ?? count);
    if (inside) return { ...mention, pieces: [first + start, first + end] };
    const message = `the mention [${sentence}, ${start}, ${end}] lies outside its sentence. Count the sentences and their tokens from 0.`;
    throw new InputError("offset-range", place, message);
  });
  return { ...written, mentions };
}

/** The document with its token offsets checked, their ends included, and subwords turned into words. */
export function fromTokenOffsets(
  { subtokenMap: map, ...written }: WrittenDocument,
  unit: OffsetUnit,
  side: Side,
): Document {
  const limit = map?.length ?? written.tokens?.count ?? MAX_OFFSET;
  const faultOf = ([start, writtenEnd]: Pieces): string | undefined => {
    const end = unit === "tokens" ? writtenEnd - 1 : writtenEnd;
    if (start >= 0 && start <= end && end < limit && map?.[start] !== null && map?.[end] !== null) return undefined;
    const found = `the mention [${start}, ${writtenEnd}]`;
    if (start < 0 || start > writtenEnd) return `${found} is no span. Write [start, end], with 0 ≤ start ≤ end.`;
    if (start > end) return `${found} is empty if its end is excluded. If it is included, ${includeTheEnd(side)}.`;
    if (end >= limit) return pastTheEnd(found, end, limit, map ? "subword" : "token", side);
    return `${found} starts or ends on a subword that subtoken_map gives no word. Move it to a word.`;
  };
  const inWords = (pieces: Pieces): Pieces => {
    const offsets = inclusive(pieces, unit);
    return map ? offsets.map((offset) => map[offset] ?? -1) : offsets;
  };

  const mentions = written.mentions.map(({ pieces, chain }) => {
    const fault = pairsOf(pieces).map(faultOf).find(Boolean);
    if (fault) throw new InputError("offset-range", written.place, fault);
    return { pieces: inWords(pieces), chain };
  });
  const shifted = (start: number, end: number): Pieces[] =>
    written.mentions.map(({ pieces }) => inWords(pieces.map((offset, at) => offset + (at % 2 === 0 ? start : end))));
  return { ...written, mentions, offsets: { unit, shifted } };
}

export const includeTheEnd = (side: Side): string => `set the option ${offsetsOption(side)} to tokens-inclusive`;

/** `endExclusive` is shorter, but gives way to `predOffsets`. */
export function excludeTheEnd(side: Side, { predOffsets }: CorefOptions = {}): string {
  const isShort = side === "predictions" && predOffsets === undefined;
  return `set the option ${isShort ? "endExclusive (--end-exclusive)" : `${offsetsOption(side)} to tokens`}`;
}

/** The message for a mention whose last token is `end`, in a document of only `count`. */
export function pastTheEnd(mention: string, end: number, count: number, noun: string, side: Side): string {
  const exclusive = end === count ? `If the offsets exclude their end, ${excludeTheEnd(side)}. ` : "";
  const characters = `If the offsets count characters, set the option ${offsetsOption(side)} to characters.`;
  return `${mention} ends outside the document, which has ${plural(count, noun)}. ${exclusive}${characters}`;
}
