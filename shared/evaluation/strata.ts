import { rowCount, stack } from "../statistics/blocks.js";
import type { UnitCounts } from "../statistics/evidence.js";
import { sum } from "../statistics/ratios.js";
import type { Measure } from "../statistics/resampler.js";
import type { Stratum } from "../statistics/sums.js";
import { taskOf } from "../tasks/lookup.js";
import type { Evidence } from "./evidence.js";
import { isMeanOfParts, namedMetric, pathOf, pooledParts, type Scope } from "./metrics.js";

function countsOf({ parts }: Evidence, part: string): UnitCounts {
  const counts = parts.get(part)?.counts;
  if (counts === undefined) throw new RangeError(`The run has no scores for the part ${part}.`);
  return counts;
}

/** The parts that a score is of. */
export function partsOf(evidence: Evidence, scope: Scope): string[] {
  if (scope.part !== undefined) return [scope.part];
  const task = taskOf(evidence);
  const required = namedMetric(task, scope.metric)?.requires?.columns ?? [];
  return pooledParts(task, evidence.goldParts).filter((part) =>
    required.every((column) => countsOf(evidence, part).columns.has(column)),
  );
}

/**
 * What to resample for some scores of runs on one gold. Each track is a stratum, and its place in the gold chooses its
 * random numbers, so that any two runs share them. Without tracks, all units are one stratum.
 */
export function measuresOf(runs: Evidence[], scopes: Scope[]): Measure[] {
  const task = taskOf(runs[0]);
  const streams = new Map(runs[0].goldParts.map((part, at) => [part, task.hasTracks ? at : 0]));
  const made = new Map<string, Stratum>();
  const stratumOf = (parts: string[]): Stratum => {
    const key = JSON.stringify(parts);
    const stratum = made.get(key) ?? {
      stream: streams.get(parts[0]) ?? 0,
      runs: runs.map((run) => joined(run, parts)),
    };
    made.set(key, stratum);
    return stratum;
  };
  const columnsByGroup = new Map<string, Set<string>>();
  const termOf = (path: string, parts: string[]): Measure[number] => {
    const strata = task.hasTracks ? parts.map((part) => stratumOf([part])) : [stratumOf(parts)];
    const key = JSON.stringify(parts);
    const columns =
      columnsByGroup.get(key) ??
      new Set(strata.flatMap((stratum) => stratum.runs.flatMap((run) => [...run.columns.keys()])));
    columnsByGroup.set(key, columns);
    const statistic = task.statistic(path, columns);
    if (statistic === undefined) throw new RangeError(`${path} is not a metric.`);
    return { statistic, strata };
  };
  return scopes.map((scope) => {
    const parts = partsOf(runs[0], scope);
    const groups = isMeanOfParts(task, scope) ? parts.map((part) => [part]) : [parts];
    return groups.map((group) => termOf(pathOf(task, scope.metric), group));
  });
}

function joined(run: Evidence, parts: string[]): UnitCounts {
  const tables = parts.map((part) => countsOf(run, part));
  const isReady = tables.length === 1 && tables[0].rows === rowCount(tables[0].units);
  return isReady ? tables[0] : stack(tables);
}

export function unitsOf(evidence: Evidence, scope: Scope): number {
  return sum(partsOf(evidence, scope).map((part) => countsOf(evidence, part).units));
}
