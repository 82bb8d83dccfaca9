import type { Corrected } from "../../evaluation/audit/correct.js";
import { shortHash } from "../../inputs/digests.js";
import { FORMAT } from "../../storage/table.js";
import { memory } from "../memory.js";
import { parseJson } from "../pipeline/results.js";
import type { JudgedSuspect, KeptSuspect } from "./decisions.js";
import type { Panel, Scores } from "./panel.js";
import type { Review } from "./review.js";
import type { Corrections, SuspectList } from "./schema.js";

/* What the jobs leave in a review's folder. Each thing has a `basis`, which names all that it was worked out from. */

export type StoredList = Pick<SuspectList, "voters" | "leftOut" | "unlisted" | "inconsistencies" | "inTraining"> & {
  basis: string;
  suspects: KeptSuspect[];
};

export const listBasis = ({ gold }: Review, { voters }: Panel): string =>
  shortHash([gold, voters.map(({ name, ballots }) => [name, ballots.map(({ result, parts }) => [result, parts])])]);

const listKey = ({ folder }: Review): string => `${folder}suspects.json`;

const rememberList = memory<StoredList>(4);

async function readJson<T>({ storage }: Review, key: string): Promise<T | undefined> {
  const bytes = await storage.objects.get(key);
  return bytes && parseJson<T>(bytes);
}

const putJson = ({ storage }: Review, key: string, value: object): Promise<void> =>
  storage.objects.put(key, JSON.stringify({ format: FORMAT, ...value }));

/** The last list of this gold, whatever its basis. */
export async function readList(review: Review): Promise<StoredList | undefined> {
  const [object] = await review.storage.objects.list(listKey(review));
  return object && rememberList([object.key, object.etag], () => readJson(review, object.key));
}

export const storeList = (review: Review, list: StoredList): Promise<void> => putJson(review, listKey(review), list);

/** A corrected gold, and the scores against it that have been worked out so far. */
export type StoredCorrections = Pick<Corrections, "optionsPatch"> &
  Pick<Corrected, "skipped"> & {
    files: { file: string; size: number; converted: boolean; key: string }[];
    scores: Scores;
  };

export const correctionsBasis = ({ gold }: Review, { metric }: Panel, accepted: JudgedSuspect[]): string =>
  shortHash([gold, metric, accepted.map(({ id, change }) => JSON.stringify([id, change])).sort()]);

/** Without a basis, that of all corrected golds. */
export const correctionsFolder = ({ folder }: Review, basis?: string): string =>
  `${folder}corrections/${basis ? `${basis}/` : ""}`;

const summaryKey = (review: Review, basis: string): string => `${correctionsFolder(review, basis)}summary.json`;

/** Nothing unless all its files are there. */
export async function readCorrections(review: Review, basis: string): Promise<StoredCorrections | undefined> {
  const stored = await readJson<StoredCorrections>(review, summaryKey(review, basis));
  const present = new Set((await review.storage.objects.list(correctionsFolder(review, basis))).map(({ key }) => key));
  return stored?.files.every(({ key }) => present.has(key)) ? stored : undefined;
}

export const storeCorrections = (review: Review, basis: string, stored: StoredCorrections): Promise<void> =>
  putJson(review, summaryKey(review, basis), stored);
