import type { MarkedDocument } from "../../shared/service/errors/schema.js";
import type { Mark } from "../../shared/statistics/schema.js";

export const SIDES = ["gold", "predicted"] as const;
export type Side = (typeof SIDES)[number];

export const otherSide = (side: Side): Side => (side === "gold" ? "predicted" : "gold");

/** A chain, as the other side has its mentions. */
export type FollowedChain = {
  size: number;
  /** The other side's chains that hold any of its mentions, each with their number, the largest first. */
  touching: [label: string, shared: number][];
  /** The first token of the first mention that lies in another of those chains than the ones before it. */
  firstBreak?: number;
};

const startOf = ({ pieces }: Mark): number => pieces[0][0];

/** For each of a side's mentions that has one, the other side's. */
function partnersOf({ partners, gold, predicted }: MarkedDocument, side: Side): Map<number, Mark | undefined> {
  return new Map(
    partners.map((response, key) => (side === "gold" ? [key, predicted[response]] : [response, gold[key]])),
  );
}

export function followChain(document: MarkedDocument, side: Side, label: string): FollowedChain {
  const partners = partnersOf(document, side);
  const mentions = document[side]
    .flatMap((mark, at) => (mark.label === label ? [{ start: startOf(mark), chain: partners.get(at)?.label }] : []))
    .sort((a, b) => a.start - b.start);
  const shared = new Map<string, number>();
  let firstBreak: number | undefined;
  for (const { start, chain } of mentions) {
    if (chain === undefined) continue;
    shared.set(chain, (shared.get(chain) ?? 0) + 1);
    if (shared.size > 1) firstBreak ??= start;
  }
  return { size: mentions.length, touching: [...shared].sort(([, a], [, b]) => b - a), firstBreak };
}
