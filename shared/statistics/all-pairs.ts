import type { Statistic } from "./evidence.js";
import { swappedRows } from "./resampling.js";
import { RESAMPLES } from "./sizes.js";
import { type Stratum, sumsOf, type WeightStore } from "./sums.js";

/** What a run has of one count: in all, and in the units that it gives away in each trial. */
type Trade = { total: number; given: Float64Array };

/** All that paired tests need of one run for one term of a score, by column. Its counts can then be dropped. */
export type Trades = Map<string, Trade>;

/** The second run's score less the first's: on the full data, and after each trial's trade. */
export type Difference = { observed: number; traded: Float64Array };

const NO_TRADE: Trade = { total: 0, given: new Float64Array(RESAMPLES) };

/** Of the first run of `strata`. */
export function tradesOf(strata: Stratum[], columns: readonly string[], store: WeightStore): Trades {
  const trades = new Map(columns.map((column) => [column, { total: 0, given: new Float64Array(RESAMPLES) }]));
  const spare: Float64Array[] = [];
  for (const stratum of strata) {
    const { total, weighted } = sumsOf(stratum, store, spare);
    const swapped = weighted(swappedRows, 0);
    for (const [column, trade] of trades) {
      trade.total += total(0, column);
      const given = swapped(column) ?? NO_TRADE.given;
      for (let trial = 0; trial < RESAMPLES; trial++) trade.given[trial] += given[trial];
    }
  }
  return trades;
}

export const noDifference = (): Difference => ({ observed: 0, traded: new Float64Array(RESAMPLES) });

/** For paired approximate randomisation (Noreen, 1989), which `randomisationP` completes. */
export function differenceOf(statistic: Statistic, first: Trades, second: Trades): Difference {
  const [a, b] = [first, second].map((run) => statistic.columns.map((column) => run.get(column) ?? NO_TRADE));
  const [asA, asB] = [a, b].map((trades) => Float64Array.from(trades, ({ total }) => total));
  const observed = statistic.value(asB) - statistic.value(asA);
  const traded = new Float64Array(RESAMPLES);
  for (let trial = 0; trial < RESAMPLES; trial++) {
    for (let column = 0; column < a.length; column++) {
      asA[column] = a[column].total - a[column].given[trial] + b[column].given[trial];
      asB[column] = b[column].total - b[column].given[trial] + a[column].given[trial];
    }
    traded[trial] = statistic.value(asB) - statistic.value(asA);
  }
  return { observed, traded };
}

/** The difference in a mean is the mean of its terms' differences. */
export function addTo(sum: Difference, term: Difference, weight: number): void {
  sum.observed += weight * term.observed;
  for (let trial = 0; trial < RESAMPLES; trial++) sum.traded[trial] += weight * term.traded[trial];
}
