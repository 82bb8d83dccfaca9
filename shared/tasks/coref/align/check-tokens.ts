import { countingOf, OFFSET_UNITS } from "../../../spans/offsets.js";
import { type Problems, placeText, plural, quote } from "../../../text/problems.js";
import { proposeOffsets, theOption, turnOn } from "../model/advice.js";
import type { Document } from "../model/document.js";
import type { CorefOptions } from "../model/options.js";
import { placeOf, type Tokens, wordAt } from "../model/tokens.js";
import { sameText } from "./on-text.js";

/** Tokens that are only spelled otherwise stand alone, or two together, as quotation marks do. */
const MOST_RESPELLED_IN_A_ROW = 2;

export type WithTokens = Document & { tokens: Tokens };

/** Checks that two documents count the same tokens, as far as they show their tokens. */
export function checkTokens(gold: Document, predicted: Document, options: CorefOptions, problems: Problems): void {
  const ours = gold.tokens;
  const theirs = predicted.tokens;
  if (ours === undefined || theirs === undefined) {
    if (theirs) checkRange(gold, theirs.count, problems);
  } else if (ours.count !== theirs.count) {
    refuseCount({ ...gold, tokens: ours }, { ...predicted, tokens: theirs }, problems);
  } else if (ours.text !== theirs.text) {
    checkSpelling({ ...gold, tokens: ours }, { ...predicted, tokens: theirs }, options, problems);
  }
}

const RETOKENIZE = `The text is the same, so ${theOption("retokenize")} can score it.`;

function contrast(gold: WithTokens, predicted: WithTokens, at: number): string {
  const word = ({ tokens }: WithTokens): string => (at < tokens.count ? quote(wordAt(tokens, at)) : "the end");
  return `token ${at}, with ${word(predicted)} here and ${word(gold)} in the gold (${placeText(placeOf(gold, at))})`;
}

