import { prf, ratio, sum } from "./ratios.js";
import type { Prf } from "./schema.js";

/** The confidences of the right predictions and of the wrong ones, in any order, and the number of gold items. */
export type Ranking = { gold: number; right: Float64Array; wrong: Float64Array };

/** The score of the predictions that have this confidence or more. */
export type CurvePoint = Prf & { threshold: number; predicted: number; correct: number };

function joined(lists: Float64Array[]): Float64Array {
  const all = new Float64Array(sum(lists.map(({ length }) => length)));
  let at = 0;
  for (const list of lists) {
    all.set(list, at);
    at += list.length;
  }
  return all;
}

export function poolRankings(rankings: Ranking[]): Ranking {
  return {
    gold: sum(rankings.map(({ gold }) => gold)),
    right: joined(rankings.map(({ right }) => right)),
    wrong: joined(rankings.map(({ wrong }) => wrong)),
  };
}

/** Visits each distinct confidence, from the highest down, with the predictions that have it or more. It sorts the lists in place. */
export function forEachThreshold(
  ranking: Ranking,
  visit: (threshold: number, correct: number, predicted: number) => void,
): void {
  const [right, wrong] = [ranking.right.sort(), ranking.wrong.sort()];
  for (let r = right.length, w = wrong.length; r + w > 0; ) {
    const threshold = w === 0 || (r > 0 && right[r - 1] > wrong[w - 1]) ? right[r - 1] : wrong[w - 1];
    while (r > 0 && right[r - 1] === threshold) r--;
    while (w > 0 && wrong[w - 1] === threshold) w--;
    visit(threshold, right.length - r, right.length - r + wrong.length - w);
  }
}

export function curvePoint(threshold: number, correct: number, predicted: number, gold: number): CurvePoint {
  return { threshold, ...prf(ratio(correct, predicted), ratio(correct, gold)), predicted, correct };
}

/** A point for each distinct confidence, from the highest down. */
export function curveOf(ranking: Ranking): CurvePoint[] {
  const curve: CurvePoint[] = [];
  forEachThreshold(ranking, (...counts) => curve.push(curvePoint(...counts, ranking.gold)));
  return curve;
}

/**
 * For each of some falling thresholds: the mean over the groups of the mean of a figure over each group's classes. A class
 * that the gold lacks counts from its first prediction on. Every confidence must be among the thresholds.
 */
export function meansByThreshold(groups: Ranking[][], thresholds: number[], figure: keyof Prf): number[] {
  const positions = new Map(thresholds.map((threshold, at) => [threshold, at]));
  const changes = new Float64Array(thresholds.length);
  for (const classes of groups) {
    const steps = classes.flatMap((ranking) =>
      curveOf(ranking).map((point, at, curve) => ({
        position: positions.get(point.threshold) as number,
        gain: point[figure] - (curve[at - 1]?.[figure] ?? 0),
        joins: at === 0 && ranking.gold === 0,
      })),
    );
    let [total, counted] = [0, classes.filter(({ gold }) => gold > 0).length];
    for (const { position, gain, joins } of steps.sort((a, b) => a.position - b.position)) {
      const before = ratio(total, counted);
      total += gain;
      if (joins) counted++;
      changes[position] += (ratio(total, counted) - before) / groups.length;
    }
  }
  let mean = 0;
  return Array.from(changes, (change) => (mean += change));
}
