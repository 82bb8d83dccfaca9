import type { HashedPart } from "../inputs/digests.js";
import { parseFileName } from "../inputs/file-names.js";
import { detectTask } from "../tasks/detect.js";
import type { FileReading } from "../tasks/format.js";
import type { BlindFile } from "../tasks/scorer.js";
import { type InputFile, memoryFile } from "../text/input-file.js";
import { type Problem, Problems } from "../text/problems.js";
import { type Evaluation, evaluate, type RunInputs } from "./evaluate.js";
import { type Lane, planLane } from "./jobs.js";
import type { Options } from "./options.js";
import { type Inputs, limiter, makePlan, type Plan, setUpScorer } from "./plan.js";

/** The gold without its annotation, one file for each part and named after it. Predictions are checked under `options`. */
export type BlindGold = {
  files: InputFile[];
  options: Options;
  /** Where the task has classes: the gold's. */
  labels?: string[];
  /** To be scored in place of their parts' own files, whose text is not quite the blind one. */
  tidied: { part: string; file: InputFile }[];
};

/** How a check against the blind files read a run: under their options, and each file as `readAs` says. */
export type Reading = { options: Options; readAs: FileReading[] };

/** These say how the gold is written or scored, which does not hold for the blind files. */
const GOLD_OPTIONS = ["task", "metric", "parts", "goldFiles", "goldFormat", "goldOffsets"];

export async function blindGold(inputs: Inputs): Promise<BlindGold | { problems: Problem[] }> {
  const problems = new Problems();
  const refusal = (): { problems: Problem[] } => ({
    problems: problems.list().filter(({ severity }) => severity === "error"),
  });
  const { plan } = await makePlan(inputs, undefined, problems);
  if (plan === undefined) return refusal();
  const { task, scorer, gold } = plan;
  const parts: (BlindFile & { part: string; name: string })[] = [];
  for (const { part, file } of gold) {
    const blind = await problems.step(async (own) => scorer.blind?.(file, own));
    if (blind === undefined) return refusal();
    parts.push({ ...blind, part, name: file.name });
  }

  const files = parts.map(({ part, extension, text }) => memoryFile(`${part}.${extension}`, text));
  const dropped = [...GOLD_OPTIONS, ...(task.goldOptions ?? [])];
  const kept = Object.entries(plan.options).filter(([name]) => !dropped.includes(name));
  const namesTell = files.every(({ name }, at) => parseFileName(name, plan.options.split).part === gold[at].part);
  if (parts.some(({ alignsByText }) => alignsByText)) kept.push(["retokenize", true]);
  if (!namesTell) kept.push(["goldFiles", "{part}.*"]);
  if ((await detectTask(files[0])) !== task) kept.push(["task", task.name]);
  return {
    files,
    options: Object.fromEntries(kept),
    labels: parts[0].labels && [...new Set(parts.flatMap(({ labels = [] }) => labels))].sort(),
    tidied: parts.flatMap(({ part, name, tidied }) => (tidied ? [{ part, file: memoryFile(name, tidied) }] : [])),
  };
}

/**
 * Scores a run as the check against the blind files read it. What only the gold knows, such as the unit of its own
 * offsets, then plays no part. The signature is that of the gold's own files and options.
 */
export function evaluateAsChecked(
  inputs: RunInputs,
  reading: Reading,
  tidied: BlindGold["tidied"],
): Promise<Evaluation> {
  const asChecked =
    (plan: Plan): Lane =>
    async (position) => {
      const job = plan.jobs[position];
      const names = job.predictions.map(({ file }) => file.name);
      const options = { ...plan.options, ...optionsAsChecked(names, reading) };
      const files = { gold: plan.gold, limited: limiter(inputs) };
      const scorer =
        (await setUpScorer(plan.task, { ...inputs, options, keepDoubts: true }, files, new Problems())) ?? plan.scorer;
      const own: HashedPart[] = job.gold;
      const gold = own.map(({ part, file }) => {
        const instead = tidied.find((one) => one.part === part)?.file;
        return {
          part,
          file: instead ? { ...instead, name: file.name, digest: file.digest, siblings: file.siblings } : file,
        };
      });
      return planLane({ ...plan, scorer, jobs: [{ ...job, gold }] })(0);
    };
  return evaluate({ ...inputs, keepDoubts: true, lanes: (plan) => [asChecked(plan)] });
}

/** The options under which these prediction files are read as their check read them. */
export function optionsAsChecked(files: string[], { options, readAs }: Reading): Options {
  const names = new Set(files);
  const units = new Set(
    readAs.flatMap(({ file, side, offsets }) => (side !== "gold" && names.has(file) && offsets) || []),
  );
  // Files that are counted together can differ only where each shows its own unit.
  const [unit] = units.size === 1 ? units : [options.predOffsets];
  return { retokenize: options.retokenize, predOffsets: unit as Options["predOffsets"] };
}
