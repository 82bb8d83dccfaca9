import type { Suspect } from "../../evaluation/audit/schema.js";
import { FORMAT } from "../../storage/table.js";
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
 * and an admin's work must not. What was decided on an earlier gold counts only while it is still a suspect.
 */
export async function withDecisions(review: Review, listed: KeptSuspect[]): Promise<JudgedSuspect[]> {
  const objects = await review.storage.objects.list(decisionsPrefix(review.subject.dataset));
  const found = await manyAtOnce(objects, ({ key, etag }) => remember([key, etag], () => readDecided(review, key)));
  const decided = new Map(found.flatMap((one) => (one ? [[one.suspect.id, one]] : [])));
  const ids = new Set(listed.map(({ id }) => id));
  const others = [...decided.values()]
    .filter(({ decision, gold, suspect }) => decision === "accepted" && gold === review.gold && !ids.has(suspect.id))
    .map(({ suspect }) => ({ ...suspect, votes: 0, runs: [] }));
  return [...listed, ...others].map((suspect) => judged(suspect, decided.get(suspect.id)));
}

export const acceptedIn = async (review: Review, listed: KeptSuspect[]): Promise<JudgedSuspect[]> =>
  (await withDecisions(review, listed)).filter(({ decision }) => decision === "accepted");

/** Later votes may refine a suspect's change. The one that was accepted is the one that is shown and made. */
function judged(suspect: KeptSuspect, decided?: Decided): JudgedSuspect {
  if (!decided) return { ...suspect, decision: "open" };
  const { decision, decidedBy, decidedAt } = decided;
  const { change, action, example } = decision === "accepted" ? decided.suspect : suspect;
  return { ...suspect, change, action, example, decision, decidedBy, decidedAt };
}

export const earlierSuspect = async (review: Review, id: string): Promise<KeptSuspect | undefined> =>
  /^[a-z0-9-]{1,64}$/.test(id) ? (await readDecided(review, keyOf(review, id)))?.suspect : undefined;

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
