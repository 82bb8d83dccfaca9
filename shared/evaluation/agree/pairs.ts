import { rowCount, rowOf } from "../../statistics/blocks.js";
import { percentiles } from "../../statistics/intervals.js";
import { mean, sum } from "../../statistics/ratios.js";
import { drawnRows, weightedSums } from "../../statistics/resampling.js";
import type { Mark } from "../../statistics/schema.js";
import { RESAMPLES } from "../../statistics/sizes.js";
import type { PairScore } from "../../tasks/review/reviewer.js";
import type { Interval } from "../../text/table.js";
import { MIN_UNITS } from "../statistics.js";

/** For each annotator who has a unit: the marks and, where the task keeps it, the document. */
type Annotated = { marks: (Mark[] | undefined)[]; documents?: unknown[] };

/** A pair's counts in each unit that both have. */
export type PairCounts = { a: number; b: number; byUnit: Map<number, number[]> };

export function countPairs(units: Annotated[], annotators: number, score: PairScore): PairCounts[] {
  const pairs: PairCounts[] = [];
  for (let a = 0; a < annotators; a++) {
    for (let b = a + 1; b < annotators; b++) {
      const byUnit = new Map<number, number[]>();
      for (const [at, { marks, documents = [] }] of units.entries()) {
        const [these, those] = [marks[a], marks[b]];
        if (these && those)
          byUnit.set(at, score.countDocuments?.(documents[a], documents[b]) ?? score.count(these, those));
      }
      pairs.push({ a, b, byUnit });
    }
  }
  return pairs;
}

/** Two annotators who have marked nothing have no score. */
export function scoreOf(counts: (number[] | undefined)[], score: PairScore): number | null {
  const rows = counts.filter((row) => row !== undefined);
  const sums = Float64Array.from(rows[0] ?? [], (_, column) => sum(rows.map((row) => row[column])));
  return sums.some((count) => count > 0) ? score.value(sums) : null;
}

export function meanOf(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? mean(known) : null;
}

/** Bootstrap intervals of each pair's score and of their mean. All pairs share each resample of the units. */
export function intervalsOf(
  pairs: PairCounts[],
  units: number,
  score: PairScore,
): { ofMean?: Interval; ofPairs: (Interval | undefined)[] } {
  if (units < MIN_UNITS) return { ofPairs: [] };
  const rows = rowCount(units);
  const weights = drawnRows(0, rows);
  const resampled = pairs.map(({ byUnit }) => {
    const [first = []] = byUnit.values();
    const sums = first.map((_, at) => {
      const column = new Float64Array(rows);
      for (const [unit, counts] of byUnit) column[rowOf(unit, units)] += counts[at];
      return weightedSums(column, weights);
    });
    return Array.from({ length: RESAMPLES }, (_, resample) => scoreOf([sums.map((column) => column[resample])], score));
  });
  const intervalOf = (values: (number | null)[]): Interval | undefined => {
    const known = Float64Array.from(values.filter((value) => value !== null));
    return known.length > 1 ? percentiles(known) : undefined;
  };
  return {
    ofMean: intervalOf(Array.from({ length: RESAMPLES }, (_, at) => meanOf(resampled.map((values) => values[at])))),
    ofPairs: resampled.map((values, at) => (pairs[at].byUnit.size < MIN_UNITS ? undefined : intervalOf(values))),
  };
}
