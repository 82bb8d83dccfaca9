import type { Text } from "./text.js";

/** A text's tokens, cut into parts. */
export type Cut = {
  parts: string[];
  /** The whole token that a part comes from. */
  tokenOf: (part: number) => number;
  /** The number of the part that starts at one of the places. The text's end gives the number of parts. */
  partAt: (place: number) => number;
};

/** Cuts the tokens at these places, so that a span between any two of them is a run of whole parts. */
export function cutTokens(text: Text, places: number[]): Cut {
  const tokenAt = (place: number): number => (place < text.length ? text.tokenAt(place) : text.tokenCount);
  const inside = places.filter((place) => place < text.length && text.tokenStart(text.tokenAt(place)) !== place);
  if (inside.length === 0) return { parts: text.tokenList(), tokenOf: (part) => part, partAt: tokenAt };

  const starts = new Set(inside);
  for (let token = 0; token <= text.tokenCount; token++) starts.add(text.tokenStart(token));
  const edges = [...Int32Array.from(starts).sort()];
  const numbers = new Map(edges.map((place, part) => [place, part]));
  return {
    parts: edges.slice(1).map((end, part) => text.slice(edges[part], end).trim()),
    tokenOf: (part) => tokenAt(edges[part]),
    partAt: (place) => numbers.get(place) as number,
  };
}
