import { COUNTS, MAX_WEIGHTED_ROWS, RESAMPLES, SUMS, WEIGHT_SETS, WEIGHTS } from "./layout.js";
import { loadKernels } from "./load.js";

/** How often each row counts in each resample: `RESAMPLES` numbers for the first row, then for the second, and so on. */
export type Weights = { rows: number; values: Uint16Array };

export const LARGEST_COUNT = 0x7fff;

/** The weights of which the kernels have a copy, and the place that is overwritten next. */
const held: Weights[] = [];
let next = 0;

const placeOf = (set: number): number => WEIGHTS + set * 2 * RESAMPLES * MAX_WEIGHTED_ROWS;

/** Gives these weights the place of the oldest. */
function hold(weights: Weights): number {
  const place = placeOf(next);
  held[next] = weights;
  next = (next + 1) % WEIGHT_SETS;
  return place;
}

/** Fills the weights from the random stream that has this key, and says whether a kernel could do so. */
export function weighByKernel(kind: "drawRows" | "swapRows", weights: Weights, key: number, seed: number): boolean {
  const kernels = loadKernels();
  const { rows, values } = weights;
  if (kernels === undefined || rows > MAX_WEIGHTED_ROWS) return false;
  const place = hold(weights);
  kernels[kind](place, rows, key, seed);
  values.set(new Uint16Array(kernels.memory.buffer, place, rows * RESAMPLES));
  return true;
}

let views: { counts: Uint16Array; sums: Int32Array } | undefined;

/**
 * The counts' sum in each resample, if a kernel can work it out. The next call overwrites them. No count may be above
 * `LARGEST_COUNT`, and a resample's weights must add up to no more than the number of rows.
 */
export function sumsByKernel(counts: Uint16Array, weights: Weights): Int32Array | undefined {
  const kernels = loadKernels();
  const { rows, values } = weights;
  if (kernels === undefined || rows > MAX_WEIGHTED_ROWS) return undefined;
  views ??= {
    counts: new Uint16Array(kernels.memory.buffer, COUNTS),
    sums: new Int32Array(kernels.memory.buffer, SUMS, RESAMPLES),
  };
  views.counts.set(counts);
  if (!held.includes(weights)) {
    new Uint16Array(kernels.memory.buffer, hold(weights)).set(values.subarray(0, rows * RESAMPLES));
  }
  kernels.sumWeighted(placeOf(held.indexOf(weights)), rows);
  return views.sums;
}
