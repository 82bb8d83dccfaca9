import type { HeadedMention } from "../../model/conllu-document.js";
import { comparePieces, tokenCount } from "../../model/document.js";

/** A number for each mention, which equal mentions share, and how many numbers there are. */
export type Numbering = { identities: Int32Array; count: number };

/** Position order: by first node, last node, then size. */
export function comparePositions({ pieces: a }: HeadedMention, { pieces: b }: HeadedMention): number {
  return a[0] - b[0] || a[a.length - 1] - b[b.length - 1] || tokenCount(a) - tokenCount(b);
}

/** The official scorer breaks a tie of position by Python's hashes, which vary with a document's place. This does not. */
const compareSpans = (a: HeadedMention, b: HeadedMention): number =>
  comparePositions(a, b) || comparePieces(a.pieces, b.pieces);

/** Numbers mentions in position order: once by their nodes, and once by their heads too. */
export function identitiesOf(mentions: HeadedMention[]): { bySpan: Numbering; byHead: Numbering } {
  const order = Array.from(mentions.keys());
  order.sort((a, b) => compareSpans(mentions[a], mentions[b]) || mentions[a].head - mentions[b].head);
  return numbered(mentions, order);
}

function numbered(mentions: HeadedMention[], order: number[]): { bySpan: Numbering; byHead: Numbering } {
  const bySpan = { identities: new Int32Array(order.length), count: 0 };
  const byHead = { identities: new Int32Array(order.length), count: 0 };
  const numberings = { bySpan, byHead };
  let before: HeadedMention | undefined;
  for (let at = 0; at < order.length; at++) {
    const mention = mentions[order[at]];
    const isNewSpan = before === undefined || comparePieces(before.pieces, mention.pieces) !== 0;
    if (isNewSpan) bySpan.count++;
    if (isNewSpan || before?.head !== mention.head) byHead.count++;
    bySpan.identities[order[at]] = bySpan.count - 1;
    byHead.identities[order[at]] = byHead.count - 1;
    before = mention;
  }
  return numberings;
}
