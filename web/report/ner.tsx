import type { VNode } from "preact";
import { taskOf } from "../../shared/tasks/lookup.js";
import { classCharts, confidenceCharts, trackCharts } from "../../shared/tasks/ner/charts.js";
import type { NerFields, NerScores } from "../../shared/tasks/ner/schema.js";
import * as tables from "../../shared/tasks/ner/tables.js";
import { filled, percent, type Table, thousands } from "../../shared/text/table.js";
import { Card, type Figure, Folded, Pair } from "../components/blocks.js";
import { chartCards } from "../components/charts.js";
import { DataTable, TableCard } from "../components/table.js";
import { LinkedTableCard } from "../errors/links.js";
import { ConfusionCard } from "./confusion.js";
import { Examples } from "./examples.js";
import { PartPicker } from "./part-picker.js";
import type { CardsProps, ReportParts } from "./part-types.js";

function figures(report: NerFields, total: NerScores): Figure[] {
  const { fine, links } = total;
  const suffix = tables.pooledSuffix(report);
  const noise = report.means?.noise;
  const drop = noise && {
    label: "Drop under noise",
    value: percent(noise.drop),
    detail: `${percent(noise.clean)} clean, ${percent(noise.noisy)} noisy`,
  };
  const found = (label: string, score: NerScores["boundaries"] | undefined, what: string): Figure[] =>
    score
      ? [
          {
            label: label + suffix,
            value: percent(score.f1),
            detail: `${thousands(score.correct)} of ${thousands(score.gold)} ${what}`,
          },
        ]
      : [];
  return [
    ...found("Micro-F1", fine?.micro, "entities found"),
    ...found("In-KB link F1", links?.inKb, "links right"),
    { label: `Boundary F1${suffix}`, value: percent(total.boundaries.f1), detail: "spans, whatever their label" },
    ...(drop ? [drop] : []),
  ];
}

function TracksCard({ report }: { report: NerFields }): VNode {
  const [byTrack] = filled([tables.classesByTrackTable(report)]);
  return (
    <Card title="Tracks">
      {filled([tables.tracksTable(report)]).map((table) => (
        <DataTable table={table} />
      ))}
      {byTrack && (
        <Folded summary={byTrack.title}>
          <DataTable table={byTrack} />
        </Folded>
      )}
    </Card>
  );
}

function ClassCards({ focus, part }: { focus: tables.Focus; part?: string }): VNode | null {
  const charts = classCharts(focus);
  if (charts.length === 0) return null;
  return (
    <Pair>
      {chartCards(charts)}
      <LinkedTableCard
        table={tables.classesTable(focus)}
        column={0}
        filtersOf={([label]) => ({ part, label: String(label) })}
      />
    </Pair>
  );
}

/** The text tells the rows apart, so it moves up beside the count, where a phone shows it. */
function withTextFirst(table: Table): Table {
  const moved = <Cell,>(cells: Cell[]): Cell[] => [cells[0], ...cells.slice(-1), ...cells.slice(1, -1)];
  return { ...table, columns: moved(table.columns), rows: table.rows.map(moved) };
}

/** `part` narrows what follows the tracks to one of them. */
function Cards({ report, total, part }: CardsProps<NerFields>): VNode {
  const tracks = Object.keys(report.parts);
  const chosen = tracks.length > 1 ? tracks.find((track) => track === part) : undefined;
  const pooled = tables.pooledSuffix(report);
  const focus = chosen ? { scores: report.parts[chosen], suffix: `, ${chosen}` } : { scores: total, suffix: pooled };
  const analysis = tables.analysisOf(report, chosen);
  const frequent = withTextFirst(tables.frequentTable(report, undefined, chosen));
  const examples = analysis?.examples ?? [];
  return (
    <>
      <Pair>{chartCards(trackCharts(report))}</Pair>
      {tracks.length > 1 && <TracksCard report={report} />}
      <LinkedTableCard
        table={tables.slicesTable(report, "paper")}
        column={1}
        filtersOf={([track, slice]) => ({ part: track?.toString(), slice: String(slice) })}
      />
      {tracks.length > 1 && (
        <div class="controls pinned">
          <PartPicker label="Classes and errors of" task={taskOf(report)} parts={tracks} part={chosen} />
        </div>
      )}
      <ClassCards focus={focus} part={chosen} />
      <Pair>{chartCards(confidenceCharts(focus))}</Pair>
      <Pair>
        <TableCard table={tables.coarseTable(focus)} />
        <TableCard table={tables.errorsTable(focus)} />
      </Pair>
      {tables.measureTables(focus).map((table) => (
        <TableCard key={table.title} table={table} />
      ))}
      {examples.length > 0 && (
        <Card title={chosen ? `Examples, ${chosen}` : "Examples"}>
          <Examples examples={examples} />
        </Card>
      )}
      {analysis && focus.scores.fine && (
        <ConfusionCard confusion={analysis.confusion} suffix={focus.suffix} part={chosen} />
      )}
      <TableCard table={{ ...frequent, title: `Commonest errors${focus.suffix}` }} />
    </>
  );
}

export const nerParts: ReportParts<NerFields> = { figures, Cards };
