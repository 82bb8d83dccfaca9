import type { VNode } from "preact";
import { officialBoards } from "../../shared/service/contests/results/sheet.js";
import type { Results } from "../../shared/service/contests/schema/results.js";
import { useData } from "../api/use-data.js";
import { asCaller } from "../caller.js";
import { Card, Empty, Note, Signature, Time } from "../components/blocks.js";
import { Downloads } from "../components/downloads.js";
import { type Choice, Picker } from "../components/fields.js";
import { LoadedAs } from "./organiser/preview.js";
import { ArchiveCard, PublishButton } from "./organiser/publish.js";
import { phasePath, type Scope } from "./scope.js";
import { Standings } from "./standings.js";

function Official({ scope, results }: { scope: Scope; results: Results }): VNode {
  const { contest, phase, isAdmin } = scope;
  const { version, versions, publishedAt, note, metric, tested } = results;
  const choices = versions.map(
    (each): Choice => [
      String(each.version),
      `${each.version}${each.version === phase.published ? ", the latest" : ""}`,
    ],
  );
  const actions = [
    versions.length > 1 && <Picker label="Version" name="version" choices={choices} value={String(version)} />,
    isAdmin && <PublishButton {...scope} />,
  ];
  const pathOf = (format: string): string =>
    asCaller(phasePath(scope, ["results"], { version: String(version), format }));
  return (
    <>
      <Card title={`Official results, version ${version}`} actions={actions}>
        <Note>
          Published <Time iso={publishedAt} zone />. {!tested && "The paired tests are still running."}
        </Note>
        {note && <p>{note}</p>}
        <Downloads name={`${contest.contest}-${phase.name}-results-${version}`} pathOf={pathOf} />
      </Card>
      {officialBoards(results).map((board) => (
        <Card class="roomy leaderboard standings" title={board.part ? `Track ${board.part}` : "Overall"}>
          <Standings scope={scope} board={board} metric={metric} />
        </Card>
      ))}
      {isAdmin && <ArchiveCard key={version} scope={scope} version={String(version)} />}
      <Signature signature={results.signature} />
    </>
  );
}

export function ResultsTab(scope: Scope): VNode {
  const { phase, query, isAdmin } = scope;
  const path = phasePath(scope, ["results"], { version: query.version ?? String(phase.published) });
  const data = useData<Results>(phase.published > 0 ? asCaller(path) : undefined, {
    shared: true,
    pending: ({ tested }) => isAdmin && !tested,
  });
  if (phase.published > 0)
    return (
      <LoadedAs as={query.as} data={data}>
        {(results) => <Official scope={scope} results={results} />}
      </LoadedAs>
    );
  return (
    <Empty title="No results are published yet">
      <p>
        {isAdmin
          ? "Publishing freezes the standings as the official results, and shows each team its scores."
          : "The official results show here once the organisers publish them."}
      </p>
      {isAdmin && <PublishButton {...scope} />}
    </Empty>
  );
}
