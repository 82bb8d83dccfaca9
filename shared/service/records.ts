import type { Headline, Status } from "../evaluation/schema.js";
import type { Item, Key, Table } from "../storage/table.js";
import type { TaskLabel, TaskName } from "../tasks/lookup.js";
import type { Problem } from "../text/problems.js";
import type { Provenance } from "./changes/receipts.js";
import type { RunTarget, Target } from "./layout.js";
import type { Tags } from "./schema.js";

/** What the table knows of a dataset or a run. Every change raises `revision`, and its job then settles it. */
export type StateRecord<Outcome> = {
  name: string;
  revision: number;
  settled: boolean;
  /** False for a tombstone, which keeps the revision so that no late job can bring the thing back. */
  listed: boolean;
  queuedAt: string;
  /** Why this revision was given up, if it was. */
  failure?: string;
  /** The last error that this revision's job met. */
  fault?: string;
  /** Of the last job that got so far, which may be of an older revision. */
  outcome?: Outcome;
  /** A dataset's `outcome` is of this revision. It is settled later, once its runs have been queued. */
  checked: boolean;
  /** A change of its files has begun, and has not ended. */
  changing: boolean;
};

export type Common = {
  /** The fingerprint of the gold's files and the scoring rules. */
  gold: string;
  task: TaskName | null;
  /** The `rules` of its reports, where they have that field. `rules` here is the version of the scoring rules. */
  taskRules?: string;
  /** Only a dataset's outcome has it. A run has it in its report. */
  filesAre?: "documents";
  /** The prefix of the keys of the stored result. */
  result?: string;
};

export type DatasetOutcome = Common &
  Partial<Provenance> & {
    status: "waiting" | "invalid" | "ready";
    rules: number;
    signature: string;
    partCount: number;
    /** Its `metric` option. */
    metric?: string;
  };

export type RunOutcome = Common &
  Provenance & {
    status: Status;
    headline: Headline | null;
    /** Its errors are listed by a job of their own. */
    large?: boolean;
    tags: Tags;
    /** Problems that are no part of the stored result: a bad tags file, or why the run waits. */
    notes: Problem[];
  };

export type DatasetRecord = StateRecord<DatasetOutcome>;
export type RunRecord = StateRecord<RunOutcome>;

const DATASETS = "datasets";

export const keyOf = ({ dataset, run }: Target): Key =>
  run === undefined ? { pk: DATASETS, sk: dataset } : { pk: `runs/${dataset}`, sk: run };

export async function getRecord<Outcome = Common>(
  table: Table,
  target: Target,
): Promise<StateRecord<Outcome> | undefined> {
  const item = await table.get(keyOf(target));
  return item && recordOf(item);
}

export const getDataset = (table: Table, dataset: string): Promise<DatasetRecord | undefined> =>
  getRecord(table, { dataset });

export const getRun = (table: Table, target: RunTarget): Promise<RunRecord | undefined> => getRecord(table, target);

/** Tombstones included. */
export const allDatasets = async (table: Table): Promise<DatasetRecord[]> =>
  (await table.query(DATASETS)).map(recordOf<DatasetOutcome>);

/** Tombstones included. */
export const allRuns = async (table: Table, dataset: string): Promise<RunRecord[]> =>
  (await table.query(keyOf({ dataset, run: "" }).pk)).map(recordOf<RunOutcome>);

/** The outcome is kept as JSON text, in which a tag named `__proto__` is safe. */
function recordOf<Outcome>(item: Item): StateRecord<Outcome> {
  const { revision } = item;
  return {
    name: item.sk,
    revision: Number(revision),
    settled: item.settled === revision,
    checked: item.checked === revision,
    changing: item.changing === true,
    listed: item.listed === true,
    queuedAt: String(item.queuedAt),
    failure: item.failed === revision ? String(item.reason) : undefined,
    fault: item.faulted === revision ? String(item.reason) : undefined,
    outcome: item.outcome ? JSON.parse(String(item.outcome)) : undefined,
  };
}

/** The run's outcome if it is of the run's files and the gold as they are now. */
export function currentOutcome(run: RunRecord, dataset: DatasetRecord | undefined): RunOutcome | undefined {
  const atRest = [run, dataset].every((record) => record?.settled && record.failure === undefined);
  return atRest && run.outcome?.gold === dataset?.outcome?.gold ? run.outcome : undefined;
}

/** Why a run is `failed`, if it is. No run is scored while the check of its gold has failed. */
export function failureOf(run: RunRecord, dataset: DatasetRecord | undefined): string | undefined {
  if (dataset?.failure !== undefined) return `The gold could not be checked. ${dataset.failure}`;
  return dataset?.settled === false ? undefined : run.failure;
}

export const statusOf = (run: RunRecord, dataset: DatasetRecord | undefined): Status =>
  failureOf(run, dataset) === undefined ? (currentOutcome(run, dataset)?.status ?? "queued") : "failed";

/** An outcome's task, as a report names it. */
export function labelIn(
  outcome?: Pick<Common, "task" | "taskRules" | "filesAre">,
): Omit<TaskLabel, "task"> & { task: TaskName | null } {
  const { task = null, taskRules: rules, filesAre } = outcome ?? {};
  return { task, ...(rules !== undefined && { rules }), ...(filesAre && { filesAre }) };
}
