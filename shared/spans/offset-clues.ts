import { SAMPLE_SIZE } from "../text/sample-size.js";
import { type Counting, countingOf, countsCharacters, haveSameEnds, OFFSET_UNITS, type OffsetUnit } from "./offsets.js";
import { Fit, fitOf } from "./span-text.js";
import type { Spans } from "./spans.js";
import { NO_PLACE, type Text } from "./text.js";

export const OFFSET_THRESHOLDS = {
  /** The share of the spans' own texts that their offsets must bear out. */
  fittingTexts: 0.9,
  /** A reading fits the word boundaries far better if it mends more than so many spans for each that it breaks. */
  farBetter: 4,
  /** One with another kind of end must also mend so many spans, and most of all. A stem may be an entity. */
  leastMended: 5,
};

/** A reading that so many more spans contradict is tried no further. That is looked at after each step of so many. */
const HOPELESS = 30;
const STEP = 50;

/** How one reading fares. `mended` and `broken` compare its word boundaries with the presumed reading's. */
type Trial = Fits & { counting: Counting; mended: number; broken: number };
type Fits = { fit: number; exact: number; misfits: number; impossible: number };

/** How a reading fares on some spans. `onWords` says of each whether it starts and ends where words do. */
type Outcome = Fits & { onWords: boolean[] };

export type OffsetChoice = { counting: Counting; rule: "span-texts" | "word-boundaries" | "presumed" };

/** The text that a unit's offsets count in under a reading, if there is one. */
export type CountedText = (counting: Counting) => Text | undefined;

export type Presumption = {
  unit: OffsetUnit;
  /** An option or the format says so. Only the text that it counts in is then open. */
  isCertain: boolean;
  /** Whether nothing but their values says that the offsets do not count tokens. */
  mayCountTokens: boolean;
};

/**
 * Finds what a file's offsets count: by the spans' own texts, else by the word boundaries, else as presumed. All
 * readings are tried on the first spans. Those that only a later emoji or accent can tell apart are tried to the end.
 */
export class OffsetClues {
  private trials: Trial[];
  private readonly presumed: Trial;
  private spans = 0;
  private withText = 0;

  constructor(private readonly presumption: Presumption) {
    const units = presumption.isCertain ? [presumption.unit] : new Set([presumption.unit, ...OFFSET_UNITS]);
    const countings = [...units].flatMap((unit) => [countingOf(unit), countingOf(unit, true)]);
    this.trials = countings
      .filter((counting) => countsCharacters(counting) || !counting.joined)
      .map((counting) => ({ counting, fit: 0, exact: 0, misfits: 0, impossible: 0, mended: 0, broken: 0 }));
    this.presumed = this.trials[0];
  }

  /** The other readings that more spans could still speak for. */
  rivals(): Counting[] {
    const best = this.best();
    return this.contenders().flatMap((trial) => (trial === best ? [] : [trial.counting]));
  }

  get isSampling(): boolean {
    return this.spans < SAMPLE_SIZE;
  }

  /** Tries the readings on one unit's spans, from `first` up to `last`. */
  weigh(spans: Spans, first: number, last: number, textOf: CountedText): void {
    for (let from = first; from < last; from += STEP) {
      const some = Array.from({ length: Math.min(last - from, STEP) }, (_, at) => from + at);
      this.weighAll(
        spans,
        some.filter((span) => spans.hasOffsets(span)),
        textOf,
      );
    }
  }

  choose(): OffsetChoice {
    const trial = this.best();
    const rule = this.withText > 0 ? "span-texts" : trial === this.presumed ? "presumed" : "word-boundaries";
    return { counting: trial.counting, rule };
  }

  /** The other units under which every span so far has a place, the likeliest first. */
  possibleUnits(): OffsetUnit[] {
    const possible = this.trials.filter(({ impossible, misfits }) => impossible + misfits === 0);
    const units = possible
      .sort((a, b) => a.broken - a.mended - (b.broken - b.mended))
      .map(({ counting }) => counting.unit);
    return [...new Set(units)].filter((unit) => unit !== this.best().counting.unit);
  }

