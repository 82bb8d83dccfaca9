import { pooledParts } from "../evaluation/metrics.js";
import type { Task } from "../tasks/task.js";
import { type Problem, plural } from "../text/problems.js";
import { firstSentence } from "./terminal.js";

const MAX_WARNINGS = 3;

/** A sheet's lead may leave the full stop out, but a caption runs its sentences together. */
export const withFullStop = (sentence: string): string => sentence.replace(/\.?$/, ".");

/** For a caption, so that a table cannot go into a paper without them: the first warning of each of the first kinds. */
export function warningSentences(problems: Problem[]): string[] {
  const warnings = problems.filter(({ severity }) => severity === "warning");
  const firsts = warnings.filter(({ code }, at) => warnings.findIndex((other) => other.code === code) === at);
  const shown = firsts.slice(0, MAX_WARNINGS);
  const rest = warnings.length - shown.length;
  return [
    ...shown.map(({ file, message }) => `Warning (${file}): ${firstSentence(message)}`),
    ...(rest > 0 ? [`The report has ${plural(rest, "more warning")}.`] : []),
  ];
}

/** The parts that a task's totals and means leave out. */
export function leftOutParts(task: Task, parts: string[]): string[] {
  const pooled = new Set(pooledParts(task, parts));
  return parts.filter((part) => !pooled.has(part));
}

export function leftOutNote(task: Task, parts: string[]): string | undefined {
  const leftOut = leftOutParts(task, parts).join(", ");
  const { part, unit } = task.nouns;
  return leftOut ? `All ${part[1]} together leave out ${leftOut}, which repeats the others' ${unit[1]}.` : undefined;
}
