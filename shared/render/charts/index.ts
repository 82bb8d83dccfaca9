// Which charts a result has. `draw.ts` draws them, and is loaded only where one is asked for.
import { metricTitle, pathOf, withoutMean } from "../../evaluation/metrics.js";
import type { Results } from "../../evaluation/results.js";
import type { Comparison, Report } from "../../evaluation/schema.js";
import { taskOf } from "../../tasks/lookup.js";
import { MEASURE_TITLES } from "../../tasks/prf-columns.js";
import type { Task } from "../../tasks/task.js";
import type { BarChart, Chart } from "../../text/chart.js";
import type { Estimate, Interval } from "../../text/table.js";
import { BREAKDOWNS, type Breakdown, breakdownTable } from "../comparison-sheet.js";
import { overallHeading } from "../results.js";

/** Puts the run's name in the chart's legend. */
export function ofRun(chart: Chart, run: string): Chart {
  const named = <Item extends { name: string }>(item: Item): Item => ({
    ...item,
    name: [run, item.name].filter(Boolean).join(", "),
  });
  return "series" in chart
    ? { ...chart, series: chart.series.map(named) }
    : { ...chart, lines: chart.lines.map(named) };
}

export function reportCharts(report: Report, run: string): Chart[] {
  return (taskOf(report).charts?.(report) ?? []).map((chart) => ofRun(chart, run));
}

/** Says what the bars measure, where their labels do not. */
function figureOf(comparison: Comparison, breakdown: Breakdown): string {
  const titles = comparison[breakdown].map(({ name, metric }) =>
    breakdown === "parts" || breakdown === "slices"
      ? metricTitle(breakdown === "parts" ? withoutMean(metric) : metric.slice(`slices.${name}.`.length))
      : MEASURE_TITLES[metric.slice(metric.lastIndexOf(".") + 1)],
  );
  return breakdown === "metrics" ? ", side by side" : `: ${[...new Set(titles)].join(" or ")}`;
}

/** A chart for each of the comparison's tables that has several rows, under the name of its field. */
export function comparisonCharts(comparison: Comparison): BarChart[] {
  return BREAKDOWNS.flatMap((name) => {
    const { title, rows } = breakdownTable(comparison, name);
    const series = (["a", "b"] as const).map((side) => ({
      name: comparison.runs[side],
      scores: comparison[name].map((row) => row[side]),
    }));
    const labels = rows.map(([label]) => String(label));
    return rows.length > 1 ? [{ name, title: title + figureOf(comparison, name), labels, series }] : [];
  });
}

function spread(score: Estimate | null): Interval | undefined {
  return score?.deviation === undefined ? undefined : [score.mean - score.deviation, score.mean + score.deviation];
}

/** A chart of the tracks for each metric or, without tracks, one of the metrics. */
export function resultsCharts({ columns, systems, notes }: Results, task: Task): BarChart[] {
  const isSeeded = systems.some(({ runs }) => runs.length > 1);
  const whiskers = isSeeded ? ["Whiskers: ± sample standard deviation over each system's runs."] : [];
  const chart = (name: string, title: string, rows: { label: string; at: number }[]): BarChart => ({
    name,
    title,
    note: [...whiskers, ...notes].join(" "),
    labels: rows.map(({ label }) => label),
    series: systems.map(({ system, scores }) => ({
      name: system,
      scores: rows.map(({ at }) => scores[at]?.mean),
      ranges: rows.map(({ at }) => spread(scores[at])),
    })),
  });
  const placed = columns.map((column, at) => ({ ...column, at, label: column.title }));
  const ofTracks = placed.filter(({ part }) => part !== undefined);
  if (ofTracks.length === 0) return [chart("metrics", "Results", placed)];
  const overall = placed
    .filter(({ part }) => part === undefined)
    .sort((a, b) => overallHeading(task, a).localeCompare(overallHeading(task, b)));
  return [...new Set(ofTracks.map(({ metric }) => metric))].map((metric) => {
    const rows = [...ofTracks, ...overall]
      .filter((column) => pathOf(task, column.metric) === pathOf(task, metric))
      .map((column) => ({ at: column.at, label: column.part ?? overallHeading(task, column) }));
    return chart(metric, `${metricTitle(withoutMean(metric))} by ${task.nouns.part[0]}`, rows);
  });
}
