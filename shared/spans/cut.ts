import type { Text } from "./text.js";

/** A text's tokens, cut into parts. */
export type Cut = {
  parts: string[];
  /** For each part, the whole token that it comes from. */
  tokenOf: number[];
  /** The number of the part that starts at a place. The text's end gives the number of parts. */
  partAt: Map<number, number>;
};

/** Cuts the tokens at these places, so that a span between any two of them is a run of whole parts. */
export function cutTokens(text: Text, places: Iterable<number>): Cut {
  const starts = new Set(places);
  const isCut = [...starts].some((place) => place < text.length && text.tokenStart(text.tokenAt(place)) !== place);
  for (let token = 0; token <= text.tokenCount; token++) starts.add(text.tokenStart(token));
  const edges = Int32Array.from(starts).sort();
  const cut: Cut = { parts: [], tokenOf: [], partAt: new Map() };
  for (const [at, place] of edges.entries()) {
    if (place > text.length) break;
    cut.partAt.set(place, cut.parts.length);
    if (place === text.length) break;
    cut.tokenOf.push(isCut ? text.tokenAt(place) : at);
    cut.parts.push(isCut ? text.slice(place, edges[at + 1]).trim() : text.token(at));
  }
  return cut;
}
