import * as z from "zod/mini";
import { type CurvePoint, curveOf, meansByThreshold, poolRankings, type Ranking } from "../statistics/ranking.js";
import { summaryOf } from "../statistics/ranking-summary.js";
import { taskOf } from "../tasks/lookup.js";
import type { Task } from "../tasks/task.js";
import { listed, placeText } from "../text/problems.js";
import { percent } from "../text/table.js";
import { type Evaluation, evaluate, type RunInputs } from "./evaluate.js";
import type { Evidence } from "./evidence.js";
import { lacksScoreText } from "./metric-advice.js";
import { isMeanOfParts, metricValue, pathOf } from "./metrics.js";
import { findPeak, type Rescored, ROUNDING } from "./peak.js";
import { goldHashOf } from "./signature.js";

/** A run that cannot give the threshold that was asked for. The message is for the user. */
export class ThresholdError extends Error {
  override name = "ThresholdError";
}

const share = z.optional(z.number().check(z.gte(0), z.lte(1)));
const goalSchema = z.object({
  metric: z.optional(z.string()),
  minRecall: share,
  minPrecision: share,
  perClass: z.optional(z.boolean()),
});

/** The best `metric` among the thresholds that have this recall and precision, which are fractions of 1. */
export type Goal = z.infer<typeof goalSchema>;

/** The file that the option `minScore` takes. Its scores are pooled, and are those of `threshold` for all classes. */
export type Thresholds = CurvePoint & {
  /** What the threshold is the best for. */
  metric: string;
  value: number;
  minRecall?: number;
  minPrecision?: number;
  /** `reached` is false where no threshold has the recall and precision asked for. The class then has the nearest. */
  classes?: Record<string, CurvePoint & { reached: boolean }>;
  /** The hash of the gold, by which a report on that same gold knows that it is optimistic. */
  gold: string;
  signature: string;
  curve: CurvePoint[];
};

/** The figures that a curve's points have. */
const FIGURES = ["f1", "precision", "recall"] as const;
type Figure = (typeof FIGURES)[number];

/** The first of the best. A curve starts at its highest threshold, which so wins a tie. */
function bestAt(values: number[]): number {
  return values.reduce((best, value, at) => (value > values[best] + ROUNDING ? at : best), 0);
}

const bestOf = (curve: CurvePoint[], of: (point: CurvePoint) => number): CurvePoint => curve[bestAt(curve.map(of))];

function shortfall({ recall, precision }: CurvePoint, { minRecall = 0, minPrecision = 0 }: Goal): number {
  return Math.max(0, minRecall - recall - ROUNDING) + Math.max(0, minPrecision - precision - ROUNDING);
}

/** Whoever sets a floor for one of recall and precision wants the most of the other. */
function defaultFigure({ minRecall, minPrecision }: Goal): Figure {
  if ((minRecall === undefined) === (minPrecision === undefined)) return "f1";
  return minRecall === undefined ? "recall" : "precision";
}

/** Scores the run without its own `minScore`, and without the `metric` that would be its headline. */
export function scoreForThresholds(inputs: RunInputs, minScore?: number): Promise<Evaluation> {
  const { metric: _, minScore: __, ...options } = inputs.options ?? {};
  const { minScore: ___, ...extras } = inputs.extras ?? {};
  return evaluate({ ...inputs, options: { ...options, minScore }, extras, skipInterval: true, skipMisses: true });
}

/** A class without a right prediction gives nothing to choose by, and is left to the general threshold. */
function byClass(rankings: Map<string, Ranking>, goal: Goal, figure: Figure): Thresholds["classes"] {
  const labels = [...rankings].filter(([, { right }]) => right.length > 0).sort(([a], [b]) => (a < b ? -1 : 1));
  const chosen = labels.map(([label, ranking]) => {
    const curve = curveOf(ranking);
    const allowed = curve.filter((point) => shortfall(point, goal) === 0);
    const reached = allowed.length > 0;
    const point = reached ? bestOf(allowed, (each) => each[figure]) : bestOf(curve, (each) => -shortfall(each, goal));
    return [label, { ...point, reached }];
  });
  return Object.fromEntries(chosen);
}

/** The figure of the curve that a metric is, if it is one. */
function figureOf(task: Task, metric: string, ranked: string): Figure | undefined {
  if (isMeanOfParts(task, { metric })) return undefined;
  return FIGURES.find((figure) => pathOf(task, metric) === `${ranked}.${figure}`);
}

