import type { Counting } from "../../../spans/offsets.js";
import type { Fix, Place } from "../../../text/problems.js";
import type { Tokens } from "./tokens.js";

/** Runs of tokens in text order, as start, end, start, end, …, with the ends included. */
export type Pieces = number[];

/** `head` is one of its tokens, in the formats that have heads. */
export type Mention = { pieces: Pieces; chain: number; head?: number };

/** Another key or column of a file that holds mentions too. It is a cause for doubt only beside some scores. */
export type Unread = { code: string; place: Place; message: string; fixes?: Fix[] };

/** For each subword, its word. Some tokenisers give their special tokens none. */
export type SubtokenMap = (number | null)[];

/** How a document's offsets were read, and the document under another reading. */
export type OpenOffsets = {
  counting: Counting;
  subtokenMap?: SubtokenMap;
  readAs: (counting: Counting) => Document | undefined;
  readThrough: (subtokenMap?: SubtokenMap) => Document | undefined;
};

export type Document = {
  /** As the file writes it. */
  name: string;
  /** The names that it pairs by, the most literal first. */
  keys: string[];
  /** Whether its file has no names, so that it pairs by position. */
  unnamed?: boolean;
  /** In a file without names, the value of a key that sounds like an id. */
  likelyName?: string;
  place: Place;
  unread?: Unread;
  /** JSON may leave the tokens out. */
  tokens?: Tokens;
  /** The text before it was split into tokens, where the file has it. */
  text?: string;
  /** Whether its mentions were written in characters, so that it can be aligned only by its text. */
  countsCharacters?: boolean;
  /** Whether a tool split the text into tokens of its own, which need not be the other side's. */
  ownTokens?: boolean;
  /** Whether its mentions were written within sentences of unknown lengths, so that no distance is known. */
  lacksLengths?: boolean;
  /** In position order, and no two alike. */
  mentions: Mention[];
  /** The chains' labels, in order of first appearance. No chain is empty. */
  chains: string[];
  /** Where only an option or a habit says what its offsets count. */
  offsets?: OpenOffsets;
};

/** Position order: number by number, a prefix first. */
export function comparePieces(a: Pieces, b: Pieces): number {
  const common = Math.min(a.length, b.length);
  for (let at = 0; at < common; at++) if (a[at] !== b[at]) return a[at] - b[at];
  return a.length - b.length;
}

/** Calls `visit` with the indexes of each two equal mentions, in lists that are in position order. */
export function forEachEqual(
  keys: Mention[],
  responses: Mention[],
  visit: (key: number, response: number) => void,
): void {
  for (let key = 0, response = 0; key < keys.length && response < responses.length; ) {
    const order = comparePieces(keys[key].pieces, responses[response].pieces);
    if (order < 0) key++;
    else if (order > 0) response++;
    else visit(key++, response++);
  }
}

export function equalMentions(gold: Document, predicted: Document): number {
  let count = 0;
  forEachEqual(gold.mentions, predicted.mentions, () => count++);
  return count;
}

export function tokenCount(pieces: Pieces): number {
  let count = 0;
  for (let at = 0; at < pieces.length; at += 2) count += pieces[at + 1] - pieces[at] + 1;
  return count;
}

export function pairsOf(pieces: Pieces): [number, number][] {
  const pairs: [number, number][] = [];
  for (let at = 0; at < pieces.length; at += 2) pairs.push([pieces[at], pieces[at + 1]]);
  return pairs;
}

/** The same tokens, with the pieces that touch or overlap joined. */
export function maximalRuns(pieces: Pieces): Pieces {
  let apart = 2;
  while (apart < pieces.length && pieces[apart] > pieces[apart - 1] + 1) apart += 2;
  return apart < pieces.length ? joined(pairsOf(pieces).sort((a, b) => a[0] - b[0])) : pieces;
}

function joined(pairs: [number, number][]): Pieces {
  const runs: Pieces = [];
  for (const [start, end] of pairs) {
    const last = runs.length - 1;
    if (last > 0 && start <= runs[last] + 1) runs[last] = Math.max(runs[last], end);
    else runs.push(start, end);
  }
  return runs;
}

function chainSizes({ mentions, chains }: Pick<Document, "mentions" | "chains">): Int32Array {
  const sizes = new Int32Array(chains.length);
  for (let at = 0; at < mentions.length; at++) sizes[mentions[at].chain]++;
  return sizes;
}

/** Keeps the chains of `least` mentions or more. Gives their labels, and each chain's new number or -1. */
export function chainsOf(
  least: number,
  document: Pick<Document, "mentions" | "chains">,
): { labels: string[]; places: Int32Array } {
  const labels: string[] = [];
  const places = chainSizes(document);
  for (let chain = 0; chain < places.length; chain++) {
    places[chain] = places[chain] < least ? -1 : labels.push(document.chains[chain]) - 1;
  }
  return { labels, places };
}

/** The document without its chains of fewer than `least` mentions. */
export function withChainsOf(least: number, document: Document): Document {
  const { labels, places } = chainsOf(least, document);
  const mentions = document.mentions
    .filter(({ chain }) => places[chain] >= 0)
    .map(({ pieces, chain }) => ({ pieces, chain: places[chain] }));
  return { ...document, mentions, chains: labels };
}
