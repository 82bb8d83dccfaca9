import type { InputFile } from "../../text/input-file.js";
import { Problems, plural, quote } from "../../text/problems.js";
import type { Inputs } from "../plan.js";
import { ofRun, planReview, type Review, readParts } from "../review.js";
import type { ReadPart } from "../unit-view.js";
import { Pairing, sizeOf, type Work, wordsRank } from "./pairing.js";

export type Annotator = { name: string; files: readonly InputFile[] };
export type AgreeInputs = Omit<Inputs, "gold"> & { annotators: Annotator[] };

/** The units are numbered from 0 up to `size`. `first` is the annotator on whose text the others were read. */
export type Annotations = { review: Review; works: Work[]; size: number; first: number };

type Reading = { review?: Review; parts?: ReadPart[]; problems: Problems };

/**
 * Reads each annotator as predictions for the first who has tokens or else words, as scoring would. One who has other units than
 * that is read alone, and the units then pair by their texts.
 */
export async function readAnnotators(inputs: AgreeInputs, problems: Problems): Promise<Annotations | undefined> {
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

  const pairing = new Pairing(base);
  const ownParts = alone.map(({ review: own, parts }) => (own?.task.name === review.task.name ? parts : undefined));
  const works: Work[] = [];
  for (const [at, { name, files }] of annotators.entries()) {
    const own = ownParts[at];
    if (at === first) {
      works.push(pairing.onBase(base, base));
      continue;
    }
    const onBase = await readOnBase({ ...inputs, gold: annotators[first].files }, files);
    const isDoubted =
      onBase.problems.refuseDoubts() &&
      !onBase.problems.list().some(({ severity, doubt }) => severity === "error" && !doubt);
    // Scoring takes a declined prediction for an empty one, and drops a prediction for declined gold.
    const hasDeclined = [...base, ...(own ?? [])].some(({ corpus }) => corpus.declined > 0);
    const linesUp = onBase.parts !== undefined && sizeOf(own ?? []) <= sizeOf(base) && !hasDeclined;
    const others = ownParts.flatMap((parts, position) => (parts && position !== at ? [parts] : []));
    if (own && !isDoubted && !linesUp && others.some((other) => pairing.shareUnits(own, other))) {
      problems.merge(ofRun(name, alone[at].problems.log));
      works.push(pairing.byText(own));
    } else {
      problems.merge(ofRun(name, onBase.problems.log, ofBase.list()));
      works.push(pairing.onBase(onBase.parts ?? [], own));
    }
  }
  if (problems.errorCount > 0) return undefined;
  const read = { review, works, size: pairing.size, first };
  warnOfLoneUnits(read, annotators, problems);
  return read;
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

function warnOfLoneUnits({ review, works, size }: Annotations, annotators: Annotator[], problems: Problems): void {
  for (const [at, own] of works.entries()) {
    const lone: number[] = [];
    for (let number = 0; number < size; number++)
      if (own.unitAt(number) && !works.some((other) => other !== own && other.unitAt(number))) lone.push(number);
    const { corpus, unit = 0 } = (lone.length > 0 && own.unitAt(lone[0])) || {};
    if (corpus === undefined) continue;
    const message = `${plural(lone.length, ...review.task.nouns.unit)} of ${sizeOf(own.parts)} cannot count, as no other annotator has the same text. The first is ${quote(corpus.where(unit))}.`;
    problems.warn("unshared-units", { file: annotators[at].name, line: corpus.lineAt(unit, 0) || undefined }, message);
  }
}
