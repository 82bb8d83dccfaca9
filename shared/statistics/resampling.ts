import { LARGEST_COUNT, sumsByKernel, type Weights, weighByKernel } from "../kernels/sums.js";
import { isSparse } from "./blocks.js";
import type { Column, SparseColumn } from "./evidence.js";
import { keyOf, randomBelow, SEED } from "./random.js";
import { RESAMPLES } from "./sizes.js";

export type { Weights };

export const weightsFor = (rows: number): Uint16Array => new Uint16Array(rows * RESAMPLES);

/** The bootstrap: each resample draws as many rows as there are, with replacement. */
export function drawnRows(stream: number, rows: number, values: Uint16Array = weightsFor(rows)): Weights {
  const weights = { rows, values };
  if (weighByKernel("drawRows", weights, keyOf(2 * stream), SEED)) return weights;
  values.fill(0, 0, rows * RESAMPLES);
  for (let resample = 0; resample < RESAMPLES; resample++) {
    for (let draw = 0; draw < rows; draw++) {
      values[randomBelow(rows, 2 * stream, resample * rows + draw) * RESAMPLES + resample]++;
    }
  }
  return weights;
}

/** Approximate randomisation: in each trial, the two runs trade each row on the toss of a coin. */
export function swappedRows(stream: number, rows: number, values: Uint16Array = weightsFor(rows)): Weights {
  const weights = { rows, values };
  if (weighByKernel("swapRows", weights, keyOf(2 * stream + 1), SEED)) return weights;
  for (let at = 0; at < rows * RESAMPLES; at++) values[at] = 1 - randomBelow(2, 2 * stream + 1, at);
  return weights;
}

/** The small whole counts of the column that is being summed. */
let small = new Uint16Array(0);

/**
 * A column's sum in each resample, written to `sums`. This is where the time of every interval and test goes. The small
 * whole counts are summed apart and added last, so that fractions are rounded alike with a kernel and without.
 */
export function weightedSums(
  column: Column | SparseColumn,
  weights: Weights,
  sums: Float64Array = new Float64Array(RESAMPLES),
): Float64Array {
  if (small.length !== weights.rows) small = new Uint16Array(weights.rows);
  small.fill(0);
  let hasOthers = false;
  if (isSparse(column)) for (let at = 0; at < column.rows.length; at++) small[column.rows[at]]++;
  else {
    for (let row = 0; row < small.length; row++) {
      const count = column[row];
      if ((count & LARGEST_COUNT) === count) small[row] = count;
      else {
        if (!hasOthers) sums.fill(0);
        hasOthers = true;
        addRow(sums, weights.values, row, count);
      }
    }
  }
  const ofSmall = sumsByKernel(small, weights) ?? plainSums(small, weights);
  if (hasOthers) for (let at = 0; at < RESAMPLES; at++) sums[at] += ofSmall[at];
  else sums.set(ofSmall);
  return sums;
}

function plainSums(counts: Column, { rows, values }: Weights): Float64Array {
  const sums = new Float64Array(RESAMPLES);
  for (let row = 0; row < rows; row++) if (counts[row] !== 0) addRow(sums, values, row, counts[row]);
  return sums;
}

function addRow(sums: Float64Array, weights: Uint16Array, row: number, count: number): void {
  const first = row * RESAMPLES;
  for (let at = 0; at < RESAMPLES; at++) sums[at] += count * weights[first + at];
}
