import { Piscina } from "piscina";
import { type Lane, planLane } from "../shared/evaluation/jobs.js";
import { makePlan } from "../shared/evaluation/plan.js";
import { Problems } from "../shared/text/problems.js";
import { localFiles } from "./local-files.js";
import { localInputs } from "./local-inputs.js";
import type { LocalRun } from "./worker-lanes.js";

/** Files cannot cross to a thread, so this one pairs them again. The main thread has reported any problem with that. */
async function laneOf({ gold, predictions, options }: LocalRun): Promise<Lane> {
  const { plan } = await makePlan(await localInputs(gold, options), await localFiles(predictions), new Problems());
  if (plan === undefined) throw new Error("The files changed while they were being scored.");
  return planLane(plan);
}

export default laneOf(Piscina.workerData);
