import type { Matches } from "../match/mentions.js";
import type { Indexed } from "../model/indexed.js";

/** What the analysis needs of a document, under any rules. */
export type JudgedDocument = {
  part: string;
  gold: Indexed;
  predicted: Indexed;
  /** The matches that the headline counts. */
  correct: Matches;
  /** Those, and the near misses: mentions that only overlap. */
  near: Matches;
  counts: Float64Array;
};
