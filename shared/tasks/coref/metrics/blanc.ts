import { mean } from "../../../statistics/ratios.js";
import type { Prf } from "../../../statistics/schema.js";
import type { SparseTable } from "../match/sparse-table.js";
import { type ChainOverlaps, links, sumOverlaps, type Tally } from "./overlaps.js";
import type { Ratios } from "./schema.js";

function linksWithin(sizes: Int32Array): number {
  let total = 0;
  for (let chain = 0; chain < sizes.length; chain++) total += links(sizes[chain]);
  return total;
}

function linksBetween(sizes: Int32Array): number {
  let total = 0;
  for (let chain = 0, before = 0; chain < sizes.length; before += sizes[chain++]) total += before * sizes[chain];
  return total;
}

/** The pairs of mentions that are in one chain. */
export function coreferenceLinks(overlaps: ChainOverlaps): Tally {
  const both = sumOverlaps(overlaps, links);
  return { recall: [both, linksWithin(overlaps.goldSizes)], precision: [both, linksWithin(overlaps.predictedSizes)] };
}

/** The pairs of mentions that are in two chains. Those that both sides keep apart are counted by inclusion and exclusion. */
export function nonCoreferenceLinks(overlaps: ChainOverlaps): Tally {
  const { table, goldSizes, predictedSizes } = overlaps;
  const matched = marginsOf(table);
  const both = linksBetween(matched.rows) - linksWithin(matched.columns) + sumOverlaps(overlaps, links);
  return { recall: [both, linksBetween(goldSizes)], precision: [both, linksBetween(predictedSizes)] };
}

function marginsOf({
  rowCount,
  columnCount,
  starts,
  columns,
  values,
}: SparseTable): Record<"rows" | "columns", Int32Array> {
  const margins = { rows: new Int32Array(rowCount), columns: new Int32Array(columnCount) };
  for (let row = 0; row < rowCount; row++) {
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      margins.rows[row] += values[at];
      margins.columns[columns[at]] += values[at];
    }
  }
  return margins;
}

/** BLANC (Recasens and Hovy, 2011; Luo et al., 2014): the mean over the kinds of link that the gold has. */
export function blanc(kinds: Ratios[]): Prf {
  return meanOfKinds(kinds.filter(({ recallCounts }) => recallCounts[1] > 0));
}

/** As the CorefUD scorer has it: the mean over the kinds of link that either side has. */
export function blancOfEitherSide(kinds: Ratios[]): Prf {
  return meanOfKinds(kinds.filter(({ recallCounts, precisionCounts }) => recallCounts[1] + precisionCounts[1] > 0));
}

function meanOfKinds(kinds: Ratios[]): Prf {
  const meanOf = (measure: keyof Prf): number => mean(kinds.map((kind) => kind[measure]));
  return { precision: meanOf("precision"), recall: meanOf("recall"), f1: meanOf("f1") };
}
