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

/** Finds the other side's mention for one of `side`: as an error pairs them, or else by equal span, or by equal head. */
function partnerFinder(document: MarkedDocument, side: Side): (mention: number) => Mark | undefined {
  const others = document[otherSide(side)];
  const byError = new Map<number, Mark | undefined>();
  for (const error of document.errors) byError.set(error[side][0], others[error[otherSide(side)][0]]);
  const bySpan = new Map(others.map((mark) => [String(mark.pieces), mark]));
  const byHead = new Map(others.map((mark) => [mark.head, mark]));
  return (mention) => {
    if (byError.has(mention)) return byError.get(mention);
    const { pieces, head } = document[side][mention];
    return bySpan.get(String(pieces)) ?? (head === undefined ? undefined : byHead.get(head));
  };
}

export function followChain(document: MarkedDocument, side: Side, label: string): FollowedChain {
  const partnerOf = partnerFinder(document, side);
  const mentions = document[side]
    .flatMap((mark, at) => (mark.label === label ? [{ start: startOf(mark), chain: partnerOf(at)?.label }] : []))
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
