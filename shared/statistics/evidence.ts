import type { Example } from "./schema.js";

export type Column = Uint8Array | Uint16Array | Uint32Array | Float64Array;

/** A column that counts fewer things than it has rows, as a rare class in a small slice does: the row of each thing. */
export type SparseColumn = { rows: Uint8Array | Uint16Array };

/** Counts by name, with a row for each unit or block of units. A column that is absent is all zeros. */
export type UnitCounts = {
  /** The number of sentences or documents. */
  units: number;
  rows: number;
  columns: Map<string, Column | SparseColumn>;
};

/** A score as a function of summed counts. `value` is given the sums of `columns`, in their order. */
export type Statistic = {
  columns: string[];
  value: (sums: Float64Array) => number;
  /** For a macro average: the share of its classes that are too rare for the bootstrap to see their bias. */
  rareShare?: (sums: Float64Array) => number;
};

export const MAX_MISSES = 200;

/** What intervals and comparisons need of one part of a run. Rows and items are numbered from the gold alone. */
export type PartEvidence = {
  counts: UnitCounts;
  /** For each gold item (an entity, or a mention): 1 if the run has it right. */
  right: Uint8Array;
  /** Up to `MAX_MISSES` of the items that it has wrong. */
  misses: { item: number; example: Example }[];
};
