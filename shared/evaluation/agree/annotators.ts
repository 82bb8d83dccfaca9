import { TextMap } from "../../spans/text-map.js";
import type { Mark } from "../../statistics/schema.js";
import type { Corpus } from "../../tasks/review/corpus.js";
import { moved, startOf } from "../../tasks/review/marks.js";
import type { InputFile } from "../../text/input-file.js";
import { Problems, plural, quote } from "../../text/problems.js";
import type { Inputs } from "../plan.js";
import { ofRun, planReview, type Review, readParts, unspacedText } from "../review.js";
import type { ReadPart } from "../unit-view.js";

export type Annotator = { name: string; files: readonly InputFile[] };
export type AgreeInputs = Omit<Inputs, "gold"> & { annotators: Annotator[] };

/** A unit, on the text of the first annotator who has it. `marks` has a list for each annotator who does. */
export type SharedUnit = ReadPart & { unit: number; marks: (Mark[] | undefined)[]; documents: unknown[] };

type Reading = { review?: Review; parts?: ReadPart[]; problems: Problems };
type Keyed = Map<string, ReadPart & { unit: number }>;

/** Further than any text is long. */
const FAR = 2 ** 30;

/** Tokens make a better ground than a running text, and that than no words. */
const wordsRank = (corpus: Corpus, unit: number): number =>
  Number(corpus.hasWords) + Number(corpus.text(unit)?.hasTokens === true);

/**
 * Reads each annotator as predictions for the first who has tokens or else words, as scoring would. One who has other units than
 * that is read alone, and the units then pair by their texts.
 */
export async function readAnnotators(
  inputs: AgreeInputs,
  problems: Problems,
): Promise<{ review: Review; units: SharedUnit[] } | undefined> {
  const { annotators } = inputs;
  const alone: Reading[] = [];
  for (const { files } of annotators) {
    const own = new Problems();
    const review = await planReview({ ...inputs, gold: files }, undefined, own);
    alone.push({ review, parts: review && (await readParts(review, own)), problems: own });
  }
  const ranks = alone.map(({ parts }) => (parts ? Math.max(...parts.map(({ corpus }) => wordsRank(corpus, 0))) : -1));
  const first = ranks.indexOf(Math.max(...ranks));
  const { review, parts: base, problems: ofBase } = alone[first];
  problems.merge(ofRun(annotators[first].name, ofBase.log));
  if (review === undefined || base === undefined) return undefined;

  const baseUnits = keyed(base);
  const ownUnits = alone.map(({ review: own, parts }) =>
    own?.task.name === review.task.name && parts ? keyed(parts) : undefined,
  );
  const all: Keyed[] = [];
  for (const [at, { name, files }] of annotators.entries()) {
    const onBase = at === first ? undefined : await readOnBase({ ...inputs, gold: annotators[first].files }, files);
    const own = ownUnits[at];
    const isShared = (key: string): boolean => ownUnits.some((other, position) => position !== at && other?.has(key));
    const isDoubted =
      onBase?.problems.refuseDoubts() &&
      !onBase.problems.list().some(({ severity, doubt }) => severity === "error" && !doubt);
    const linesUp = onBase?.parts !== undefined && (own?.size ?? 0) <= baseUnits.size;
    if (onBase && (isDoubted || linesUp || own === undefined || ![...own.keys()].some(isShared))) {
      problems.merge(ofRun(name, onBase.problems.log, ofBase.list()));
      const corpora = new Map(onBase.parts?.map(({ part, corpus }) => [part, corpus]));
      all.push(
        new Map(
          [...baseUnits].flatMap(([key, { part, unit }]) => {
            const corpus = corpora.get(part);
            return corpus ? [[key, { part, corpus, unit }] as const] : [];
          }),
        ),
      );
    } else {
      if (onBase) problems.merge(ofRun(name, alone[at].problems.log));
      all.push(own as Keyed);
    }
  }
  if (problems.errorCount > 0) return undefined;
  warnOfLoneUnits(all, annotators, review, problems);
  return { review, units: sharedUnits(all, ownUnits, first, inputs.options?.exactLabels === true) };
}

