import { sum } from "../../statistics/ratios.js";
import type { Corpus } from "../../tasks/review/corpus.js";
import { unspacedText } from "../review.js";
import type { ReadPart } from "../unit-view.js";

export type HeldUnit = ReadPart & { unit: number };

/** One annotator's units, by the numbers that all annotators share. */
export type Work = {
  parts: ReadPart[];
  unitAt(number: number): HeldUnit | undefined;
  /** The unit as its task has read it on its own, where the task keeps that. */
  documentAt(number: number): unknown;
};

/** Tokens make a better ground than a running text, and that than no words. */
export const wordsRank = (corpus: Corpus, unit: number): number =>
  Number(corpus.hasWords) + Number(corpus.text(unit)?.hasTokens === true);

export const sizeOf = (parts: ReadPart[]): number => sum(parts.map(({ corpus }) => corpus.size));

/** Finds a unit by its position over all parts. `corpora` stand in for the parts' own, and some may be lacking. */
function finder(
  parts: ReadPart[],
  corpora: (Corpus | undefined)[] = parts.map(({ corpus }) => corpus),
): (position: number) => HeldUnit | undefined {
  let size = 0;
  const ends = parts.map(({ corpus }) => {
    size += corpus.size;
    return size;
  });
  // Units are asked for in order, so the last part is tried first.
  let at = 0;
  return (position) => {
    if (position < 0 || position >= size) return undefined;
    while (position >= ends[at]) at++;
    while (at > 0 && position < ends[at - 1]) at--;
    const corpus = corpora[at];
    return corpus && { part: parts[at].part, corpus, unit: position - ends[at] + parts[at].corpus.size };
  };
}

/** Numbers the annotators' units: first those of the base, and then any others. Texts are compared only where that is needed. */
export class Pairing {
  private readonly numbers = new Map<string, number>();
  private readonly numbered = new Map<ReadPart[], Int32Array>();

  constructor(private readonly base: ReadPart[]) {}

  get size(): number {
    return Math.max(this.numbers.size, sizeOf(this.base));
  }

  /** `parts` have the base's units. `alone` is the same annotator, read without the base. */
  onBase(parts: ReadPart[], alone: ReadPart[] = []): Work {
    const corpora = new Map(parts.map(({ part, corpus }) => [part, corpus]));
    const unitAt = finder(
      this.base,
      this.base.map(({ part }) => corpora.get(part)),
    );
    const hasDocuments = alone.some(({ corpus }) => corpus.documents.length > 0);
    return { parts, unitAt, documentAt: hasDocuments ? this.byText(alone).documentAt : () => undefined };
  }

  byText(parts: ReadPart[]): Work {
    const numbers = this.numbersOf(parts);
    const positions = new Int32Array(this.size).fill(-1);
    for (const [position, number] of numbers.entries()) positions[number] = position;
    const find = finder(parts);
    const unitAt = (number: number): HeldUnit | undefined => find(positions[number] ?? -1);
    function documentAt(number: number): unknown {
      const held = unitAt(number);
      return held?.corpus.documents[held.unit];
    }
    return { parts, unitAt, documentAt };
  }

  shareUnits(a: ReadPart[], b: ReadPart[]): boolean {
    const these = new Set(this.numbersOf(a));
    return this.numbersOf(b).some((number) => these.has(number));
  }

  private numbersOf(parts: ReadPart[]): Int32Array {
    const { numbers, numbered } = this;
    for (const each of [this.base, parts]) {
      if (numbered.has(each)) continue;
      const numberOf = (key: string): number => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
      numbered.set(each, Int32Array.from(keysOf(each), numberOf));
    }
    return numbered.get(parts) as Int32Array;
  }
}

/**
 * A unit's key is its text or, without words, its id. The second with one text pairs with the second.
 * Without either, it pairs by position, and only with a file of the same size.
 */
function* keysOf(parts: ReadPart[]): Generator<string> {
  const counts = new Map<string, number>();
  const sizes = parts.map(({ corpus }) => corpus.size).join();
  for (const [at, { corpus }] of parts.entries()) {
    for (let unit = 0; unit < corpus.size; unit++) {
      const name = corpus.text(unit) ? unspacedText(corpus, unit) : corpus.id(unit) && `id ${corpus.id(unit)}`;
      if (name !== undefined) counts.set(name, (counts.get(name) ?? 0) + 1);
      yield name === undefined ? `${sizes} ${at} ${unit}` : `${counts.get(name)} ${name}`;
    }
  }
}
