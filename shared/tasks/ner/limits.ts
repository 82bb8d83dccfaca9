import type { Spans } from "../../spans/spans.js";
import { InputError, type Place } from "../../text/problems.js";

/** A file without sentence breaks is one sentence, so this leaves room for a whole corpus. */
export const MAX_SENTENCE_TOKENS = 1_000_000;
export const MAX_SENTENCE_ENTITIES = 500_000;
/** Each of them is compared with every entity around it. */
const MAX_SENTENCE_DISCONTINUOUS = 2000;
/** For each side of a run, over all its parts. The thirteen test sets of MultiCoNER II have 2.35 million sentences. */
const MAX_SENTENCES = 5_000_000;
const MAX_ENTITIES = 10_000_000;
/** A slice has up to three kinds of count for each label, and each kind a count for each sentence or block of them. */
const MAX_COUNT_COLUMNS = 750_000;
const MAX_COUNT_CELLS = 50_000_000;

const figure = (limit: number): string => limit.toLocaleString("en-US");

export function sentenceTooLarge(place: Place, limit: number, noun: string): InputError {
  const remedy = "Split it: in a column file, put a blank line after each sentence.";
  const message = `the sentence has more ${noun} than the limit of ${figure(limit)}. ${remedy}`;
  return new InputError("too-large", place, message);
}

/** The sentence's spans are those from `first` on. */
export function checkSentenceSize(file: string, line: number, tokens: number, spans: Spans, first: number): void {
  if (tokens <= MAX_SENTENCE_TOKENS && spans.length - first <= MAX_SENTENCE_DISCONTINUOUS) return;
  const place = { file, line };
  if (tokens > MAX_SENTENCE_TOKENS) throw sentenceTooLarge(place, MAX_SENTENCE_TOKENS, "tokens");
  if (spans.length - first > MAX_SENTENCE_ENTITIES) throw sentenceTooLarge(place, MAX_SENTENCE_ENTITIES, "entities");
  if ((spans.extras.pieces ?? []).slice(first).filter(Boolean).length > MAX_SENTENCE_DISCONTINUOUS) {
    throw sentenceTooLarge(place, MAX_SENTENCE_DISCONTINUOUS, "discontinuous entities");
  }
}

/** Refuses a file, or the files of a run so far, with too many sentences or entities. */
export function checkRunSize(file: string, sentences: number, entities: number): void {
  if (sentences <= MAX_SENTENCES && entities <= MAX_ENTITIES) return;
  const [noun, limit] = sentences > MAX_SENTENCES ? ["sentences", MAX_SENTENCES] : ["entities", MAX_ENTITIES];
  const message = `there are more ${noun} than the limit of ${figure(limit)} for a run. Score fewer at a time.`;
  throw new InputError("too-large", { file }, message);
}

export function checkSliceSize(file: string, columns: number, cells: number): void {
  if (columns <= MAX_COUNT_COLUMNS && cells <= MAX_COUNT_CELLS) return;
  const limit =
    columns > MAX_COUNT_COLUMNS ? `${figure(MAX_COUNT_COLUMNS)} kinds of count` : `${figure(MAX_COUNT_CELLS)} counts`;
  const message = `the slices and labels need more than the limit of ${limit}. Remove key=value fields from the gold's headers.`;
  throw new InputError("too-many-slices", { file }, message);
}
