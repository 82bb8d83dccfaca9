import { randomUUID } from "node:crypto";
import * as z from "zod";
import type { Storage } from "../../storage/storage.js";
import { FORMAT, type Key } from "../../storage/table.js";
import { concurrently } from "../concurrently.js";
import { LOST_AFTER_MS } from "../pipeline/jobs.js";
import type { Progress } from "./schema.js";

/*
 * Nothing is worked out until somebody asks for it. A reader who finds no result sends a job, and holds a lease in the
 * table so that other readers send none. The job looks at how things are when it starts, and ends the lease.
 */

const subjectSchema = z.object({
  dataset: z.string(),
  phase: z.object({ contest: z.string(), phase: z.string() }).optional(),
});
/** Whose predictions are held against a dataset's gold: its runs', or those of the teams in a phase. */
export type Subject = z.infer<typeof subjectSchema>;

export const reviewJobSchema = z.object({
  format: z.literal(FORMAT),
  review: z.enum(["suspects", "corrections"]),
  subject: subjectSchema,
  /** Names what was asked for, so that a failure is held only against the same again. */
  basis: z.string(),
});
export type ReviewJob = z.infer<typeof reviewJobSchema>;

const pk = "reviews";

export const pathOf = ({ phase }: Subject): string => (phase ? `contests/${phase.contest}/${phase.phase}` : "runs");

const keyOf = ({ review, subject }: Omit<ReviewJob, "format">): Key => ({
  pk,
  sk: `${subject.dataset}/${pathOf(subject)}/${review}`,
});

/** Sends the job, unless one is under way or this very one has failed. */
export async function requestJob(storage: Storage, job: Omit<ReviewJob, "format">): Promise<Progress> {
  const { table, queues } = storage;
  const item = await table.get(keyOf(job));
  if (item?.failed === job.basis) return { status: "failed", reason: String(item.reason) };
  if (!(await table.lease(keyOf(job), randomUUID(), Date.now() + LOST_AFTER_MS))) return { status: "queued" };
  try {
    await queues.sendJob(JSON.stringify({ format: FORMAT, ...job }));
  } catch (error) {
    await endJob(storage, job);
    throw error;
  }
  return { status: "queued" };
}

export const endJob = ({ table }: Storage, job: Omit<ReviewJob, "format">, failure?: string): Promise<void> =>
  table.put(keyOf(job), failure === undefined ? {} : { failed: job.basis, reason: failure });

export const giveUpReview = (storage: Storage, job: ReviewJob): Promise<void> =>
  endJob(storage, job, "The job failed each time, or ran out of time or memory. The service's log has the cause.");

/** Forgets the jobs that failed or may be lost, so that the next reader sends them again. */
export async function forgetReviewJobs({ table }: Storage, dataset?: string): Promise<void> {
  const items = await table.query(pk, dataset === undefined ? undefined : `${dataset}/`);
  await concurrently(items, ({ sk }) => table.remove({ pk, sk }));
}
