import { hashed } from "../../inputs/digests.js";
import type { Storage } from "../../storage/storage.js";
import { concurrently } from "../concurrently.js";
import { openInput } from "./blind-input.js";
import type { PreparedGold } from "./jobs/gold.js";
import { type Contest, changeContest, type GoldTexts } from "./records/contests.js";
import { readKeptBytes } from "./records/store.js";
import { CONTEST_LIMITS } from "./schema/definition.js";

/*
 * A copy of a gold is known by the blind files of its parts. They are the same whatever the copy's name, packing and
 * labels, and so what a team is told of a phase that is held says nothing of the labels either.
 */

export async function textsOf(storage: Storage, dataset: string, { input }: PreparedGold): Promise<GoldTexts> {
  const { gold } = await openInput(await readKeptBytes(storage, input.key));
  const hashes = await concurrently(gold, async (file) => (await hashed(file).digest()).slice(0, 16));
  // The lowest of very many are a sample that any other gold with those parts draws too.
  return { dataset, input: input.key, hashes: hashes.sort().slice(0, CONTEST_LIMITS.tracks) };
}

/** With these in place of any others of their datasets, and without those that no phase has. */
export function withTexts(contest: Contest, fresh: GoldTexts[]): Contest {
  const known = new Map([...(contest.texts ?? []), ...fresh].map((texts) => [texts.dataset, texts]));
  const isUsed = ({ dataset }: GoldTexts): boolean =>
    contest.definition.phases.some((phase) => phase.dataset === dataset);
  return { ...contest, texts: [...known.values()].filter(isUsed) };
}

export async function noteTexts(
  storage: Storage,
  contest: Contest,
  dataset: string,
  gold: PreparedGold,
): Promise<void> {
  if (contest.texts?.some((texts) => texts.dataset === dataset && texts.input === gold.input.key)) return;
  const texts = await textsOf(storage, dataset, gold);
  await changeContest(storage, contest.name, (current) => withTexts(current, [texts]));
}
