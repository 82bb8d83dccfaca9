import type { VNode } from "preact";
import { stepOf } from "../../shared/service/client/tag-value.js";
import type { RunSummary } from "../../shared/service/schema.js";
import type { Chart } from "../../shared/text/chart.js";
import { columns } from "../../shared/text/table.js";
import { Card, Empty, Note, prose } from "../components/blocks.js";
import { rich } from "../components/cells.js";
import { ChartCard } from "../components/charts.js";
import { Loaded } from "../components/loaded.js";
import { DataTable } from "../components/table.js";
import { ScorePickers, scoreTitle } from "./metrics.js";
import { LeftOut, reasonLeftOut, runCell } from "./run-cells.js";
import { type TabProps, useRuns } from "./use-runs.js";

const ADVICE =
  "Give each checkpoint's run a step, in the Submit form or with `spantally submit … --tag step=500`. " +
  "Runs with the same `group` and `seed` tags make one line.";

type Checkpoint = { run: string; line: string; family: string; step: number; score: number };

function checkpoint({ run, tags, value }: RunSummary): Checkpoint | undefined {
  const step = stepOf(tags);
  if (value === undefined || step === undefined) return undefined;
  const family = String(tags.group ?? "no group");
  return { run, family, line: tags.seed === undefined ? family : `${family}, seed ${tags.seed}`, step, score: value };
}

function Curves({ dataset, query, runs }: TabProps & { runs: RunSummary[] }): VNode {
  const checkpoints = runs.flatMap((run) => checkpoint(run) ?? []).sort((a, b) => a.step - b.step);
  const lines = [...new Set(checkpoints.map(({ line }) => line))].sort().map((name) => {
    const points = checkpoints.filter(({ line }) => line === name);
    return { name, family: points[0].family, points };
  });
  const reasons = runs
    .filter((run) => !checkpoint(run))
    .map((run) => (run.value === undefined ? reasonLeftOut(run) : "without a step"));
  const title = scoreTitle(dataset, query);
  const chart: Chart = {
    name: "steps",
    title: "Score by training step",
    x: { title: "Step" },
    y: { title, share: true },
    lines: lines.map((line) => ({
      ...line,
      points: line.points.map(({ step, score }) => [step, score]),
      dotted: true,
    })),
  };
  const table = {
    title: "Checkpoints",
    columns: [...columns("text", ["Run", "Line"]), ...columns("count", ["Step"]), ...columns("score", [title, ""])],
    rows: lines.flatMap(({ points }) => {
      const top = points.reduce((best, point) => (point.score > best.score ? point : best));
      return points.map((point) => [
        runCell(dataset.dataset, point, query.part),
        ...[point.line, rich(point.step, point.step), point.score],
        point === top ? "best of its line" : "",
      ]);
    }),
  };
  return (
    <>
      {lines.length > 0 ? (
        <ChartCard chart={chart}>
          <Note>{prose(ADVICE)}</Note>
        </ChartCard>
      ) : (
        <Empty title="No run has both a step and this score">
          <p>{prose(ADVICE)}</p>
        </Empty>
      )}
      <LeftOut dataset={dataset.dataset} reasons={reasons} />
      {lines.length > 0 && (
        <Card title={table.title}>
          <DataTable table={table} />
        </Card>
      )}
    </>
  );
}

export function StepsTab(props: TabProps): VNode {
  return (
    <>
      <div class="controls">
        <ScorePickers {...props} />
      </div>
      <Loaded data={useRuns(props.dataset, props.query)}>{(runs) => <Curves {...props} runs={runs} />}</Loaded>
    </>
  );
}
