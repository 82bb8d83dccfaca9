import type { Prf } from "../statistics/schema.js";

/** The titles and the cells of precision, recall and F1, in the order of every table. */
export const PRF = ["P", "R", "F1"];
export const prfCells = ({ precision, recall, f1 }: Prf): number[] => [precision, recall, f1];

/** By the last step of a metric's path. */
export const MEASURE_TITLES: Record<string, string> = {
  f1: "F1",
  fBeta: "F-beta",
  precision: "precision",
  recall: "recall",
};
