import {
  type Counting,
  countingOf,
  countsCharacters,
  describeUnit,
  haveSameEnds,
  OFFSET_UNITS,
} from "../../../spans/offsets.js";
import { NO_PLACE } from "../../../spans/text.js";
import type { Unit } from "../../../spans/unit.js";
import type { Fix, Problems } from "../../../text/problems.js";
import { SAMPLE_SIZE } from "../../../text/sample-size.js";
import { THRESHOLDS } from "../plan/thresholds.js";
import { offsetsFix, type Placer } from "./placer.js";

/** A trial that has lost so many more matches than it has gained is given up. */
const HOPELESS = 30;

/** Another reading of one side's offsets, or `undefined` for the one in use. */
type Rival = Counting | undefined;

/** A reading of the gold and one of the predictions, with the matches that they gain and lose, and the spans that they undo. */
type Trial = { rivals: [Rival, Rival]; gained: number; lost: number; impossible: number };

/** The boundaries of a unit's spans, each pair as one number, or `NO_PLACE`. Only the gold's are put in `set`. */
type Bounds = { list: number[]; set: Set<number>; impossible: number };

/** Finds out whether far more spans would match with other offsets, on a side where nothing in the file shows what they count. */
export class OtherOffsets {
  private trials: Trial[] | undefined;
  private spans = 0;
  private spansBesideAstrals = 0;

  constructor(private readonly placers: [gold: Placer, predicted: Placer]) {}

  /** Call it once both sides' spans of a unit are placed. */
  note(gold: Unit, predicted: Unit): void {
    const { placers } = this;
    if (!isOpen(placers[0]) && !isOpen(placers[1])) return;
    // After the sample, only the characters that take two UTF-16 units can bring news.
    if (this.spans < SAMPLE_SIZE) this.spans += predicted.last - predicted.first;
    else if (this.spansBesideAstrals < SAMPLE_SIZE && (hasAstral(placers[0]) || hasAstral(placers[1])))
      this.spansBesideAstrals += predicted.last - predicted.first;
    else return;

    this.trials ??= trialsOf(placers);
    const [ofGold, ofPredicted] = [boundsUnder(placers[0], gold), boundsUnder(placers[1], predicted)];
    const matchNow = ofPredicted(undefined).list.map((bounds) => ofGold(undefined).set.has(bounds));
    for (const trial of this.trials) {
      const [goldThen, predictedThen] = [ofGold(trial.rivals[0]), ofPredicted(trial.rivals[1])];
      trial.impossible += goldThen.impossible + predictedThen.impossible;
      // A long document is given up as a file of sentences is, though only after a whole sample.
      for (let span = 0; span < matchNow.length && (span < SAMPLE_SIZE || isHopeful(trial)); span++) {
        const matches = goldThen.set.has(predictedThen.list[span]);
        if (matches !== matchNow[span]) trial[matches ? "gained" : "lost"]++;
      }
    }
    this.trials = this.trials.filter(isHopeful);
  }

  /** Records the doubt for which most speaks. `files` are the gold's and the predictions'. */
  check(files: string[], problems: Problems): void {
    const { placers, trials = [] } = this;
    const { otherOffsetsSpans, otherOffsetsFactor, nearlyAll } = THRESHOLDS;
    const changes = ({ rivals }: Trial): Counting[] => rivals.filter((rival) => rival !== undefined);
    // Misreading both sides alike matches as much as reading them rightly, so it takes clearly more to change both.
    const merit = (trial: Trial): number => support(trial) * (changes(trial).length > 1 ? nearlyAll : 1);
    // No system moves a span by just the number of emoji before it, so one such span is enough.
    const least = ({ rivals }: Trial): number =>
      rivals.every((rival, at) => !rival || differBesideAstrals(rival, placers[at].finder.counting))
        ? 1
        : otherOffsetsSpans;
    const [best] = trials
      .filter((trial) => support(trial) >= Math.max(least(trial), otherOffsetsFactor * trial.lost))
      // In a tie the end is taken as excluded: if both sides included it, no span would be one token long.
      .sort((a, b) => merit(b) - merit(a) || changes(a)[0].endShift - changes(b)[0].endShift);
    if (best === undefined) return;
    const sides = best.rivals.flatMap((rival, at) => (rival ? [{ ...placers[at], rival, file: files[at] }] : []));
    const readings = sides.map(
      ({ side, rival }) =>
        `the ${side === "gold" ? "gold's" : "predicted"} offsets counted ${describeUnit(rival.unit)}`,
    );
    const message = `of the spans that were tried, ${best.gained} would have the same boundaries on both sides if ${readings.join(", and ")}, against ${best.lost} now. Nothing in the file shows which is meant.`;
    problems.doubt("other-offsets", { file: sides[sides.length - 1].file }, message, [
      together(sides.map(({ side, rival }) => offsetsFix(side, rival.unit))),
      together(sides.map(({ side, finder }) => offsetsFix(side, finder.counting.unit))),
    ]);
  }
}

