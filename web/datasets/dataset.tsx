import type { ComponentChildren, VNode } from "preact";
import type { Dataset } from "../../shared/service/schema.js";
import { taskOf } from "../../shared/tasks/lookup.js";
import { plural } from "../../shared/text/problems.js";
import { capitalised } from "../../shared/text/table.js";
import { useData } from "../api/use-data.js";
import { useRole } from "../caller.js";
import { Badge, Notice } from "../components/blocks.js";
import { Loaded, NoView } from "../components/loaded.js";
import { type Link, Tabs, Title } from "../components/page.js";
import { datasetLink, datasetPath, type Query } from "../route.js";
import { DatasetSuspects } from "../suspects/suspects.js";
import { CompareTab } from "./compare.js";
import { GoldTab } from "./gold.js";
import { DatasetFixing } from "./gold-changes.js";
import { LeaderboardTab } from "./leaderboard.js";
import { RunView } from "./run.js";
import { RunsTab } from "./runs.js";
import { StepsTab } from "./steps.js";
import { SubmitTab } from "./submit.js";
import type { TabProps } from "./use-runs.js";

type Tab = { title: string; path: string; View: (props: TabProps) => ComponentChildren };

const TABS: Tab[] = [
  { title: "Leaderboard", path: "", View: LeaderboardTab },
  { title: "Runs", path: "runs", View: RunsTab },
  { title: "Compare", path: "compare", View: CompareTab },
  { title: "Steps", path: "steps", View: StepsTab },
  { title: "Gold", path: "gold", View: GoldTab },
  { title: "Suspects", path: "suspects", View: DatasetSuspects },
  { title: "Submit", path: "submit", View: SubmitTab },
];

const GOLD_STATES = {
  queued: "The gold is being checked.",
  waiting: "The gold is not complete yet, so runs wait.",
  invalid: "The gold has errors, so runs wait.",
  failed: "The service could not check the gold.",
};

function Frame({ dataset, tab, query }: TabProps & { tab: Tab }): VNode {
  const { dataset: name, status, task, partCount } = dataset;
  const submits = useRole("writer");
  const scope = { metric: query.metric, part: query.part };
  const tabs = TABS.filter((each) => each.path !== "submit" || submits || each === tab).map(
    ({ title, path }): Link => [title, datasetLink(name, path ? [path] : [], scope)],
  );
  const facts = [
    <Badge status={status} />,
    task && `${capitalised(taskOf(dataset).title)}, ${plural(partCount, ...taskOf(dataset).nouns.part)}`,
  ];
  return (
    <>
      <Title title={name} window={`${tab.title} · ${name}`} crumbs={[["Datasets", "#/"]]} facts={facts} />
      <Tabs label="Views of the dataset" tabs={tabs} current={tab.title} />
      {status !== "ready" && (
        <Notice tone={status === "invalid" || status === "failed" ? "error" : "info"}>
          <p>
            {GOLD_STATES[status]} {tab.path !== "gold" && <a href={datasetLink(name, ["gold"])}>See the gold</a>}
          </p>
        </Notice>
      )}
      <tab.View dataset={dataset} query={query} />
    </>
  );
}

type ViewProps = { name: string; steps: string[]; query: Query };

function Content({ name, steps, query }: ViewProps): VNode {
  const [path = "", run, below] = steps;
  const showsRun = path === "runs" && run !== undefined;
  const data = useData<Dataset>(showsRun ? undefined : datasetPath(name), {
    pending: ({ status }) => status === "queued",
  });
  if (showsRun) return <RunView key={run} dataset={name} run={run} below={below} query={query} />;
  const tab = TABS.find((each) => each.path === path);
  if (!tab) return <NoView />;
  return <Loaded data={data}>{(dataset) => <Frame dataset={dataset} tab={tab} query={query} />}</Loaded>;
}

export function DatasetView(props: ViewProps): VNode {
  return (
    <DatasetFixing name={props.name}>
      <Content {...props} />
    </DatasetFixing>
  );
}
