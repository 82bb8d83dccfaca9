import type { ComponentChildren, VNode } from "preact";
import { metricTitle } from "../../shared/evaluation/metrics.js";
import type {
  SubmissionStatus,
  SubmissionSummary,
  SubmissionView,
} from "../../shared/service/contests/schema/submissions.js";
import { percent } from "../../shared/text/table.js";
import { useData } from "../api/use-data.js";
import { Badge, Card, Folded, Note, Notice, Time } from "../components/blocks.js";
import { withFieldNames } from "../components/field-names.js";
import { Loaded } from "../components/loaded.js";
import { ProblemList } from "../components/problems.js";
import { ReportView, ScoreCards } from "../report/report.js";
import { Choices, type EntryProps } from "./choices.js";
import { linkWithin, phasePath, type Scope } from "./scope.js";

const STATUS_NOTES: Partial<Record<SubmissionStatus, string>> = {
  queued: "It is being checked. Its time is the one shown here.",
  invalid: "It used no try. Mend the errors, and submit again.",
  refused: "It is valid, but no try was left for it.",
  withdrawn: "It does not count.",
  failed: "The service could not check it. It used no try.",
};

function countsText({ counts, countsFor = [], parts }: SubmissionSummary): string | undefined {
  if (!counts) return undefined;
  return countsFor.length > 0 && countsFor.length < parts.length ? `counts for ${countsFor.join(", ")}` : "counts";
}

/** Its status, whether it counts and, for staff, what is amiss with its score. */
export function EntryBadges({ entry }: { entry: SubmissionSummary }): ComponentChildren {
  const counts = countsText(entry);
  const badges = [
    <Badge status={entry.status} />,
    entry.status === "accepted" && entry.unscored && <span class="badge warning">unscored</span>,
    entry.doubts?.[0] && <span class="badge warning">in doubt</span>,
    counts && <span class="badge counts">{counts}</span>,
  ];
  return badges.flatMap((badge) => (badge ? [badge, " "] : []));
}

/** `title` is a link where there is more to see. `folded` hides the problems until they are asked for. */
export function Submission({
  scope,
  entry,
  title,
  folded,
}: EntryProps & { title: VNode | string; folded?: boolean }): VNode {
  const {
    status,
    submittedAt,
    member,
    description,
    files,
    parts,
    problems,
    doubts = [],
    headline,
    values = {},
  } = entry;
  const byTrack = parts.map((part) =>
    Object.hasOwn(values, part) && parts.length > 1 ? `${part} ${percent(values[part])}` : part,
  );
  const note = entry.unscored ?? STATUS_NOTES[status];
  return (
    <article class="submission">
      <header>
        <h3>{title}</h3>
        <EntryBadges entry={entry} />
        {headline && (
          <span class="score">
            <small>
              {metricTitle(headline.metric)}
              {scope.phase.tracks && parts.length > 1 && `, mean of ${parts.length}`}
            </small>{" "}
            {percent(headline.value)}
          </span>
        )}
      </header>
      {description && <p>{description}</p>}
      <p class="facts">
        <Time iso={submittedAt} zone />
        {member !== entry.participant && <span>by {member}</span>}
        {scope.phase.tracks
          ? byTrack.map((text) => <span class="tag">{text}</span>)
          : files.length === 1 && <span class="tag">{files[0]}</span>}
      </p>
      {note && <Note>{withFieldNames(note)}</Note>}
      {doubts.length > 0 && (
        <Notice tone="warning">
          <p>It was scored as it was read, but the gold's labels suggest another reading. Its team is not told.</p>
          <ProblemList problems={doubts} />
        </Notice>
      )}
      {problems.length > 0 && (
        <Folded summary="Its problems" open={!folded}>
          <ProblemList problems={problems} />
        </Folded>
      )}
      <Choices scope={scope} entry={entry} />
    </article>
  );
}

export function SubmissionPage(scope: Scope & { item: string }): VNode {
  const data = useData<SubmissionView>(phasePath(scope, ["submissions", scope.item]), {
    pending: ({ status }) => status === "queued",
  });
  const { part } = scope.query;
  return (
    <>
      <a class="back" href={linkWithin(scope, ["submissions"])}>
        All submissions
      </a>
      <Loaded data={data}>
        {(entry) => (
          <>
            <Card>
              <Submission scope={scope} entry={entry} title={`A submission of ${entry.participant}`} />
            </Card>
            {entry.report ? (
              <ReportView report={entry.report} part={part} />
            ) : (
              entry.scores && <ScoreCards report={entry.scores} part={part} />
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
