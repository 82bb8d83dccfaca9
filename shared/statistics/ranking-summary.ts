import { curvePoint, forEachThreshold, type Ranking } from "./ranking.js";
import { ratio } from "./ratios.js";
import type { RankingSummary } from "./schema.js";

const CURVE_POINTS = 100;
const BANDS = 10;

/** Average precision is Σ precision × gain in recall, over the distinct confidences from the highest down. */
export function summaryOf(ranking: Ranking): RankingSummary {
  const { gold, right, wrong } = ranking;
  const all = right.length + wrong.length;
  const curve: RankingSummary["curve"] = [];
  let [area, found, step] = [0, 0, 0];
  let peak = { threshold: 0, correct: 0, predicted: 0 };
  forEachThreshold(ranking, (threshold, correct, predicted) => {
    area += ((correct - found) * correct) / predicted;
    found = correct;
    if (correct * (peak.predicted + gold) > peak.correct * (predicted + gold)) peak = { threshold, correct, predicted };
    if (predicted * CURVE_POINTS < step * all) return;
    curve.push(curvePoint(threshold, correct, predicted, gold));
    step = Math.floor((predicted * CURVE_POINTS) / all) + 1;
  });
  const best = curvePoint(peak.threshold, peak.correct, peak.predicted, gold);
  if (best.correct > 0 && !curve.some(({ threshold }) => threshold === best.threshold)) curve.push(best);
  return {
    averagePrecision: ratio(area, gold),
    curve: curve.sort((a, b) => a.predicted - b.predicted),
    calibration: calibrationOf(ranking),
  };
}

/** Confidences outside 0 to 1 are no probabilities, and have none. */
function calibrationOf({ right, wrong }: Ranking): RankingSummary["calibration"] {
  const bands = Array.from({ length: BANDS }, () => ({ predicted: 0, correct: 0, total: 0 }));
  for (const confidences of [right, wrong]) {
    for (const confidence of confidences) {
      if (confidence < 0 || confidence > 1) return [];
      const band = bands[Math.min(Math.floor(confidence * BANDS), BANDS - 1)];
      band.predicted++;
      band.total += confidence;
      if (confidences === right) band.correct++;
    }
  }
  return bands
    .map(({ predicted, correct, total }, at) => ({
      from: at / BANDS,
      to: (at + 1) / BANDS,
      predicted,
      correct,
      confidence: ratio(total, predicted),
      accuracy: ratio(correct, predicted),
    }))
    .filter(({ predicted }) => predicted > 0);
}
