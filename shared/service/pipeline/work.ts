import * as z from "zod";
import { ObjectChanged } from "../../storage/objects.js";
import type { Storage } from "../../storage/storage.js";
import { contestJobSchema } from "../contests/jobs/job.js";
import { doContestJob, noteContestFault } from "../contests/jobs/work.js";
import { indexJobSchema, storeIndex } from "../errors/stored-index.js";
import { reviewJobSchema } from "../suspects/jobs.js";
import { doReviewJob } from "../suspects/work.js";
import { checkDataset } from "./dataset-job.js";
import { jobSchema, noteFault } from "./jobs.js";
import { scoreRun } from "./run-job.js";

const ATTEMPTS = 4;

export const anyJobSchema = z.union([jobSchema, contestJobSchema, indexJobSchema, reviewJobSchema]);
type AnyJob = z.infer<typeof anyJobSchema>;

function attempt(storage: Storage, job: AnyJob): Promise<void> {
  if ("contest" in job) return doContestJob(storage, job);
  if ("errorsOf" in job) return storeIndex(storage, job);
  if ("review" in job) return doReviewJob(storage, job);
  const { run } = job;
  return run === undefined ? checkDataset(storage, job) : scoreRun(storage, { ...job, run });
}

/** Does a job. If a file changes under it, it starts again, and as a rule then finds itself superseded. */
export async function work(storage: Storage, job: AnyJob): Promise<void> {
  for (let attempts = 1; ; attempts++) {
    try {
      return await attempt(storage, job);
    } catch (error) {
      if (!(error instanceof ObjectChanged) || attempts === ATTEMPTS) throw error;
    }
  }
}

export async function noteJobFault(storage: Storage, job: AnyJob, error: unknown): Promise<void> {
  if ("contest" in job) await noteContestFault(storage, job, error);
  else if ("revision" in job) await noteFault(storage, job, error);
}
