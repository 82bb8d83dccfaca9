import { holm } from "../statistics/holm.js";
import { mean, variance } from "../statistics/ratios.js";
import { taskOf } from "../tasks/lookup.js";
import type { Task } from "../tasks/task.js";
import { type Problem, quote } from "../text/problems.js";
import type { Estimate, Interval } from "../text/table.js";
import { seedsNote } from "./compare.js";
import type { Evidence } from "./evidence.js";
import {
  averagedParts,
  headlineMetric,
  isMeanOfParts,
  meanAndPooled,
  metricTitle,
  metricValue,
  pathOf,
  pooledPartsOf,
  withoutMean,
} from "./metrics.js";
import type { Report } from "./schema.js";
import { MIN_UNITS, Resampler, whyNoInterval } from "./statistics.js";
import { ComparisonError, type System, systemsOf } from "./systems.js";

/** Runs with one `group` are seeds of one system. `evidence` is needed only for intervals and tests. */
export type GroupedRun = { name: string; group: string; report: Report; evidence?: Evidence | null };

export type ResultColumn = { title: string; metric: string; part?: string };

/** Systems by tracks or metrics. A system has no figure in a column unless every one of its runs has that score. */
export type Results = {
  columns: ResultColumn[];
  systems: { system: string; runs: string[]; scores: (Estimate | null)[] }[];
  /** For each metric that was asked for, or else the headline, and for each mean over tracks: those of the systems that have one run. */
  intervals: { metric: string; systems: { system: string; interval: Interval }[]; note?: string }[];
  signatures: string[];
  /** The system that each score's `p` is against. */
  baseline?: string;
  notes: string[];
  warnings: (Problem & { run: string })[];
};

/** The columns of the whole run come first where there are several metrics, and last where there is one. */
function trackColumns(task: Task, metrics: string[], parts: string[]): ResultColumn[] {
  const paths = metrics.map((metric) => pathOf(task, metric));
  const distinct = metrics.filter((_, at) => paths.indexOf(paths[at]) === at);
  const several = metrics.length > 1;
  const titleOf = (metric: string): string => metricTitle(withoutMean(metric));
  const both = distinct.flatMap((metric) => meanAndPooled(task, metric));
  const overall = [...new Set(several ? [...metrics, ...both] : both)].map((metric) => {
    const title = isMeanOfParts(task, { metric }) ? "Mean" : "Pooled";
    return { title: several ? `${titleOf(metric)}, ${title.toLowerCase()}` : title, metric };
  });
  const byTrack = distinct.flatMap((metric) =>
    parts.map((part) => ({ title: several ? `${titleOf(metric)}, ${part}` : part, metric: withoutMean(metric), part })),
  );
  return several ? [...overall, ...byTrack] : [...byTrack, ...overall];
}

function resultColumns(reports: Report[], metrics: string[]): ResultColumn[] {
  const known = reports.find((report) => report.task);
  if (!known) return [];
  const task = taskOf(known);
  const parts = [...new Set(reports.flatMap((report) => [...Object.keys(report.parts), ...report.missing]))].sort();
  if (task.hasTracks && parts.length > 1) {
    return trackColumns(task, metrics.length > 0 ? metrics : [headlineMetric(task, reports)], parts);
  }
  if (metrics.length > 0) return metrics.map((metric) => ({ title: metricTitle(metric), metric }));
  return task.usualMetrics.map(([metric, title]) => ({ title, metric }));
}

function estimate(values: (number | undefined)[]): Estimate | null {
  // Summing in one order keeps systems with equal scores tied.
  const known = values.filter((value) => value !== undefined).sort((a, b) => a - b);
  if (known.length < values.length) return null;
  const centre = mean(known);
  if (known.length === 1) return { mean: centre, best: false };
  const deviation = Math.sqrt(variance(known));
  return { mean: centre, deviation, best: false };
}

