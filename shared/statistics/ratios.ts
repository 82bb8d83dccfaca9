import type { Prf } from "./schema.js";

/** 0/0 is 0. */
export function ratio(numerator: number, denominator: number): number {
  return denominator === 0 ? 0 : numerator / denominator;
}

export const f1Of = (precision: number, recall: number): number => ratio(2 * precision * recall, precision + recall);

export function prf(precision: number, recall: number): Prf {
  return { precision, recall, f1: f1Of(precision, recall) };
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return ratio(sum(values), values.length);
}

/** The sample variance, of at least two values. */
export function variance(values: ArrayLike<number>): number {
  const centre = mean(values);
  return sum(Array.from(values, (value) => (value - centre) ** 2)) / (values.length - 1);
}
