import { bestTotal } from "../../match/assignment.js";
import { sharedTokens } from "../../match/mentions.js";
import type { Selection } from "../../match/piece-overlaps.js";
import type { Tally } from "../../metrics/overlaps.js";
import { tokenCount } from "../../model/document.js";
import type { Entities } from "../match/entities.js";
import type { FirstPairs } from "../match/pairs.js";

/**
 * The mention overlap ratio (Žabokrtský et al., 2022): the nodes that mentions share under their best one-to-one pairing,
 * whatever their entities. Some best pairing joins all equal mentions, so only the others are left to the solver.
 */
export function mentionOverlap({ sides: { gold, predicted }, ...firstPairs }: FirstPairs): Tally {
  const keys = withoutEqual(gold, predicted);
  const responses = withoutEqual(predicted, gold);
  // Where no zero or second copy interferes, these are the mentions that the matching has left too.
  const areLeft = areSame(keys.others, firstPairs.keys) && areSame(responses.others, firstPairs.responses);
  const shared = keys.equalNodes + bestTotal(areLeft ? firstPairs.shared : sharedTokens(keys.others, responses.others));
  return { recall: [shared, keys.nodes], precision: [shared, responses.nodes] };
}

function areSame({ indexes: a }: Selection, { indexes: b }: Selection): boolean {
  return a.length === b.length && a.every((index, at) => index === b[at]);
}

/** The nodes of a side's mentions, those of the mentions that have an equal, and the mentions that have none. */
type SplitByEquality = { nodes: number; equalNodes: number; others: Selection };

/** Each copy on the other side takes one of its equals. */
function withoutEqual({ document, identities }: Entities, other: Entities): SplitByEquality {
  const unused = other.firstCopies.slice();
  const split: SplitByEquality = { nodes: 0, equalNodes: 0, others: { document, indexes: [] } };
  for (let mention = 0; mention < identities.length; mention++) {
    const size = tokenCount(document.mentions[mention].pieces);
    const copy = unused[identities[mention]];
    split.nodes += size;
    if (copy < 0) split.others.indexes.push(mention);
    else {
      split.equalNodes += size;
      unused[identities[mention]] = other.nextCopies[copy];
    }
  }
  return split;
}
