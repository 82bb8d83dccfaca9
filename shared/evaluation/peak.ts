import { totalOf } from "../statistics/blocks.js";
import type { Statistic } from "../statistics/evidence.js";
import type { CurvePoint } from "../statistics/ranking.js";
import { mean, sum } from "../statistics/ratios.js";
import { taskOf } from "../tasks/lookup.js";
import type { Evidence } from "./evidence.js";
import { pathOf } from "./metrics.js";
import { measuresOf } from "./strata.js";

/** Scores that differ by less are equal, but for rounding. */
export const ROUNDING = 1e-13;

/** The run's score at one threshold. It has no evidence if it was refused. */
export type Rescored = { value: number; evidence: Evidence | null };

/** `sums` has the counts of each term of the metric. */
type Point = { at: number; value: number; sums?: Float64Array[] };

/** The thresholds between two that were scored, and the most that the metric can be there. */
type Gap = { from: Point; to: Point; bound: number };

/**
 * The first point of a curve at which a metric is best, by branch and bound. The counts at two thresholds bound those
 * between them, and so the metric. Only the gaps that could hold a better value are split.
 */
export async function findPeak(
  curve: CurvePoint[],
  whole: Evidence,
  metric: string,
  rescore: (threshold: number) => Promise<Rescored>,
): Promise<[CurvePoint, number]> {
  const task = taskOf(whole);
  const mayTurn = task.pairsByOverlap?.(pathOf(task, metric));
  const statistics = measuresOf([whole], [{ metric }])[0].map(({ statistic }) => statistic);
  const sumsOf = (evidence: Evidence): Float64Array[] =>
    measuresOf([evidence], [{ metric }])[0].map(({ strata }, term) =>
      Float64Array.from(statistics[term].columns, (name) =>
        sum(strata.map(({ runs }) => totalOf(runs[0].columns.get(name)))),
      ),
    );
  let best: Point = { at: 0, value: Number.NEGATIVE_INFINITY };
  const wins = (value: number, at: number): boolean => value > best.value + (at < best.at ? -ROUNDING : ROUNDING);

  async function pointAt(at: number): Promise<Point> {
    const { value, evidence } = await rescore(curve[at].threshold);
    const point = { at, value, sums: evidence ? sumsOf(evidence) : undefined };
    if (wins(value, at)) best = point;
    return point;
  }

  function gapOf(from: Point, to: Point): Gap {
    const [a, b] = [from.sums, to.sums];
    const steps = mayTurn ? curve[to.at].predicted - curve[from.at].predicted : 0;
    const bound = a && b ? mean(statistics.map((each, term) => highest(each, rangesOf(a[term], b[term], steps)))) : 1;
    return { from, to, bound: Math.max(bound, from.value, to.value) };
  }

  const first = await pointAt(0);
  let gaps = curve.length > 1 ? [gapOf(first, await pointAt(curve.length - 1))] : [];
  for (;;) {
    gaps = gaps.filter(({ from, to, bound }) => to.at - from.at > 1 && wins(bound, from.at));
    const gap = gaps.sort((a, b) => a.bound - b.bound).pop();
    if (gap === undefined) return [curve[best.at], best.value];
    const middle = await pointAt((gap.from.at + gap.to.at) >> 1);
    gaps.push(gapOf(gap.from, middle), gapOf(middle, gap.to));
  }
}

/** Most counts only rise or only fall. One that may turn back moves by 1 with each of `steps` predictions. */
function rangesOf(a: Float64Array, b: Float64Array, steps: number): [least: number, most: number][] {
  return Array.from(a, (first, at) => {
    const detour = Math.max(0, steps - Math.abs(b[at] - first)) >> 1;
    return [Math.max(0, Math.min(first, b[at]) - detour), Math.max(first, b[at]) + detour];
  });
}

/** A ratio of counts is greatest at a corner of their ranges, which is reached by changing one count at a time. */
function highest({ value }: Statistic, ranges: number[][]): number {
  const corner = Float64Array.from(ranges, ([, most]) => most);
  let best = value(corner);
  for (let before = Number.NEGATIVE_INFINITY; best > before; ) {
    before = best;
    for (const [at, [least, most]] of ranges.entries()) {
      const own = corner[at];
      corner[at] = least + most - own;
      const other = least === most ? best : value(corner);
      if (other > best) best = other;
      else corner[at] = own;
    }
  }
  return best;
}
