import { Piscina } from "piscina";
import { type JobOutcome, type Lane, planLane } from "../shared/evaluation/jobs.js";
import { makePlan } from "../shared/evaluation/plan.js";
import { Problems } from "../shared/text/problems.js";
import { localFiles } from "./local-files.js";
import { localInputs } from "./local-inputs.js";
import type { LocalRun, WorkerCall } from "./threads.js";

/** Files cannot cross to a thread, so this one pairs them again. The main thread has reported any problem with that. */
async function laneOf({ gold, predictions, options }: LocalRun, skipMisses?: boolean): Promise<Lane> {
  const inputs = { ...(await localInputs(gold, options)), skipMisses };
  const { plan } = await makePlan(inputs, await localFiles(predictions), new Problems());
  if (plan === undefined) throw new Error("The files changed while they were being scored.");
  return planLane(plan);
}

/** The runs come in order. */
let current: { run: number; lane: Lane } | undefined;
let previous: Promise<unknown> = Promise.resolve();

/** Counts one job at a time. */
export default function count({ run, job, skipMisses }: WorkerCall): Promise<JobOutcome> {
  const outcome = previous.then(async () => {
    if (current?.run !== run) current = { run, lane: await laneOf(Piscina.workerData[run], skipMisses) };
    return current.lane(job);
  });
  previous = outcome;
  return outcome;
}
