import type { VNode } from "preact";
import { Unavailable } from "../components/loaded.js";
import { phasePath, type Scope } from "../contests/scope.js";
import type { TabProps } from "../datasets/use-runs.js";
import { datasetPath, setQuery } from "../route.js";
import { ChangesView } from "./changes.js";
import { DoubtsView } from "./doubts.js";
import { SuspectsList } from "./list.js";
import type { Source, SourceProps } from "./source.js";

const VIEWS = [
  { title: "Decide", name: undefined, View: SuspectsList },
  { title: "What would change", name: "changes", View: ChangesView },
  { title: "Inconsistencies", name: "inconsistencies", View: DoubtsView },
];

function SuspectsView({ source, query }: SourceProps): VNode {
  const shown = VIEWS.find(({ name }) => name === query.view) ?? VIEWS[0];
  return (
    <>
      <fieldset class="chips" aria-label="Step">
        {VIEWS.map(({ title, name }) => (
          <button type="button" aria-pressed={name === shown.name} onClick={() => setQuery({ view: name })}>
            {title}
          </button>
        ))}
      </fieldset>
      <shown.View source={source} query={query} />
    </>
  );
}

export function DatasetSuspects({ dataset: { dataset }, query }: TabProps): VNode {
  const source: Source = {
    dataset,
    pathOf: (rest, more) => datasetPath(dataset, rest, more),
    voter: "system",
    ranked: "run",
  };
  return <SuspectsView source={source} query={query} />;
}

export function PhaseSuspects(scope: Scope): VNode {
  const { phase, query, isStaff } = scope;
  if (!isStaff) return <Unavailable title="Not open to you" message="Only the organisers see this." />;
  const source: Source = {
    dataset: phase.dataset,
    pathOf: (rest, more) => phasePath(scope, rest, more),
    voter: "team",
    ranked: "team",
    nextStep:
      phase.published > 0 ? "The official results stay until you publish a correction, under Results." : undefined,
  };
  return <SuspectsView source={source} query={query} />;
}
