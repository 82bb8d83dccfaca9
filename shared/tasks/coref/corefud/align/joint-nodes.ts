import { InputError } from "../../../../text/problems.js";
import type { Annotation, ConlluDocument, EmptyNode, HeadedMention } from "../../model/conllu-document.js";
import type { Document, Pieces } from "../../model/document.js";
import type { Tokens } from "../../model/tokens.js";

const MAX_CUTS = 1_000_000;

export type DocumentPair = { part: string; gold: ConlluDocument; predicted: Annotation };

/** One side of a pair of documents. Its tokens are the nodes of both sides, so that equal numbers are equal nodes. */
export type JointDocument = Pick<Document, "name" | "place" | "tokens" | "chains"> & { mentions: HeadedMention[] };

const compareIds = (a: EmptyNode, b: EmptyNode): number =>
  a.sentence - b.sentence || a.word - b.word || a.rank - b.rank;

/** Numbers the nodes of two documents that have the same words. */
export function withJointNodes(gold: ConlluDocument, predicted: Annotation): [JointDocument, JointDocument] {
  const emptyNodes = [...gold.emptyNodes, ...predicted.emptyNodes]
    .sort(compareIds)
    .filter((node, at, all) => at === 0 || compareIds(all[at - 1], node) !== 0);
  const tokens = emptyNodes.length === 0 ? gold.words : nodeTokens(gold, emptyNodes);
  const joint = (side: Annotation): JointDocument => {
    const { name, place, chains } = side;
    const mentions =
      side.emptyNodes.length === emptyNodes.length ? side.mentions : renumbered(side, emptyNodes, tokens);
    return { name, place, tokens, mentions, chains };
  };
  return [joint(gold), joint(predicted)];
}

/** The words with the empty nodes among them, as examples show them. Lines are those of the gold. */
export function nodeTokens({ words, emptyNodes: own, place }: ConlluDocument, emptyNodes: EmptyNode[]): Tokens {
  const forms = words.text.split("\n");
  const inGold = new Set(own);
  const texts: string[] = [];
  const tokenLines = new Int32Array(words.count + emptyNodes.length);
  for (let word = 0, passed = 0; word <= words.count; word++) {
    const wordLine = words.tokenLines?.[Math.min(word, words.count - 1)] ?? place.line ?? 1;
    for (; emptyNodes[passed]?.wordsBefore === word; passed++) {
      const node = emptyNodes[passed];
      tokenLines[texts.push(node.form === "_" ? "∅" : `∅${node.form}`) - 1] = inGold.has(node) ? node.line : wordLine;
    }
    if (word < words.count) tokenLines[texts.push(forms[word]) - 1] = wordLine;
  }
  let earlierNodes = 0;
  const sentences = words.sentences.map((firstWord, sentence) => {
    while (emptyNodes[earlierNodes]?.sentence < sentence) earlierNodes++;
    return firstWord + earlierNodes;
  });
  return { count: texts.length, text: `${texts.join("\n")}\n`, literal: false, sentences, tokenLines };
}

/** A mention does not hold the nodes that its file lacks, so they cut it into pieces. */
function renumbered(side: Annotation, emptyNodes: EmptyNode[], { count }: Tokens): HeadedMention[] {
  const lacking: number[] = [];
  let known = 0;
  emptyNodes.forEach((node, rank) => {
    const own = side.emptyNodes[known];
    if (own && compareIds(own, node) === 0) known++;
    else lacking.push(node.wordsBefore + rank);
  });
  /** For each of the side's nodes, the number of lacking ones before it. */
  const shifts = new Int32Array(count - lacking.length);
  for (let node = 0, shift = 0; node < shifts.length; node++) {
    while (lacking[shift] === node + shift) shift++;
    shifts[node] = shift;
  }

  let cuts = 0;
  return side.mentions.map((mention): HeadedMention => {
    const { chain, head, zero, discontinuous } = mention;
    const pieces: Pieces = [];
    for (let at = 0; at < mention.pieces.length; at += 2) {
      const first = mention.pieces[at];
      const last = mention.pieces[at + 1];
      cuts += shifts[last] - shifts[first];
      if (cuts > MAX_CUTS) throw tooManyCuts(side);
      let start = first + shifts[first];
      for (let gap = shifts[first]; gap < shifts[last]; gap++) {
        if (start < lacking[gap]) pieces.push(start, lacking[gap] - 1);
        start = lacking[gap] + 1;
      }
      pieces.push(start, last + shifts[last]);
    }
    // A copy has no room to grow, which is most of what a short list takes.
    return { pieces: pieces.slice(), chain, head: head + shifts[head], zero, discontinuous };
  });
}

function tooManyCuts({ place }: Annotation): InputError {
  const message = `the document's mentions reach over the other file's empty nodes more than ${MAX_CUTS / 1e6} million times, which is the limit. Check for brackets that close too late.`;
  return new InputError("too-many-overlaps", place, message);
}
