import { mean } from "../statistics/ratios.js";
import { goldCountPaths } from "../tasks/gold-count.js";
import { ALL_TASKS, taskOf } from "../tasks/lookup.js";
import type { NamedMetric, Task } from "../tasks/task.js";
import type { Report } from "./schema.js";

/** A metric, by default the task's headline, of one part or of the whole run. */
export type Scope = { metric?: string; part?: string };

/** Before any metric, it names the mean of that metric over the tracks. */
const MEAN = "mean.";

export const withoutMean = (metric: string): string => (metric.startsWith(MEAN) ? metric.slice(MEAN.length) : metric);

export function namedMetric(task: Task, metric: string = task.headlines[0]): NamedMetric | undefined {
  const name = withoutMean(metric);
  const listed = Object.hasOwn(task.namedMetrics, name) ? task.namedMetrics[name] : undefined;
  if (name === metric) return listed;
  const remedy = task.hasTracks
    ? (listed?.remedy ?? `A mean takes ${name} in every ${task.nouns.part[0]}.`)
    : `The gold's files are not tracks, so they count only together: give ${name}.${task.filesAre ? AS_TRACKS : ""}`;
  return { path: name, ...listed, title: metricTitle(metric), mean: true, remedy };
}

const AS_TRACKS = " If each is a dataset of its own, set the option filesAre to tracks (--files-are tracks).";

/** The two figures that a metric has over several tracks. One of them is the metric itself. */
export function meanAndPooled(task: Task, metric: string): [mean: string, pooled: string] {
  const path = pathOf(task, metric);
  const listed = (isMean: boolean): string | undefined =>
    Object.entries(task.namedMetrics).find(([, named]) => named.path === path && !named.mean !== isMean)?.[0];
  return isMeanOfParts(task, { metric }) ? [metric, listed(false) ?? path] : [listed(true) ?? MEAN + metric, metric];
}

/** The metric's path in the scores. */
export function pathOf(task: Task, metric: string = task.headlines[0]): string {
  return namedMetric(task, metric)?.path ?? metric;
}

/** The first of the task's headlines that all these runs have. */
export function headlineMetric(task: Task, reports: Report[] = []): string {
  const isShared = (metric: string): boolean =>
    reports.every(({ total }) => valueAt(total, pathOf(task, metric)) !== undefined);
  return task.headlines.find(isShared) ?? task.headlines[0];
}

/** Such a figure weighs the tracks equally. Every other figure of a whole run comes from pooled counts. */
export function isMeanOfParts(task: Task, { metric, part }: Scope): boolean {
  return part === undefined && namedMetric(task, metric)?.mean === true;
}

/** Whether this is the name of a metric, whether or not a run has that score. */
export function isMetric(task: Task, metric: string): boolean {
  return task.statistic(pathOf(task, metric), []) !== undefined;
}

export function pooledParts(task: Task, parts: string[]): string[] {
  return task.pooledParts?.(parts) ?? parts;
}

/** The run's parts that enter its totals and means, in the order of the gold. */
export function pooledPartsOf(report: Report): string[] {
  return pooledParts(taskOf(report), Object.keys(report.parts).sort());
}

/** The parts whose scores a metric is the mean of. None, if it is no such mean. */
export function averagedParts(report: Report, scope: Scope): string[] {
  const task = taskOf(report);
  const areDocuments = !task.hasTracks && Object.keys(report.parts).length > 1;
  if (!isMeanOfParts(task, scope) || areDocuments) return [];
  const required = namedMetric(task, scope.metric)?.requires?.paths ?? [];
  return pooledPartsOf(report).filter((part) =>
    required.every((path) => valueAt(report.parts[part], path) !== undefined),
  );
}

/** `undefined` where the run lacks that score. A partial run has only the scores of its parts. */
export function metricValue(report: Report, scope: Scope): number | undefined {
  const task = taskOf(report);
  const path = pathOf(task, scope.metric);
  if (!isMetric(task, path)) return undefined;
  const scoreIn = (scores: unknown): number | undefined => {
    const value = valueAt(scores, path);
    return value !== undefined && task.lacksScore?.(path, scores) ? undefined : value;
  };
  if (scope.part !== undefined) return scoreIn(own(report.parts, scope.part));
  if (report.status !== "scored") return undefined;
  if (!isMeanOfParts(task, scope)) return scoreIn(report.total);
  const values = averagedParts(report, scope).map((part) => scoreIn(report.parts[part]));
  return values.length > 0 && values.every((value) => value !== undefined) ? mean(values) : undefined;
}

/** Each metric that a run or one of its parts has, with its value. The named ones come first. */
export function scoresIn(report: Report, part?: string): [metric: string, value: number][] {
  if (report.task === null) return [];
  const named = part === undefined ? Object.keys(taskOf(report).namedMetrics) : [];
  return [...named, ...pathsIn(part === undefined ? report.total : report.parts[part])].flatMap((metric) => {
    const value = metricValue(report, { metric, part });
    return value === undefined ? [] : [[metric, value]];
  });
}

/** The scores of a run and, where it has several tracks, those of each as `track/metric`. */
export function flatScores(report: Report): [name: string, value: number][] {
  const parts = Object.keys(report.parts);
  const hasTracks = report.task !== null && taskOf(report).hasTracks && parts.length + report.missing.length > 1;
  const ofTracks = (hasTracks ? parts : []).flatMap((part) =>
    scoresIn(report, part).map(([metric, value]): [string, number] => [`${part}/${metric}`, value]),
  );
  return [...scoresIn(report), ...ofTracks];
}

/** The path of each number in the scores. */
function pathsIn(scores: unknown, prefix = ""): string[] {
  if (typeof scores !== "object" || scores === null) return typeof scores === "number" ? [prefix.slice(1)] : [];
  return Object.entries(scores).flatMap(([key, value]) => pathsIn(value, `${prefix}.${key}`));
}

/** The number of gold items that a score rests on. A class that the gold lacks is only in the runs that predict it. */
export function goldCount(reports: Report[], { metric, part }: Scope): number | undefined {
  const scores = reports.map((report) => (part === undefined ? report.total : own(report.parts, part)));
  return goldCountPaths(pathOf(taskOf(reports[0]), metric))
    .flatMap((path) => scores.map((each) => valueAt(each, path)))
    .find((count) => count !== undefined);
}

function own(value: unknown, key: string): unknown {
  return typeof value === "object" && value !== null && Object.hasOwn(value, key)
    ? (value as Record<string, unknown>)[key]
    : undefined;
}

/** Labels and slices may hold dots, so each dot is tried as the end of a key. */
function valueAt(value: unknown, path: string): number | undefined {
  const direct = own(value, path);
  if (typeof direct === "number") return direct;
  for (let dot = path.indexOf("."); dot >= 0; dot = path.indexOf(".", dot + 1)) {
    const inner = own(value, path.slice(0, dot));
    const found = inner === undefined ? undefined : valueAt(inner, path.slice(dot + 1));
    if (found !== undefined) return found;
  }
  return undefined;
}

/** A metric's plain name. No two tasks give one metric different names. */
export function metricTitle(metric: string): string {
  if (metric.startsWith(MEAN)) return `Mean ${metricTitle(withoutMean(metric))}`;
  const titles = ALL_TASKS.map((task) => namedMetric(task, metric)?.title ?? task.metricTitle?.(metric));
  return titles.find((title) => title !== undefined) ?? metric;
}
