import { tokenCount } from "../../document.js";
import { bestTotal } from "../../match/assignment.js";
import { sharedTokens } from "../../match/mentions.js";
import type { Selection } from "../../match/piece-overlaps.js";
import type { Tally } from "../../metrics/overlaps.js";
import type { Entities } from "../match/entities.js";
import type { Started } from "../match/pairs.js";

/**
 * The mention overlap ratio (Žabokrtský et al., 2022): the nodes that mentions share under their best one-to-one pairing,
 * whatever their entities. Some best pairing joins all equal mentions, so only the others are left to the solver.
 */
export function mentionOverlap({ sides: { gold, predicted }, ...started }: Started): Tally {
  const keys = withoutEqual(gold, predicted);
  const responses = withoutEqual(predicted, gold);
  // Where no zero or second copy interferes, these are the mentions that the matching has left too.
  const areLeft = areSame(keys.others, started.keys) && areSame(responses.others, started.responses);
  const shared = keys.equalNodes + bestTotal(areLeft ? started.shared : sharedTokens(keys.others, responses.others));
  return { recall: [shared, keys.nodes], precision: [shared, responses.nodes] };
}

function areSame({ indexes: a }: Selection, { indexes: b }: Selection): boolean {
  return a.length === b.length && a.every((index, at) => index === b[at]);
}

/** The nodes of a side's mentions, those of the mentions that have an equal, and the mentions that have none. */
type Parted = { nodes: number; equalNodes: number; others: Selection };

/** Each copy on the other side takes one of its equals. */
function withoutEqual({ document, identities }: Entities, other: Entities): Parted {
  const unused = other.firstCopies.slice();
  const parted: Parted = { nodes: 0, equalNodes: 0, others: { document, indexes: [] } };
  for (let mention = 0; mention < identities.length; mention++) {
    const size = tokenCount(document.mentions[mention].pieces);
    const copy = unused[identities[mention]];
    parted.nodes += size;
    if (copy < 0) parted.others.indexes.push(mention);
    else {
      parted.equalNodes += size;
      unused[identities[mention]] = other.nextCopies[copy];
    }
  }
  return parted;
}
