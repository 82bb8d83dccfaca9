/// <reference path="./jstat.d.ts" />
import jStat from "jstat";
import type { Interval } from "../text/table.js";
import type { PValue } from "./p-values.js";
import { mean, variance } from "./ratios.js";
import { RESAMPLES } from "./sizes.js";

/** Below this, the distributions' tails lose their precision. No correction for the number of tests needs less. */
const LEAST_P = 1e-9;
const HALVINGS = 40;

/** How much the seeds alone make the difference of two means vary, and the degrees of freedom of that estimate. */
type SeedNoise = { variance: number; freedom: number };

/** Welch's (1947) estimate. A system with one run is taken to vary as much as the other does. */
function seedNoise(a: number[], b: number[]): SeedNoise {
  if (a.length === 1 || b.length === 1) {
    const seeds = a.length === 1 ? b : a;
    return { variance: variance(seeds) * (1 + 1 / seeds.length), freedom: seeds.length - 1 };
  }
  const [ofA, ofB] = [a, b].map((seeds) => variance(seeds) / seeds.length);
  const freedom = (ofA + ofB) ** 2 / (ofA ** 2 / (a.length - 1) + ofB ** 2 / (b.length - 1));
  // Seeds that all score the same add nothing, with any number of degrees.
  return { variance: ofA + ofB, freedom: Number.isFinite(freedom) ? freedom : 1 };
}

/**
 * Tests the difference of two systems' mean scores, given the score of each seed. `unitVariance` is that of the
 * difference when the units are resampled. The margin at a level is √(z² · unit variance + t² · seed variance), and p is
 * the level at which the margin equals the difference.
 */
export function testOverSeeds(a: number[], b: number[], unitVariance: number): { interval: Interval; p: PValue } {
  const difference = mean(b) - mean(a);
  const seeds = seedNoise(a, b);
  const levelOf = (t: number): number => 2 * jStat.studentt.cdf(-t, seeds.freedom);
  const marginOf = (t: number): number => {
    const z = jStat.normal.inv(Math.max(levelOf(t), LEAST_P) / 2, 0, 1);
    return Math.sqrt(z ** 2 * unitVariance + t ** 2 * seeds.variance);
  };

  const margin = marginOf(largestT((t) => levelOf(t) >= 0.05));
  const level = difference === 0 ? 1 : levelOf(largestT((t) => marginOf(t) < Math.abs(difference)));
  return {
    interval: [Math.max(difference - margin, -1), Math.min(difference + margin, 1)],
    // As low as the p-value of two single runs can be.
    p: { counted: Math.max(level, 1 / (RESAMPLES + 1)), bounded: Math.max(level, LEAST_P) },
  };
}

/** The largest t from 0 up for which `holds`, by bisection of its angle, which has an end. */
function largestT(holds: (t: number) => boolean): number {
  let [low, high] = [0, Math.PI / 2];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (holds(Math.tan(middle))) low = middle;
    else high = middle;
  }
  return Math.tan(low);
}
