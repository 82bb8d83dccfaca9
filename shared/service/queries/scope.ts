import { metricAdvice } from "../../evaluation/metric-advice.js";
import { isMetric, type Scope } from "../../evaluation/metrics.js";
import { normalPart } from "../../inputs/file-names.js";
import type { Storage } from "../../storage/storage.js";
import { taskOf } from "../../tasks/lookup.js";
import { listed, quote } from "../../text/problems.js";
import { currentOutcome, type DatasetRecord, labelIn, type RunRecord } from "../records.js";
import { Refusal } from "../refusal.js";
import { goldDetails } from "./gold-details.js";

type Among = "any" | "all";

/**
 * The dataset's `metric` option, or else the first of its task's headlines that any of the scored runs has, or that all
 * have. A board goes by any, so that one run which lacks the headline is left out, and does not change the others' ranks.
 */
export function defaultMetric(
  dataset: DatasetRecord | undefined,
  runs: RunRecord[],
  among: Among = "any",
): string | undefined {
  if (!dataset?.outcome?.task) return undefined;
  const { headlines } = taskOf(labelIn(dataset.outcome));
  const used = new Set(runs.map((run) => currentOutcome(run, dataset)?.headline?.metric));
  const candidates = headlines.filter((metric) => used.has(metric));
  return dataset.outcome.metric ?? candidates.at(among === "any" ? 0 : -1) ?? headlines[0];
}

/** Refuses a metric or a part that the dataset cannot have, and fills in the default metric for these runs. */
export async function checkedScope(
  storage: Storage,
  dataset: DatasetRecord | undefined,
  runs: RunRecord[],
  asked: Scope,
  among?: Among,
): Promise<Scope> {
  const part = asked.part && normalPart(asked.part);
  const metric = asked.metric ?? defaultMetric(dataset, runs, among);
  if (!dataset?.outcome?.task) return { metric, part };
  const task = taskOf(labelIn(dataset.outcome));
  if (asked.metric !== undefined && !isMetric(task, asked.metric)) {
    throw new Refusal(400, `There is no metric ${quote(asked.metric)}. ${metricAdvice(task, asked.metric)}`);
  }
  const canCheckPart = part !== undefined && dataset.settled && dataset.outcome.status === "ready";
  const parts = canCheckPart ? (await goldDetails(storage, dataset))?.parts.map((known) => known.part) : undefined;
  if (part !== undefined && parts && !parts.includes(part)) {
    throw new Refusal(400, `The dataset has no part ${quote(part)}. It has ${listed(parts)}.`);
  }
  return { metric, part };
}
