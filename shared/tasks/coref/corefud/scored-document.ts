import type { JudgedDocument } from "../analysis/judged-document.js";
import { extended, largestOverlap, leftBy, type Matches, sharedTokens } from "../match/mentions.js";
import { joinRows } from "../metrics/count-table.js";
import { type DocumentPair, withJointNodes } from "./align/joint-nodes.js";
import { countMatching } from "./counts.js";
import { entitiesOf, type Sides } from "./match/entities.js";
import { MATCHING_RULES, MATCHINGS, pairTheRest, pairZerosAndEquals } from "./match/pairs.js";
import { mentionOverlap } from "./metrics/mention-overlap.js";
import type { CorefudOptions } from "./options.js";

export type ScoredDocument = JudgedDocument & { hasHeads: boolean };

/** Counts a document under each matching, and judges its mentions by the one that gives the headline. */
export function scoreDocument(pair: DocumentPair, options: CorefudOptions): ScoredDocument {
  const { hasHeads } = pair.predicted;
  const { bySpan, byHead } = entitiesOf(withJointNodes(pair.gold, pair.predicted), options.keepSingletons ?? false);
  const ofSpans = pairZerosAndEquals(bySpan, options);
  const firstPairs = { bySpan: ofSpans, byHead: byHead === bySpan ? ofSpans : pairZerosAndEquals(byHead, options) };
  const overlap = mentionOverlap(ofSpans);
  // The two differ only where an entity has the same nodes twice, with two heads.
  const overlaps = {
    bySpan: overlap,
    byHead: countOf(bySpan) === countOf(byHead) ? overlap : mentionOverlap(firstPairs.byHead),
  };
  const results = MATCHINGS.map((matching) => {
    const { equality, qualifies } = MATCHING_RULES[matching];
    const { sides } = firstPairs[equality];
    const matches = pairTheRest(firstPairs[equality], qualifies);
    return { sides, matches, counts: countMatching(sides, matches, overlaps[equality]) };
  });
  const { sides, matches } = results[MATCHINGS.indexOf(hasHeads ? "head" : "exact")];
  const correct = withLaterCopies(sides, matches);
  return {
    part: pair.part,
    gold: sides.gold.document,
    predicted: sides.predicted.document,
    correct,
    near: withNearMisses(sides, correct),
    counts: joinRows(results.map(({ counts }) => counts)),
    hasHeads,
  };
}

const countOf = ({ gold, predicted }: Sides): number => gold.identities.length + predicted.identities.length;

/** Of a mention in several entities, only the first copy is paired. For the error analysis, this pairs the others too. */
function withLaterCopies({ gold, predicted }: Sides, matches: Matches): Matches {
  const all = matches.slice();
  const { firstCopies, nextCopies } = gold;
  for (let identity = 0; identity < firstCopies.length; identity++) {
    for (let key = firstCopies[identity]; key >= 0 && all[key] >= 0 && nextCopies[key] >= 0; key = nextCopies[key]) {
      all[nextCopies[key]] = predicted.nextCopies[all[key]];
    }
  }
  return all;
}

function withNearMisses({ gold, predicted }: Sides, matches: Matches): Matches {
  const { keys, responses } = leftBy(matches, gold.document, predicted.document);
  return extended(matches, largestOverlap(sharedTokens(keys, responses), keys, responses), keys, responses);
}
