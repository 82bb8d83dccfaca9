import { ofDifference, percentiles, shifted, widened } from "../statistics/intervals.js";
import { type PValue, randomisationP } from "../statistics/p-values.js";
import { mean, variance } from "../statistics/ratios.js";
import { bootstrapped, type Measure, resample, traded, whole } from "../statistics/resampler.js";
import { testOverSeeds } from "../statistics/seeds.js";
import { WeightStore } from "../statistics/sums.js";
import { taskOf } from "../tasks/lookup.js";
import type { Evidence } from "./evidence.js";
import { pathOf, type Scope } from "./metrics.js";
import type { Interval } from "./schema.js";
import { measuresOf, partsOf, unitsOf } from "./strata.js";

export const MIN_UNITS = 10;
/** Enough for the weights of 13 large tracks. */
const KEPT_BYTES = 64 * 2 ** 20;
/** Of b − a. Too few units give no interval and, over seeds, no p-value either. */
export type Test = { interval?: Interval; p?: PValue };

const RANDOMISATION = [whole(0), whole(1), traded(0, 1), traded(1, 0)];

/** Intervals and tests from runs' evidence. Several calls share their weights, so make one for each leaderboard. */
export class Resampler {
  private readonly store: WeightStore;

  constructor({ keptBytes = KEPT_BYTES } = {}) {
    this.store = new WeightStore(keptBytes);
  }

  /** The metric on the full data, worked out from the counts. */
  value(evidence: Evidence, scope: Scope): number {
    return resample(measuresOf([evidence], [scope]), [whole(0)], this.store)[0][0][0];
  }

  interval(evidence: Evidence, scope: Scope): Interval | undefined {
    if (whyNoInterval(evidence, scope)) return undefined;
    const [measure] = measuresOf([evidence], [scope]);
    const [[[value], resampled]] = resample([measure], [whole(0), bootstrapped(0)], this.store);
    if (!isBiased(evidence, scope)) return percentiles(resampled);
    const [rareShare] = this.rareShares([measure], 1);
    return shifted(widened(resampled, measure.length, rareShare), value, 0);
  }

  pValue(a: Evidence, b: Evidence, scope: Scope): number {
    return tradedP(resample(measuresOf([a, b], [scope]), RANDOMISATION, this.store)[0]).counted;
  }

  /** Tests two systems, each of one run or of several seeds, in each scope. All runs get the same resamples. */
  tests(a: Evidence[], b: Evidence[], scopes: Scope[]): Test[] {
    const runs = [...a, ...b];
    const isPair = runs.length === 2;
    const series = [...runs.flatMap((_, run) => [whole(run), bootstrapped(run)]), ...(isPair ? RANDOMISATION : [])];
    const measures = measuresOf(runs, scopes);
    const rareShares = this.rareShares(measures, runs.length);
    return resample(measures, series, this.store).map((values, at) => {
      const p = isPair ? tradedP(values.slice(-RANDOMISATION.length)) : undefined;
      if (whyNoInterval(a[0], scopes[at])) return { p };
      const scores = runs.map((_, run) => values[2 * run][0]);
      const resamples = runs.map((_, run) => values[2 * run + 1]);
      const [ofA, ofB] = [resamples.slice(0, a.length), resamples.slice(a.length)].map(meanOfRuns);
      const differences = ofB.map((value, resample) => value - ofA[resample]);
      if (!isPair) {
        const unitVariance = variance(widened(differences, 1, rareShares[at]));
        return testOverSeeds(scores.slice(0, a.length), scores.slice(a.length), unitVariance);
      }
      if (!isBiased(a[0], scopes[at])) return { interval: percentiles(differences), p };
      return { interval: ofDifference(differences, scores[1] - scores[0], measures[at].length, rareShares[at]), p };
    });
  }

  /** For each measure, the share of its classes that are very rare, as a mean over its terms and the runs. */
  private rareShares(measures: Measure[], runs: number): number[] {
    const shares = measures.map((terms) =>
      terms.flatMap(({ statistic: { columns, rareShare }, strata }) =>
        rareShare ? [{ statistic: { columns, value: rareShare }, strata }] : [],
      ),
    );
    const series = Array.from({ length: runs }, (_, run) => whole(run));
    return resample(shares, series, this.store).map((ofRuns) => mean(ofRuns.map(([share]) => share)));
  }
}

/** The mean of the runs' scores in each resample. */
function meanOfRuns(runs: Float64Array[]): Float64Array {
  return runs[0].map((_, resample) => runs.reduce((total, run) => total + run[resample], 0) / runs.length);
}

export function whyNoInterval(evidence: Evidence, scope: Scope): string | undefined {
  const { nouns, hasTracks } = taskOf(evidence);
  const [one, many] = nouns.unit;
  const units = unitsOf(evidence, scope);
  if (units < MIN_UNITS) {
    const there = units === 1 ? `is only 1 ${one}` : `are only ${units} ${many}`;
    return `No interval: it takes ${MIN_UNITS} to resample, and there ${there}.`;
  }
  if (hasTracks && units === partsOf(evidence, scope).length) {
    return `No interval: ${many} are resampled within each ${nouns.part[0]}, and each has only 1.`;
  }
  return undefined;
}

function isBiased(evidence: Evidence, { metric }: Scope): boolean {
  const task = taskOf(evidence);
  return task.isBiased?.(pathOf(task, metric)) ?? false;
}

/** From the values of `RANDOMISATION`. */
function tradedP([[valueA], [valueB], asA, asB]: Float64Array[]): PValue {
  return randomisationP(
    asB.map((value, trial) => value - asA[trial]),
    valueB - valueA,
  );
}
