import { metricTitle } from "../evaluation/metrics.js";
import type { Thresholds } from "../evaluation/thresholds.js";
import type { CurvePoint } from "../statistics/ranking.js";
import { curveChart } from "../tasks/curve-chart.js";
import { PRF, prfCells } from "../tasks/prf-columns.js";
import { type Chart, type Line, shareAxis } from "../text/chart.js";
import { listed } from "../text/problems.js";
import { type Cell, columns, filled, percent, type Sheet, type Table } from "../text/table.js";
import { csv } from "./csv.js";
import { type Format, jsonText, SHEET_WRITERS } from "./index.js";

export function thresholdSentences(chosen: Thresholds): string[] {
  const { threshold, metric, value, precision, recall, classes = {} } = chosen;
  const short = Object.keys(classes).filter((label) => !classes[label].reached);
  return [
    `Threshold ${threshold}: ${metricTitle(metric)} ${percent(value)} (precision ${percent(precision)}, recall ${percent(recall)}).`,
    ...(short.length > 0 ? [`No threshold reaches that for ${listed(short)}: each has the nearest.`] : []),
  ];
}

function thresholdsSheet(chosen: Thresholds): Sheet {
  // A threshold is printed whole: rounded up, it would drop the very spans that have it.
  const cells = (point: CurvePoint): Cell[] => [
    String(point.threshold),
    ...prfCells(point),
    point.predicted,
    point.correct,
  ];
  const table: Table = {
    title: "Thresholds",
    columns: [
      ...columns("text", ["Class", "Threshold"]),
      ...columns("score", PRF),
      ...columns("count", ["Predicted", "Correct"]),
    ],
    rows: [
      ["(one for all)", ...cells(chosen)],
      ...Object.entries(chosen.classes ?? {}).map(([label, own]) => [label, ...cells(own)]),
    ],
    note: "These scores are optimistic: the thresholds were chosen on this gold.",
  };
  const lead = thresholdSentences(chosen);
  return { lead, caption: lead, tables: filled([table]), signature: chosen.signature };
}

/** `csv` is the curve. */
export function renderThresholds(chosen: Thresholds, format: Format): string {
  if (format === "json") return jsonText(chosen);
  if (format !== "csv") return SHEET_WRITERS[format](thresholdsSheet(chosen));
  const fields = ["threshold", "precision", "recall", "f1", "predicted", "correct"] as const;
  return csv(
    [...fields],
    chosen.curve.map((point) => fields.map((field) => point[field])),
  );
}

export function thresholdCharts({ curve, threshold, precision, recall, f1 }: Thresholds): Chart[] {
  const line = (name: string, figure: "f1" | "precision" | "recall"): Line => ({
    name,
    points: curve.map((point) => [point.threshold, point[figure]]),
    dotted: curve.length < 2,
  });
  const note = `The ring marks the threshold ${threshold}.`;
  return [
    {
      name: "thresholds",
      title: "Scores by threshold",
      note,
      x: { title: "Threshold" },
      y: shareAxis("Score"),
      lines: [line("F1", "f1"), line("Precision", "precision"), line("Recall", "recall")],
      marked: [threshold, f1],
    },
    { ...curveChart(curve), note, marked: [recall, precision] },
  ];
}
