import { InputError, type Place, placeText, plural, quote } from "../../../../text/problems.js";
import type { ConlluDocument } from "../../model/conllu-document.js";
import { placeOf, wordAt } from "../../model/tokens.js";

const KEEP = "Keep the gold's documents, sentences and words, in their order; only empty nodes may differ.";

/** Throws `InputError` at the first place where two CoNLL-U files differ in documents, sentences or words. */
export function checkSameText(gold: ConlluDocument[], predicted: ConlluDocument[]): void {
  gold.forEach((ours, at) => {
    const theirs = predicted[at];
    if (!theirs) {
      const message = `the file ends after ${plural(at, "document")}, but the gold goes on with ${quote(ours.name)} (${placeText(ours.place)}). Add the rest, with or without mentions.`;
      throw new InputError("missing-document", endOf(predicted[at - 1]), message);
    }
    if (ours.newdoc !== theirs.newdoc) {
      const message = `the document starts with ${newdocText(theirs)}, but the gold's with ${newdocText(ours)} (${placeText(ours.place)}). ${KEEP}`;
      throw new InputError("document-name", theirs.place, message);
    }
    checkSentences(ours, theirs);
  });
  const extra = predicted[gold.length];
  if (extra) {
    const message = `the document ${quote(extra.name)} comes after the gold's last (${placeText(endOf(gold[gold.length - 1]))}). Remove it, or check that this is the right gold.`;
    throw new InputError("extra-document", extra.place, message);
  }
}

function checkSentences(gold: ConlluDocument, predicted: ConlluDocument): void {
  const sameWords = gold.words.text === predicted.words.text;
  const count = Math.min(gold.sentences.length, predicted.sentences.length);
  for (let at = 0; at < count; at++) {
    const ours = gold.sentences[at].id;
    const theirs = predicted.sentences[at].id;
    if (ours !== theirs) {
      const message = `the sentence has ${idText(theirs)}, but the gold's has ${idText(ours)} (${placeText(sentencePlace(gold, at))}). ${KEEP}`;
      throw new InputError("sentence-id", sentencePlace(predicted, at), message);
    }
    if (!sameWords || sentenceEnd(gold, at) !== sentenceEnd(predicted, at)) checkWords(gold, predicted, at);
  }
  if (gold.sentences.length === predicted.sentences.length) return;
  const message = `the document ${quote(predicted.name)} has ${plural(predicted.sentences.length, "sentence")}, but the gold has ${gold.sentences.length} (${placeText(sentencePlace(gold, count))}). ${KEEP}`;
  throw new InputError("sentence-count", sentencePlace(predicted, count), message);
}

function checkWords(gold: ConlluDocument, predicted: ConlluDocument, sentence: number): void {
  const start = gold.words.sentences[sentence];
  const [ourEnd, theirEnd] = [sentenceEnd(gold, sentence), sentenceEnd(predicted, sentence)];
  for (let word = start; word < Math.min(ourEnd, theirEnd); word++) {
    const [ours, theirs] = [wordAt(gold.words, word), wordAt(predicted.words, word)];
    if (ours === theirs) continue;
    const message = `the word is ${quote(theirs)}, but the gold has ${quote(ours)} (${placeText(wordPlace(gold, word))}). ${KEEP}`;
    throw new InputError("token-text", wordPlace(predicted, word), message);
  }
  if (ourEnd === theirEnd) return;
  const message = `the sentence has ${plural(theirEnd - start, "word")}, but the gold has ${ourEnd - start} (${placeText(sentencePlace(gold, sentence))}). ${KEEP}`;
  throw new InputError("token-count", wordPlace(predicted, Math.min(ourEnd, theirEnd - 1)), message);
}

function newdocText({ newdoc }: ConlluDocument): string {
  return newdoc === undefined ? 'no "# newdoc"' : quote(newdoc === "" ? "# newdoc" : `# newdoc id = ${newdoc}`);
}

const idText = (id: string | undefined): string => (id === undefined ? "no sent_id" : `the sent_id ${quote(id)}`);

const sentenceEnd = ({ words }: ConlluDocument, at: number): number => words.sentences[at + 1] ?? words.count;

const wordPlace = ({ place, words }: ConlluDocument, word: number): Place => placeOf({ place, tokens: words }, word);

const endOf = (document: ConlluDocument): Place => wordPlace(document, document.words.count - 1);

/** A sentence past the last stands at the document's end. */
function sentencePlace(document: ConlluDocument, at: number): Place {
  const sentence = document.sentences[at];
  return sentence ? { file: document.place.file, line: sentence.line } : endOf(document);
}
