import type { PredictionFile } from "../inputs/pairing.js";
import { taskForGold } from "../tasks/files-are.js";
import { labelOf } from "../tasks/lookup.js";
import type { Combined, JobLog } from "../tasks/scorer.js";
import type { InputFile } from "../text/input-file.js";
import { listed, Problems } from "../text/problems.js";
import type { Evidence } from "./evidence.js";
import { headlineOf } from "./headline.js";
import { countJobs, type JobOutcome, type Lane, planLane } from "./jobs.js";
import { lacksScoreText } from "./metric-advice.js";
import { type Inputs, makePlan, type Plan, type Planning } from "./plan.js";
import { shownProblems, shownReading, shownResult } from "./redact.js";
import { type CommonFields, emptyReport } from "./report.js";
import type { Report } from "./schema.js";
import { signatureOf } from "./signature.js";

export type { Inputs };

/** `evidence` is there when the report has scores. */
export type Evaluation = {
  report: Report;
  evidence: Evidence | null;
  /** For choosing thresholds. They are not stored. */
  rankings?: Combined["rankings"];
  /** The run's files, if they can be had again. A comparison may look for examples in them. */
  reopen?: () => Promise<RunInputs | undefined>;
};

export type RunInputs = Inputs & {
  predictions: readonly InputFile[];
  /** Given the plan and this thread's lane, says which lanes count its jobs. */
  lanes?: (plan: Plan, own: Lane) => Lane[];
  /** Takes every error. All jobs are then counted in this thread. */
  newCollector?: JobLog["newCollector"];
  /** Leaves the headline without its interval, which takes longer than the scoring of a small run. */
  skipInterval?: boolean;
};

/** For each prediction file that paired, the parts that it answers. */
type Answers = Map<InputFile, string[]>;

/** Scores a run: plan, count, combine, sign. A bad input gives an `invalid` report; only what `open` throws is thrown. */
export async function evaluate(inputs: RunInputs): Promise<Evaluation> {
  const problems = new Problems();
  const planning = await makePlan(inputs, inputs.predictions, problems);
  const { plan, task } = planning;
  const invalid = (fields: Partial<CommonFields>): Evaluation => ({
    report: emptyReport("invalid", task && labelOf(task), {
      ...fields,
      problems: shownProblems(problems.list(), inputs.options),
    }),
    evidence: null,
  });
  if (plan === undefined) return invalid(pairingFields(planning, answersByName(planning.predictions), inputs));

  const own = planLane(plan, inputs.newCollector);
  const lanes = inputs.lanes && !inputs.newCollector ? inputs.lanes(plan, own) : [own];
  const outcomes = await countJobs(plan, lanes);
  for (const { log } of outcomes) problems.merge(log);
  const combined = await combine(plan, outcomes, problems);

  const answers = plan.task.pairsByContent ? answersByContent(plan, outcomes[0]) : answersByName(plan.predictions);
  // After an error, a file may be unpaired only because its content could not be read.
  const unmatched = combined || !plan.task.pairsByContent ? reportUnmatched(plan, answers, problems) : [];
  // A gold file that cannot be read has no hash, and has been reported already unless it has no predictions.
  const digests = new Map(outcomes.flatMap((outcome) => outcome.digests));
  const signature = await (combined ? problems : new Problems()).attempt(() => signatureOf(plan, digests));
  const readAs = outcomes.flatMap((outcome) => outcome.readAs).map((reading) => shownReading(reading, plan.options));
  const common = { signature: signature ?? "", ...pairingFields(plan, answers, inputs), unmatched, readAs };
  const doubted = !inputs.keepDoubts && problems.refuseDoubts();
  if (doubted || combined === undefined || signature === undefined || answers.size === 0) return invalid(common);

  const units = [...combined.evidence.values()].map(({ counts }) => counts.units);
  const label = labelOf(taskForGold(plan.task, units, plan.gold.length, plan.options.filesAre));
  const status = common.missing.length > 0 ? "partial" : "scored";
  const base = { format: 1, status, headline: null, ...common, problems: shownProblems(problems.list(), plan.options) };
  const report = { ...base, ...label, ...combined.fields } as Report;
  const evidence = { ...label, goldParts: plan.gold.map(({ part }) => part), parts: combined.evidence };
  const headline = headlineOf(report, inputs.skipInterval ? undefined : evidence, plan.options.metric);
  if (headline !== null || status === "partial")
    return { report: { ...report, headline }, evidence, rankings: combined.rankings, reopen: async () => inputs };
  const message = `the run ${lacksScoreText(report, plan.options.metric ?? "")}`;
  problems.error("no-such-score", { file: "options" }, message);
  return invalid(common);
}

async function combine(
  { scorer, options }: Plan,
  outcomes: JobOutcome[],
  problems: Problems,
): Promise<Combined | undefined> {
  const counts = outcomes.map((outcome) => outcome.counts);
  return counts.includes(undefined)
    ? undefined
    : problems.step(async (own) => shownResult(await scorer.combine(counts, own), options));
}

function answersByName(predictions: PredictionFile[]): Answers {
  return new Map(predictions.flatMap(({ part, file }) => (part === undefined ? [] : [[file, [part]]])));
}

function answersByContent({ predictions }: Plan, { answers }: JobOutcome): Answers {
  return new Map(answers.map(([position, parts]) => [predictions[position].file, parts]));
}

function pairingFields(
  { gold, predictions }: Pick<Planning, "gold" | "predictions">,
  answers: Answers,
  given: RunInputs,
): Pick<Report, "inputs" | "missing"> {
  const files = predictions.length > 0 ? predictions.map(({ file }) => file) : given.predictions;
  const answered = new Set([...answers.values()].flat());
  return {
    inputs: files.map((file) => describeInput(file, answers.get(file))),
    missing: [...new Set(gold.map(({ part }) => part))].filter((part) => !answered.has(part)),
  };
}

function describeInput({ name, etag }: InputFile, parts: string[] = []): Report["inputs"][number] {
  return { file: name, ...(parts.length === 1 && { part: parts[0] }), ...(etag !== undefined && { etag }) };
}

function reportUnmatched({ task, gold, predictions }: Plan, answers: Answers, problems: Problems): string[] {
  const unmatched = predictions.filter(({ file }) => !answers.has(file)).map(({ file }) => file.name);
  const parts = listed(gold.map(({ part }) => part));
  const byContent = task.pairsByContent ? `, or its ${task.nouns.unit[1]} as in the gold` : "";
  const remedy = `Name each file after its part (${parts})${byContent}.`;
  if (answers.size === 0) {
    const place = { file: unmatched[0] ?? "predictions" };
    problems.error("nothing-pairs", place, `no prediction file pairs with the gold. ${remedy}`);
  } else {
    for (const file of unmatched)
      problems.warn("unmatched-file", { file }, `the file pairs with no part, and is not scored. ${remedy}`);
  }
  return unmatched;
}
