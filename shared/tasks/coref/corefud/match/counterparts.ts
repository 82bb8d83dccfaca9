import type { Matches } from "../../match/mentions.js";
import type { Entities, Sides } from "./entities.js";

/**
 * For each identity, the one that it stands for on the other side: that of its partner, or else itself.
 *
 * The official scorer keeps one such table for both sides, and so does this. Where a zero's ID is in two pairs, the
 * response's entry overwrites the gold's, and a match is lost or gained. Published scores include that.
 */
export function counterpartsOf({ gold, predicted }: Sides, matches: Matches): Int32Array {
  const counterparts = new Int32Array(gold.firstCopies.length);
  for (let identity = 0; identity < counterparts.length; identity++) counterparts[identity] = identity;
  const unequal = unequalPairs(gold, predicted, matches);
  for (let at = 0; at < unequal.length; at += 2) counterparts[unequal[at]] = unequal[at + 1];
  for (let at = 0; at < unequal.length; at += 2) counterparts[unequal[at + 1]] = unequal[at];
  return counterparts;
}

/** The identities of each pair that has two: the key's, and then the response's. */
function unequalPairs({ identities: keys }: Entities, { identities: responses }: Entities, matches: Matches): number[] {
  const unequal: number[] = [];
  for (let key = 0; key < matches.length; key++) {
    if (matches[key] >= 0 && keys[key] !== responses[matches[key]]) unequal.push(keys[key], responses[matches[key]]);
  }
  return unequal;
}

/** For each mention of one side, its counterpart in the last entity of the other side that holds it, or -1. */
export function foundIn({ lastCopies }: Entities, { identities }: Entities, counterparts: Int32Array): Matches {
  const found = new Int32Array(identities.length);
  for (let mention = 0; mention < found.length; mention++)
    found[mention] = lastCopies[counterparts[identities[mention]]];
  return found;
}
