import type { Document, Mention } from "./document.js";

export const SHAPES = ["contiguous", "discontinuous", "zero"] as const;

/** A CorefUD mention states its shape. Its pieces do not show it, as the other side's empty nodes may cut them. */
type Shaped = Mention & { zero?: object; discontinuous?: boolean };

/** A document with the lookup arrays that every matching and metric shares. */
export type Indexed<M extends Mention = Mention> = Pick<
  Document,
  "name" | "place" | "tokens" | "chains" | "lacksLengths"
> & {
  mentions: M[];
  /** For each chain, the number of its mentions. */
  sizes: Int32Array;
  /** For each mention: its chain, the mention before it in that chain or -1, and its place in `SHAPES`. */
  chainOf: Int32Array;
  antecedents: Int32Array;
  shapes: Uint8Array;
};

/** The mentions must be in position order. */
export function indexed<M extends Shaped>(document: Omit<Indexed<M>, keyof Indexes>): Indexed<M> {
  const { name, place, tokens, mentions, chains, lacksLengths } = document;
  const { sizes, chainOf, antecedents, shapes } = indexesOf(mentions, chains.length);
  return { name, place, tokens, mentions, chains, lacksLengths, sizes, chainOf, antecedents, shapes };
}

type Indexes = Pick<Indexed, "sizes" | "chainOf" | "antecedents" | "shapes">;

function indexesOf(mentions: Shaped[], chainCount: number): Indexes {
  const indexes = {
    sizes: new Int32Array(chainCount),
    chainOf: new Int32Array(mentions.length),
    antecedents: new Int32Array(mentions.length),
    shapes: new Uint8Array(mentions.length),
  };
  const { sizes, chainOf, antecedents, shapes } = indexes;
  const latest = new Int32Array(chainCount).fill(-1);
  for (let at = 0; at < mentions.length; at++) {
    const { chain, pieces, zero, discontinuous = pieces.length > 2 } = mentions[at];
    sizes[chain]++;
    chainOf[at] = chain;
    antecedents[at] = latest[chain];
    latest[chain] = at;
    shapes[at] = zero ? 2 : discontinuous ? 1 : 0;
  }
  return indexes;
}
