import type { GoldPart, PredictionFile } from "../../../../inputs/pairing.js";
import type { JobLog } from "../../../scorer.js";
import { pairWithGold } from "../../align/load.js";
import { inPositionOrder } from "../../align/repair.js";
import { overWords } from "../../formats/conllu/as-words.js";
import type { Annotation, ConlluDocument } from "../../model/conllu-document.js";
import type { Document } from "../../model/document.js";
import type { CorefOptions } from "../../model/options.js";
import type { Tokens } from "../../model/tokens.js";
import type { DocumentPair } from "./joint-nodes.js";
import { emptyResponse } from "./pair-documents.js";

export type ReadPart = GoldPart & { documents: ConlluDocument[] };

/** Pairs CorefUD gold with predictions in CoNLL-2012 or JSON, which have neither heads nor empty nodes. */
export async function pairWithOtherFormats(
  gold: ReadPart[],
  predictions: PredictionFile[],
  options: CorefOptions,
  log: JobLog,
): Promise<DocumentPair[] | undefined> {
  const byPlace = new Map(gold.flatMap(({ documents }) => documents.map((document) => [document.place, document])));
  const ofWords = gold.map((part) => ({
    ...part,
    documents: part.documents.map(overWords).map(inPositionOrder),
  }));
  // Singletons go later, from both sides at once.
  const pairs = await pairWithGold(ofWords, predictions, { ...options, dropSingletons: false }, log);
  return pairs?.map(({ part, gold: { place, tokens }, predicted }) => {
    const document = byPlace.get(place) as ConlluDocument;
    return {
      part,
      gold: tokens?.parts ? overWordParts(document, tokens, tokens.parts.wordOf) : document,
      predicted: predicted ? annotationOf(predicted) : { ...emptyResponse(document), hasHeads: false },
    };
  });
}

function annotationOf({ name, place, mentions, chains }: Document): Annotation {
  return {
    name,
    place,
    chains,
    hasHeads: false,
    emptyNodes: [],
    mentions: mentions.map(({ pieces, chain }) => ({
      pieces,
      chain,
      head: pieces[0],
      zero: undefined,
      discontinuous: pieces.length > 2,
    })),
  };
}

/** The gold over finer tokens, where a predicted mention starts or ends inside a word. */
function overWordParts(gold: ConlluDocument, tokens: Tokens, wordOf: Int32Array): ConlluDocument {
  const firstTokens: number[] = [];
  for (let word = 0, token = 0; word <= gold.words.count; word++) {
    while (token < tokens.count && wordOf[token] < word) token++;
    firstTokens.push(token);
  }
  /** Where each of the gold's nodes starts among the finer ones. */
  const starts: number[] = [];
  let passed = 0;
  firstTokens.forEach((token, word) => {
    while (gold.emptyNodes[passed]?.wordsBefore === word) starts.push(token + passed++);
    starts.push(token + passed);
  });
  const lines = gold.words.tokenLines;
  return {
    ...gold,
    words: { ...tokens, parts: undefined, tokenLines: lines && wordOf.map((word) => lines[word]) },
    emptyNodes: gold.emptyNodes.map((node) => ({ ...node, wordsBefore: firstTokens[node.wordsBefore] })),
    mentions: gold.mentions.map((mention) => ({
      ...mention,
      pieces: mention.pieces.map((node, at) => (at % 2 === 0 ? starts[node] : starts[node + 1] - 1)),
      head: starts[mention.head],
    })),
  };
}
