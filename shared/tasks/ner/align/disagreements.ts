import { withoutSpace } from "../../../spans/characters.js";
import type { Text } from "../../../spans/text.js";
import { foldLetters } from "../../../spans/text-map.js";
import type { Unit } from "../../../spans/unit.js";
import { Occurrences } from "../../../text/occurrences.js";
import { type Place, placeText, plural, quote } from "../../../text/problems.js";
import { isModelSymbol } from "../tags/tags.js";

const MAX_EXPLAINED = 100;
/** The sentences that are remembered to see whether they only stand in another place, and the bytes of each. */
const MAX_REMEMBERED = 20_000;
const REMEMBERED_BYTES = 400;
const SHOWN_WORDS = 4;
const COMPARED_TOKENS = 1000;

/** Two sentences in one place, and where they begin to differ. `number` counts from 1. */
export type Divergence = {
  number: number;
  place: Place;
  goldPlace: string;
  surplus: number;
  /** The first token that differs, on each side, where both have tokens. */
  tokens?: { gold: string; predicted: string };
  /** Whether the two sides split the same text in different ways. */
  isRetokenized: boolean;
  /** Whether one sentence is the start of the other. */
  isPrefix?: boolean;
  /** Whether they are other texts, however the tokens and sentences are split. */
  isOtherText?: boolean;
  hasWordPieces: boolean;
  modelSymbol?: string;
  message: string;
};

/** How often two sentences disagreed in one way, and the first such pairs. */
class Disagreement {
  count = 0;
  readonly listed: Divergence[] = [];

  note(describe: () => Divergence): void {
    if (this.count++ < MAX_EXPLAINED) this.listed.push(describe());
  }
}

/** Where the predictions did not agree with the gold. */
export class Disagreements {
  /** Other numbers of tokens. */
  readonly lengths = new Disagreement();
  /** Other words, where that does not stop the scoring. */
  readonly words = new Disagreement();
  /** Other texts, where characters count in them. */
  readonly texts = new Disagreement();
  /** Gold sentences without the words that it takes to place the predictions, or with spans past the predicted tokens. */
  readonly wordless = new Occurrences();
  /** Sentences that a model rewrote, whose phrases were placed as strings. */
  readonly rewritten = new Occurrences();
  readonly padded = new Occurrences();
  paddedTokens = 0;
  /** Whether each sentence of the wrong length could be the right one, cut short. */
  onlyCut = true;
  /** The first of the differing sentences that lead up to the first wrong length: where a whole one went missing. */
  drift: Divergence | undefined;
  private readonly goldTexts = new Set<string>();
  private readonly predictedTexts: { text: string; place: Place }[] = [];

  /** The sentences that do not line up, or whose words are not the gold's. */
  get count(): number {
    return this.lengths.count + this.words.count + this.texts.count + this.rewritten.count;
  }

  /** Notes a pair of sentences whose words differ. */
  remember(gold: Text, predicted: Text, place: Place): void {
    if (this.predictedTexts.length === MAX_REMEMBERED) return;
    const [goldText, text] = [gold, predicted].map((each) =>
      withoutSpace(each.slice(0, Math.min(each.length, 2 * REMEMBERED_BYTES))).slice(0, REMEMBERED_BYTES / 4),
    );
    if (goldText === text) return;
    this.goldTexts.add(goldText);
    this.predictedTexts.push({ text, place });
  }

  /** The predicted sentences that the gold has in another place. */
  moved(): Place[] {
    return this.predictedTexts.filter(({ text }) => this.goldTexts.has(text)).map(({ place }) => place);
  }
}

/** So many different tokens beside their places are no matter of spelling. One may be, as where each digit is a 0. */
const SHIFTED_TOKENS = 2;

/** Whether a token too many and one too few have moved those between them. */
export function isShifted(gold: Unit, predicted: Unit): boolean {
  const [golds, own] = [gold, predicted].map((unit) => unit.tokens?.tokenList() ?? []);
  const differing = [...own.keys()].filter((at) => own[at] !== golds[at]);
  return [-2, -1, 1, 2].some((step) => {
    const moved = differing.filter((at) => own[at] === golds[at + step]).map((at) => own[at]);
    return new Set(moved).size >= SHIFTED_TOKENS && 2 * moved.length > differing.length;
  });
}

