import type { Document } from "./model/document.js";
import { joinedText, type Tokens, wholeWords, wordAt } from "./model/tokens.js";

/** Gold documents without their mentions: as CoNLL if they were read from it, and else as JSON Lines. */
export function blindText(documents: Document[]): { extension: string; text: string } {
  return documents.every(({ tokens }) => tokens?.lines)
    ? { extension: "conll", text: documents.map(asConll).join("") }
    : { extension: "jsonl", text: documents.map((document) => `${JSON.stringify(asRecord(document))}\n`).join("") };
}

function sentencesOf(tokens: Tokens): string[][] {
  return tokens.sentences.map((start, sentence) => {
    const length = (tokens.sentences[sentence + 1] ?? tokens.count) - start;
    return Array.from({ length }, (_, at) => wordAt(tokens, start + at));
  });
}

function asConll({ name, unnamed, tokens }: Document): string {
  const rows = (words: string[]): string => words.map((word, at) => `-\t0\t${at}\t${word}\t-\n`).join("");
  return `#begin document ${unnamed ? "" : name}\n${(tokens ? sentencesOf(tokens) : []).map(rows).join("\n")}\n#end document\n`;
}

function asRecord(document: Document): object {
  const { name, unnamed, countsCharacters, ownTokens } = document;
  const words = document.tokens && wholeWords(document);
  // A text with `clusters_strings` is read as counting characters, so that other tokens than these will do.
  const onText = countsCharacters || ownTokens;
  return {
    doc_key: unnamed ? undefined : name,
    text: document.text ?? (onText && words ? joinedText(words) : undefined),
    sentences: words && (words.literal || !countsCharacters) ? sentencesOf(words) : undefined,
    clusters: [],
    clusters_strings: onText ? [] : undefined,
  };
}
