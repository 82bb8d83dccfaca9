import { InputError } from "../../text/problems.js";
import { type BlindFile, doubtfulWord } from "../scorer.js";
import type { Document } from "./model/document.js";
import { placeOf, type Tokens, wholeWords, wordAt } from "./model/tokens.js";

/** A cell of brackets, such as `(1)`, `(2|(3` or `person-1)`. */
const BRACKETS = /^(?=.*[()])(?:\|?\(?(?:[a-z]+-)?\d[^\s()|]*(?:\)|(?=[(|]|$)))+$/;

/** Gold documents without their mentions: as CoNLL if they were read from it, and else as JSON Lines. */
export function blindText(documents: Document[]): BlindFile {
  requireSentences(documents);
  if (documents.every(({ tokens }) => tokens?.lines)) {
    for (const document of documents) refuseBrackets(document);
    return { extension: "conll", text: documents.map(asConll).join("") };
  }
  return {
    extension: "jsonl",
    text: documents.map((document) => `${JSON.stringify(asRecord(document))}\n`).join(""),
    alignsByText: documents.some((document) => document.text !== undefined && !writtenWords(document)),
  };
}

/** Mentions within sentences of unknown lengths cannot be written with offsets through the document. */
export function requireSentences(documents: Pick<Document, "lacksLengths" | "place">[]): void {
  const place = documents.find(({ lacksLengths }) => lacksLengths)?.place;
  const message =
    'the mentions count within sentences, but the record has none. Add "sentences", a list of lists of tokens.';
  if (place !== undefined) throw new InputError("no-text", place, message);
}

/** Where rows have no word, the reader takes a column of brackets for it. */
function refuseBrackets(document: Document): void {
  const words = sentencesOf(document.tokens as Tokens).flat();
  const edges = new Set(document.mentions.flatMap(({ pieces }) => pieces));
  const hasNoWord = words.every((word) => word === "-" || word === "_" || BRACKETS.test(word));
  const at = words.findIndex((word, token) => (hasNoWord || edges.has(token)) && BRACKETS.test(word));
  if (at < 0) return;
  const remedy = "Give each row its word. If this is one, give the gold as JSON Lines.";
  throw doubtfulWord(placeOf(document, at), words[at], remedy);
}

/** Not the words that were only cut from its text, to place mentions on. */
export function writtenWords(document: Pick<Document, "tokens" | "text">): Tokens | undefined {
  const words = document.tokens && wholeWords(document);
  return words && (words.literal || document.text === undefined) ? words : undefined;
}

export function sentencesOf(tokens: Tokens): string[][] {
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
  const { name, unnamed, text } = document;
  const words = writtenWords(document);
  return {
    doc_key: unnamed ? undefined : name,
    text,
    sentences: words && sentencesOf(words),
    clusters: [],
    // With these, a text is read as counting characters.
    clusters_strings: text !== undefined && !words ? [] : undefined,
  };
}
