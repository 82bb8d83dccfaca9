import { InputError, type Place } from "../../../../text/problems.js";

/** Fewer mentions in several chains can be a system's own mistakes. */
const LEAST_SHARED = 3;

/** A mention-pair model's links have the shape of chains of two, but share their mentions. */
export function refuseLinks(chains: unknown[][], key: string, place: Place): void {
  if (!chains.every((members) => members.length === 2)) return;
  const links = new Map(
    chains.map((members) => members.map((one) => JSON.stringify(one)).sort()).map((link) => [link.join(), link]),
  );
  const ends = [...links.values()].flatMap((link) => [...new Set(link)]);
  if (ends.length - new Set(ends).size < LEAST_SHARED) return;
  const message = `${key} holds links, not chains: each list has two mentions, and several share one. Join the links that share a mention into one list.`;
  throw new InputError("bad-clusters", place, message);
}
