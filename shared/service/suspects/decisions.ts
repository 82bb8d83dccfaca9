import type { Suspect } from "../../evaluation/audit/schema.js";
import { FORMAT } from "../../storage/table.js";
import { groupBy } from "../../tasks/review/groups.js";
import { manyAtOnce } from "../concurrently.js";
import { decisionsPrefix } from "../layout.js";
import { memory } from "../memory.js";
import { parseJson } from "../pipeline/results.js";
import type { Review } from "./review.js";
import type { Decision, SuspectView } from "./schema.js";

/*
 * A decision is about the gold, so a dataset and the contests on it share them. Each is one object in the bucket, and
 * the table has no part in it.
 */

/** As much of a suspect as is kept. */
export type KeptSuspect = Pick<Suspect, "id" | "part" | "change" | "votes" | "voters" | "runs" | "action" | "example">;

export type Verdict = Pick<SuspectView, "decision" | "decidedBy" | "decidedAt">;

/** `suspect` is as the admin saw it, and `gold` is the fingerprint of the gold at that time. */
type Decided = Verdict & { gold: string; suspect: KeptSuspect };

export type JudgedSuspect = KeptSuspect & Verdict;

const remember = memory<Decided>();

const keyOf = ({ subject }: Review, id: string): string => `${decisionsPrefix(subject.dataset)}${id}.json`;

async function readDecided({ storage }: Review, key: string): Promise<Decided | undefined> {
  const bytes = await storage.objects.get(key);
  return bytes && parseJson<Decided>(bytes);
}

/**
 * The listed suspects with their decisions, and those others that were accepted on this very gold: votes come and go,
 * and an admin's work must not. What was decided on an earlier gold counts only while the same change is proposed.
 */
export async function withDecisions(review: Review, listed: KeptSuspect[]): Promise<JudgedSuspect[]> {
  const objects = await review.storage.objects.list(decisionsPrefix(review.subject.dataset));
  const found = await manyAtOnce(objects, ({ key, etag }) => remember([key, etag], () => readDecided(review, key)));
  const all = found.filter((one) => one !== undefined).sort((a, b) => (`${a.decidedAt}` < `${b.decidedAt}` ? -1 : 1));
  const current = new Map(all.flatMap((one) => (one.gold === review.gold ? [[one.suspect.id, one]] : [])));
  const earlier = groupBy(all, ({ suspect }) => proposalOf(suspect));
  const ids = new Set(listed.map(({ id }) => id));
  const others = [...current.values()]
    .filter(({ decision, suspect }) => decision === "accepted" && !ids.has(suspect.id))
    .map(({ suspect }) => ({ ...suspect, votes: 0, runs: [] }));
  return [...listed, ...others].map((suspect) => {
    const decided = current.get(suspect.id);
    // Later votes may refine a suspect's change. The one that was accepted is the one that is shown and made.
    const { change, action, example } = decided?.decision === "accepted" ? decided.suspect : suspect;
    // An id changes when a lone part is joined by others, and stays when that part is renamed.
    const isSame = ({ gold, suspect: { id, part } }: Decided): boolean =>
      gold !== review.gold && (id === suspect.id || part === suspect.part);
    const verdict = decided ?? earlier.get(proposalOf(suspect))?.findLast(isSame);
    const { decision = "open", decidedBy, decidedAt } = verdict ?? {};
    return { ...suspect, change, action, example, decision, decidedBy, decidedAt };
  });
}

/** What an admin was asked: the place, and the change in words. A chain's label is left out, as any edit may renumber it. */
function proposalOf({ action, change: { unit, text, remove, add, regroup } }: KeptSuspect): string {
  const marks = [...remove, ...add, ...(regroup?.mentions ?? [])];
  return JSON.stringify([unit, text, action, marks.map(({ pieces }) => pieces)]);
}

export const acceptedIn = async (review: Review, listed: KeptSuspect[]): Promise<JudgedSuspect[]> =>
  (await withDecisions(review, listed)).filter(({ decision }) => decision === "accepted");

/** One that was decided on this very gold, and may no longer be listed. */
export async function earlierSuspect(review: Review, id: string): Promise<KeptSuspect | undefined> {
  const decided = /^[a-z0-9-]{1,64}$/.test(id) ? await readDecided(review, keyOf(review, id)) : undefined;
  return decided?.gold === review.gold ? decided.suspect : undefined;
}

export async function storeDecision(
  review: Review,
  suspect: KeptSuspect,
  decision: Decision,
  by?: string,
): Promise<void> {
  const decided: Decided = { decision, decidedBy: by, decidedAt: new Date().toISOString(), gold: review.gold, suspect };
  await review.storage.objects.put(keyOf(review, suspect.id), JSON.stringify({ format: FORMAT, ...decided }));
}

export function viewOf({ change: _, part: __, ...view }: JudgedSuspect): SuspectView {
  return view;
}