async function readOnBase(inputs: Inputs, files: readonly InputFile[]): Promise<Reading> {
  const problems = new Problems();
  const review = await planReview(inputs, files, problems);
  const parts: ReadPart[] = [];
  for (const job of review?.jobs ?? []) {
    const read = await problems.step(async (own) => review?.reviewer.readOnGold(job, own));
    for (const [part, corpus] of read ?? []) parts.push({ part, corpus });
  }
  if (parts.length === 0 && problems.errorCount === 0)
    problems.error(
      "nothing-pairs",
      { file: files[0]?.name ?? "files" },
      "no file pairs with the first annotator's. Give them the same names.",
    );
  return { parts: problems.errorCount === 0 ? parts : undefined, problems };
}

/**
 * A unit's key is its text or, without words, its id. The second with one text pairs with the second.
 * Without either, it pairs by position, and only with a file of the same size.
 */
function keyed(parts: ReadPart[]): Keyed {
  const units: Keyed = new Map();
  const counts = new Map<string, number>();
  const sizes = parts.map(({ corpus }) => corpus.size).join();
  for (const [at, { part, corpus }] of parts.entries()) {
    for (let unit = 0; unit < corpus.size; unit++) {
      const name = corpus.text(unit) ? unspacedText(corpus, unit) : corpus.id(unit) && `id ${corpus.id(unit)}`;
      if (name !== undefined) counts.set(name, (counts.get(name) ?? 0) + 1);
      units.set(name === undefined ? `${sizes} ${at} ${unit}` : `${counts.get(name)} ${name}`, { part, corpus, unit });
    }
  }
  return units;
}

function warnOfLoneUnits(all: Keyed[], annotators: Annotator[], { task }: Review, problems: Problems): void {
  for (const [at, own] of all.entries()) {
    const lone = [...own].filter(([key]) => !all.some((other) => other !== own && other.has(key)));
    if (lone.length === 0) continue;
    const { corpus, unit } = lone[0][1];
    const message = `${plural(lone.length, ...task.nouns.unit)} of ${own.size} cannot count, as no other annotator has the same text. The first is ${quote(corpus.where(unit))}.`;
    problems.warn("unshared-units", { file: annotators[at].name, line: corpus.lineAt(unit, 0) || undefined }, message);
  }
}

/** `alone` has the units of those who could be read on their own. */
function sharedUnits(all: Keyed[], alone: (Keyed | undefined)[], first: number, exactLabels: boolean): SharedUnit[] {
  const inOrder = [all[first], ...all];
  const spellings = new Map<string, string>();
  const respelt = (label: string, own: string[]): string => {
    const key = label.toLowerCase();
    if (!spellings.has(key)) spellings.set(key, label);
    // An annotator who has both spellings means two classes.
    return own.includes(spellings.get(key) as string) ? label : (spellings.get(key) as string);
  };
  const map = new TextMap();
  return [...new Set(inOrder.flatMap((units) => [...units.keys()]))].flatMap((key) => {
    const holders = inOrder
      .flatMap((units) => units.get(key) ?? [])
      .sort((a, b) => wordsRank(b.corpus, b.unit) - wordsRank(a.corpus, a.unit));
    const ground = holders[0].corpus.text(holders[0].unit);
    const marks = all.map((units, at) => {
      const own = units.get(key);
      if (own === undefined) return undefined;
      const { corpus, unit } = own;
      const text = corpus.text(unit);
      if (text && ground) map.build(text, ground);
      return corpus.marks(unit).map((mark) => {
        const label = exactLabels || corpus.hasChains ? mark.label : respelt(mark.label, corpus.labels);
        if (text === undefined) return { ...mark, label };
        // A string that was not found agrees with nothing.
        const shift = startOf(mark) > text.length ? (at + 1) * FAR : 0;
        return moved({ ...mark, label }, (place) => (place > text.length ? place + shift : map.at(place)));
      });
    });
    const documents = alone.map((units) => units?.get(key)).map((own) => own?.corpus.documents[own.unit]);
    return marks.filter((own) => own !== undefined).length > 1 ? [{ ...holders[0], marks, documents }] : [];
  });
}
