import { readFileSync } from "node:fs";
import { join } from "node:path";
import { randomAt } from "../shared/statistics/random.js";

export type TaggedSentence = { gold: string[]; predicted: string[] };
export type Worded = TaggedSentence & { words: string[] };
/** One side of a sentence. */
export type Sentence = { words: string[]; tags: string[] };
type Entity = { start: number; end: number; label: string };
export type Phrase = Entity & { text: string };

const CLASSES = 33;

/** Seeded fractions, from streams that the scorer's own resampling does not reach. */
export function randomStream(stream: number): () => number {
  let position = 0;
  return () => randomAt(1_000_000 + stream, position++);
}

/**
 * Sentences of about fifteen tokens, with common and rare classes, and a system that gets two entities in three right.
 * Each `system` is another draw of an equally good one on the same gold. `edge` is the further share that it gets right.
 */
export function generatedSentences(count: number, seed = 0, system = 0, edge = 0): TaggedSentence[] {
  const [ofGold, ofSystem] = [randomStream(100 * seed), randomStream(100 * seed + 1 + system)];
  const label = (random: () => number): string => `Class${Math.floor(CLASSES * random() ** 2)}`;
  const entity = (name: string, length: number): string[] => [`B-${name}`, ...Array(length - 1).fill(`I-${name}`)];
  return Array.from({ length: count }, () => {
    const sentence: TaggedSentence = { gold: [], predicted: [] };
    for (let left = 1 + Math.floor(2 * ofGold()); left > 0; left--) {
      const [name, length] = [label(ofGold), 1 + Math.floor(3 * ofGold())];
      const outside = Array(2 + Math.floor(13 * ofGold())).fill("O");
      const luck = ofSystem() - edge;
      const guess = entity(luck < 0.8 ? name : label(ofSystem), luck > 0.65 && luck < 0.72 ? length + 1 : length);
      const predicted = luck > 0.72 && luck < 0.8 ? [] : guess;
      sentence.gold.push(...entity(name, length), ...outside);
      sentence.predicted.push(...predicted, ...Array(length + outside.length - predicted.length).fill("O"));
    }
    return sentence;
  });
}

const VOCABULARY = 60_000;
const SYLLABLES = "a an ba co da el er fi go in is ka la me mi no on or pa ra ri sa so ta ti un va é ña öl".split(" ");

/** The words of the vocabulary are numbers written in syllables, so the common ones are the short ones. */
function wordOf(number: number): string {
  const syllable = SYLLABLES[number % SYLLABLES.length];
  return number < SYLLABLES.length ? syllable : wordOf(Math.floor(number / SYLLABLES.length)) + syllable;
}

const filledTo = (length: number, tags: string[]): string[] => [...tags, ...Array(length - tags.length).fill("O")];

/** Sentences of 6 to 34 words that never repeat. No word comes twice in one, so an entity's text says where it is. */
export function wordedSentences(count: number): Worded[] {
  const random = randomStream(-1);
  const vocabulary = Array.from({ length: VOCABULARY }, (_, number) => wordOf(number));
  return generatedSentences(count).map(({ gold, predicted }) => {
    const length = Math.max(gold.length, 6 + Math.floor(29 * random()));
    const words = new Set<string>();
    while (words.size < length) words.add(vocabulary[Math.floor(VOCABULARY * random() ** 3)]);
    return { words: [...words], gold: filledTo(length, gold), predicted: filledTo(length, predicted) };
  });
}

/** The same gold, with the predictions of another system. */
export function ofSystem(sentences: Worded[], system: number): Worded[] {
  return generatedSentences(sentences.length, 0, system).map(({ predicted }, at) => ({
    ...sentences[at],
    predicted: filledTo(sentences[at].words.length, predicted),
  }));
}

export function entitiesOf({ tags }: Sentence): Entity[] {
  const entities: Entity[] = [];
  tags.forEach((tag, at) => {
    if (tag.startsWith("B-")) entities.push({ start: at, end: at + 1, label: tag.slice(2) });
    else if (tag !== "O") entities[entities.length - 1].end++;
  });
  return entities;
}

/** The entities with their texts, and offsets in characters. */
export function phrasesOf(sentence: Sentence): Phrase[] {
  const starts = [0];
  for (const word of sentence.words) starts.push(starts[starts.length - 1] + word.length + 1);
  return entitiesOf(sentence).map(({ start, end, label }) => ({
    start: starts[start],
    end: starts[end] - 1,
    label,
    text: sentence.words.slice(start, end).join(" "),
  }));
}

/** The cells of each row of each sentence in a MultiCoNER file. */
const rowsOf = (text: string): string[][][] =>
  text
    .replace(/^# id .*\n/gm, "")
    .trim()
    .split(/\n\s*\n/)
    .map((sentence) => sentence.split("\n").map((row) => row.trim().split(/\s+/)));

/** The tags of a folder's `gold.conll` and `pred.conll`. */
export function sentencesIn(folder: string): TaggedSentence[] {
  const [gold, predicted] = ["gold.conll", "pred.conll"].map((name) =>
    rowsOf(readFileSync(join(folder, name), "utf8")).map((rows) => rows.map((cells) => cells[cells.length - 1])),
  );
  return gold.map((tags, at) => ({ gold: tags, predicted: predicted[at] }));
}
