import type { VNode } from "preact";
import type { Comparison } from "../../shared/evaluation/schema.js";
import type { RunSummary } from "../../shared/service/schema.js";
import { capitalised } from "../../shared/text/table.js";
import { useData } from "../api/use-data.js";
import { Empty } from "../components/blocks.js";
import { Downloads } from "../components/downloads.js";
import { type Choice, Picker, plainChoices, Select } from "../components/fields.js";
import { Loaded } from "../components/loaded.js";
import { ComparisonView } from "../report/comparison.js";
import { datasetLink, datasetPath, setQuery } from "../route.js";
import { ScorePickers } from "./metrics.js";
import { type TabProps, useRuns } from "./use-runs.js";

type RunsProps = TabProps & { runs: RunSummary[] };

/** As the server has it: a run without a group is a group of its own. */
const sideOf = ({ run, tags }: RunSummary, by?: string): string => (by === "group" ? String(tags.group ?? run) : run);

const UNITS: Choice[] = [
  ["", "Single runs"],
  ["group", "Groups, over their seeds"],
];

function Result({ dataset, query: { a, b, by, metric, part }, runs }: RunsProps): VNode {
  const pathOf = (format?: string): string =>
    datasetPath(dataset.dataset, ["compare"], { a, b, by, metric, part, format });
  const version = JSON.stringify([dataset.signature, runs.filter((run) => [a, b].includes(sideOf(run, by)))]);
  return (
    <Loaded data={useData<Comparison>(pathOf(), { version })}>
      {(comparison) => (
        <>
          <Downloads name="comparison" pathOf={pathOf} />
          <ComparisonView comparison={comparison} dataset={dataset.dataset} />
        </>
      )}
    </Loaded>
  );
}

function Chooser(props: RunsProps): VNode {
  const { dataset, runs, query } = props;
  const { a, b, by, part } = query;
  const noun = by === "group" ? "group" : "run";
  const scored = runs.filter(({ status }) => status === "scored" || (part && status === "partial"));
  if (scored.length < 2 && !(a && b)) {
    return (
      <Empty title="A comparison needs two scored runs">
        <p>
          <a href={datasetLink(dataset.dataset, ["submit"])}>Submit a run</a>, and come back.
        </p>
      </Empty>
    );
  }
  const names = [...new Set(scored.map((run) => sideOf(run, by)))].sort();
  const choices: Choice[] = [["", `Choose a ${noun}`], ...plainChoices(names)];
  const hasGroups = by !== undefined || runs.some(({ tags }) => tags.group !== undefined);
  return (
    <>
      <div class="controls">
        {hasGroups && (
          <Select
            label="Compare"
            choices={UNITS}
            value={by ?? ""}
            onChange={(chosen) => setQuery({ by: chosen, a: undefined, b: undefined })}
          />
        )}
        <Picker label={`${capitalised(noun)} A`} name="a" choices={choices} value={a} />
        <Picker label={`${capitalised(noun)} B`} name="b" choices={choices} value={b} />
        <ScorePickers dataset={dataset} query={query} />
      </div>
      {a && b ? (
        <Result {...props} />
      ) : (
        <Empty title={`Choose two ${noun}s`}>
          <p>Take the baseline as A. You will see where B differs from it, and whether that may be chance.</p>
        </Empty>
      )}
    </>
  );
}

export function CompareTab(props: TabProps): VNode {
  return <Loaded data={useRuns(props.dataset)}>{(runs) => <Chooser {...props} runs={runs} />}</Loaded>;
}
