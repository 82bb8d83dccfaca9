import { RULES_VERSION } from "../../evaluation/signature.js";
import { isSetting } from "../../inputs/dataset-folder.js";
import type { ObjectStore } from "../../storage/objects.js";
import type { Storage } from "../../storage/storage.js";
import { FORMAT } from "../../storage/table.js";
import { currentObjects } from "../changes/journal.js";
import { provenanceOf } from "../changes/receipts.js";
import { concurrently } from "../concurrently.js";
import { queuePhasesOn } from "../contests/jobs/job.js";
import { placeOf, runsPrefix } from "../layout.js";
import { allRuns, type DatasetOutcome, getDataset, keyOf } from "../records.js";
import type { Dataset } from "../schema.js";
import { checkGold, type Gold, listGold } from "./gold.js";
import { type Job, queue } from "./jobs.js";
import { isReusable, JSON_PART, newResult, sweepResults } from "./results.js";

/** What is stored of a check of the gold: 2,000 parts would not fit an item. */
export type GoldDetails = Pick<Dataset, "parts" | "missing" | "options" | "problems"> & Partial<Pick<Dataset, "files">>;

/** Validates the gold, and queues each of the dataset's runs once. */
export async function checkDataset(storage: Storage, job: Job): Promise<void> {
  const { objects, table } = storage;
  const { dataset, revision } = job;
  const record = await getDataset(table, dataset);
  if (record?.revision !== revision) return;
  if (!record.settled) {
    const list = await currentObjects(objects, { dataset });
    const gold = await listGold(list, dataset);
    const parts = gold.files.filter(({ file }) => !isSetting(file));
    const outcome: DatasetOutcome = {
      ...(await outcomeOf(objects, job, gold, record.outcome)),
      ...(parts.length > 0 && (await provenanceOf(objects, { dataset }, list, parts))),
    };
    // A run's job steps aside while its dataset is unchecked. Each such run is found below, after this write.
    if (!(await table.amend(keyOf(job), revision, { checked: revision, outcome: JSON.stringify(outcome) }))) return;
    await queuePhasesOn(storage, dataset);
    const present = await queueRuns(storage, dataset);
    await table.amend(keyOf(job), revision, { settled: revision, listed: present + gold.files.length > 0 });
  }
  await sweepResults(storage, job);
}

async function outcomeOf(objects: ObjectStore, job: Job, gold: Gold, last?: DatasetOutcome): Promise<DatasetOutcome> {
  if (last && (await isReusable(objects, last.result, gold.fingerprint, 1))) return last;
  const {
    status,
    task,
    rules: taskRules,
    filesAre,
    signature,
    ...details
  } = await checkGold(objects, job.dataset, gold);
  const result = newResult(job, gold.fingerprint, details.problems);
  const files = gold.files.map(({ file, size }) => ({ file, size }));
  await objects.put(result + JSON_PART, JSON.stringify({ format: FORMAT, ...details, files }));
  const partCount = details.parts.length;
  const metric = details.options.metric as string | undefined;
  return {
    gold: gold.fingerprint,
    rules: RULES_VERSION,
    status,
    task,
    taskRules,
    filesAre,
    signature,
    partCount,
    metric,
    result,
  };
}

/** Queues the runs that the bucket holds or the table lists, and returns the number of the former. */
async function queueRuns(storage: Storage, dataset: string): Promise<number> {
  const places = (await storage.objects.list(runsPrefix(dataset))).map(({ key }) => placeOf(key));
  const present = new Set(places.flatMap((place) => (place.kind === "predictions" ? [place.run] : [])));
  const known = (await allRuns(storage.table, dataset)).filter(({ listed, settled }) => listed || !settled);
  const runs = new Set([...present, ...known.map(({ name }) => name)]);
  await concurrently([...runs], (run) => queue(storage, { dataset, run }, present.has(run) ? { listed: true } : {}));
  return present.size;
}
