import type { Storage } from "../../storage/storage.js";
import { finishAll } from "../changes/change.js";
import { concurrently } from "../concurrently.js";
import { rebuildContests, retryContests } from "../contests/recovery.js";
import { requestIndex } from "../errors/stored-index.js";
import { goldPrefix, placeOf, runsPrefix, type Target } from "../layout.js";
import { noDataset } from "../queries/datasets.js";
import { allDatasets, allRuns, type StateRecord } from "../records.js";
import type { Requeued } from "../schema.js";
import { forgetReviewJobs } from "../suspects/jobs.js";
import { resetIgnored } from "./ignored.js";
import { queueOrFail } from "./jobs.js";

const isStuck = ({ settled, failure }: StateRecord<unknown>): boolean => !settled || failure !== undefined;

/** Queues again all that has failed, or is still queued and may have lost its job. */
export async function retry(storage: Storage, only?: string): Promise<Requeued> {
  const datasets = (await allDatasets(storage.table)).filter(({ name }) => only === undefined || name === only);
  if (only !== undefined && datasets.length === 0) throw noDataset(only);
  const stuck = await concurrently(datasets, async (record): Promise<Target[]> => {
    const dataset = record.name;
    if (isStuck(record)) return [{ dataset }];
    const runs = await allRuns(storage.table, dataset);
    // The listing of a large run's errors is a job of its own, which may be lost although the run is scored.
    const large = runs.filter((run) => !isStuck(run) && run.outcome?.large);
    await concurrently(large, ({ name }) => requestIndex(storage, { dataset, run: name }));
    return runs.filter(isStuck).map(({ name }) => ({ dataset, run: name }));
  });
  const targets = stuck.flat();
  await concurrently(targets, (target) => queueOrFail(storage, target));
  const runs = targets.filter(({ run }) => run !== undefined).length;
  await forgetReviewJobs(storage, only);
  const submissions = await retryContests(storage, only);
  return { datasets: targets.length - runs, runs, ...(submissions > 0 && { submissions }) };
}

/** Brings the table into line with the bucket, whatever it holds. A result that is still right is kept. */
export async function rebuild(storage: Storage, only?: string): Promise<Requeued> {
  await finishAll(storage);
  await forgetReviewJobs(storage, only);
  if (only === undefined) await rebuildContests(storage);
  const prefixes = only === undefined ? ["gold/", "runs/"] : [goldPrefix(only), runsPrefix(only)];
  const keys = (await concurrently(prefixes, (prefix) => storage.objects.list(prefix))).flat().map(({ key }) => key);
  await resetIgnored(storage, keys, only);
  const present = new Set(keys.map(placeOf).flatMap((place) => ("dataset" in place ? [place.dataset] : [])));
  const known = (await allDatasets(storage.table))
    .filter((record) => (record.listed || isStuck(record)) && (only === undefined || record.name === only))
    .map(({ name }) => name);
  const datasets = [...new Set([...present, ...known])];
  if (only !== undefined && datasets.length === 0) throw noDataset(only);
  await concurrently(datasets, (dataset) =>
    queueOrFail(storage, { dataset }, present.has(dataset) ? { listed: true } : {}),
  );
  return { datasets: datasets.length, runs: 0 };
}
