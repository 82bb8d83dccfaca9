import type { Tally } from "../../metrics/overlaps.js";
import { SHAPES } from "../../model/indexed.js";
import type { Entities, Sides } from "../match/entities.js";

const hasZeros = ({ document }: Entities): boolean => document.shapes.includes(SHAPES.indexOf("zero"));

/**
 * The anaphor-decomposable score for zeros (Tuggener, 2014; Žabokrtský et al., 2022): a zero that is not first in its
 * entity is right if the response links it to any mention before it.
 */
export function zeroScore({ gold, predicted }: Sides, counterparts: Int32Array): Tally {
  if (!hasZeros(gold) && !hasZeros(predicted)) return { recall: [0, 0], precision: [0, 0] };
  const { mentions, antecedents, chainOf, chains } = predicted.document;
  const initial = new Set(predicted.identities.filter((_, mention) => antecedents[mention] < 0));
  const homeOf = (identity: number): number => chainOf[predicted.lastCopies[identity]] ?? -1;
  /** The pairs of a gold entity and a predicted one that share a mention so far. */
  const linked = new Set<number>();
  const answered = new Set<number>();
  let [right, wrong, missed] = [0, 0, 0];

  gold.document.mentions.forEach(({ chain, zero }, mention) => {
    const identity = gold.identities[mention];
    // As in the official scorer, an equal mention is the partner even if the dependencies paired it with another.
    const partner = homeOf(identity) >= 0 ? identity : counterparts[identity];
    const home = homeOf(partner);
    const link = chain * chains.length + home;
    if (zero && gold.document.antecedents[mention] >= 0) {
      if (home < 0 || initial.has(partner)) missed++;
      else if (linked.has(link)) right++;
      else wrong++;
      answered.add(partner);
    }
    if (home >= 0) linked.add(link);
  });

  const spurious = predicted.identities.filter(
    (identity, mention) => mentions[mention].zero && !initial.has(identity) && !answered.has(identity),
  ).length;
  return { recall: [right, right + wrong + missed], precision: [right, right + wrong + spurious] };
}
