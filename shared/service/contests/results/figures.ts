import { headlineMetric, isMeanOfParts, metricValue, pathOf, pooledParts } from "../../../evaluation/metrics.js";
import type { Options } from "../../../evaluation/options.js";
import { hasScores } from "../../../evaluation/report.js";
import type { Report } from "../../../evaluation/schema.js";
import { labelOf, taskOf } from "../../../tasks/lookup.js";
import type { Task } from "../../../tasks/task.js";
import { listed, placeText } from "../../../text/problems.js";
import type { Figures, Score } from "../records/submissions.js";
import { CONTEST_LIMITS, type Phase } from "../schema/definition.js";
import { meanFigures } from "./standings.js";

/** The task's first headline, not a run's own, so that all teams are ranked by the same one. */
export const rankingMetric = (task: Task, phase: Pick<Phase, "metric">, dataset: { metric?: string }): string =>
  phase.metric ?? dataset.metric ?? headlineMetric(task);

/** What the boards need of a report. */
export function scoreOf(report: Report, phase: Phase, options: Options = {}): Omit<Score, "basis" | "result"> {
  const task = taskOf(report);
  const metric = rankingMetric(task, phase, options);
  const base = { label: labelOf(task), metric };
  const lacking = (error: string): ReturnType<typeof scoreOf> => ({ ...base, figures: [], error });
  const cause = report.problems.find(({ severity }) => severity === "error");
  if (!hasScores(report.status))
    return lacking(`It is invalid against the gold. ${cause ? `${placeText(cause)}: ${cause.message}` : ""}`);

  const figuresOn = (part?: string): Figures[] => {
    const value = metricValue(report, { metric, part });
    const [clean, noisy] = ["clean", "noisy"].map((slice) =>
      metricValue(report, { metric: `slices.${slice}.${pathOf(task, metric)}`, part }),
    );
    return value === undefined
      ? []
      : [{ part, value, ...(clean !== undefined && noisy !== undefined && { clean, noisy }) }];
  };
  const parts = Object.keys(report.parts).sort();
  const ofParts = parts.length > CONTEST_LIMITS.tracks ? [] : parts.flatMap(figuresOn);
  if (phase.tracks) return ofParts.length > 0 ? { ...base, figures: ofParts } : lacking(`It has no score ${metric}.`);

  if (report.missing.length > 0) return lacking(`It lacks the parts ${listed(report.missing)}.`);
  const [whole] = figuresOn();
  if (!whole) return lacking(`It has no score ${metric}.`);
  // Where the score is a mean of parts, so are clean and noisy.
  const averaged = isMeanOfParts(task, { metric }) ? meanFigures(pooledParts(task, parts).flatMap(figuresOn)) : whole;
  return { ...base, figures: [{ ...averaged, value: whole.value }, ...ofParts] };
}
