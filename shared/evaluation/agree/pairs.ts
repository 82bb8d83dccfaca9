import { rowCount, rowOf, totalOf } from "../../statistics/blocks.js";
import { percentiles } from "../../statistics/intervals.js";
import { mean } from "../../statistics/ratios.js";
import { drawnRows, weightedSums } from "../../statistics/resampling.js";
import type { Mark } from "../../statistics/schema.js";
import { RESAMPLES } from "../../statistics/sizes.js";
import type { PairScore } from "../../tasks/review/reviewer.js";
import type { Interval } from "../../text/table.js";
import { MIN_UNITS } from "../statistics.js";

/** Two annotators' counts. Each column has the sums of the units in each row. */
type Pair = { a: number; b: number; units: number; columns: Float64Array[] };

export function meanOf(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? mean(known) : null;
}

/** Sums each pair's counts, a unit at a time. Unless it is told of several `units`, it keeps only the totals. */
export class Pairs {
  readonly all: Pair[] = [];
  private added = 0;

  constructor(
    annotators: number,
    private readonly score: PairScore,
    private readonly units = 1,
  ) {
    for (let a = 0; a < annotators; a++)
      for (let b = a + 1; b < annotators; b++) this.all.push({ a, b, units: 0, columns: [] });
  }

  /** Gives each pair's score in this unit. An annotator who lacks the unit has no marks. */
  add(marks: (Mark[] | undefined)[], documents: unknown[] = []): (number | null)[] {
    const { score, units } = this;
    const row = units > 1 ? rowOf(this.added++, units) : 0;
    return this.all.map((pair) => {
      const these = marks[pair.a];
      const those = marks[pair.b];
      if (!these || !those) return null;
      const counts = score.countDocuments?.(documents[pair.a], documents[pair.b]) ?? score.count(these, those);
      for (let at = 0; at < counts.length; at++) {
        pair.columns[at] ??= new Float64Array(rowCount(units));
        pair.columns[at][row] += counts[at];
      }
      pair.units++;
      return this.scoreOf(counts);
    });
  }

  scores(): (number | null)[] {
    return this.all.map(({ columns }) => this.scoreOf(columns.map(totalOf)));
  }

  /** Bootstrap intervals of each pair's score and of their mean. All pairs share each resample of the units. */
  intervals(): { ofMean?: Interval; ofPairs: (Interval | undefined)[] } {
    if (this.units < MIN_UNITS) return { ofPairs: [] };
    const weights = drawnRows(0, rowCount(this.units));
    const resampled = this.all.map(({ columns }) => {
      const sums = columns.map((column) => weightedSums(column, weights));
      return Array.from({ length: RESAMPLES }, (_, resample) => this.scoreOf(sums.map((column) => column[resample])));
    });
    return {
      ofMean: intervalOf(Array.from({ length: RESAMPLES }, (_, at) => meanOf(resampled.map((values) => values[at])))),
      ofPairs: resampled.map((values, at) => (this.all[at].units < MIN_UNITS ? undefined : intervalOf(values))),
    };
  }

  /** Two annotators who have marked nothing have no score. */
  private scoreOf(counts: number[]): number | null {
    return counts.some((count) => count > 0) ? this.score.value(counts) : null;
  }
}

function intervalOf(values: (number | null)[]): Interval | undefined {
  const known = Float64Array.from(values.filter((value) => value !== null));
  return known.length > 1 ? percentiles(known) : undefined;
}
