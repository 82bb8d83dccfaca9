import type { ConlluDocument, EmptyNode, HeadedMention } from "../../model/conllu-document.js";
import { maximalRuns, tokenCount } from "../../model/document.js";
import { sortInPlace } from "../../model/sorting.js";
import type { Draft } from "./draft.js";
import type { Written } from "./mentions.js";

/** A document with its entities in order. `ranks` has each entity's place in the file, and takes those that are new here. */
export function documentOf(draft: Draft, { mentions, labels }: Written, ranks: Map<string, number>): ConlluDocument {
  const { name, newdoc, place, words, sentences, emptyNodes } = draft;
  settleShapes(mentions, emptyNodes);
  const chains = renumber(mentions, labels, byRank(byFirstMention(mentions, labels), labels, ranks));
  return { name, newdoc, place, words, sentences, emptyNodes, hasHeads: true, mentions, chains };
}

function settleShapes(mentions: HeadedMention[], emptyNodes: EmptyNode[]): void {
  const emptyAt = new Map(emptyNodes.map((node, rank) => [node.wordsBefore + rank, node]));
  for (let at = 0; at < mentions.length; at++) {
    const mention = mentions[at];
    mention.pieces = maximalRuns(mention.pieces);
    mention.discontinuous = mention.pieces.length > 2;
    if (emptyAt.size > 0) mention.zero = emptyAt.get(mention.head);
  }
}

/** By first node, the longer first, and then by last node. */
function compareSpans({ pieces: a }: HeadedMention, { pieces: b }: HeadedMention): number {
  return a[0] - b[0] || tokenCount(b) - tokenCount(a) || a[a.length - 1] - b[b.length - 1];
}

/** Each entity's first mention in the document, in order. Labels settle a tie. */
function byFirstMention(mentions: HeadedMention[], labels: string[]): HeadedMention[] {
  const firsts: HeadedMention[] = [];
  const placeOf = new Int32Array(labels.length).fill(-1);
  for (let at = 0; at < mentions.length; at++) {
    const mention = mentions[at];
    const place = placeOf[mention.chain];
    if (place < 0) placeOf[mention.chain] = firsts.push(mention) - 1;
    else if (compareSpans(mention, firsts[place]) < 0) firsts[place] = mention;
  }
  return sortInPlace(firsts, (a, b) => compareSpans(a, b) || (labels[a.chain] < labels[b.chain] ? -1 : 1));
}

/** The entities by their first mention in the file, which may lie in an earlier document. */
function byRank(firsts: HeadedMention[], labels: string[], ranks: Map<string, number>): number[] {
  const order: number[] = [];
  const rankOf = new Int32Array(labels.length);
  for (let at = 0; at < firsts.length; at++) {
    const entity = firsts[at].chain;
    const known = ranks.get(labels[entity]);
    rankOf[entity] = known ?? ranks.size;
    if (known === undefined) ranks.set(labels[entity], ranks.size);
    order.push(entity);
  }
  return sortInPlace(order, (a, b) => rankOf[a] - rankOf[b]);
}

/** Numbers the mentions' entities in some order, and gives their labels in it. */
function renumber(mentions: HeadedMention[], labels: string[], order: number[]): string[] {
  const chains: string[] = [];
  const chainOf = new Int32Array(labels.length);
  for (let at = 0; at < order.length; at++) chainOf[order[at]] = chains.push(labels[order[at]]) - 1;
  for (let at = 0; at < mentions.length; at++) mentions[at].chain = chainOf[mentions[at].chain];
  return chains;
}
