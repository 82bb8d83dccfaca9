import { RULES_VERSION } from "../../evaluation/signature.js";
import type { Storage } from "../../storage/storage.js";
import { quote } from "../../text/problems.js";
import { finishIfAbandoned } from "../changes/change.js";
import { concurrently } from "../concurrently.js";
import { allContests, phaseKeys } from "../contests/records/contests.js";
import { goldPrefix } from "../layout.js";
import { listIgnored } from "../pipeline/ignored.js";
import { failedProblem, queueOrFail, reviveIfLost } from "../pipeline/jobs.js";
import { allDatasets, allRuns, type DatasetRecord, getDataset, type RunRecord } from "../records.js";
import { Refusal } from "../refusal.js";
import type { Dataset, DatasetList, DatasetSummary } from "../schema.js";
import { datasetSummary } from "./dataset-summary.js";
import { goldDetails } from "./gold-details.js";
import { offeredMetrics } from "./offered-metrics.js";

/** The dataset's record, for a reader. */
export async function currentDataset(storage: Storage, dataset: string): Promise<DatasetRecord | undefined> {
  const record = await getDataset(storage.table, dataset);
  return record && keptCurrent(storage, record);
}

/** The first reader of a dataset has it scored again if its job is lost, or an upgrade has changed the scoring rules. */
async function keptCurrent(storage: Storage, record: DatasetRecord): Promise<DatasetRecord> {
  await reviveIfLost(storage, { dataset: record.name }, record);
  await finishIfAbandoned(storage, { dataset: record.name }, record);
  if (!record.settled || record.failure !== undefined || record.outcome?.rules === RULES_VERSION) return record;
  await queueOrFail(storage, { dataset: record.name });
  return { ...record, settled: false };
}

export const noDataset = (dataset: string): Refusal =>
  new Refusal(404, `There is no dataset ${quote(dataset)}. Put gold files in ${goldPrefix(dataset)} to make it.`);

/** A dataset with its runs. Runs that came before any gold are shown too. */
export async function datasetWithRuns(
  storage: Storage,
  dataset: string,
): Promise<{ record?: DatasetRecord; runs: RunRecord[] }> {
  const [record, runs] = await Promise.all([currentDataset(storage, dataset), listedRuns(storage, dataset)]);
  if (!record?.listed && runs.length === 0) throw noDataset(dataset);
  await concurrently(runs, async (run) => {
    await finishIfAbandoned(storage, { dataset, run: run.name }, run);
    await reviveIfLost(storage, { dataset, run: run.name }, run);
  });
  return { record, runs };
}

const listedRuns = async ({ table }: Storage, dataset: string): Promise<RunRecord[]> =>
  (await allRuns(table, dataset)).filter(({ listed }) => listed);

const summaryOf = async (storage: Storage, record: DatasetRecord): Promise<DatasetSummary> =>
  datasetSummary(record, await listedRuns(storage, record.name));

export async function listDatasets(storage: Storage): Promise<DatasetList> {
  const listed = (await allDatasets(storage.table)).filter((record) => record.listed);
  const items = await concurrently(listed, async (record) => summaryOf(storage, await keptCurrent(storage, record)));
  return { items, ignored: await listIgnored(storage) };
}

async function findDataset(storage: Storage, dataset: string): Promise<DatasetRecord> {
  const record = await currentDataset(storage, dataset);
  if (!record?.listed) throw noDataset(dataset);
  return record;
}

export const summarizeDataset = async (storage: Storage, dataset: string): Promise<DatasetSummary> =>
  summaryOf(storage, await findDataset(storage, dataset));

export const phasesOn = async ({ table }: Storage, dataset: string): Promise<Dataset["usedBy"]> =>
  (await allContests(table)).flatMap((contest) => phaseKeys(contest, dataset));

export async function describeDataset(storage: Storage, dataset: string): Promise<Dataset> {
  const record = await findDataset(storage, dataset);
  const [runs, ignored, usedBy] = await Promise.all([
    listedRuns(storage, dataset),
    listIgnored(storage, dataset),
    phasesOn(storage, dataset),
  ]);
  const bare = {
    ...datasetSummary(record, runs),
    parts: [],
    missing: [],
    options: {},
    files: [],
    metrics: [],
    problems: [],
    ignored,
    usedBy,
  };
  if (record.failure !== undefined) return { ...bare, problems: [failedProblem(goldPrefix(dataset), record.failure)] };
  const details = record.settled ? await goldDetails(storage, record) : undefined;
  if (!details) return { ...bare, status: "queued" };
  const { parts, missing, options, problems, files = [] } = details;
  return { ...bare, parts, missing, options, files, problems, metrics: await offeredMetrics(storage, record, runs) };
}
