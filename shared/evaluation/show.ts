import { expand } from "../inputs/files.js";
import { detectTask } from "../tasks/detect.js";
import { labelOf, type TaskName, taskOf } from "../tasks/lookup.js";
import type { Inspection, Scorer, Side } from "../tasks/scorer.js";
import type { InputFile } from "../text/input-file.js";
import { type Problem, Problems } from "../text/problems.js";
import { type Inputs, limiter, setUpScorer } from "./plan.js";
import { shownInspection, shownProblems } from "./redact.js";

/** How some files are read on their own, as one side. */
export type Showing = {
  valid: boolean;
  task: TaskName | null;
  rules?: string;
  side: Side;
  files: ({ file: string } & Inspection)[];
  problems: Problem[];
};

type Alone = Omit<Inputs, "gold"> & { files: readonly InputFile[] };

/** Only what every task's inspection has. */
export function summaryOf({ units = 0, tokens = 0, items = 0, readAs, samples }: Partial<Inspection> = {}): Inspection {
  return { units, tokens, items, ...(readAs && { readAs }), ...(samples && { samples }) };
}

/** Reads each file as gold or as predictions, without the other side. The first file decides the task. */
export async function readAlone(inputs: Alone, side: Side): Promise<Showing> {
  const { options = {} } = inputs;
  const problems = new Problems();
  const limited = limiter(inputs);
  const files: Showing["files"] = [];
  let task = options.task && taskOf({ task: options.task });
  const read = await problems.step(async (own) => {
    const expanded = await expand(inputs.files);
    if (expanded.length === 0) own.error(`no-${side}`, { file: side }, "there is no file to check.");
    let scorer: Scorer | undefined;
    for (const file of expanded.map(limited)) {
      const inspection = await own.attempt(async () => {
        if (scorer === undefined) {
          task = await detectTask(file, options.task, side === "gold" ? options.goldFormat : options.predFormat);
          scorer = await setUpScorer(task, inputs, { gold: [], limited }, own);
        }
        return shownInspection(await scorer?.inspect(file, side, own), options);
      });
      files.push({ file: file.name, ...summaryOf(inspection), ...(inspection?.rules && { rules: inspection.rules }) });
    }
    return files;
  });
  const isDoubted = problems.refuseDoubts();
  return {
    valid: read !== undefined && !isDoubted,
    task: null,
    ...(task && labelOf(task)),
    side,
    files,
    problems: shownProblems(problems.list(), options),
  };
}

/**
 * Reads files as `side`. Without one, they are read as gold, which is the stricter, unless an option is about
 * predictions or they can only be read as such. The reason why they are no gold is then a warning.
 */
export async function show(inputs: Alone, side?: Side): Promise<Showing> {
  const { predFormat, predOffsets } = inputs.options ?? {};
  if (side ?? predFormat ?? predOffsets) return readAlone(inputs, side ?? "predictions");
  const asGold = await readAlone(inputs, "gold");
  const asPredictions = asGold.valid ? undefined : await readAlone(inputs, "predictions");
  if (!asPredictions?.valid) return asGold;
  const [cause] = asGold.problems;
  const message = `it is shown as predictions, since as gold it would be refused: ${cause.message}`;
  const warning: Problem = { ...cause, severity: "warning", code: "not-gold", message };
  return { ...asPredictions, problems: [warning, ...asPredictions.problems] };
}
