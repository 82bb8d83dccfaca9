import { mean } from "./ratios.js";

/** Sums in another order differ in their last digits, and a tie must count as one. */
const TIE = 1e-12;

/**
 * A p-value that is counted from 1,000 trials is never below 1/1001, so over more than 50 tests a correction could
 * never reject one. `bounded` is for such families: where no trial is a hit, it may be lower than `counted`.
 */
export type PValue = { counted: number; bounded: number };

/**
 * Paired approximate randomisation (Noreen, 1989), two-sided. `traded` are the differences after each trade. The bound
 * is Hoeffding's (1963), for terms with random signs.
 */
export function randomisationP(traded: Float64Array, observed: number): PValue {
  const hits = traded.filter((difference) => Math.abs(difference) >= Math.abs(observed) - TIE).length;
  const counted = (hits + 1) / (traded.length + 1);
  if (hits > 0) return { counted, bounded: counted };
  const meanSquare = mean(traded.map((difference) => difference ** 2));
  return { counted, bounded: Math.min(counted, 2 * Math.exp(-(observed ** 2) / (2 * meanSquare))) };
}
