import { distance } from "fastest-levenshtein";
import { taskOf } from "../tasks/lookup.js";
import type { Task } from "../tasks/task.js";
import { quote } from "../text/problems.js";
import { isMetric, metricTitle, namedMetric, scoresIn } from "./metrics.js";
import type { Report } from "./schema.js";

const letters = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** The metric whose name or title is most like `name`, if no more than a third of it differs. */
function nearest(name: string, metrics: string[]): string | undefined {
  const typed = letters(name);
  const distances = metrics.map((metric) =>
    Math.min(...[metric, metricTitle(metric)].map((known) => distance(typed, letters(known)))),
  );
  const least = distances.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  return least <= typed.length / 3 ? metrics[distances.indexOf(least)] : undefined;
}

const guess = (metric: string | undefined): string => (metric === undefined ? "" : `Did you mean ${metric}? `);

/** What to give in place of `name`, which is no metric of the task. */
export function metricAdvice(task: Task, name: string): string {
  const named = Object.keys(task.namedMetrics);
  const usual = [...task.usualMetrics.map(([metric]) => metric), task.exampleMetric];
  const siblings = usual.flatMap((path) => ["precision", "recall"].map((key) => path.replace(/\bf1$/, key)));
  const asPath = name.toLowerCase().replace(/[-_/ ]/g, ".");
  const means = task.hasTracks ? [...named, ...usual].map((metric) => `mean.${metric}`) : [];
  const known = [...named, ...usual, ...siblings, ...means, asPath].filter((metric) => isMetric(task, metric));
  return `${guess(nearest(name, known))}Give ${named.join(", ")}, or a path in the scores such as ${task.exampleMetric}.`;
}

/** That a scored run lacks this score, and what to do about it. It continues a sentence such as "The run". */
export function lacksScoreText(report: Report, metric: string): string {
  const task = taskOf(report);
  const lack = `has no score ${quote(metric)}.`;
  if (!isMetric(task, metric)) return `${lack} ${metricAdvice(task, metric)}`;
  const remedy = namedMetric(task, metric)?.remedy;
  if (remedy !== undefined) return `${lack} ${remedy}`;
  const present = scoresIn(report).map(([path]) => path);
  // Any other near name is that of another score, and no slip of the keyboard.
  const meant = present.find((path) => distance(letters(path), letters(metric)) <= 2);
  return `${lack} ${guess(meant && nearest(metric, present))}Choose a metric that its report has.`;
}
