import { InputError, type Place, type Problems, placeText, plural, quote } from "../../../../text/problems.js";
import { reportMissing } from "../../align/missing.js";
import type { Annotation, ConlluDocument } from "../../model/conllu-document.js";
import type { CorefOptions } from "../../model/options.js";
import { placeOf, wordAt } from "../../model/tokens.js";

const KEEP = "Keep the gold's documents, sentences and words, in their order; only empty nodes may differ.";

export function emptyResponse({ name, place }: ConlluDocument): Annotation {
  return { name, place, hasHeads: true, emptyNodes: [], mentions: [], chains: [] };
}

/**
 * The response to each gold document, which is empty where the file skips that one. Throws `InputError` at the first
 * place where the two files differ otherwise in documents, sentences or words.
 */
export function responsesTo(
  gold: ConlluDocument[],
  predicted: ConlluDocument[],
  options: CorefOptions,
  problems: Problems,
): Annotation[] {
  const places = new Map(gold.map(({ newdoc }, at) => [newdoc, at]));
  const missing: ConlluDocument[] = [];
  let next = 0;
  const responses = gold.map((ours, at) => {
    const theirs = predicted[next];
    if (theirs && ours.newdoc === theirs.newdoc) {
      checkSentences(ours, theirs);
      return predicted[next++];
    }
    if (theirs && (places.get(theirs.newdoc) ?? -1) < at) throw firstDifference(gold, predicted, missing[0] ?? ours);
    missing.push(ours);
    return emptyResponse(ours);
  });
  const extra = predicted[next];
  if (extra) {
    // The documents are in another order, and the first that was skipped shows where.
    if (missing.length > 0) throw firstDifference(gold, predicted, missing[0]);
    const message = `the document ${quote(extra.name)} comes after the gold's last (${placeText(endOf(gold[gold.length - 1]))}). Remove it, or check that this is the right gold.`;
    throw new InputError("extra-document", extra.place, message);
  }
  reportMissing(missing, endOf(predicted[predicted.length - 1]), options, problems);
  return responses;
}

/** `ours` is the first gold document whose place in the response another one has. */
function firstDifference(gold: ConlluDocument[], predicted: ConlluDocument[], ours: ConlluDocument): InputError {
  const theirs = predicted[gold.indexOf(ours)];
  const message = `the document starts with ${newdocText(theirs)}, but the gold's with ${newdocText(ours)} (${placeText(ours.place)}). ${KEEP}`;
  return new InputError("document-name", theirs.place, message);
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
