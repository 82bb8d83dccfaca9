// What auditing, correcting and agreement share.

import { foldLetters } from "../spans/text-map.js";
import type { Corpus } from "../tasks/review/corpus.js";
import type { Reviewer } from "../tasks/review/reviewer.js";
import { withoutWarnings } from "../tasks/review/warnings.js";
import type { InputFile } from "../text/input-file.js";
import type { Problem, ProblemLog, Problems } from "../text/problems.js";
import { type Inputs, makePlan, type Plan } from "./plan.js";
import type { ReadPart } from "./unit-view.js";

/** The most rows of a list, unless more are asked for. */
export const DEFAULT_LIMIT = 1000;

export type Review = Plan & { reviewer: Reviewer };

export function settingAside<Given extends Inputs>(inputs: Given, names: ("train" | "metric")[]): Given {
  const unset = Object.fromEntries(names.map((name) => [name, undefined]));
  const setAside = Object.fromEntries(names.map((name) => [name, inputs.options?.[name]]));
  return { ...inputs, setAside, options: { ...inputs.options, ...unset }, extras: { ...inputs.extras, ...unset } };
}

/** Plans as for scoring. The training data and the headline's metric are no concern of the task here. */
export async function planReview(
  inputs: Inputs,
  predictions: readonly InputFile[] | undefined,
  problems: Problems,
): Promise<Review | undefined> {
  const { plan } = await makePlan(settingAside(inputs, ["train", "metric"]), predictions, problems);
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

/** The same for one text in any tokens. */
export const unspacedText = (corpus: Corpus, unit: number): string => foldLetters(corpus.text(unit)?.toString() ?? "");

export function refuseRedact({ options }: Pick<Inputs, "options">, problems: Problems): void {
  const message = "these lists quote the files, so they cannot be redacted. Leave out the redact option (--redact).";
  if (options?.redact) problems.error("bad-option", { file: "options" }, message);
}

/** The problems of one run or annotator under its name, without the warnings that are `known` of the gold. */
export function ofRun(name: string, log: ProblemLog, known: Problem[] = []): ProblemLog {
  const isKnown = ({ code, message }: Problem): boolean =>
    known.some((each) => each.code === code && each.message === message);
  const named = (problem: Problem): Problem => ({ ...problem, file: `${name}: ${problem.file}` });
  const { error, warning } = withoutWarnings(log, isKnown);
  return {
    error: { ...error, listed: error.listed.map(named) },
    warning: { ...warning, listed: warning.listed.map(named) },
  };
}
