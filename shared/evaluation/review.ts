// What auditing, correcting and agreement share.

import { shortHash } from "../inputs/digests.js";
import { cutTokens } from "../spans/cut.js";
import { fold } from "../spans/text-map.js";
import type { Mark } from "../statistics/schema.js";
import type { JudgedUnit } from "../tasks/judged.js";
import type { Corpus } from "../tasks/review/corpus.js";
import { endOf } from "../tasks/review/marks.js";
import type { Reviewer } from "../tasks/review/reviewer.js";
import type { InputFile } from "../text/input-file.js";
import type { Problem, ProblemLog, Problems } from "../text/problems.js";
import { type Inputs, makePlan, type Plan } from "./plan.js";

/** The most rows of a list, unless more are asked for. */
export const DEFAULT_LIMIT = 1000;

export type Review = Plan & { reviewer: Reviewer };
export type ReadPart = { part: string; corpus: Corpus };

/** Plans as for scoring. The training data and the headline's metric are no concern of the task here. */
export async function planReview(
  inputs: Inputs,
  predictions: readonly InputFile[] | undefined,
  problems: Problems,
): Promise<Review | undefined> {
  const options = { ...inputs.options, train: undefined, metric: undefined };
  const extras = { ...inputs.extras, train: undefined };
  const { plan } = await makePlan({ ...inputs, options, extras }, predictions, problems);
  if (plan === undefined) return undefined;
  const reviewer = plan.scorer.review?.();
  if (!reviewer) problems.error("wrong-task", { file: "options" }, `the gold of ${plan.task.title} cannot be checked.`);
  return reviewer && { ...plan, reviewer };
}

export async function readParts({ gold, reviewer }: Review, problems: Problems): Promise<ReadPart[] | undefined> {
  const parts: ReadPart[] = [];
  for (const { part, file } of gold) {
    const corpus = await problems.step((own) => reviewer.read(file, own));
    if (corpus !== undefined) parts.push({ part, corpus });
  }
  return parts.length === gold.length ? parts : undefined;
}

/** Shows that a unit is still the one that a change was made for. */
export const textHash = (corpus: Corpus, unit: number): string =>
  shortHash(corpus.text(unit)?.toString() ?? corpus.lengthOf(unit));

/** The same for one text in any tokens. */
export const unspacedText = (corpus: Corpus, unit: number): string => fold(corpus.text(unit)?.toString() ?? "").text;

const ZERO = "∅";
const NOT_FOUND = "[not in the text]";

/** A unit as people see it: its tokens, cut wherever one of `marks` starts or ends, and a way to put those on them. */
export function shownUnit(
  { part, corpus }: ReadPart,
  unit: number,
  marks: Mark[],
): { shown: JudgedUnit; onTokens: (mark: Mark) => Mark } {
  const text = corpus.text(unit);
  const common = { part, where: corpus.where(unit), slices: [], gold: [], predicted: [], errors: [] };
  const blank = { ...common, ...(corpus.hasChains && { sentences: [0] }) };
  if (text === undefined) {
    const length = marks.reduce((last, mark) => Math.max(last, endOf(mark)), corpus.lengthOf(unit));
    return { shown: { ...blank, tokens: Array.from({ length }, (_, at) => `[${at + 1}]`) }, onTokens: (mark) => mark };
  }
  const pieces = marks.flatMap((mark) => mark.pieces);
  const { parts, partAt } = cutTokens(text, pieces.flat());
  // A mention without words gets a token of its own, before the part at its place.
  const zeros = [...new Set(pieces.filter(([start, end]) => start === end).map(([start]) => start))].sort(
    (a, b) => b - a,
  );
  for (const place of zeros) parts.splice(partAt(place), 0, ZERO);
  const length = parts.length;
  if (pieces.some(([, end]) => end > text.length)) parts.push(NOT_FOUND);
  const before = (place: number): number => partAt(place) + zeros.filter((zero) => zero < place).length;
  const onTokens = (mark: Mark): Mark => ({
    ...mark,
    pieces: mark.pieces.map(([start, end]) => {
      if (end > text.length) return [start < text.length ? before(start) : length, length + 1];
      return start === end
        ? [before(start), before(start) + 1]
        : [before(start) + Number(zeros.includes(start)), before(end)];
    }),
  });
  return { shown: { ...blank, tokens: parts }, onTokens };
}

export function refuseRedact({ options }: Pick<Inputs, "options">, problems: Problems): void {
  const message = "these lists quote the files, so they cannot be redacted. Leave out the redact option (--redact).";
  if (options?.redact) problems.error("bad-option", { file: "options" }, message);
}

/** The problems of one run or annotator under its name, without the warnings that are `known` of the gold. */
export function ofRun(name: string, { error, warning }: ProblemLog, known: Problem[] = []): ProblemLog {
  const isKnown = ({ code, message }: Problem): boolean =>
    known.some((each) => each.code === code && each.message === message);
  const named = (problem: Problem): Problem => ({ ...problem, file: `${name}: ${problem.file}` });
  const news = warning.listed.filter((problem) => !isKnown(problem));
  return {
    error: { ...error, listed: error.listed.map(named) },
    warning: { listed: news.map(named), count: warning.count - (warning.listed.length - news.length) },
  };
}
