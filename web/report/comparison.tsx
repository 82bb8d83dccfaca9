import type { VNode } from "preact";
import type { Comparison } from "../../shared/evaluation/schema.js";
import { comparisonCharts } from "../../shared/render/charts/index.js";
import * as sheet from "../../shared/render/comparison-sheet.js";
import { plural } from "../../shared/text/problems.js";
import { cellText, columns, percent, signedPercent, thousands } from "../../shared/text/table.js";
import { Card, type Figure, Figures, Note, Notice, Pair, Signature } from "../components/blocks.js";
import { withoutEmptyColumns } from "../components/cells.js";
import { chartCards } from "../components/charts.js";
import { intervalPlots } from "../components/interval-plots.js";
import { DataTable } from "../components/table.js";
import { datasetLink } from "../route.js";
import { Examples } from "./examples.js";

type BreakdownProps = { comparison: Comparison; breakdown: sheet.Breakdown };

function Differences({ comparison, breakdown }: BreakdownProps): VNode | null {
  const table = sheet.breakdownTable(comparison, breakdown);
  if (table.rows.length === 0) return null;
  const ranges = comparison[breakdown].map(({ difference, interval, p }) => ({
    value: difference,
    interval,
    strong: p < sheet.SIGNIFICANCE,
  }));
  const plots = intervalPlots(ranges, 0, true);
  const plotted = {
    ...table,
    columns: [...table.columns, ...columns("text", ["← A better · B better →"])],
    rows: table.rows.map((row, at) => [...row, plots[at]]),
  };
  return (
    <Card title={table.title} class="differences">
      <DataTable table={withoutEmptyColumns(plotted)} />
    </Card>
  );
}

/** The one that is nearest in height to the chart of the metrics, beside which it stands. */
function secondChart(comparison: Comparison): sheet.Breakdown {
  const gap = (breakdown: sheet.Breakdown): number =>
    Math.abs(comparison[breakdown].length - comparison.metrics.length);
  return (["parts", "classes", "kinds"] as const).reduce((best, each) => (gap(each) < gap(best) ? each : best));
}

/** `dataset` is where the runs are stored, if they are. */
type ComparisonProps = { comparison: Comparison; dataset?: string };

/** What only one side has right is among the errors of each run of the other. */
function oneSidedLink(dataset: string, { runs, seeds, part }: Comparison, side: "A" | "B"): string {
  const { a, b } = seeds ?? { a: [runs.a], b: [runs.b] };
  const [winners, [loser, ...others]] = side === "A" ? [a, b] : [b, a];
  return datasetLink(dataset, ["runs", loser, "errors"], {
    part,
    rightIn: winners.join("/"),
    wrongIn: others.join("/"),
  });
}

function OneSided({ comparison, dataset, side }: ComparisonProps & { side: "A" | "B" }): VNode {
  const { count, examples } = comparison[`only${side}`];
  const listAll = dataset && count > 0 && (
    <a class="button" href={oneSidedLink(dataset, comparison, side)}>{`List all ${thousands(count)}`}</a>
  );
  return (
    <Card title={sheet.oneSidedTitle(comparison, side)} actions={listAll}>
      {examples.length > 0 ? (
        <Examples examples={examples} predictor={side === "A" ? "B" : "A"} />
      ) : (
        <Note>No examples.</Note>
      )}
      {examples.length > 0 && examples.length < count && (
        <Note>{`These examples are a sample of ${examples.length}.`}</Note>
      )}
    </Card>
  );
}

export function ComparisonView({ comparison, dataset }: ComparisonProps): VNode {
  const { runs, a, b, difference, interval, p, seeds } = comparison;
  const named = (side: "a" | "b"): string =>
    seeds ? `${runs[side]}, mean of ${plural(seeds[side].length, "seed")}` : runs[side];
  // On the server's page, the list of parts says so.
  const leftOut = sheet.leftOutOf(comparison);
  const charts = comparisonCharts(comparison);
  const figures: Figure[] = [
    {
      label: `${sheet.comparedMetric(comparison)}, B − A`,
      value: signedPercent(difference),
      detail: interval && `95% interval ${cellText(interval, { kind: "change" })}`,
    },
    { label: "A", value: percent(a), detail: named("a") },
    { label: "B", value: percent(b), detail: named("b") },
    { label: "p-value", value: cellText(p, { kind: "p" }), detail: "paired, two-sided" },
  ];
  return (
    <>
      <Figures figures={figures} />
      <Notice tone="info">
        <p>{sheet.verdict(comparison)}</p>
        {seeds && <Note>{`A is ${seeds.a.join(", ")}. B is ${seeds.b.join(", ")}. ${sheet.OVER_SEEDS}`}</Note>}
        {comparison.note && <Note>{comparison.note}</Note>}
        {!dataset && leftOut && <Note>{leftOut}</Note>}
      </Notice>
      <Pair>
        {chartCards(
          ["metrics", secondChart(comparison)].flatMap((name) => charts.filter((chart) => chart.name === name)),
        )}
      </Pair>
      {sheet.BREAKDOWNS.map((breakdown) => (
        <Differences comparison={comparison} breakdown={breakdown} />
      ))}
      <Note>{`A filled dot has p < ${sheet.SIGNIFICANCE}. ${sheet.UNADJUSTED}`}</Note>
      <Pair>
        {sheet.SIDES.map((side) => (
          <OneSided comparison={comparison} dataset={dataset} side={side} />
        ))}
      </Pair>
      <Signature signature={comparison.signature} />
    </>
  );
}
