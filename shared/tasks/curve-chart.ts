import type { CurvePoint } from "../statistics/ranking.js";
import { type LineChart, shareAxis } from "../text/chart.js";

export function curveChart(curve: CurvePoint[], suffix = ""): LineChart {
  return {
    name: "curve",
    title: `Precision against recall${suffix}`,
    x: shareAxis("Recall"),
    y: shareAxis("Precision"),
    lines: [{ name: "", points: curve.map(({ recall, precision }) => [recall, precision]), dotted: curve.length < 2 }],
  };
}
