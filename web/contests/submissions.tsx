import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { metricTitle } from "../../shared/evaluation/metrics.js";
import type { SubmissionList } from "../../shared/service/contests/schema/submissions.js";
import { columns } from "../../shared/text/table.js";
import { Card, Empty, Figures, Note, Notice } from "../components/blocks.js";
import { linkCell, rich, timeCell, withoutEmptyColumns } from "../components/cells.js";
import { Picker, plainChoices } from "../components/fields.js";
import { DataTable } from "../components/table.js";
import { deadlineFigure } from "./deadline.js";
import { LoadedAs } from "./organiser/preview.js";
import { linkWithin, type Scope } from "./scope.js";
import { Spotlight } from "./spotlight.js";
import { EntryBadges, Submission, SubmissionPage } from "./submission.js";
import { SubmitForm } from "./submit.js";
import { TriesByTrack, triesFigures, useSubmissions } from "./tries.js";

type ListProps = { scope: Scope; list: SubmissionList };

const entryLink = (scope: Scope, id: string): string =>
  linkWithin(scope, ["submissions", id], { phase: scope.phase.name });

function whyNoSubmitting({ contest, phase }: Scope): string | undefined {
  if (contest.you?.disqualified) return "Your team was disqualified, and cannot submit.";
  if (phase.state === "open") return undefined;
  return phase.state === "upcoming" ? "You can submit once the phase opens." : "The phase has closed.";
}

function OwnSubmissions({ scope, list: { items, left } }: ListProps): VNode {
  const obstacle = whyNoSubmitting(scope);
  const [sent, setSent] = useState<string>();
  const entries = items.map((entry, at) => {
    const title = <a href={entryLink(scope, entry.id)}>Submission {at + 1}</a>;
    const isSent = entry.id === sent;
    const shown = (
      <Submission key={entry.id} folded={!isSent && at < items.length - 1} scope={scope} entry={entry} title={title} />
    );
    return isSent ? (
      <Spotlight key={entry.id} news={entry.status}>
        {shown}
      </Spotlight>
    ) : (
      shown
    );
  });
  return (
    <>
      <Figures figures={[deadlineFigure(scope.phase), ...triesFigures(scope, left)]} />
      {obstacle && (
        <Notice tone="info">
          <p>{obstacle}</p>
        </Notice>
      )}
      <div class="pair">
        {!obstacle && (
          <div class="stack">
            <Card title="Submit predictions">
              <SubmitForm scope={scope} left={left} onSubmitted={setSent} />
            </Card>
            {left && <TriesByTrack left={left} />}
          </div>
        )}
        <Card title="Your team's submissions">{items.length > 0 ? entries.reverse() : <Note>None yet.</Note>}</Card>
      </div>
    </>
  );
}

function AllSubmissions({ scope, list: { items } }: ListProps): VNode {
  if (items.length === 0) {
    return (
      <Empty title="No submissions yet">
        <p>They show here as the teams make them, with the scores that the teams may not see.</p>
      </Empty>
    );
  }
  const { team } = scope.query;
  const teams = [...new Set(items.map(({ participant }) => participant))].sort();
  const metric = items.find(({ headline }) => headline)?.headline?.metric ?? "";
  const shown = items.filter(({ participant }) => !team || participant === team).reverse();
  const table = {
    title: "Submissions",
    columns: [
      ...columns("text", ["Team"]),
      ...columns("score", [metricTitle(metric)]),
      ...columns("text", ["Status", "Submitted", "Tracks", "Description"]),
    ],
    rows: shown.map((entry) => [
      linkCell(entry.participant, entryLink(scope, entry.id)),
      entry.headline?.value,
      rich(<EntryBadges entry={entry} />, entry.status),
      timeCell(entry.submittedAt),
      scope.phase.tracks ? entry.parts.join(", ") : undefined,
      entry.description || undefined,
    ]),
    note: scope.phase.tracks ? "A score is the mean over the tracks that the submission answers." : undefined,
  };
  return (
    <>
      <div class="controls">
        <Picker label="Team" name="team" choices={[["", "All teams"], ...plainChoices(teams)]} value={team} />
      </div>
      <Card class="roomy">
        <DataTable table={withoutEmptyColumns(table)} />
      </Card>
    </>
  );
}

export function SubmissionsTab(scope: Scope): VNode {
  const { item } = scope;
  const data = useSubmissions(scope, item === undefined);
  if (item !== undefined) return <SubmissionPage {...scope} item={item} />;
  const List = scope.isStaff ? AllSubmissions : OwnSubmissions;
  return (
    <LoadedAs as={scope.query.as} data={data}>
      {(list) => <List scope={scope} list={list} />}
    </LoadedAs>
  );
}
