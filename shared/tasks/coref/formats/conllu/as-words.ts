import { plural } from "../../../../text/problems.js";
import type { Format } from "../../../format.js";
import type { ConlluDocument } from "../../model/conllu-document.js";
import { type Document, type Mention, maximalRuns, pairsOf, withChainsOf } from "../../model/document.js";
import { docKeyKeys } from "../../model/names.js";
import type { Reader } from "../../model/written.js";
import { isConllu } from "./detect.js";
import { CONLLU, checkEmptyResponse, readConllu } from "./index.js";

/** CorefUD as a response to gold in CoNLL-2012 or JSON, which has neither heads nor empty nodes. */
export const conlluAsWords: Format<Reader> = {
  name: CONLLU,
  fits: isConllu,
  async read(file, { side, problems, admit }) {
    const read = await problems.step((own) => readConllu(file, { problems: own, admit, needsHeads: false }));
    if (!read) return { documents: [], readAs: { format: CONLLU }, valid: false };
    const documents = read.documents.map(overWords);
    const lost = read.documents.reduce(
      (count, { mentions }, at) => count + mentions.length - documents[at].mentions.length,
      0,
    );
    if (lost > 0) {
      const message = `the gold's format has no empty nodes, so ${plural(lost, "mention")} without a word cannot be scored. To score zeros, give the gold as CoNLL-U.`;
      problems.warn("zeros-left-out", { file: file.name }, message);
    }
    if (side === "predictions") await checkEmptyResponse(file, read.documents, problems);
    const named = read.documents.some(({ newdoc }) => newdoc);
    return {
      documents: named ? documents : documents.map((document) => ({ ...document, name: "" })),
      readAs: read.readAs,
      valid: true,
    };
  },
};

/** A document as the other formats have one, without its heads and empty nodes. Its mentions are in no order yet. */
export function overWords(document: ConlluDocument): Document {
  const { name, newdoc, place, words, sentences, chains } = document;
  const texts = sentences.map(({ text }) => text);
  const text = texts.includes(undefined) ? undefined : texts.join(" ");
  const mentions = mentionsOverWords(document);
  return withChainsOf(1, {
    name,
    keys: docKeyKeys(name),
    unnamed: !newdoc,
    place,
    tokens: words,
    text,
    mentions,
    chains,
  });
}

function mentionsOverWords({ words, emptyNodes, mentions }: ConlluDocument): Mention[] {
  const wordsBefore = new Int32Array(words.count + emptyNodes.length + 1);
  for (let node = 0, passed = 0; node < wordsBefore.length; node++) {
    wordsBefore[node] = node - passed;
    if (emptyNodes[passed]?.wordsBefore === node - passed) passed++;
  }
  return mentions.flatMap(({ pieces, chain }) => {
    const runs = pairsOf(pieces)
      .map(([first, last]) => [wordsBefore[first], wordsBefore[last + 1] - 1])
      .filter(([first, last]) => first <= last);
    return runs.length > 0 ? [{ pieces: maximalRuns(runs.flat()), chain }] : [];
  });
}
