import type { VNode } from "preact";
import type { RunSummary } from "../../shared/service/schema.js";
import { columns } from "../../shared/text/table.js";
import { Card, Empty, Note } from "../components/blocks.js";
import { statusCell, timeCell, withoutEmptyColumns } from "../components/cells.js";
import { Input } from "../components/fields.js";
import { Loaded } from "../components/loaded.js";
import { DataTable } from "../components/table.js";
import { useRemembered } from "../history.js";
import { datasetLink } from "../route.js";
import { ScorePickers, scoreTitle } from "./metrics.js";
import { runCell } from "./run-cells.js";
import { type TabProps, useRuns } from "./use-runs.js";

function matches({ run, status, tags }: RunSummary, filter: string): boolean {
  const text = [run, status, ...Object.entries(tags).map((tag) => tag.join("="))].join(" ").toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function RunTable({ dataset, query, runs }: TabProps & { runs: RunSummary[] }): VNode {
  const table = {
    title: "Runs",
    columns: [
      ...columns("text", ["Run", "Status"]),
      ...columns("score", [scoreTitle(dataset, query)]),
      ...columns("text", ["Submitted", "By"]),
    ],
    rows: runs.map((run) => [
      runCell(dataset.dataset, run, query.part),
      statusCell(run.status),
      run.value,
      timeCell(run.submittedAt),
      run.submittedBy,
    ]),
  };
  return (
    <Card class="roomy">
      {runs.length > 0 ? <DataTable table={withoutEmptyColumns(table)} /> : <Note>No run matches.</Note>}
    </Card>
  );
}

export function RunsTab(props: TabProps): VNode {
  const { dataset } = props.dataset;
  const runs = useRuns(props.dataset, props.query);
  const [filter, setFilter] = useRemembered("find", "");
  if (runs.value?.length === 0) {
    return (
      <Empty title="No runs yet">
        <p>
          <a href={datasetLink(dataset, ["submit"])}>Submit predictions</a>, or copy them to{" "}
          <code>runs/{dataset}/</code> in the bucket.
        </p>
      </Empty>
    );
  }
  return (
    <>
      <div class="controls">
        <ScorePickers {...props} />
        <Input label="Find" placeholder="name, tag or status" value={filter} onChange={setFilter} />
      </div>
      <Loaded data={runs}>{(all) => <RunTable {...props} runs={all.filter((run) => matches(run, filter))} />}</Loaded>
    </>
  );
}
