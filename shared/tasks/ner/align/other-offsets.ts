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
import type { Problems } from "../../../text/problems.js";
import { SAMPLE_SIZE } from "../../../text/sample-size.js";
import { THRESHOLDS } from "../plan/thresholds.js";
import type { Placed } from "./aligned.js";
import { offsetsFix, type Placer } from "./placer.js";

/** Of the spans that another reading moves: those that would match, that match now, and that would be no span. */
type Trial = { counting: Counting; matched: number; matchedNow: number; impossible: number };

/** Finds out whether one side would match far more spans with other offsets, where nothing in its file shows it. */
export class OtherOffsets {
  private trials: Trial[] | undefined;
  private spans = 0;

  constructor(
    private readonly placer: Placer,
    private readonly file: string,
  ) {}

  /** Call it once both sides' spans of a unit are placed. `other` has those of the other side. */
  note(own: Unit, other: Placed): void {
    const { placer } = this;
    const { counting, isVouchedFor } = placer.finder;
    if (own.isTagged || own.first === own.last || isVouchedFor || placer.withText > 0) return;
    this.trials ??= rivalsOf(counting).map((rival) => ({ counting: rival, matched: 0, matchedNow: 0, impossible: 0 }));
    const trials = this.trials.filter(
      (trial) => this.spans < SAMPLE_SIZE || trial.matched > trial.matchedNow || mayDiffer(own, trial, counting),
    );
    this.spans += own.last - own.first;
    if (trials.length === 0) return;

    const bounds = new Set<string>();
    for (let span = other.ends.get(other.ends.length - 1); span < other.length; span++)
      bounds.add(`${other.start[span]} ${other.end[span]}`);
    const boundsUnder = (reading: Counting, span: number): string | undefined => {
      const [from, to] = [
        placer.startUnder(reading, own.spans.start[span]),
        placer.endUnder(reading, own.spans.end[span]),
      ];
      return from === NO_PLACE || from >= to ? undefined : `${from} ${to}`;
    };
    for (const trial of trials) {
      for (let span = own.first; span < own.last; span++) {
        const [now, moved] = [boundsUnder(counting, span), boundsUnder(trial.counting, span)];
        if (now === undefined || now === moved) continue;
        if (moved === undefined) trial.impossible++;
        else if (bounds.has(moved)) trial.matched++;
        if (bounds.has(now)) trial.matchedNow++;
      }
    }
    this.trials = this.trials.filter(
      ({ matched, matchedNow, impossible }) => matchedNow + impossible - matched < SAMPLE_SIZE,
    );
  }

  /** Records the doubt about the side for which most speaks. */
  static check(sides: OtherOffsets[], problems: Problems): void {
    const support = ({ matched, impossible }: Trial): number => matched - impossible;
    const { otherOffsetsSpans, otherOffsetsFactor } = THRESHOLDS;
    const [best] = sides
      .flatMap(({ trials = [], placer, file }) => trials.map((trial) => ({ ...trial, placer, file })))
      .filter((trial) => support(trial) >= Math.max(otherOffsetsSpans, otherOffsetsFactor * trial.matchedNow))
      // In a tie the end is taken as excluded: if both sides included it, no span would be one token long.
      .sort((a, b) => support(b) - support(a) || a.counting.endShift - b.counting.endShift);
    if (best === undefined) return;
    const { side, finder } = best.placer;
    const whose = side === "gold" ? "gold's" : "predicted";
    const message = `${best.matched} spans would have the same boundaries on both sides if the ${whose} offsets counted ${describeUnit(best.counting.unit)}, against ${best.matchedNow} now. Nothing in the file shows which is meant.`;
    problems.doubt("other-offsets", { file: best.file }, message, [
      offsetsFix(side, best.counting.unit),
      offsetsFix(side, finder.counting.unit),
    ]);
  }
}

/** Readings with another kind of end, and those in which characters have another width. */
function rivalsOf(counting: Counting): Counting[] {
  const others = OFFSET_UNITS.filter((unit) => unit !== counting.unit).map((unit) => countingOf(unit, counting.joined));
  const hasOtherWidth = (other: Counting): boolean =>
    countsCharacters(other) && countsCharacters(counting) && haveSameEnds(other, counting);
  return others.filter((other) => other.counted === counting.counted || hasOtherWidth(other));
}

/** After the sample, only the characters that take two UTF-16 units are waited for. */
function mayDiffer({ text }: Unit, { counting }: Trial, now: Counting): boolean {
  return counting.counted !== now.counted && counting.counted !== "utf8" && text?.hasAstral() === true;
}
