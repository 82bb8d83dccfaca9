import { hashed } from "../../inputs/digests.js";
import type { Storage } from "../../storage/storage.js";
import { concurrently } from "../concurrently.js";
import { currentGold } from "../pipeline/gold.js";
import { openInput } from "./blind-input.js";
import { PREPARED_AT_ONCE_BYTES, type PreparedGold, prepareAtOnce, readPreparation } from "./jobs/gold.js";
import { sendJob } from "./jobs/job.js";
import { type Contest, changeContest, type GoldTexts, phaseKeys } from "./records/contests.js";
import { readKeptBytes } from "./records/store.js";
import { CONTEST_LIMITS, type Phase } from "./schema/definition.js";

/*
 * A copy of a gold is known by the blind files of its parts. They are the same whatever the copy's name, packing and
 * labels, and so what a team is told of a phase that is held says nothing of the labels either.
 */

async function textsOf(storage: Storage, dataset: string, { input }: PreparedGold): Promise<GoldTexts> {
  const { gold } = await openInput(await readKeptBytes(storage, input.key));
  const hashes = await concurrently(gold, async (file) => (await hashed(file).digest()).slice(0, 16));
  // The lowest of very many are a sample that any other gold with those parts draws too.
  return { dataset, input: input.key, hashes: hashes.sort().slice(0, CONTEST_LIMITS.tracks) };
}

/** Of the golds that are small enough to be read in a request. */
export async function textsAtOnce(storage: Storage, phases: Phase[]): Promise<GoldTexts[]> {
  const { objects } = storage;
  const found = await concurrently([...new Set(phases.map(({ dataset }) => dataset))], async (dataset) => {
    const gold = await currentGold(objects, dataset);
    const { prepared } = (await readPreparation(objects, gold.fingerprint)) ?? (await prepareAtOnce(objects, gold));
    return prepared && prepared.input.size <= PREPARED_AT_ONCE_BYTES ? [await textsOf(storage, dataset, prepared)] : [];
  });
  return found.flat();
}

/** A contest that was stored without its texts gets them when they are first needed: those of large gold from a job. */
export async function knownTexts(storage: Storage, contest: Contest): Promise<GoldTexts[]> {
  if (contest.texts) return contest.texts;
  const texts = await textsAtOnce(storage, contest.definition.phases);
  const known = new Set(texts.flatMap(({ dataset }) => phaseKeys(contest, dataset)).map(({ phase }) => phase));
  await changeContest(storage, contest.name, (current) => (current.texts ? current : withTexts(current, texts)));
  const left = phaseKeys(contest).filter(({ phase }) => !known.has(phase));
  await concurrently(left, (key) => sendJob(storage, { kind: "phase", ...key }));
  return texts;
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
  const known = await knownTexts(storage, contest);
  if (known.some((texts) => texts.dataset === dataset && texts.input === gold.input.key)) return;
  const texts = await textsOf(storage, dataset, gold);
  await changeContest(storage, contest.name, (current) => withTexts(current, [texts]));
}
