import type { ConlluDocument } from "../model/conllu-document.js";
import { wordAt } from "../model/tokens.js";

/** The gold's documents, sentences and words as CoNLL-U. Empty nodes are left out, as they tell where the zeros are. */
export function blindText(documents: ConlluDocument[]): { extension: string; text: string } {
  return { extension: "conllu", text: documents.map(blindDocument).join("") };
}

function blindDocument({ newdoc, sentences, words }: ConlluDocument): string {
  const comment = (key: string, value: string | undefined): string =>
    value === undefined ? "" : `# ${key} = ${value}\n`;
  const blocks = sentences.map(({ id, text }, at) => {
    const start = words.sentences[at];
    const length = (words.sentences[at + 1] ?? words.count) - start;
    const rows = Array.from({ length }, (_, word) => `${word + 1}\t${wordAt(words, start + word)}${"\t_".repeat(8)}\n`);
    return `${comment("sent_id", id)}${comment("text", text)}${rows.join("")}\n`;
  });
  return (newdoc === "" ? "# newdoc\n" : comment("newdoc id", newdoc)) + blocks.join("");
}
