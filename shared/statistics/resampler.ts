import type { Statistic } from "./evidence.js";
import { drawnRows, swappedRows } from "./resampling.js";
import { RESAMPLES } from "./sizes.js";
import { memo, PooledSums, type Stratum, type Sums, sumsOf, type Weigh, type WeightStore } from "./sums.js";

/** A score is the mean of its terms. Each is a statistic of the summed counts of some strata. */
export type Measure = Term[];
type Term = { statistic: Statistic; strata: Stratum[] };

/** One way of resampling. */
export type Series = {
  /** The number of resamples. */
  length: number;
  /** The weighted sums that `write` reads. */
  needs: [Weigh, run: number][];
  /** Writes the sums of each column in turn to `table`, `length` for each. */
  write: (sums: Sums, columns: string[], table: Float64Array) => void;
};

const ZEROS = new Float64Array(RESAMPLES);

/** The full data, as a single resample. */
export const whole = (run: number): Series => ({
  length: 1,
  needs: [],
  write: (sums, columns, table) => table.set(columns.map((column) => sums.total(run, column))),
});

export const bootstrapped = (run: number): Series => ({
  length: RESAMPLES,
  needs: [[drawnRows, run]],
  write: (sums, columns, table) => {
    const drawn = sums.weighted(drawnRows, run);
    for (const [at, column] of columns.entries()) table.set(drawn(column) ?? ZEROS, at * RESAMPLES);
  },
});

/** The run `own`, after it has traded a random half of its units with `other`. */
export const traded = (own: number, other: number): Series => ({
  length: RESAMPLES,
  needs: [own, other].map((run) => [swappedRows, run]),
  write: (sums, columns, table) => {
    const [given, taken] = [own, other].map((run) => sums.weighted(swappedRows, run));
    for (const [at, column] of columns.entries()) {
      writeTraded(table, at * RESAMPLES, sums.total(own, column), given(column) ?? ZEROS, taken(column) ?? ZEROS);
    }
  },
});

function writeTraded(table: Float64Array, first: number, all: number, given: Float64Array, taken: Float64Array): void {
  for (let trial = 0; trial < RESAMPLES; trial++) table[first + trial] = all - given[trial] + taken[trial];
}

/**
 * Each measure's values under each series. The strata are visited once each, and a stratum's weights and sums take the
 * memory of the one before, so neither memory nor garbage grows with their number.
 */
export function resample(measures: Measure[], series: Series[], store: WeightStore): Float64Array[][] {
  const values = measures.map(() => series.map(({ length }) => new Float64Array(length)));
  const pools = poolsOf(measures, series);
  const visits = new Map<Stratum, Pool[]>();
  for (const pool of pools) for (const stratum of pool.strata) memo(visits, stratum, () => []).push(pool);
  const widest = measures.flat().reduce((most, { statistic }) => Math.max(most, statistic.columns.length), 0);
  const table = new Float64Array(widest * Math.max(...series.map(({ length }) => length)));
  const spare: Float64Array[] = [];

  for (const [stratum, ofStratum] of [...visits].sort(([a], [b]) => a.stream - b.stream)) {
    const sums = sumsOf(stratum, store, spare);
    for (const pool of ofStratum) {
      pool.sums?.add(stratum, sums);
      if (--pool.unvisited > 0) continue;
      for (const { measure, statistic } of pool.terms) {
        for (const [at, { write }] of series.entries()) {
          write(pool.sums ?? sums, statistic.columns, table);
          addTerm(values[measure][at], statistic, table, measures[measure].length);
        }
      }
      pool.sums = undefined;
    }
  }
  return values;
}

/** The terms that are of the same strata, which share their sums. A pool of one stratum has no sums of its own. */
type Pool = {
  strata: Stratum[];
  unvisited: number;
  terms: { measure: number; statistic: Statistic }[];
  sums?: PooledSums;
};

function poolsOf(measures: Measure[], series: Series[]): Pool[] {
  const numbers = new Map<Stratum, number>();
  const pools = new Map<string, Pool>();
  for (const [measure, terms] of measures.entries()) {
    for (const { statistic, strata } of terms) {
      const key = strata.map((stratum) => memo(numbers, stratum, () => numbers.size)).join();
      memo(pools, key, (): Pool => ({ strata, unvisited: strata.length, terms: [] })).terms.push({
        measure,
        statistic,
      });
    }
  }
  const needs = series
    .flatMap((each) => each.needs)
    .filter(([weigh, run], at, all) => all.findIndex((need) => need[0] === weigh && need[1] === run) === at);
  return [...pools.values()].map((pool) => {
    if (pool.strata.length === 1) return pool;
    return { ...pool, sums: new PooledSums(new Set(pool.terms.flatMap(({ statistic }) => statistic.columns)), needs) };
  });
}

/** Adds a term's share to each value of a mean of `terms`. `table` is as a series wrote it. */
function addTerm(values: Float64Array, { columns, value }: Statistic, table: Float64Array, terms: number): void {
  const sums = new Float64Array(columns.length);
  const resamples = values.length;
  for (let resample = 0; resample < resamples; resample++) {
    for (let column = 0, at = resample; column < sums.length; column++, at += resamples) sums[column] = table[at];
    values[resample] += value(sums) / terms;
  }
}
