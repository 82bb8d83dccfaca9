import { sum } from "../../statistics/ratios.js";
import type { InputFile } from "../../text/input-file.js";
import type { Sample } from "../format.js";
import type { Inspection } from "../scorer.js";
import { readDocuments } from "./align/load.js";
import { shortened } from "./analysis/examples.js";
import { type Document, type Pieces, pairsOf } from "./model/document.js";
import { wordAt, wordNumber } from "./model/tokens.js";
import type { ReadContext } from "./model/written.js";

export const MAX_SAMPLES = 10;
const MAX_MENTIONS = 8;
const MAX_TOKENS = 40;

/** Checks one file on its own, and shows its first chains. */
export async function inspectFile(file: InputFile, context: ReadContext): Promise<Inspection> {
  const { documents, readAs } = await readDocuments(file, context);
  return {
    units: documents.length,
    tokens: sum(documents.map(({ tokens }) => (tokens?.parts?.words ?? tokens)?.count ?? 0)),
    items: sum(documents.map(({ mentions }) => mentions.length)),
    readAs,
    samples: samplesOf(documents),
  };
}

export function samplesOf(documents: Document[]): Sample[] {
  const samples: Sample[] = [];
  for (const document of documents) {
    for (const [number, label] of document.chains.slice(0, MAX_SAMPLES - samples.length).entries()) {
      const mentions = document.mentions.filter(({ chain }) => chain === number).slice(0, MAX_MENTIONS);
      const texts = mentions.map(({ pieces }) => shortened(mentionText(document, pieces)));
      samples.push({ where: shortened(document.name), label: shortened(label), texts });
    }
  }
  return samples;
}

/** Where the file has no words, the offsets stand for them. */
function mentionText({ tokens }: Document, pieces: Pieces): string {
  const texts = pairsOf(pieces).map(([start, end]) => {
    if (tokens === undefined) return `[${start}, ${end}]`;
    let text = wordAt(tokens, start);
    for (let at = start + 1; at <= Math.min(end, start + MAX_TOKENS); at++) {
      text += (wordNumber(tokens, at) === wordNumber(tokens, at - 1) ? "" : " ") + wordAt(tokens, at);
    }
    return text;
  });
  return texts.join(" … ");
}
