import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { ContestView, PhaseView } from "../../shared/service/contests/schema/contest.js";
import { useData } from "../api/use-data.js";
import { useRole } from "../caller.js";
import { Badge } from "../components/blocks.js";
import { type Choice, Select } from "../components/fields.js";
import { NoView } from "../components/loaded.js";
import { NeedsRole } from "../components/needs-role.js";
import { type Link, Tabs, Title } from "../components/page.js";
import { type Query, setQuery } from "../route.js";
import { PhaseSuspects } from "../suspects/suspects.js";
import { BoardTab } from "./board.js";
import { getWithTime, serverNow, stateAt, useClock } from "./clock.js";
import { JoinView } from "./join.js";
import { SettingsTab } from "./organiser/definition.js";
import { LogTab } from "./organiser/log.js";
import { LoadedAs, PreviewBar } from "./organiser/preview.js";
import { TeamsTab } from "./organiser/teams.js";
import { OverviewTab } from "./overview.js";
import { ResultsTab } from "./results.js";
import { contestLink, contestPath, currentPhase, linkWithin, resultsPhase, type Scope } from "./scope.js";
import { SubmissionsTab } from "./submissions.js";

type Tab = {
  title: string;
  path: string;
  View: (scope: Scope) => ComponentChildren;
  audience?: "members" | "staff" | "admins";
};

const TABS: Tab[] = [
  { title: "Overview", path: "", View: OverviewTab },
  { title: "Submissions", path: "submissions", View: SubmissionsTab, audience: "members" },
  { title: "Leaderboard", path: "leaderboard", View: BoardTab },
  { title: "Results", path: "results", View: ResultsTab },
  { title: "Suspects", path: "suspects", View: PhaseSuspects, audience: "staff" },
  { title: "Teams", path: "teams", View: TeamsTab, audience: "admins" },
  { title: "Settings", path: "settings", View: SettingsTab, audience: "admins" },
  { title: "Log", path: "log", View: LogTab, audience: "admins" },
];

type FrameProps = { contest: ContestView; tab: Tab; item?: string; query: Query };

function Frame({ contest, tab, item, query }: FrameProps): VNode {
  useClock((now) => contest.phases.map((phase) => stateAt(phase, now)).join());
  const phases = contest.phases.map((phase) => ({ ...phase, state: stateAt(phase, serverNow()) }));
  // It stays when its deadline passes, so that nobody's files go to the next phase unawares.
  const landing = useMemo(
    () => (tab.path === "results" ? resultsPhase : currentPhase)(phases).name,
    [tab, phases.length],
  );
  const named = (wanted?: string): PhaseView | undefined => phases.find(({ name }) => name === wanted);
  const phase = named(query.phase) ?? named(landing) ?? currentPhase(phases);
  const [isStaff, isAdmin] = [useRole("reader") && !query.as, useRole("admin") && !query.as];
  const scope: Scope = { contest, phase, query, item, isStaff, isAdmin };

  const { title, you } = contest;
  const offered = { members: isStaff || you !== undefined, staff: isStaff, admins: isAdmin };
  const tabs = TABS.filter(({ audience }) => !audience || offered[audience]).map(
    ({ title, path }): Link => [title, linkWithin(scope, path ? [path] : [])],
  );
  const canPickPhase = phases.length > 1 && tab.audience !== "admins" && !item;
  const facts = [
    !canPickPhase && <span>Phase: {phase.name}</span>,
    <Badge status={phase.state} />,
    you && <span>Your team: {you.name}</span>,
    you?.disqualified && <Badge status="disqualified" />,
  ];
  const choices = phases.map(({ name }): Choice => [name, name]);
  const view = <tab.View key={tab.audience === "admins" ? "" : phase.name} {...scope} />;
  return (
    <>
      <Title
        title={title}
        window={`${tab.title} · ${title}`}
        crumbs={isStaff ? [["Contests", "#/contests"]] : undefined}
        facts={facts}
      >
        {canPickPhase && (
          <Select
            label="Phase"
            choices={choices}
            value={phase.name}
            onChange={(name) => setQuery({ phase: name, version: undefined })}
          />
        )}
        {isAdmin && (
          <a class="button" href={contestLink(contest.contest, [], { as: "public", phase: query.phase })}>
            Preview
          </a>
        )}
      </Title>
      <Tabs label="Views of the contest" tabs={tabs} current={tab.title} />
      {tab.audience === "admins" ? <NeedsRole least="admin">{view}</NeedsRole> : view}
    </>
  );
}

type ScreenProps = { name: string; steps: string[]; query: Query };

export function ContestScreen({ name, steps: [path = "", item], query }: ScreenProps): VNode {
  const route = contestPath(name, [], { as: query.as });
  const data = useData(path === "join" ? undefined : route, {
    load: () => getWithTime<ContestView>(route),
    shared: true,
  });
  if (path === "join") return <JoinView contest={name} invite={query.invite} />;
  const tab = TABS.find((each) => each.path === path);
  if (!tab) return <NoView />;
  return (
    <>
      {query.as && <PreviewBar contest={name} as={query.as} />}
      <LoadedAs as={query.as} data={data}>
        {(contest) => <Frame contest={contest} tab={tab} item={item} query={query} />}
      </LoadedAs>
    </>
  );
}
