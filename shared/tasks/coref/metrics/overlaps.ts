import type { Matches } from "../match/mentions.js";
import { Cells, type SparseTable, sparseTable } from "../match/sparse-table.js";
import type { Indexed } from "../model/indexed.js";

/** Numerator and denominator. */
export type Fraction = [number, number];
export type Tally = { recall: Fraction; precision: Fraction };

/** All that the six metrics see of a document. */
export type ChainOverlaps = {
  /** The number of matched mentions that each gold chain (a row) shares with each predicted chain (a column). */
  table: SparseTable;
  goldSizes: Int32Array;
  predictedSizes: Int32Array;
  /** The sums of those sizes. */
  goldMentions: number;
  predictedMentions: number;
};

export function chainOverlaps(gold: Indexed, predicted: Indexed, matches: Matches): ChainOverlaps {
  const cells = matchedChains(gold.chainOf, predicted.chainOf, matches);
  return {
    table: sparseTable(gold.chains.length, predicted.chains.length, cells),
    goldSizes: gold.sizes,
    predictedSizes: predicted.sizes,
    goldMentions: gold.mentions.length,
    predictedMentions: predicted.mentions.length,
  };
}

function matchedChains(ofKeys: Int32Array, ofResponses: Int32Array, matches: Matches): Cells {
  const cells = new Cells(matches.length);
  for (let key = 0; key < matches.length; key++) {
    if (matches[key] >= 0) cells.add(ofKeys[key], ofResponses[matches[key]], 1);
  }
  return cells;
}

/** The sum of a term over the pairs of chains that share mentions, given that number and the two chains' sizes. */
export function sumOverlaps(
  { table, goldSizes, predictedSizes }: ChainOverlaps,
  term: (shared: number, goldSize: number, predictedSize: number) => number,
): number {
  let total = 0;
  for (let row = 0; row < table.rowCount; row++) {
    for (let at = table.starts[row]; at < table.starts[row + 1]; at++) {
      total += term(table.values[at], goldSizes[row], predictedSizes[table.columns[at]]);
    }
  }
  return total;
}

/** The number of links among so many mentions. */
export function links(mentions: number): number {
  return (mentions * (mentions - 1)) / 2;
}