const isOpen = ({ finder, withText }: Placer): boolean => finder.hasOffsets && !finder.isVouchedFor && withText === 0;

const hasAstral = (placer: Placer): boolean =>
  isOpen(placer) && countsCharacters(placer.finder.counting) && placer.source?.hasAstral() === true;

const differBesideAstrals = (a: Counting, b: Counting): boolean =>
  haveSameEnds(a, b) && a.counted !== "utf8" && b.counted !== "utf8";

const support = ({ gained, impossible }: Trial): number => gained - impossible;

const isHopeful = (trial: Trial): boolean => trial.lost - support(trial) < HOPELESS;

const together = (fixes: Fix[]): Fix => ({
  label: fixes.map(({ label }) => label).join(". "),
  options: Object.assign({}, ...fixes.map(({ options }) => options)),
});

/**
 * Either side, or both, may have another kind of end, another width of the characters, or both. Predictions may also count
 * the gold's tokens, which no word boundary shows in a script without spaces. What seems to count the words of a text may
 * count its characters.
 */
function trialsOf(placers: Placer[]): Trial[] {
  const [ofGold, ofPredicted] = placers.map((placer): Rival[] => {
    const { counting } = placer.finder;
    const others = OFFSET_UNITS.filter((unit) => isOpen(placer) && unit !== counting.unit).map((unit) =>
      countingOf(unit),
    );
    const alike = others.filter((other) => countsCharacters(other) === countsCharacters(counting));
    const ofTokens = others.filter((other) => placer.side !== "gold" && !countsCharacters(other));
    const besideText = placer.source?.hasTokens === false ? others.filter(countsCharacters) : [];
    // Where each token is one character, the first wins the tie.
    return [undefined, ...new Set([...alike, ...ofTokens, ...besideText])];
  });
  return ofGold
    .flatMap((gold) =>
      ofPredicted.map((predicted): Trial => ({ rivals: [gold, predicted], gained: 0, lost: 0, impossible: 0 })),
    )
    .slice(1);
}

/** Gives the unit's boundaries under a reading, and works each out only once. */
function boundsUnder(placer: Placer, own: Unit): (rival: Rival) => Bounds {
  const { out } = placer;
  const mayMove = isOpen(placer) && !own.isTagged;
  const [first, last] = mayMove ? [own.first, own.last] : [out.ends.get(out.ends.length - 1), out.length];
  const known = new Map<Rival, Bounds>();
  return (rival) => {
    const found = known.get(rival);
    if (found !== undefined) return found;
    const reading = rival ?? placer.finder.counting;
    const bounds: Bounds = { list: [], set: new Set(), impossible: 0 };
    for (let span = first; span < last; span++) {
      const from = mayMove ? placer.startUnder(reading, own.spans.start[span]) : out.start[span];
      const to = mayMove ? placer.endUnder(reading, own.spans.end[span]) : out.end[span];
      const key = from === NO_PLACE || from >= to ? NO_PLACE : from * 2 ** 26 + to;
      bounds.list.push(key);
      if (key !== NO_PLACE && placer.side === "gold") bounds.set.add(key);
      if (key === NO_PLACE && rival !== undefined && own.spans.hasOffsets(span)) bounds.impossible++;
    }
    known.set(rival, bounds);
    return bounds;
  };
}
