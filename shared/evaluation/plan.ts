import { refuseUnreadSettings } from "../inputs/dataset-folder.js";
import { type HashedPart, hashed } from "../inputs/digests.js";
import { byteBudget, DEFAULT_MAX_BYTES, expand } from "../inputs/files.js";
import { chooseGold, choosePredictions, type GoldPart, joinDocuments, type PredictionFile } from "../inputs/pairing.js";
import { detectTask, taskOfBlindGold } from "../tasks/detect.js";
import { taskOf } from "../tasks/lookup.js";
import type { Job, Scorer, Setup } from "../tasks/scorer.js";
import type { Task } from "../tasks/task.js";
import type { InputFile } from "../text/input-file.js";
import { InputError, Problems, quote } from "../text/problems.js";
import { checkOptions, type FileOption, type Options } from "./options.js";

export type Inputs = {
  /** Files, gzipped or not, or zips. Their names are paths from the gold's own folder. */
  gold: readonly InputFile[];
  options?: Options;
  /** The files that options name. `train` may be several, one for each part. */
  extras?: Partial<Record<FileOption, InputFile | readonly InputFile[]>>;
  /** The limit on all files together, unpacked. */
  maxBytes?: number;
  /** See `Setup`. */
  room?: number;
  onProgress?: (bytesRead: number) => void;
  /** For a check of predictions against a gold file that has only tokens. */
  allowBlind?: boolean;
  /** For a contest: a doubt that rests on the gold's annotations stays a warning, and the run is scored as it was read. */
  keepDoubts?: boolean;
  /** For a run that is neither stored nor compared: its evidence gets no examples of its misses. */
  skipMisses?: boolean;
  /** Options that were given, and then taken out as needless. A `dataset.json` may have them. */
  setAside?: Options;
};

/** What is to be read, and how. */
export type Plan = {
  task: Task;
  scorer: Scorer;
  options: Options;
  gold: HashedPart[];
  predictions: PredictionFile[];
  jobs: (Job & { gold: HashedPart[] })[];
  skipMisses?: boolean;
};

/** As much as could be worked out. `plan` is there only if every step went well. */
export type Planning = {
  plan?: Plan;
  task?: Task;
  /** There even if the gold lacks parts, so that those it has can be checked. */
  scorer?: Scorer;
  gold: HashedPart[];
  /** Parts that the `parts` option names and the gold lacks. */
  missingGold: string[];
  predictions: PredictionFile[];
};

export async function makePlan(
  inputs: Inputs,
  given: readonly InputFile[] | undefined,
  problems: Problems,
): Promise<Planning> {
  const { options = {}, skipMisses } = inputs;
  const named = options.task && taskOf({ task: options.task });
  const found: Planning = { task: named, gold: [], missingGold: [], predictions: [] };
  const limited = limiter(inputs);
  const plan = await problems.step(async (own): Promise<Plan | undefined> => {
    const goldFiles = await expand(inputs.gold);
    await refuseUnreadSettings(goldFiles, { ...options, ...inputs.setAside }, own);
    const choice = chooseGold(goldFiles, options, own);
    found.missingGold = choice.missing;
    const admit = ({ part, file }: GoldPart): HashedPart => ({ part, file: hashed(limited(file)) });
    found.gold = choice.parts.map(admit);
    if (found.gold.length === 0) return undefined;
    const task = await chooseTask(found.gold[0].file, given ?? [], inputs);
    found.task = task;

    if (given !== undefined) {
      const { pairsByContent } = task;
      const expanded = await expand(given);
      const [joined, files] = pairsByContent ? [choice, expanded] : await joinDocuments(choice, expanded, options);
      if (joined !== choice) found.gold = joined.parts.map(admit);
      const chosen = choosePredictions(files, joined, { ...options, pairsByContent }, own);
      found.predictions = chosen.map(({ part, file }) => ({ part, file: limited(file) }));
      const taken = new Set(chosen.map(({ file }) => file.name));
      // A problem's file must say which side is meant.
      found.gold = found.gold.map(({ part, file }) => ({
        part,
        file: taken.has(file.name) ? { ...file, name: `gold/${file.name}` } : file,
      }));
    }
    const { gold, predictions } = found;
    const scorer = await setUpScorer(task, inputs, { gold, limited }, own);
    found.scorer = scorer;
    return scorer && { task, scorer, options, gold, predictions, jobs: jobsOf(task, gold, predictions), skipMisses };
  });
  return { ...found, plan };
}

/** The gold's own task, unless the gold is blind and the predictions show another. */
async function chooseTask(gold: InputFile, predictions: readonly InputFile[], inputs: Inputs): Promise<Task> {
  const { task: named, goldFormat } = inputs.options ?? {};
  const own = await detectTask(gold, named, goldFormat);
  const shown = named || own.claims ? undefined : await taskOfBlindGold(gold, predictions);
  if (shown === undefined || (!inputs.allowBlind && (await isGoldFor(own, gold, inputs)))) return own;
  return detectTask(gold, shown, goldFormat);
}

async function isGoldFor(task: Task, file: InputFile, inputs: Inputs): Promise<boolean> {
  const inspection = await new Problems().step(async (own) => {
    const scorer = await setUpScorer(task, inputs, { gold: [], limited: limiter(inputs) }, own);
    return scorer?.inspect(file, "gold", own);
  });
  return inspection !== undefined;
}

export function limiter({ maxBytes, onProgress }: Omit<Inputs, "gold">): (file: InputFile) => InputFile {
  return byteBudget(maxBytes ?? DEFAULT_MAX_BYTES, onProgress);
}

export function setUpScorer(
  task: Task,
  { options = {}, extras = {}, allowBlind = false, keepDoubts, room }: Omit<Inputs, "gold">,
  { gold, limited }: { gold: HashedPart[]; limited: (file: InputFile) => InputFile },
  problems: Problems,
): Promise<Scorer | undefined> {
  checkOptions(task, options, problems);
  const filesOf: Setup<Options>["filesOf"] = (option) => {
    const files = [extras[option as FileOption] ?? []].flat();
    const name = options[option as FileOption];
    if (files.length > 0 || typeof name !== "string") return files;
    const message = `the ${option} option names ${quote(name)}, but there is no such file.`;
    throw new InputError("missing-file", { file: name }, message);
  };
  return problems.step(async (own) => {
    const { setUp } = await task.load();
    return setUp({
      options,
      gold,
      filesOf,
      admit: (file) => hashed(limited(file)),
      allowBlind,
      keepDoubts,
      room,
      problems: own,
    });
  });
}

function jobsOf(task: Task, gold: HashedPart[], predictions: PredictionFile[]): Plan["jobs"] {
  if (task.pairsByContent) return [{ gold, predictions }];
  const answers = new Map(predictions.map((answer) => [answer.part, answer]));
  return gold.flatMap((part) => {
    const answer = answers.get(part.part);
    return answer ? [{ gold: [part], predictions: [answer] }] : [];
  });
}