  private weighAll(spans: Spans, some: number[], textOf: CountedText): void {
    if (some.length === 0 || textOf(this.presumed.counting) === undefined) return;
    let presumed: Outcome | undefined;
    let last: { text: Text; unit: OffsetUnit; outcome: Outcome } | undefined;
    for (const trial of new Set([this.presumed, ...this.contenders()])) {
      const { counting } = trial;
      const text = textOf(counting) as Text;
      // A unit's two readings follow each other, and differ only where the gold has both tokens and a text.
      if (last?.text !== text || last.unit !== counting.unit)
        last = { text, unit: counting.unit, outcome: tryOn(counting, text, spans, some) };
      presumed ??= last.outcome;
      addOutcome(trial, last.outcome, presumed);
    }
    this.spans += some.length;
    this.withText += some.filter((span) => spans.texts.has(span)).length;
    // A text that only nearly fits is part of a fault.
    const faults = ({ fit, broken, mended }: Trial): number => (this.withText > 0 ? -fit / Fit.same : broken - mended);
    const most = faults(this.best()) + HOPELESS;
    this.trials = this.trials.filter((trial) => faults(trial) < most);
  }

  private contenders(): Trial[] {
    if (this.isSampling) return this.trials;
    const { counting: best } = this.best();
    return this.trials.filter(({ counting }) => counting === best || differOnlyInWidth(counting, best));
  }

  /** The first wins a tie. */
  private best(): Trial {
    const byTexts = this.withText > 0;
    // Any small offsets can count tokens, while characters that meet the words' boundaries are a sign.
    const merit = ({ counting, fit, mended, broken }: Trial): number =>
      byTexts ? fit : mended - broken - (countsCharacters(counting) ? 0 : 0.5);
    // A text that only lies inside its span contradicts no reading, but speaks for none.
    const allowed = this.trials.filter((trial) =>
      byTexts ? 2 * trial.exact > this.withText : this.fitsFarBetter(trial),
    );
    return allowed.reduce((best, trial) => (merit(trial) > merit(best) ? trial : best), this.presumed);
  }

  private fitsFarBetter({ counting, mended, broken, impossible }: Trial): boolean {
    const { presumed } = this;
    const { farBetter, leastMended } = OFFSET_THRESHOLDS;
    if (!countsCharacters(presumed.counting) || mended <= farBetter * broken) return false;
    if (differOnlyInWidth(counting, presumed.counting)) return impossible <= presumed.impossible;
    const mendsMost = impossible === 0 && 2 * mended > this.spans;
    return mendsMost && (mended >= leastMended || (!countsCharacters(counting) && this.presumption.mayCountTokens));
  }
}

const differOnlyInWidth = (a: Counting, b: Counting): boolean =>
  countsCharacters(a) && countsCharacters(b) && haveSameEnds(a, b);

function addOutcome(trial: Trial, { fit, exact, misfits, impossible, onWords }: Outcome, presumed: Outcome): void {
  trial.fit += fit;
  trial.exact += exact;
  trial.misfits += misfits;
  trial.impossible += impossible;
  for (let at = 0; at < onWords.length; at++)
    if (onWords[at] !== presumed.onWords[at]) trial[onWords[at] ? "mended" : "broken"]++;
}

function tryOn(counting: Counting, text: Text, spans: Spans, some: number[]): Outcome {
  const outcome: Outcome = { fit: 0, exact: 0, misfits: 0, impossible: 0, onWords: [] };
  for (const span of some) outcome.onWords.push(tryOnSpan(outcome, counting, text, spans, span));
  return outcome;
}

/** Gives whether the span starts and ends where words do. */
function tryOnSpan(fits: Fits, counting: Counting, text: Text, spans: Spans, span: number): boolean {
  const { counted, startShift, endShift } = counting;
  const hasText = spans.texts.has(span);
  const [start, end] = [spans.start[span] + startShift, spans.end[span] + endShift];
  const [from, to] = [text.placeOf(start, counted), text.placeOf(end, counted)];
  const hasPlace = from !== NO_PLACE && from < to;
  const mayBeTokens = counted === "tokens" && !text.hasTokens && !hasText && start >= 0 && start < end;
  const isPossible = hasPlace || (mayBeTokens && end <= mostTokensIn(text));
  if (!isPossible) fits.impossible++;
  if (hasText) {
    const fit = hasPlace ? fitOf(text, counting, spans, span) : Fit.none;
    fits.fit += fit;
    if (fit > Fit.inside) fits.exact++;
    if (fit === Fit.none) fits.misfits++;
  }
  if (!hasPlace || counted === "tokens") return isPossible;
  return !(text.isInsideWord(from) || text.isInsideWord(to) || text.isSpace(from) || text.isSpace(text.before(to)));
}

/** A tokenizer may have made a token of each mark of punctuation. A long text is given the benefit of one for each word. */
function mostTokensIn(text: Text): number {
  if (text.tokenCount > SAMPLE_SIZE) return 2 * text.tokenCount;
  return text.toString().match(/[\p{L}\p{N}\p{M}]+|\S/gu)?.length ?? 0;
}
