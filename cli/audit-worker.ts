import { Piscina } from "piscina";
import { findingsOf, type RunFindings } from "../shared/evaluation/audit/audit.js";
import { planReview } from "../shared/evaluation/review.js";
import { Problems } from "../shared/text/problems.js";
import { localFiles } from "./local-files.js";
import { localInputs } from "./local-inputs.js";
import type { LocalRun } from "./threads.js";

const runs: LocalRun[] = Piscina.workerData;

/** Files cannot cross to a thread, so this one opens them again. The main thread reports any problem with the gold. */
const opening = localInputs(runs[0].gold, runs[0].options).then(async (inputs) => ({
  inputs,
  known: await planReview(inputs, undefined, new Problems()),
}));
let previous: Promise<unknown> = opening;

/** Reads one run at a time. */
export default function find(run: number): Promise<RunFindings> {
  const found = previous.then(async () => {
    const { inputs, known } = await opening;
    return findingsOf(inputs, { predictions: await localFiles(runs[run].predictions) }, known);
  });
  previous = found;
  return found;
}
