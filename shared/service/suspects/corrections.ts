import type { Storage } from "../../storage/storage.js";
import { concurrently } from "../concurrently.js";
import { acceptedIn, viewOf } from "./decisions.js";
import { requestJob, type Subject } from "./jobs.js";
import { currentList, currentReview } from "./list.js";
import type { Ranking } from "./panel.js";
import { panelOf } from "./review.js";
import type { Corrections, Place } from "./schema.js";
import { correctionsBasis, readCorrections } from "./stored.js";

const NOTHING = { accepted: 0, skipped: [], metric: null, boards: [], files: [] };

/** What the accepted suspects would change. Only `withLinks` can the corrected gold be downloaded. */
export async function describeCorrections(
  storage: Storage,
  subject: Subject,
  withLinks: boolean,
): Promise<Corrections> {
  const review = await currentReview(storage, subject);
  if (!review) return { ...NOTHING, status: "queued" };
  const panel = await panelOf(review);
  const { list, ...listing } = await currentList(review, panel);
  if (!list || listing.status === "queued") return { ...NOTHING, ...listing };

  const accepted = await acceptedIn(review, list.suspects);
  const known = { ...NOTHING, accepted: accepted.length, metric: panel.metric ?? null };
  if (accepted.length === 0) return { ...known, status: "ready" };
  const basis = correctionsBasis(review, panel, accepted);
  const stored = await readCorrections(review, basis);
  if (!stored || panel.entrants.some(({ result }) => !Object.hasOwn(stored.scores, result))) {
    return { ...known, ...(await requestJob(storage, { review: "corrections", subject, basis })) };
  }

  const [before, after] = [await panel.rankings(), await panel.rankings(stored.scores)];
  const reasons = new Map(stored.skipped.map(({ id, reason }) => [id, reason]));
  return {
    ...known,
    status: "ready",
    basis,
    skipped: accepted
      .filter(({ id }) => reasons.has(id))
      .map((one) => ({ ...viewOf(one), reason: String(reasons.get(one.id)) })),
    boards: before.map((ranking, at) => compared(ranking, after[at])),
    files: await concurrently(stored.files, async ({ key, ...file }) => ({
      ...file,
      url: withLinks ? await storage.objects.signDownload(key, "application/octet-stream") : undefined,
    })),
    optionsPatch: stored.optionsPatch,
  };
}

/** In the order of `after`. */
function compared(before: Ranking, after: Ranking): Corrections["boards"][number] {
  const placesIn = ({ items }: Ranking): Map<string, Place> =>
    new Map(items.map(({ name, ...place }) => [name, place]));
  const [was, will] = [placesIn(before), placesIn(after)];
  const names = [...new Set([...will.keys(), ...was.keys()])];
  return { part: before.part, items: names.map((name) => ({ name, before: was.get(name), after: will.get(name) })) };
}
