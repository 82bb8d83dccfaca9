import type { VNode } from "preact";
import { metricTitle } from "../../shared/evaluation/metrics.js";
import type { Corrections } from "../../shared/service/suspects/schema.js";
import { plural } from "../../shared/text/problems.js";
import { capitalised, columns, type Table } from "../../shared/text/table.js";
import { useData } from "../api/use-data.js";
import { useRole } from "../caller.js";
import { Card, Empty, Note } from "../components/blocks.js";
import { type Choice, Picker } from "../components/fields.js";
import { Loaded } from "../components/loaded.js";
import { DataTable } from "../components/table.js";
import { CorrectedGold } from "./corrected-gold.js";
import { SuspectText } from "./deciding.js";
import { isQueued, JobFailure, type Source, type SourceProps } from "./source.js";

function changeTable({ ranked }: Source, metric: string | null, { items }: Corrections["boards"][number]): Table {
  const score = metric ? metricTitle(metric) : "Score";
  return {
    title: "Scores and ranks",
    columns: [
      ...columns("text", [capitalised(ranked)]),
      ...columns("count", ["Now", "After"], "Rank"),
      ...columns("score", ["Now", "After"], score),
      ...columns("change", ["Change"], score),
    ],
    rows: items.map(({ name, before, after }) => [
      name,
      ...[before?.rank ?? undefined, after?.rank ?? undefined, before?.value, after?.value],
      before && after && after.value - before.value,
    ]),
  };
}

function Changes({ source, query, corrections }: SourceProps & { corrections: Corrections }): VNode {
  const { accepted, skipped, metric, boards, files } = corrections;
  const board = boards.find(({ part }) => part === query.part) ?? boards[0];
  const moved = board.items.filter(({ before, after }) => before?.rank !== after?.rank).length;
  const tracks = boards.map(({ part }): Choice => [part ?? "", part ?? "overall"]);
  const picker = boards.length > 1 && <Picker label="Track" name="part" choices={tracks} value={board.part} />;
  return (
    <>
      <Card title={`Under ${plural(accepted - skipped.length, "correction")}`} actions={picker}>
        <Note>{`Nothing has changed yet. ${moved === 0 ? "No rank" : plural(moved, "rank")} would change.`}</Note>
        <DataTable table={changeTable(source, metric, board)} />
      </Card>
      {skipped.length > 0 && (
        <Card title="Accepted, but not corrected">
          <ul class="examples">
            {skipped.map((suspect) => (
              <li>
                <SuspectText suspect={suspect} voter={source.voter} />
                <Note>{suspect.reason}</Note>
              </li>
            ))}
          </ul>
        </Card>
      )}
      {useRole("admin") && files.length > 0 && <CorrectedGold source={source} corrections={corrections} />}
    </>
  );
}

export function ChangesView({ source, query }: SourceProps): VNode {
  function content(corrections: Corrections): VNode {
    const { status, reason, accepted } = corrections;
    if (status === "failed") return <JobFailure source={source} reason={reason} />;
    if (status === "queued") {
      return (
        <Empty title="Working out what would change">
          <p>{`Each ${source.ranked}'s score and rank appear here as soon as all are known.`}</p>
        </Empty>
      );
    }
    if (accepted > 0) return <Changes source={source} query={query} corrections={corrections} />;
    return (
      <Empty title="No corrections are waiting">
        <p>Once suspects are accepted, this shows what they would do to the scores, and gives the corrected gold.</p>
      </Empty>
    );
  }
  return <Loaded data={useData<Corrections>(source.pathOf(["corrections"]), { pending: isQueued })}>{content}</Loaded>;
}
