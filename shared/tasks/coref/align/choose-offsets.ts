import { OFFSET_THRESHOLDS, OffsetClues, type Presumption } from "../../../spans/offset-clues.js";
import { type Counting, countingOf, countsCharacters, describeUnit, type OffsetUnit } from "../../../spans/offsets.js";
import { Fit, fitOf } from "../../../spans/span-text.js";
import { Spans } from "../../../spans/spans.js";
import type { Text } from "../../../spans/text.js";
import { InputError, plural } from "../../../text/problems.js";
import { proposeOffsets, theOption, turnOn } from "../model/advice.js";
import { pairsOf } from "../model/document.js";
import { coversWords } from "../model/tokens.js";
import type { ReadContext, WrittenDocument, WrittenFile, WrittenMention } from "../model/written.js";
import { type Answer, countedText, tryOffsets } from "./offsets.js";

/** Among so many mentions, some are pronouns or names of one token. */
const ENOUGH_FOR_ONE_TOKEN = 50;

/** `isShown`: the mentions' own texts bear the reading out. `note` says what settled it, unless an option or a habit did. */
export type Choice = { counting: Counting; isShown?: boolean; note?: string };

type Context = Omit<ReadContext, "admit">;

function askedUnit({ side, options }: Context): OffsetUnit | "none" | undefined {
  return side === "gold" ? options.goldOffsets : (options.predOffsets ?? (options.endExclusive ? "tokens" : undefined));
}

/** What a file's offsets count. An option decides; else the mentions' own texts; else their shapes; else the tool's habit. */
export function chooseCounting(
  answers: Answer[],
  usual: OffsetUnit,
  context: Context,
  sideExcludesEnds: boolean,
): Choice {
  const asked = askedUnit(context);
  if (asked === "none") {
    const message =
      "a mention cannot be found by its text alone, as pronouns repeat. Leave out the option predOffsets.";
    throw new InputError("bad-option", { file: "options" }, message);
  }
  const presumption = { unit: asked ?? usual, isCertain: asked !== undefined, mayCountTokens: false };
  const presumed = countingOf(presumption.unit);
  // Offsets of subwords are no places in any text.
  const placed = answers.filter((answer) => !answer.written.subtokenMap && hasText(answer));
  const showing = placed.filter(({ written }) => written.mentions.some(({ text }) => text !== undefined));
  if (showing.length > 0) return byTexts(showing, presumption, context);
  if (asked !== undefined) return { counting: presumed };
  return (
    (countsCharacters(presumed)
      ? byBoundaries(placed, presumption)
      : byShapes(answers, placed, presumed, sideExcludesEnds)) ?? {
      counting: presumed,
    }
  );
}

const hasText = ({ written, gold }: Answer): boolean =>
  [written, gold].some((side) => side?.tokens ?? side?.text !== undefined);

function spansOf(mentions: WrittenMention[]): Spans {
  const spans = new Spans();
  for (const { pieces, text } of mentions) {
    const span = spans.addPieces(pairsOf(pieces), 0);
    if (text !== undefined) spans.texts.set(span, text);
  }
  return spans;
}

function weighed(answers: Answer[], presumption: Presumption): Counting {
  const clues = new OffsetClues(presumption);
  for (const answer of answers) {
    const texts = new Map<string, Text | undefined>();
    const textOf = (counting: Counting): Text | undefined => {
      const key = `${counting.counted} ${counting.joined}`;
      if (!texts.has(key)) texts.set(key, countedText(answer, counting));
      return texts.get(key);
    };
    clues.weigh(spansOf(answer.written.mentions), 0, answer.written.mentions.length, textOf);
  }
  return clues.choose().counting;
}

/** The number of mentions whose own text stands at their offsets. */
function countFits(answers: Answer[], counting: Counting): number {
  let count = 0;
  for (const answer of answers) {
    const { mentions } = answer.written;
    const [text, spans] = [countedText(answer, counting) as Text, spansOf(mentions)];
    for (const [at, { text: own }] of mentions.entries()) {
      if (own !== undefined && fitOf(text, counting, spans, at) >= Fit.alike) count++;
    }
  }
  return count;
}

