import { type BlindGold, evaluateAsChecked, type Reading } from "../../evaluation/blind.js";
import type { Evaluation, RunInputs } from "../../evaluation/evaluate.js";
import type { Score } from "./records/submissions.js";
import { scoreOf } from "./results/figures.js";
import type { Phase } from "./schema/definition.js";
import type { BlindCheck } from "./schema/submissions.js";

const DOUBTS_IN_RECORD = 3;

/** A submission's check against the present input. `tried` are the parts of its first check, for which it took tries. */
export type Checked = BlindCheck & { reading: Reading; tried: string[] };

/** Scores a submission as its check read it. The service and the verifier of an archive both score with this. */
export async function scoreChecked(
  inputs: RunInputs,
  { parts: goldParts, tidied }: { parts: string[]; tidied: BlindGold["tidied"] },
  phase: Phase,
  { valid, parts, problems, reading, tried }: Checked,
): Promise<Evaluation & { score: Omit<Score, "basis" | "result"> }> {
  const lateTracks = phase.tracks ? parts.filter((part) => !tried.includes(part)) : [];
  const onTime = parts.filter((part) => !lateTracks.includes(part));
  // The gold as it was without the late tracks, so that no table or mean of the report has them.
  const options = lateTracks.length > 0 && onTime.length > 0 ? { ...inputs.options, parts: onTime } : inputs.options;
  const { report, evidence } = await evaluateAsChecked({ ...inputs, options }, reading, tidied);
  const doubts = report.problems.filter(({ doubt }) => doubt).slice(0, DOUBTS_IN_RECORD);
  const score = {
    ...scoreOf(report, phase, inputs.options),
    ...(doubts.length > 0 && { doubts }),
    ...(lateTracks.length > 0 && { lateTracks }),
  };
  if (valid && onTime.length > 0) return { report, evidence: evidence && { ...evidence, goldParts }, score };
  const cause = problems.find(({ severity }) => severity === "error");
  const why = cause ? `${cause.file}: ${cause.message}` : "It answers none of the tracks that it was submitted for.";
  const error = `It does not fit the present gold. ${why}`;
  return {
    report,
    evidence: null,
    score: { label: score.label, metric: score.metric, figures: [], error, misfit: true },
  };
}
