import { InputError } from "../../../text/problems.js";
import { forEachEqual, tokenCount } from "../model/document.js";
import type { Indexed } from "../model/indexed.js";
import { type PieceOverlaps, pieceOverlaps, type Selection } from "./piece-overlaps.js";
import { Cells, reweighted, type SparseTable, sparseTable } from "./sparse-table.js";
import { firstBestAssignment } from "./tie-break.js";

/** For each gold mention, the predicted one that it is matched with, or -1. */
export type Matches = Int32Array;

const WEIGHT_SCALE = 1_000_000;

/** The number of tokens that each key (a row) shares with each response. */
export function sharedTokens(
  keys: Selection,
  responses: Selection,
  overlaps = pieceOverlaps(keys, responses),
): SparseTable {
  return sparseTable(keys.indexes.length, responses.indexes.length, sharedByPieces(overlaps));
}

function sharedByPieces({ keys, responses }: PieceOverlaps): Cells {
  const cells = new Cells(keys.length);
  for (let at = 0; at < keys.length; at++) {
    const key = keys[at];
    const response = responses[at];
    cells.add(key.mention, response.mention, Math.min(key.end, response.end) - Math.max(key.start, response.start) + 1);
  }
  return cells;
}

/** Some matches, and more that were made between two selections of the mentions that they leave. */
export function extended(matches: Matches, more: Int32Array, keys: Selection, responses: Selection): Matches {
  if (more.every((response) => response < 0)) return matches;
  const all = matches.slice();
  for (let key = 0; key < more.length; key++) {
    if (more[key] >= 0) all[keys.indexes[key]] = responses.indexes[more[key]];
  }
  return all;
}

/** The matches of equal mentions. */
export function matchExactly({ mentions: keys }: Indexed, { mentions: responses }: Indexed): Matches {
  const exact = new Int32Array(keys.length).fill(-1);
  forEachEqual(keys, responses, (key, response) => {
    exact[key] = response;
  });
  return exact;
}

/** The mentions of each side that some matches leave. */
export function leftBy(matches: Matches, gold: Indexed, predicted: Indexed): { keys: Selection; responses: Selection } {
  return {
    keys: { document: gold, indexes: unmatched(matches) },
    responses: { document: predicted, indexes: unmatched(reversed(matches, predicted)) },
  };
}

function sizesOf({ document, indexes }: Selection): Int32Array {
  const sizes = new Int32Array(indexes.length);
  for (let at = 0; at < sizes.length; at++) sizes[at] = tokenCount(document.mentions[indexes[at]].pieces);
  return sizes;
}

/** A pair weighs the share of their tokens that both have, as a whole number so that ties are exact. */
export function largestOverlap(shared: SparseTable, keys: Selection, responses: Selection): Int32Array {
  const keySizes = sizesOf(keys);
  const responseSizes = sizesOf(responses);
  const mates = firstBestAssignment(
    reweighted(shared, (both, key, response) =>
      Math.floor((WEIGHT_SCALE * both) / (keySizes[key] + responseSizes[response] - both)),
    ),
  );
  if (mates) return mates;
  const message =
    "too many of the document's mentions overlap the gold's equally well to break the ties. Check that one label does not join unrelated pieces, or split the document.";
  throw new InputError("too-many-overlaps", responses.document.place, message);
}

/** For each predicted mention, the gold one that it is matched with, or -1. */
export function reversed(matches: Matches, predicted: Indexed): Matches {
  const keys = new Int32Array(predicted.mentions.length).fill(-1);
  for (let key = 0; key < matches.length; key++) if (matches[key] >= 0) keys[matches[key]] = key;
  return keys;
}

export function unmatched(matches: Matches): number[] {
  const left: number[] = [];
  for (let at = 0; at < matches.length; at++) if (matches[at] < 0) left.push(at);
  return left;
}

/** Whether two gold mentions are both matched, with mentions of one predicted chain. */
export function areLinked(a: number, b: number, matches: Matches, predictedChainOf: Int32Array): boolean {
  return matches[a] >= 0 && matches[b] >= 0 && predictedChainOf[matches[a]] === predictedChainOf[matches[b]];
}