function byTexts(answers: Answer[], presumption: Presumption, { side, options, problems }: Context): Choice {
  const total = answers.flatMap(({ written }) => written.mentions).filter(({ text }) => text !== undefined).length;
  const presumed = countingOf(presumption.unit);
  const fitting = countFits(answers, presumed);
  if (fitting === total) return { counting: presumed, isShown: true };
  const fitsEnough = (counting: Counting): boolean =>
    countFits(answers, counting) >= OFFSET_THRESHOLDS.fittingTexts * total;
  const best = weighed(answers, presumption);
  const { place, text } = answers[0].written;
  if (fitsEnough(best)) {
    const misfits = total - countFits(answers, best);
    const message = `the text that the file gives is not that at the offsets for ${plural(misfits, "mention")}, of ${total}. The offsets count.`;
    if (misfits > 0) problems.warn("mention-text", { file: place.file }, message);
    return {
      counting: best,
      isShown: true,
      note: best.unit === presumed.unit ? undefined : "offsets settled by the mentions' texts",
    };
  }
  if (options.trustOffsets) return { counting: presumed };

  const found = `with offsets that count ${describeUnit(presumed.unit)}, only ${fitting} of ${plural(total, "mention")} have the text that the file gives for them`;
  const unasked = weighed(answers, { ...presumption, isCertain: false });
  if (fitsEnough(unasked)) {
    const { sentence, fixes } = proposeOffsets([{ [side]: unasked.unit }]);
    throw new InputError("offset-unit", place, `${found}. ${sentence}`, { fixes });
  }
  const remedy =
    countsCharacters(presumed) && text === undefined
      ? 'Add to each record the "text" that its offsets count in'
      : "Mend the offsets";
  const message = `${found}, and no other reading fits. ${remedy}.`;
  if (answers.some((answer) => tryOffsets(answer, presumed) instanceof InputError))
    throw new InputError("offset-unit", place, message);
  const trust = `If it is the mentions' texts that are wrong, set ${theOption("trustOffsets")}.`;
  throw new InputError("offset-unit", place, `${message} ${trust}`, { fixes: [turnOn("trustOffsets")] });
}

/** Whether nearly all the mentions start and end where words do, if their offsets count characters in this way. */
export function fitsWords(answers: Answer[], counting: Counting): boolean {
  const { counted, startShift, endShift } = counting;
  const fits = answers.flatMap((answer) => {
    const text = countedText(answer, counting);
    return answer.written.mentions.map(({ pieces }) => {
      if (text === undefined) return false;
      const from = text.placeOf(pieces[0] + startShift, counted);
      const to = text.placeOf(pieces[pieces.length - 1] + endShift, counted);
      return coversWords(text, from, to);
    });
  });
  return fits.filter(Boolean).length >= OFFSET_THRESHOLDS.fittingTexts * fits.length;
}

function byBoundaries(answers: Answer[], presumption: Presumption): Choice | undefined {
  const counting = weighed(answers, presumption);
  return counting.unit === presumption.unit ? undefined : { counting, note: "offsets settled by the word boundaries" };
}

/** For offsets that are presumed to count tokens, and have no texts. */
function byShapes(
  answers: Answer[],
  placed: Answer[],
  { unit }: Counting,
  sideExcludesEnds: boolean,
): Choice | undefined {
  const ofOwnText = placed.filter(({ written }) => written.text !== undefined && written.tokens === undefined);
  if (ofOwnText.some(reachesPastTokens)) {
    const counting = weighed(ofOwnText, { unit: "characters", isCertain: false, mayCountTokens: false });
    if (fitsWords(ofOwnText, counting)) return { counting, note: "offsets settled by the word boundaries" };
  }
  if (unit !== "tokens-inclusive" || !(sideExcludesEnds || excludeEnds(answers.map(({ written }) => written))))
    return undefined;
  return { counting: countingOf("tokens"), note: "ends are excluded, as no mention would otherwise be one token" };
}

const hasLength =
  (length: number) =>
  ({ pieces }: WrittenMention): boolean =>
    pieces[1] - pieces[0] === length;

/** With the ends included. */
export const hasOneTokenMention = (documents: WrittenDocument[]): boolean =>
  documents.some(({ mentions }) => mentions.some(hasLength(0)));

function excludeEnds(documents: WrittenDocument[]): boolean {
  if (hasOneTokenMention(documents)) return false;
  const mentions = documents.flatMap((document) => document.mentions);
  return mentions.length >= ENOUGH_FOR_ONE_TOKEN && 4 * mentions.filter(hasLength(1)).length >= mentions.length;
}

/** The files of one side count alike, so the short ones of a folder are read as the long ones are. */
export function filesExcludeEnds(files: WrittenFile[]): boolean {
  return excludeEnds(
    files.flatMap(({ usualOffsets, documents }) => (usualOffsets === "tokens-inclusive" ? documents : [])),
  );
}

/** Whether an offset is too large to count tokens, even if each mark of punctuation is one. */
function reachesPastTokens({ written: { text = "", mentions }, gold }: Answer): boolean {
  const most = Math.max(text.match(/[\p{L}\p{N}\p{M}]+|\S/gu)?.length ?? 0, gold?.tokens?.count ?? 0);
  return mentions.some(({ pieces }) => pieces[pieces.length - 1] > most + 1);
}
