import type { Indexed } from "../model/indexed.js";
import { extended, largestOverlap, leftBy, type Matches, matchExactly, sharedTokens } from "./mentions.js";
import { partialMatches } from "./partial.js";
import { type PieceOverlaps, pieceOverlaps, type Selection } from "./piece-overlaps.js";

/** Matches the mentions that the exact matches leave: for each of those keys, one of those responses, or -1. */
type MatchRest = (keys: Selection, responses: Selection, overlaps: PieceOverlaps) => Int32Array;

/** The ways to match mentions. The counts, the schema, the tables and the comparisons all follow from this list. */
export const MATCHINGS = [
  { name: "exact", title: "Exact", matchRest: () => new Int32Array() },
  { name: "partial", title: "Partial", matchRest: partialMatches },
  {
    name: "overlap",
    title: "Overlap",
    matchRest: (keys, responses, overlaps) => largestOverlap(sharedTokens(keys, responses, overlaps), keys, responses),
  },
] as const satisfies { name: string; title: string; matchRest: MatchRest }[];

export type Matching = (typeof MATCHINGS)[number]["name"];
export const MATCHING_NAMES = MATCHINGS.map(({ name }) => name);

export function byMatching<T>(make: (matching: { matchRest: MatchRest }) => T): Record<Matching, T> {
  return Object.fromEntries(MATCHINGS.map((matching) => [matching.name, make(matching)])) as Record<Matching, T>;
}

/** A matching that adds nothing to the exact matches gives the same array, which spares counting it again. */
export function matchMentions(gold: Indexed, predicted: Indexed): Record<Matching, Matches> {
  const exact = matchExactly(gold, predicted);
  const { keys, responses } = leftBy(exact, gold, predicted);
  const overlaps = pieceOverlaps(keys, responses);
  if (overlaps.keys.length === 0) return byMatching(() => exact);
  return byMatching(({ matchRest }) => extended(exact, matchRest(keys, responses, overlaps), keys, responses));
}
