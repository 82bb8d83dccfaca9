import type { Inputs } from "../../evaluation/evaluate.js";
import { sum } from "../../statistics/ratios.js";
import { ObjectChanged } from "../../storage/objects.js";
import type { Storage } from "../../storage/storage.js";
import { thousands } from "../../text/table.js";
import { goldPrefix } from "../layout.js";
import { LIMITS } from "../limits.js";
import { currentGold, openGold } from "../pipeline/gold.js";
import { sweepResults } from "../pipeline/results.js";
import { goldDetails } from "../queries/gold-details.js";
import { getDataset } from "../records.js";
import { Refusal } from "../refusal.js";
import { rescore } from "./corrections-job.js";
import { endJob, type ReviewJob } from "./jobs.js";
import { panelOf, type Review, reviewOf, tooLarge } from "./review.js";
import { findSuspects } from "./suspects-job.js";

export async function doReviewJob(storage: Storage, job: ReviewJob): Promise<void> {
  let failure: string | undefined;
  try {
    await workOut(storage, job);
  } catch (error) {
    if (error instanceof Refusal) failure = error.message;
    // After a change, the next reader asks for what there is then.
    else if (!(error instanceof ObjectChanged)) throw error;
  }
  await endJob(storage, job, failure);
  // The gold's result may have been superseded and swept meanwhile.
  await sweepResults(storage, { dataset: job.subject.dataset });
}

async function workOut(storage: Storage, job: ReviewJob): Promise<void> {
  const review = reviewOf(storage, job.subject, await getDataset(storage.table, job.subject.dataset));
  const panel = review && (await panelOf(review));
  if (!review || !panel || panel.pending) return;
  await requireRoom(review);
  await (job.review === "suspects" ? findSuspects : rescore)(review, panel, await openReviewed(review));
}

async function requireRoom({ storage, record }: Review): Promise<void> {
  const tokens = sum((await goldDetails(storage, record))?.parts.map((part) => part.tokens) ?? []);
  if (tokens <= LIMITS.reviewedTokens) return;
  throw tooLarge(`The gold has ${thousands(tokens)} tokens, and the limit is ${thousands(LIMITS.reviewedTokens)}.`);
}

async function openReviewed({ storage: { objects }, subject, gold }: Review): Promise<Inputs> {
  const current = await currentGold(objects, subject.dataset);
  if (current.fingerprint !== gold) throw new ObjectChanged(goldPrefix(subject.dataset));
  return { ...(await openGold(objects, current)).inputs, keepDoubts: subject.phase !== undefined };
}
