import { meanAndPooled, metricTitle, metricValue, namedMetric, pathOf } from "../../evaluation/metrics.js";
import { hasScores } from "../../evaluation/report.js";
import type { Report } from "../../evaluation/schema.js";
import type { Storage } from "../../storage/storage.js";
import { taskOf } from "../../tasks/lookup.js";
import { memory } from "../memory.js";
import { JSON_PART, parseJson, readResult } from "../pipeline/results.js";
import { currentOutcome, type DatasetRecord, type RunRecord, statusOf } from "../records.js";
import type { Dataset } from "../schema.js";
import { defaultMetric } from "./scope.js";

const remember = memory<string[]>();

/** The default metric, and the usual ones that a run on this dataset turns out to have. */
export async function offeredMetrics(
  storage: Storage,
  dataset: DatasetRecord,
  runs: RunRecord[],
): Promise<Dataset["metrics"]> {
  const first = defaultMetric(dataset, runs);
  if (first === undefined) return [];
  const withScores = runs.filter((run) => hasScores(statusOf(run, dataset)));
  const run = withScores.find((each) => currentOutcome(each, dataset)?.headline?.metric === first) ?? withScores.at(0);
  const result = run && currentOutcome(run, dataset)?.result;
  const found =
    run &&
    result &&
    (await remember([result], async () => {
      const bytes = await readResult(storage, { dataset: dataset.name, run: run.name }, result, JSON_PART);
      return bytes && metricsIn(parseJson<Report>(bytes));
    }));
  return [...new Set([first, ...(found || [])])].map((metric) => ({ metric, label: metricTitle(metric) }));
}

function metricsIn(report: Report): string[] {
  const task = taskOf(report);
  const named = Object.keys(task.namedMetrics);
  const paths = [
    ...task.usualMetrics.map(([metric]) => metric),
    ...task.breakdowns([report.total]).metrics.map(([, metric]) => metric),
  ];
  // A path is left out where a named metric stands for it.
  const covered = new Set(named.map((metric) => pathOf(task, metric)));
  const part = report.status === "scored" ? undefined : Object.keys(report.parts)[0];
  const hasTracks = task.hasTracks && Object.keys(report.parts).length + report.missing.length > 1;
  const means = hasTracks ? [...named, ...task.headlines].map((metric) => meanAndPooled(task, metric)[0]) : [];
  return [...named, ...means, ...paths.filter((metric) => !namedMetric(task, metric) && !covered.has(metric))].filter(
    (metric) => metricValue(report, { metric, part }) !== undefined,
  );
}