function refuseCount(gold: WithTokens, predicted: WithTokens, problems: Problems): void {
  const [ours, theirs] = [gold.tokens, predicted.tokens];
  const comparable = ours.literal && theirs.literal;
  const at = divergence(ours, theirs, (token) => comparable && !sameText(wordAt(ours, token), wordAt(theirs, token)));
  const splitOtherwise = sameText(ours.text, theirs.text);
  const areSubwords = /(^|\n)(##\p{L}|\[CLS\]\n|[Ġ▁])/u.test(theirs.text);
  const otherwise = areSubwords
    ? "These look like subwords: add their subtoken_map."
    : "Keep the gold's tokens, one for one.";
  const where =
    comparable || (ours.lines && theirs.lines) ? ` They first differ at ${contrast(gold, predicted, at)}.` : "";
  const message = `the document ${quote(predicted.name)} has ${plural(theirs.count, "token")}, but the gold has ${ours.count}.${where} ${splitOtherwise ? RETOKENIZE : otherwise}`;
  problems.error("token-count", placeOf(predicted, at), message, splitOtherwise ? [turnOn("retokenize")] : undefined);
}

/** Each side's words in upper case, and the positions at which they differ. */
type Spellings = { ours: (at: number) => string; theirs: (at: number) => string; different: number[] };

function spellingsOf(gold: Tokens, predicted: Tokens): Spellings {
  const [ours, theirs] = [gold, predicted].map((tokens) => (at: number) => wordAt(tokens, at).toUpperCase());
  const different = Array.from({ length: gold.count }, (_, at) => at).filter((at) => !sameText(ours(at), theirs(at)));
  return { ours, theirs, different };
}

/** The first token from which the words are not just spelled otherwise. */
function firstShift({ ours, theirs, different }: Spellings, count: number): number | undefined {
  if (2 * different.length > count) return different[0];
  return different.find((at, index) => {
    if (different[index + 1] !== at + 1) return false;
    if (different[index + MOST_RESPELLED_IN_A_ROW] === at + MOST_RESPELLED_IN_A_ROW) return true;
    const isCutElsewhere = sameText(ours(at) + ours(at + 1), theirs(at) + theirs(at + 1));
    return isCutElsewhere || ours(at) === theirs(at + 1) || ours(at + 1) === theirs(at);
  });
}

/** The same for words that were joined from subwords, or taken from a column at a guess, and so may all differ. */
function firstLag({ ours, theirs, different }: Spellings): number | undefined {
  const steps = [0, 1, 2];
  const lags = (at: number, a: Spellings["ours"], b: Spellings["ours"]): boolean =>
    steps.every((step) => a(at + step) === b(at + step + 1));
  return different.find(
    (at, index) =>
      different[index + steps.length] === at + steps.length && (lags(at, ours, theirs) || lags(at, theirs, ours)),
  );
}

/** The numbers of tokens are equal. That is not enough, as one lost token and one added shift all between them. */
function checkSpelling(
  gold: WithTokens,
  predicted: WithTokens,
  { trustOffsets }: CorefOptions,
  problems: Problems,
): void {
  const { count } = gold.tokens;
  const areLiteral = gold.tokens.literal && predicted.tokens.literal;
  const spellings = spellingsOf(gold.tokens, predicted.tokens);
  const { different } = spellings;
  const shift = areLiteral ? firstShift(spellings, count) : firstLag(spellings);
  if (different.length === 0 || (!areLiteral && shift === undefined)) return;
  const found = `the text differs from the gold's in ${different.length} of ${plural(count, "token")}`;
  if (shift === undefined || trustOffsets) {
    const why = trustOffsets
      ? "Tokens are matched by position, as asked."
      : "The tokens around each line up, so the mentions keep their places.";
    const message = `${found}, first at ${contrast(gold, predicted, different[0])}. ${why}`;
    problems.warn("token-text", placeOf(predicted, different[0]), message);
    return;
  }
  const splitOtherwise = sameText(gold.tokens.text, predicted.tokens.text);
  const remedy = splitOtherwise
    ? RETOKENIZE
    : `Keep the gold's tokens, one for one. If they are only masked or spelled otherwise, set ${theOption("trustOffsets")}.`;
  const message = `${found}, and does not line up from ${contrast(gold, predicted, shift)}. ${remedy}`;
  problems.error("token-text", placeOf(predicted, shift), message, [
    turnOn(splitOtherwise ? "retokenize" : "trustOffsets"),
  ]);
}

/** The first token that is out of step, from the first sentence whose length differs. */
function divergence(a: Tokens, b: Tokens, differs: (at: number) => boolean): number {
  const endOf = (tokens: Tokens, sentence: number): number => tokens.sentences[sentence + 1] ?? tokens.count;
  const common = Math.min(a.count, b.count);
  let sentence = 0;
  while (endOf(a, sentence) === endOf(b, sentence)) sentence++;
  for (let at = sentence === 0 ? 0 : endOf(a, sentence - 1); at < common; at++) {
    // One word alone may only be spelled another way.
    if (differs(at) && (at + 1 === common || differs(at + 1))) return at;
  }
  return a.lines && b.lines ? Math.min(endOf(a, sentence), endOf(b, sentence)) : common;
}

const lastToken = ({ mentions }: Document): number =>
  mentions.reduce((last, { pieces }) => Math.max(last, pieces[pieces.length - 1]), -1);

/** Whether the mentions of a gold document without tokens lie within those of the other side. */
export function checkRange(gold: Document, count: number, problems: Problems): boolean {
  if (lastToken(gold) < count) return true;
  const working = OFFSET_UNITS.filter((unit) => {
    const other = countingOf(unit).counted === "tokens" && gold.offsets?.readAs(countingOf(unit));
    return other && lastToken(other) < count;
  });
  const proposed = working.length > 0 ? proposeOffsets(working.map((unit) => ({ gold: unit }))) : undefined;
  const message = `a mention ends at token ${lastToken(gold)}, outside the document, which has ${plural(count, "token")}. ${proposed?.sentence ?? "Mend its offsets."}`;
  problems.error("offset-range", gold.place, message, proposed?.fixes);
  return false;
}
