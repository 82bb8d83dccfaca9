import { InputError } from "../../../../text/problems.js";
import { type Matches, reversed, sharedTokens } from "../../match/mentions.js";
import type { Selection } from "../../match/piece-overlaps.js";
import { reweighted, type SparseTable } from "../../match/sparse-table.js";
import type { EmptyNode, HeadedMention } from "../../model/conllu-document.js";
import { type Pieces, tokenCount } from "../../model/document.js";

import type { Entities, Sides } from "./entities.js";
import { officialAssignment } from "./official-assignment.js";
import { zeroWeights } from "./zeros.js";

export const MATCHINGS = ["head", "partial", "exact"] as const;
export type Matching = (typeof MATCHINGS)[number];

/** Whether two unequal mentions that share so many nodes may be paired. */
type Qualifies = (key: HeadedMention, response: HeadedMention, shared: number) => boolean;

/** `equality`: what makes two mentions the same one. */
export const MATCHING_RULES = {
  head: { equality: "byHead", qualifies: (key, response) => key.head === response.head },
  partial: {
    equality: "bySpan",
    qualifies: (key, { pieces }, shared) => shared === tokenCount(pieces) && contains(pieces, key.head),
  },
  exact: { equality: "bySpan", qualifies: undefined },
} as const satisfies Record<Matching, { equality: string; qualifies: Qualifies | undefined }>;

function contains(pieces: Pieces, node: number): boolean {
  for (let at = 0; at < pieces.length; at += 2) if (pieces[at] <= node && node <= pieces[at + 1]) return true;
  return false;
}

/** The pairs of zeros and of equal mentions, the mentions that are left, and the nodes that those share. */
export type FirstPairs = { sides: Sides; matches: Matches; keys: Selection; responses: Selection; shared: SparseTable };

/** Pairs the zeros, and then the equal mentions. Of a side's equal mentions, only the first copy takes part. */
export function pairZerosAndEquals(sides: Sides, { zeros }: { zeros?: string }): FirstPairs {
  const { gold, predicted } = sides;
  const matches = new Int32Array(gold.identities.length).fill(-1);
  if (zeros !== "linear") pairZeros(sides, matches);
  const partners = reversed(matches, predicted.document);
  pairEquals(sides, matches, partners);
  const keys = unpaired(gold, matches);
  const responses = unpaired(predicted, partners);
  return { sides, matches, keys, responses, shared: sharedTokens(keys, responses) };
}

/** All the matches, with those of the rest that qualify. */
export function pairTheRest({ sides, matches, keys, responses, shared }: FirstPairs, qualifies?: Qualifies): Matches {
  if (qualifies === undefined || shared.values.length === 0) return matches;
  const weights = reweighted(shared, (nodes, row, column) => {
    const key = sides.gold.document.mentions[keys.indexes[row]];
    const response = sides.predicted.document.mentions[responses.indexes[column]];
    return qualifies(key, response, nodes) ? nodes / tokenCount(key.pieces) : 0;
  });
  const all = matches.slice();
  pairBest(keys, responses, weights, all);
  return all;
}

function pairZeros({ gold, predicted }: Sides, matches: Matches): void {
  const keys = zerosOf(gold);
  const responses = zerosOf(predicted);
  if (keys.heads.length === 0 || responses.heads.length === 0) return;
  const files: [string, string] = [gold.document.place.file, predicted.document.place.file];
  pairBest(keys, responses, zeroWeights(keys.heads, responses.heads, files), matches);
}

function zerosOf({ document, firstCopies }: Entities): Selection & { heads: EmptyNode[] } {
  const indexes: number[] = [];
  const heads: EmptyNode[] = [];
  for (let identity = 0; identity < firstCopies.length; identity++) {
    const mention = firstCopies[identity];
    const zero = mention < 0 ? undefined : document.mentions[mention].zero;
    if (zero === undefined) continue;
    indexes.push(mention);
    heads.push(zero);
  }
  return { document, indexes, heads };
}

function pairEquals({ gold, predicted }: Sides, matches: Matches, partners: Matches): void {
  for (let identity = 0; identity < gold.firstCopies.length; identity++) {
    const key = gold.firstCopies[identity];
    const response = predicted.firstCopies[identity];
    if (key < 0 || response < 0 || matches[key] >= 0 || partners[response] >= 0) continue;
    matches[key] = response;
    partners[response] = key;
  }
}

/** The first copies without a partner, in position order. */
function unpaired({ document, firstCopies }: Entities, partners: Matches): Selection {
  const indexes: number[] = [];
  for (let identity = 0; identity < firstCopies.length; identity++) {
    const mention = firstCopies[identity];
    if (mention >= 0 && partners[mention] < 0) indexes.push(mention);
  }
  return { document, indexes };
}

/** Adds to `matches` the pairing with the largest total, but for its pairs that weigh 0. */
function pairBest(keys: Selection, responses: Selection, weights: SparseTable, matches: Matches): void {
  const columns = officialAssignment(weights);
  if (!columns) throw tooManyTies(responses);
  for (let row = 0; row < columns.length; row++) {
    for (let at = weights.starts[row]; at < weights.starts[row + 1]; at++) {
      if (weights.columns[at] !== columns[row] || weights.values[at] === 0) continue;
      matches[keys.indexes[row]] = responses.indexes[columns[row]];
    }
  }
}

function tooManyTies({ document }: Selection): InputError {
  const message =
    "too many of the document's mentions compete for the same gold mentions to pair them. Check for brackets that close too late, and keep only the mentions that the system chose.";
  return new InputError("too-many-overlaps", document.place, message);
}
