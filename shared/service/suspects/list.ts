import type { Storage } from "../../storage/storage.js";
import { quote } from "../../text/problems.js";
import { currentDataset } from "../queries/datasets.js";
import { Refusal } from "../refusal.js";
import { earlierSuspect, type JudgedSuspect, storeDecision, viewOf, withDecisions } from "./decisions.js";
import { requestJob, type Subject } from "./jobs.js";
import type { Panel } from "./panel.js";
import { panelOf, type Review, reviewOf } from "./review.js";
import type { Decision, Progress, SuspectFilter, SuspectList } from "./schema.js";
import { listBasis, readList, type StoredList } from "./stored.js";

export const currentReview = async (storage: Storage, subject: Subject): Promise<Review | undefined> =>
  reviewOf(storage, subject, await currentDataset(storage, subject.dataset));

/** The last list of the present gold. Unless it is `ready`, a job is asked for a new one. */
export async function currentList(review: Review, panel: Panel): Promise<Progress & { list?: StoredList }> {
  const [list, basis] = [await readList(review), listBasis(review, panel)];
  if (panel.pending) return { status: "queued", list };
  if (list?.basis === basis) return { status: "ready", list };
  return { ...(await requestJob(review.storage, { review: "suspects", subject: review.subject, basis })), list };
}

function countsBy(suspects: JudgedSuspect[], keyOf: (suspect: JudgedSuspect) => string): Record<string, number> {
  const counts = new Map<string, number>();
  for (const key of suspects.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return Object.fromEntries(counts);
}

export async function listSuspects(
  storage: Storage,
  subject: Subject,
  { offset, limit, ...asked }: SuspectFilter & { offset: number; limit: number },
): Promise<SuspectList> {
  const review = await currentReview(storage, subject);
  const { list, status = "queued", reason } = review ? await currentList(review, await panelOf(review)) : {};
  const all = review && list ? await withDecisions(review, list.suspects) : [];
  const passed = all.filter(
    ({ decision, part, example: { kind } }) =>
      decision === (asked.decision ?? decision) && part === (asked.part ?? part) && kind === (asked.kind ?? kind),
  );
  return {
    status,
    reason,
    outdated: list !== undefined && status !== "ready",
    voters: list?.voters ?? [],
    leftOut: list?.leftOut ?? [],
    unlisted: list?.unlisted ?? 0,
    inconsistencies: list?.inconsistencies ?? { total: 0, rows: [] },
    inTraining: list?.inTraining,
    decisions: { open: 0, accepted: 0, dismissed: 0, ...countsBy(all, ({ decision }) => decision) },
    parts: countsBy(all, ({ part }) => part),
    kinds: countsBy(all, ({ example }) => example.kind),
    total: passed.length,
    items: passed.slice(offset, offset + limit).map(viewOf),
  };
}

export async function decideSuspect(
  storage: Storage,
  subject: Subject,
  { id, decision, by }: { id: string; decision: Decision; by?: string },
): Promise<void> {
  const review = await currentReview(storage, subject);
  if (!review) throw new Refusal(409, "The gold is being checked. Decide once its suspects are listed again.");
  const suspect = (await readList(review))?.suspects.find((one) => one.id === id) ?? (await earlierSuspect(review, id));
  if (!suspect)
    throw new Refusal(404, `There is no suspect ${quote(id)}. The list may have changed: ask for it again.`);
  await storeDecision(review, suspect, decision, by);
}
