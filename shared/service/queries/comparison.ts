import { compareSystems } from "../../evaluation/compare.js";
import { decodeEvidence } from "../../evaluation/evidence.js";
import type { Scope } from "../../evaluation/metrics.js";
import { hasScores } from "../../evaluation/report.js";
import type { Comparison } from "../../evaluation/schema.js";
import type { NamedEvaluation, System } from "../../evaluation/systems.js";
import { ComparisonError } from "../../evaluation/systems.js";
import type { Storage } from "../../storage/storage.js";
import { quote } from "../../text/problems.js";
import { concurrently } from "../concurrently.js";
import { reopenRun } from "../pipeline/reopen.js";
import { currentReport } from "../pipeline/reports.js";
import { EVIDENCE_PART, readResult } from "../pipeline/results.js";
import type { RunRecord } from "../records.js";
import { Refusal } from "../refusal.js";
import { currentDataset, datasetWithRuns } from "./datasets.js";
import { findRun } from "./runs.js";
import { checkedScope } from "./scope.js";
import { finalRuns, groupOf } from "./seeds.js";

/** The counts of all the runs are in memory at once. */
const MAX_SEEDS = 10;

type Asked = Scope & { a: string; b: string; by?: "run" | "group" };

/** Compares two runs, or two groups of runs, from their stored counts. All are of one version of the gold. */
export async function compareRuns(storage: Storage, dataset: string, asked: Asked): Promise<Comparison> {
  try {
    return await compareStored(storage, dataset, asked);
  } catch (error) {
    throw error instanceof ComparisonError ? new Refusal(409, error.message) : error;
  }
}

async function compareStored(storage: Storage, dataset: string, { a, b, by, ...asked }: Asked): Promise<Comparison> {
  const record = await currentDataset(storage, dataset);
  const sides = await (by === "group" ? findGroups : findRuns)(storage, dataset, [a, b]);
  const scope = await checkedScope(storage, record, sides.flat(), asked, "all");

  async function load(run: RunRecord): Promise<NamedEvaluation> {
    const { name } = run;
    const target = { dataset, run: name };
    const report = await currentReport(storage, target, run, record);
    const scored = hasScores(report.status);
    const result = String(run.outcome?.result);
    const bytes = scored && (await readResult(storage, target, result, EVIDENCE_PART));
    const reopen: NamedEvaluation["reopen"] = () => reopenRun(storage.objects, target, result);
    if (bytes) return { name, report, evidence: decodeEvidence(bytes), reopen };
    const status = scored ? "queued" : report.status;
    throw new Refusal(409, `The run ${quote(name)} is ${status}. Only runs with scores can be compared.`);
  }

  const system = async (name: string, runs: RunRecord[]): Promise<System> => ({
    name,
    runs: await concurrently(runs, load),
  });
  const [first, second] = await Promise.all([system(a, sides[0]), system(b, sides[1])]);
  return compareSystems(first, second, scope);
}

function findRuns(storage: Storage, dataset: string, names: string[]): Promise<RunRecord[][]> {
  return Promise.all(names.map(async (run) => [await findRun(storage, { dataset, run })]));
}

/** A run without scores stays in, so that no mean lacks a seed. */
async function findGroups(storage: Storage, dataset: string, names: string[]): Promise<RunRecord[][]> {
  const { runs } = await datasetWithRuns(storage, dataset);
  return names.map((group) => {
    const tagged = runs.map((run) => ({ ...run, tags: run.outcome?.tags }));
    const seeds = finalRuns(tagged.filter((run) => groupOf(run) === group));
    if (seeds.length === 0)
      throw new Refusal(404, `No run has the group ${quote(group)}. Give runs a tag named group.`);
    if (seeds.length <= MAX_SEEDS) return seeds;
    const message = `The group ${quote(group)} has ${seeds.length} seeds, and the limit is ${MAX_SEEDS}.`;
    throw new Refusal(409, `${message} spantally compare takes any number.`);
  });
}