export function tabulate(runs: GroupedRun[], metrics: string[] = [], baseline?: string): Results {
  const reports = runs.map((run) => run.report);
  const columns = resultColumns(reports, metrics);
  const systems = systemsOf(runs);
  const scores = systems.map((system) =>
    columns.map((column) => estimate(system.runs.map((run) => metricValue(run.report, column)))),
  );
  for (const at of systems.length > 1 ? columns.keys() : []) {
    const rivals = scores.flatMap((row) => row[at] ?? []);
    const top = Math.max(...rivals.map((rival) => rival.mean));
    for (const rival of rivals) rival.best = rival.mean === top;
  }
  const whole = reports.find(({ status }) => status === "scored");
  const asked = metrics.length > 0 || !whole ? metrics : [headlineMetric(taskOf(whole), reports)];
  const means = columns.filter((column) => whole && isMeanOfParts(taskOf(whole), column)).map(({ metric }) => metric);
  const tested = baseline === undefined ? [] : testAgainst(baseline, systems, columns, scores);
  return {
    columns,
    systems: systems.map(({ name, runs: seeds }, at) => ({
      system: name,
      runs: seeds.map((run) => run.name),
      scores: scores[at],
    })),
    intervals: [...new Set([...asked, ...(columns.some(({ part }) => part !== undefined) ? means : [])])].map(
      (metric) => intervalsOf(systems, metric),
    ),
    signatures: [...new Set(reports.map((report) => report.signature))].filter(Boolean),
    ...(baseline !== undefined && { baseline }),
    notes: [...(whole ? leftOutNotes(whole, columns) : []), ...tested],
    warnings: runs.flatMap(({ name, report }) => report.problems.map((problem) => ({ run: name, ...problem }))),
  };
}

function intervalsOf(systems: System<GroupedRun>[], metric: string): Results["intervals"][number] {
  const resampler = new Resampler();
  const found: Results["intervals"][number] = { metric, systems: [] };
  for (const { name, runs } of systems) {
    const [{ report, evidence }] = runs;
    if (runs.length > 1 || !evidence || metricValue(report, { metric }) === undefined) continue;
    const interval = resampler.interval(evidence, { metric });
    if (interval) found.systems.push({ system: name, interval });
    found.note ??= whyNoInterval(evidence, { metric });
  }
  return found;
}

/** A reader takes a mean to be of all the columns beside it. */
function leftOutNotes(report: Report, columns: ResultColumn[]): string[] {
  const task = taskOf(report);
  const shown = [...new Set(columns.flatMap(({ part }) => part ?? []))];
  const notes = columns.flatMap((column) => {
    if (column.part !== undefined || metricValue(report, column) === undefined) return [];
    const isMean = isMeanOfParts(task, column);
    const counted = isMean ? averagedParts(report, column) : pooledPartsOf(report);
    const leftOut = shown.filter((part) => !counted.includes(part));
    return leftOut.length > 0 ? [`${isMean ? "The mean" : "The pooled score"} leaves out ${leftOut.join(", ")}.`] : [];
  });
  return [...new Set(notes)];
}

/** Gives each score its `p` against the baseline's, with all the table's tests as one family. Returns the notes. */
function testAgainst(
  name: string,
  systems: System<GroupedRun>[],
  columns: ResultColumn[],
  scores: (Estimate | null)[][],
): string[] {
  const base = systems.findIndex((system) => system.name === name);
  if (base < 0) {
    const names = systems.map((system) => quote(system.name)).join(", ");
    throw new ComparisonError(`The baseline ${quote(name)} is none of the systems, which are ${names}.`);
  }
  const evidenceOf = (at: number): Evidence[] => systems[at].runs.map(({ evidence }) => evidence as Evidence);
  const resampler = new Resampler();
  const family: { score: Estimate; p: number }[] = [];
  let untested = false;
  for (const [at, row] of scores.entries()) {
    const shared = [...columns.keys()].filter((column) => at !== base && row[column] && scores[base][column]);
    if (shared.length === 0) continue;
    const tests = resampler.tests(
      evidenceOf(base),
      evidenceOf(at),
      shared.map((column) => columns[column]),
    );
    for (const [position, { p, interval }] of tests.entries()) {
      if (p && interval) family.push({ score: row[shared[position]] as Estimate, p: p.bounded });
      else untested = true;
    }
  }
  for (const [at, p] of holm(family.map((test) => test.p)).entries()) family[at].score.p = p;
  const units = taskOf(systems[0].runs[0].report).nouns.unit[1];
  const notes = [
    untested && `Scores of fewer than ${MIN_UNITS} ${units} cannot be tested.`,
    systems.some(({ runs }) => runs.length > 1) && seedsNote(systems),
  ];
  return notes.filter((note) => typeof note === "string");
}
