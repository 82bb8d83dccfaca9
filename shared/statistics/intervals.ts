import type { Interval } from "../text/table.js";
import { mean } from "./ratios.js";

/** The 2.5th and 97.5th percentiles, interpolated as NumPy does by default. */
export function percentiles(values: Float64Array): Interval {
  const sorted = values.toSorted();
  const at = (share: number): number => {
    const position = share * (sorted.length - 1);
    const below = Math.floor(position);
    return sorted[below] + (position - below) * (sorted[below + 1] - sorted[below]);
  };
  return [at(0.025), at(0.975)];
}

/**
 * Rare classes bias a macro average, and its resamples are biased in the same direction, by about the same amount. A
 * mean over tracks keeps that bias while its interval narrows. So the resamples move back by twice their own bias.
 * The interval holds the value, and lies between `least` and 1.
 */
export function shifted(resampled: Float64Array, value: number, least: number): Interval {
  const [low, high] = percentiles(resampled).map((end) => end + 2 * (value - mean(resampled)));
  return [Math.max(Math.min(low, value), least), Math.min(Math.max(high, value), 1)];
}

/** How much wider one track's interval must be if all its classes are very rare. docs/statistics.md has the coverage. */
const RARE_WIDENING = 0.75;

/**
 * A resample cannot show how a very rare class might have scored on other sentences, so the bootstrap misses part of
 * its spread and most of its bias. The bias stays the same over more tracks while the spread shrinks by √tracks.
 */
export function widened(resampled: Float64Array, tracks: number, rareShare: number): Float64Array {
  const factor = 1 + RARE_WIDENING * rareShare * Math.sqrt(tracks);
  const centre = mean(resampled);
  return factor === 1 ? resampled : resampled.map((value) => centre + factor * (value - centre));
}

/**
 * The interval of a difference of two macro averages. Their biases cancel where the runs are equally good, and else
 * shrink the difference. So only the end that is away from 0 allows for the bias that more tracks do not average out.
 */
export function ofDifference(resampled: Float64Array, value: number, tracks: number, rareShare: number): Interval {
  const [near, far] = [1, tracks].map((count) => shifted(widened(resampled, count, rareShare), value, -1));
  return [(value < 0 ? far : near)[0], (value > 0 ? far : near)[1]];
}
