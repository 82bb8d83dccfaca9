import {
  bestFits,
  countsCharacters,
  OFFSET_UNITS,
  type OffsetUnit,
  sameWords,
  utf16Index,
} from "../../../text/offsets.js";
import { InputError, plural } from "../../../text/problems.js";
import { type Document, type Pieces, pairsOf } from "../model/document.js";
import { joinedText, textOf, wholeWords } from "../model/tokens.js";
import type { ReadContext, WrittenDocument } from "../model/written.js";

/** A document as it was written, with the gold document that it answers, if it does. */
export type Answer = { written: WrittenDocument; gold?: Document };

/** `joined`: a document without a text counts in the gold's tokens joined by spaces, although the gold has a text. */
export type Counting = { unit: OffsetUnit; joined?: boolean };

type Context = Omit<ReadContext, "admit">;

/** The text that a document's characters count in. */
export function countedText({ written, gold }: Answer, { joined }: Counting): string | undefined {
  const text = written.text ?? (joined ? undefined : gold?.text);
  const words = text === undefined ? (wholeWords(written) ?? (gold && wholeWords(gold))) : undefined;
  return words ? joinedText(words) : text;
}

/** The option decides for the whole file; else the mentions' own texts; else the usual unit of the tool's keys. */
export function chooseCounting(answers: Answer[], usual: OffsetUnit, { side, options, problems }: Context): Counting {
  const asked =
    side === "gold" ? options.goldOffsets : (options.predOffsets ?? (options.endExclusive ? "tokens" : undefined));
  const preferred: Counting = { unit: asked ?? usual };
  const showing = answers.filter(({ written }) => written.mentions.some(({ text }) => text !== undefined));
  const checkable = showing.filter((answer) => countedText(answer, preferred) !== undefined);
  if (checkable.length === 0) return preferred;

  const total = checkable.reduce((count, { written }) => count + withTexts(written).length, 0);
  const fitsOf = (counting: Counting): number =>
    checkable.reduce((count, answer) => count + countFits(answer, counting), 0);
  const fits = new Map([[preferred, fitsOf(preferred)]]);
  if (fits.get(preferred) === total) return preferred;
  for (const unit of asked ? [asked] : OFFSET_UNITS) {
    const others: Counting[] = countsCharacters(unit) ? [{ unit }, { unit, joined: true }] : [{ unit }];
    for (const counting of others) fits.set(counting, fitsOf(counting));
  }
  const [best] = bestFits(fits, total);
  if (best) return best;

  const { place, text } = checkable[0].written;
  const found = `with offsets that count ${preferred.unit}, only ${fits.get(preferred)} of ${plural(total, "mention")} have the text that the file gives for them`;
  if (countsCharacters(preferred.unit) && text === undefined) {
    throw new InputError("offset-unit", place, `${found}. Add to each record the "text" that its offsets count in.`);
  }
  problems.warn(
    "offset-unit",
    place,
    `${found}. Check the offsets, or say what they count with the option ${offsetsOption(side)}.`,
  );
  return preferred;
}

export function offsetsOption(side: Context["side"]): string {
  return side === "gold" ? "goldOffsets (--gold-offsets)" : "predOffsets (--pred-offsets)";
}

const withTexts = ({ mentions }: WrittenDocument): WrittenDocument["mentions"] =>
  mentions.filter(({ text }) => text !== undefined);

function countFits(answer: Answer, counting: Counting): number {
  const covered = countsCharacters(counting.unit)
    ? coveredCharacters(answer, counting)
    : coveredTokens(answer, counting);
  return withTexts(answer.written).filter(({ pieces, text = "" }) => {
    // A span far longer than its text cannot fit, and would take long to look at.
    const length = pairsOf(pieces).reduce((total, [start, end]) => total + Math.abs(end - start), 0);
    const found = length <= 4 * text.length + 64 ? covered(pieces) : undefined;
    return found !== undefined && sameWords(found, text);
  }).length;
}

type Covered = (pieces: Pieces) => string | undefined;

function coveredCharacters(answer: Answer, counting: Counting): Covered {
  const text = countedText(answer, counting) ?? "";
  const indexOf = utf16Index(text, counting.unit);
  return (pieces) => pairsOf(pieces.map(indexOf)).reduce((found, [start, end]) => found + text.slice(start, end), "");
}

function coveredTokens({ written, gold }: Answer, { unit }: Counting): Covered {
  const words = written.tokens ?? (gold && wholeWords(gold)) ?? wholeWords(written);
  return (pieces) => {
    const tokens = inclusive(pieces, unit).map((offset) =>
      written.subtokenMap ? (written.subtokenMap[offset] ?? -1) : offset,
    );
    return words && tokens.every((token) => token >= 0 && token < words.count) ? textOf(words, tokens, "") : undefined;
  };
}

/** Token offsets with their ends included. */
export function inclusive(pieces: Pieces, unit: OffsetUnit): Pieces {
  return unit === "tokens-inclusive" ? pieces : pieces.map((offset, at) => offset - (at % 2));
}