export function tokenDivergence(number: number, gold: Unit, predicted: Unit, length = gold.length): Divergence {
  const [golds, predicteds] = [gold, predicted].map((unit) => unit.words?.tokenList() ?? []);
  const hasBoth = golds.length > 0 && predicteds.length > 0;
  let at = 0;
  while (hasBoth && at < golds.length && golds[at] === predicteds[at]) at++;
  // Bytes that are not UTF-8 can differ and yet read the same.
  if (at === golds.length && at === predicteds.length) at = 0;
  const goldPlace = placeText(gold.place(Math.min(at, golds.length - 1) * Number(hasBoth)));
  const isRetokenized = hasBoth && withoutSpace(golds.join("")) === withoutSpace(predicteds.join(""));
  const [goldText, predictedText] = [golds, predicteds].map((tokens) =>
    foldLetters(tokens.slice(0, COMPARED_TOKENS).join("")),
  );
  const show = (tokens: string[]): string => (at < tokens.length ? quote(tokens[at]) : "the sentence's end");
  const tokens = hasBoth ? { gold: show(golds), predicted: show(predicteds) } : undefined;
  const fault =
    length === predicted.length
      ? `sentence ${number} is not the gold's (${goldPlace})`
      : `sentence ${number} has ${plural(predicted.length, "tag")}, but the gold has ${plural(length, "token")} (${goldPlace})`;
  const where = tokens ? ` They part at token ${at + 1}: ${tokens.predicted} here, ${tokens.gold} in the gold.` : "";
  return {
    number,
    place: predicted.place(Math.min(at, predicteds.length - 1) * Number(hasBoth)),
    goldPlace,
    surplus: predicted.length - length,
    tokens,
    isRetokenized,
    isPrefix: hasBoth && at === Math.min(golds.length, predicteds.length),
    isOtherText: hasBoth && !goldText.startsWith(predictedText) && !predictedText.startsWith(goldText),
    hasWordPieces: predicteds.some((token) => /^(##|▁|Ġ)./.test(token)),
    modelSymbol: predicteds.find(isModelSymbol),
    message: `${fault}.${where} Write one tag for each gold token.`,
  };
}

/** `at` has the places at which the predictions' text and the ground begin to differ. */
export function textDivergence(
  number: number,
  [gold, predicted]: [Unit, Unit],
  [ground, counted]: [Text, Text],
  at: { source: number; target: number },
): Divergence {
  const show = (text: Text, place: number): string => {
    if (text.skipSpace(place) >= text.length) return "the end";
    const first = text.tokenAt(text.skipSpace(place));
    return quote(
      Array.from({ length: Math.min(SHOWN_WORDS, text.tokenCount - first) }, (_, next) =>
        text.token(first + next),
      ).join(" "),
    );
  };
  const [own, golds] = [show(counted, at.source), show(ground, at.target)];
  const name = gold.id === undefined ? `sentence ${number}` : `sentence ${number}, ${quote(gold.id)},`;
  const goldPlace = placeText(gold.place(ground.hasTokens ? ground.tokenAt(at.target) : 0));
  const isGoldsText =
    gold.text !== undefined && withoutSpace(gold.text.toString()) === withoutSpace(counted.toString());
  const message = isGoldsText
    ? `the tokens of the gold's ${name} do not spell its text (${goldPlace}): ${golds} for ${own}. Predict on its tokens joined by spaces, and give each record that "text".`
    : `the text of ${name} is not the gold's (${goldPlace}). They part at ${own} here, ${golds} in the gold. Only white space may differ, so predict on the gold's own text.`;
  const place = predicted.place(counted.hasTokens ? counted.tokenAt(at.source) : 0);
  return { number, place, goldPlace, surplus: 0, isRetokenized: false, hasWordPieces: false, message };
}