/** A metric's value at each point, if it is a mean of a curve's figure over the classes, the parts or both. */
function meansOf(
  task: Task,
  metric: string,
  { path, macroPath }: { path: string; macroPath?: string },
  { total, parts }: NonNullable<Evaluation["rankings"]>,
  curve: CurvePoint[],
): Map<CurvePoint, number> | undefined {
  const [pooled, macro] = [path, macroPath].map((own) =>
    FIGURES.find((figure) => pathOf(task, metric) === `${own}.${figure}`),
  );
  const figure = pooled ?? macro;
  if (figure === undefined) return undefined;
  const groups = (isMeanOfParts(task, { metric }) ? parts : [total]).map((classes) => [...classes.values()]);
  const thresholds = curve.map(({ threshold }) => threshold);
  const values = meansByThreshold(
    macro ? groups : groups.map((classes) => [poolRankings(classes)]),
    thresholds,
    figure,
  );
  return new Map(curve.map((point, at) => [point, values[at]]));
}

function checkGoal(goal: Goal): void {
  const fault = goalSchema.safeParse(goal).error?.issues[0].path[0];
  if (fault === undefined) return;
  const kinds: Record<PropertyKey, string> = { metric: "a metric's name", perClass: "true or false" };
  throw new ThresholdError(`${String(fault)} takes ${kinds[fault] ?? "a fraction of 1, such as 0.95"}.`);
}

/** Chooses among the run's own confidences. `evaluation` is from `scoreForThresholds`. */
export async function chooseThresholds(evaluation: Evaluation, goal: Goal = {}): Promise<Thresholds> {
  const { report, rankings } = evaluation;
  checkGoal(goal);
  const cause = report.problems.find(({ severity }) => severity === "error");
  if (cause) throw new ThresholdError(`${placeText(cause)}: ${cause.message}`);
  const task = taskOf(report);
  const ranked = task.rankedScore?.(report.total);
  if (ranked === undefined)
    throw new ThresholdError(`There are no confidences in ${task.title}, and so no thresholds.`);
  if (report.status !== "scored") {
    throw new ThresholdError(
      `The run lacks the parts ${listed(report.missing)}. Give predictions for all of the gold.`,
    );
  }
  if (rankings === undefined) {
    throw new ThresholdError('Not every predicted span has a confidence. Give each its "score".');
  }
  const { metric = `${ranked.path}.${defaultFigure(goal)}`, minRecall, minPrecision, perClass } = goal;
  if (metricValue(report, { metric }) === undefined)
    throw new ThresholdError(`The run ${lacksScoreText(report, metric)}`);
  const figure = figureOf(task, metric, ranked.path);
  if (perClass && ranked.macroPath === undefined)
    throw new ThresholdError("The spans have no labels, and so no classes.");
  if (perClass && figure === undefined) {
    throw new ThresholdError(
      "Each class gets the threshold of its own best F1, precision or recall. Leave out the metric.",
    );
  }

  const pooled = poolRankings([...rankings.total.values()]);
  const whole = curveOf(pooled);
  const allowed = whole.filter((point) => shortfall(point, goal) === 0);
  if (allowed.length === 0) {
    const { threshold, recall, precision } = bestOf(whole, (point) => -shortfall(point, goal));
    const nearest = `${threshold}, with recall ${percent(recall)} and precision ${percent(precision)}`;
    throw new ThresholdError(`No threshold reaches that. The nearest is ${nearest}.`);
  }
  const rescored = async (threshold: number): Promise<Rescored> => {
    const { report, evidence } = await scoreForThresholds((await evaluation.reopen?.()) as RunInputs, threshold);
    return { value: metricValue(report, { metric }) ?? Number.NEGATIVE_INFINITY, evidence };
  };
  const exact = (of: Figure): [CurvePoint, number] => {
    const best = bestOf(allowed, (point) => point[of]);
    return [best, best[of]];
  };
  const means = figure ? undefined : meansOf(task, metric, ranked, rankings, whole);
  const bestMean = means && bestOf(allowed, (each) => means.get(each) as number);
  const [point, value] = figure
    ? exact(figure)
    : await findPeak(bestMean ? [bestMean] : allowed, evaluation.evidence as Evidence, metric, rescored);
  const thinned = summaryOf(pooled).curve.filter(({ threshold }) => threshold !== point.threshold);
  return {
    ...point,
    metric,
    value,
    ...(minRecall !== undefined && { minRecall }),
    ...(minPrecision !== undefined && { minPrecision }),
    ...(perClass && figure && { classes: byClass(rankings.total, goal, figure) }),
    gold: goldHashOf(report.signature),
    signature: report.signature,
    curve: [...thinned, point].sort((a, b) => b.threshold - a.threshold),
  };
}
