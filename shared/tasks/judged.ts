import type { Mark } from "../statistics/schema.js";

/** One error. `gold` and `predicted` are positions in the unit's lists: the error's own span, then any that it is linked to. */
export type UnitError = {
  kind: string;
  shape: string;
  /** In the gold file. */
  line?: number;
  gold: number[];
  predicted: number[];
  /** The number of the gold item in its part's evidence, where the error makes that item wrong. */
  item?: number;
};

/** A sentence or a document, with all that both sides mark in it and all its errors. */
export type JudgedUnit = {
  part: string;
  /** The sentence's id or number, or the document's name. */
  where: string;
  slices: string[];
  tokens: string[];
  /** Only a document has them: the first token of each sentence. Its marks' labels are then chains. */
  sentences?: number[];
  /** Only a document has them: for each gold mark, the predicted one that matches or nearly matches it, or -1. */
  partners?: number[];
  gold: Mark[];
  predicted: Mark[];
  errors: UnitError[];
};

/**
 * Takes the sentences that have errors, or every document. A job may go through its files more than once, each time
 * with a new collector, and keeps the one whose pass counts.
 */
export type Collector = { add(unit: JudgedUnit): void; keep(): void };
