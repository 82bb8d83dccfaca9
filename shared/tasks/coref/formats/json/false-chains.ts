import { InputError, type Place } from "../../../../text/problems.js";
import { theOption, turnOn } from "../../model/advice.js";

/** Fewer mentions in several chains can be a system's own mistakes. */
const LEAST_SHARED = 3;

/** A mention-pair model's links have the shape of chains of two, but share their mentions. */
export function linksError(chains: unknown[][], key: string, place: Place): InputError | undefined {
  const links = new Map(
    chains.map((members) => members.map((one) => JSON.stringify(one)).sort()).map((link) => [link.join(), link]),
  );
  const ends = [...links.values()].flatMap((link) => [...new Set(link)]);
  if (ends.length - new Set(ends).size < LEAST_SHARED) return undefined;
  const message = `${key} holds links, not chains: each list has two mentions, and several share one. Join the links that share a mention into one list. To keep each mention in its first list, set ${theOption("trustOffsets")}.`;
  return new InputError("bad-clusters", place, message, { fixes: [turnOn("trustOffsets")] });
}

/** A tensor's chains are filled to one length with [0, 0], which is also the document's first token. */
export function refusePadding(chains: unknown[][], key: string, place: Place): void {
  if (chains.length < 2 || !chains.every(({ length }) => length === chains[0].length)) return;
  const isZeros = (mention: unknown): boolean => Array.isArray(mention) && mention[0] === 0 && mention[1] === 0;
  if (chains.flatMap((members) => members.slice(1)).filter(isZeros).length < LEAST_SHARED) return;
  throw new InputError("bad-clusters", place, `the chains of ${key} are padded with [0, 0]. Leave the padding out.`);
}
