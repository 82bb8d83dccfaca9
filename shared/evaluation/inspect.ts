import { taskForGold } from "../tasks/files-are.js";
import type { FileReading } from "../tasks/format.js";
import { labelOf, type TaskName } from "../tasks/lookup.js";
import type { FileSummary, Inspection } from "../tasks/scorer.js";
import type { InputFile } from "../text/input-file.js";
import { type Problem, Problems } from "../text/problems.js";
import { evaluate } from "./evaluate.js";
import { type Inputs, makePlan } from "./plan.js";
import { shownInspection, shownProblems } from "./redact.js";
import { readAlone, summaryOf } from "./show.js";
import { signatureOf } from "./signature.js";

type Verdict = { valid: boolean; task: TaskName | null; rules?: string; problems: Problem[] };

export type GoldInspection = Verdict & {
  filesAre?: "documents";
  signature: string;
  /** Parts that the `parts` option names and the gold lacks. */
  missing: string[];
  parts: ({ part: string; file: string } & Inspection)[];
};

/** Checks a dataset's gold and options, before there is a run. Gold that lacks some parts is checked all the same. */
export async function inspectGold(inputs: Inputs): Promise<GoldInspection> {
  const problems = new Problems();
  const { plan, task, scorer, gold, missingGold } = await makePlan(inputs, undefined, problems);
  const found: (Inspection | undefined)[] = [];
  for (const { file } of gold) found.push(scorer && (await problems.step((own) => scorer.inspect(file, "gold", own))));
  const isDoubted = problems.refuseDoubts();
  const passed = found.filter((inspection) => inspection !== undefined);
  const signature =
    plan && !isDoubted && passed.length === gold.length
      ? await problems.step(async (own) => {
          await plan.scorer.checkGold?.(passed, own);
          return signatureOf(plan);
        })
      : undefined;
  const units = passed.map((inspection) => inspection.units);
  return {
    valid: signature !== undefined,
    task: null,
    ...(task && labelOf(taskForGold(task, units, gold.length, inputs.options?.filesAre))),
    signature: signature ?? "",
    missing: missingGold,
    parts: gold.map(({ part, file }, at) => ({
      part,
      file: file.name,
      ...summaryOf(shownInspection(found[at], inputs.options)),
    })),
    problems: shownProblems(problems.list(), inputs.options),
  };
}

export type Validation = Verdict & {
  files: ({ file: string; part?: string } & Partial<FileSummary>)[];
  /** Parts of the gold that the files do not answer. */
  missing: string[];
  readAs: FileReading[];
};

/** Checks predictions on their own, or against gold that may have only its tokens. */
export async function validate(inputs: Partial<Inputs> & { predictions: readonly InputFile[] }): Promise<Validation> {
  const { gold, predictions } = inputs;
  if (gold !== undefined) {
    const { report } = await evaluate({
      ...inputs,
      gold,
      options: { ...inputs.options, metric: undefined },
      allowBlind: true,
    });
    const { status, task, rules, missing, readAs = [], problems } = report;
    return {
      valid: status !== "invalid",
      task,
      ...(rules && { rules }),
      files: report.inputs,
      missing,
      readAs,
      problems,
    };
  }
  const { files, side, problems, ...verdict } = await readAlone({ ...inputs, files: predictions }, "predictions");
  return {
    ...verdict,
    files: files.map(({ file, units, tokens, items }) => ({ file, units, tokens, items })),
    missing: [],
    readAs: files.flatMap(({ file, readAs }) => (readAs ? [{ file, side, ...readAs }] : [])),
    problems,
  };
}
