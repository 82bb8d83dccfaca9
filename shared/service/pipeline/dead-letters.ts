import type { Storage } from "../../storage/storage.js";
import { giveUpContestJob } from "../contests/jobs/give-up.js";
import { contestJobSchema } from "../contests/jobs/job.js";
import { giveUpIndex, indexJobSchema } from "../errors/stored-index.js";
import { giveUpReview, reviewJobSchema } from "../suspects/jobs.js";
import { takeIn } from "./intake.js";
import { fail, jobSchema, queueOrFail } from "./jobs.js";
import { publishCopy } from "./reports.js";

/** A dead job ends as `failed`. A dead event is taken in once more, for its run may never have been queued at all. */
export async function takeDeadLetter(storage: Storage, message: unknown): Promise<void> {
  const { data: ofContest } = contestJobSchema.safeParse(message);
  if (ofContest) return giveUpContestJob(storage, ofContest);
  const { data: ofErrors } = indexJobSchema.safeParse(message);
  if (ofErrors) return giveUpIndex(storage, ofErrors);
  const { data: ofReview } = reviewJobSchema.safeParse(message);
  if (ofReview) return giveUpReview(storage, ofReview);
  const { data: job } = jobSchema.safeParse(message);
  if (!job) return takeIn(storage, message, queueOrFail);
  await fail(storage, job);
  if (job.run !== undefined) await publishCopy(storage, { dataset: job.dataset, run: job.run });
}
