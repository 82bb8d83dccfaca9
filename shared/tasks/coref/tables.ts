import type { Prf } from "../../statistics/schema.js";
import { type Cell, type Column, columns, type Table, thousands } from "../../text/table.js";
import { PRF, prfCells } from "../prf-columns.js";
import type { Medium } from "../task.js";
import type { CorefAnalysis } from "./analysis/schema.js";
import { type AnyFields, type AnyMetrics, type AnyScores, matchingsOf, metricsOf } from "./any-scores.js";
import type { Ratios } from "./metrics/schema.js";

/** More documents than this would bury the rest of a report in the terminal. */
const MAX_DOCUMENTS = 30;
const WORST_DOCUMENTS = 10;

const titlesOf = (scores: AnyScores): string[] => matchingsOf(scores).all.map(({ title }) => title);
const prfColumns = (scores: AnyScores): Column[] => titlesOf(scores).flatMap((title) => columns("score", PRF, title));

function underEach(scores: AnyScores, cells: (metrics: AnyMetrics) => Cell[]): Cell[] {
  return matchingsOf(scores).all.flatMap(({ of }) => cells(of(scores)));
}

export function metricsTable(scores: AnyScores): Table {
  return {
    title: "Metrics, by how mentions are matched",
    columns: [...columns("text", ["Metric"]), ...prfColumns(scores)],
    rows: metricsOf(scores).map(([metric, title]) => [
      title,
      ...underEach(scores, (all) => prfCells(all[metric] as Prf)),
    ]),
    footer: [["CoNLL", ...underEach(scores, ({ conll }) => ["", "", conll])]],
    note: "CoNLL is the mean F1 of MUC, B³ and CEAFe.",
  };
}

export function documentsTable(total: AnyScores, { documents = [] }: AnyFields, brief = false): Table {
  const { all, main } = matchingsOf(total);
  const cut = brief && documents.length > MAX_DOCUMENTS;
  const worstFirst = documents.toSorted((a, b) => main.of(a.scores).conll - main.of(b.scores).conll);
  const shown = cut ? worstFirst.slice(0, WORST_DOCUMENTS) : documents.length > 1 ? documents : [];
  const severalParts = documents.some(({ part }) => part !== documents[0].part);
  return {
    title: cut ? `Documents: the ${WORST_DOCUMENTS} lowest of ${thousands(documents.length)}` : "Documents",
    columns: [
      ...columns("text", ["Part", "Document"]),
      ...columns("count", ["Mentions"]),
      ...columns("score", ["MUC", "B³", "CEAFe", "LEA"], `${main.title} F1`),
      ...columns("score", titlesOf(total), "CoNLL F1"),
    ],
    rows: shown.map(({ name, part, scores }) => [
      severalParts ? part : undefined,
      name,
      main.of(scores).mentions.recallCounts[1],
      ...(["muc", "bcub", "ceafe", "lea"] as const).map((metric) => main.of(scores)[metric].f1),
      ...all.map(({ of }) => of(scores).conll),
    ]),
    note: cut ? `The csv and json formats have all ${thousands(documents.length)}.` : "",
  };
}

/** A side without mentions of a shape has no share of them, although its own may have matched the other side's. */
function absenceNote(shape: string, { precisionCounts, recallCounts }: Ratios): string[] {
  if (precisionCounts[1] === 0) return [`No predicted mention is ${shape}, so its P is 0/0, and counts as 0.`];
  return recallCounts[1] === 0 ? [`No gold mention is ${shape}, so its R is 0/0, and counts as 0.`] : [];
}

/** With only contiguous mentions on either side, it would only repeat the mention scores. */
export function shapesTable(scores: AnyScores): Table {
  const present = Object.entries(scores.exact.shapes)
    .filter(
      ([shape, { recallCounts, precisionCounts }]) =>
        shape === "contiguous" || recallCounts[1] + precisionCounts[1] > 0,
    )
    .map(([shape]) => shape);
  const shapes = present.length > 1 ? present : [];
  return {
    title: "Mentions by shape",
    columns: [...columns("text", ["Shape"]), ...columns("count", ["Gold"]), ...prfColumns(scores)],
    rows: shapes.map((shape) => [
      shape,
      scores.exact.shapes[shape].recallCounts[1],
      ...underEach(scores, (metrics) => prfCells(metrics.shapes[shape])),
    ]),
    note: shapes.flatMap((shape) => absenceNote(shape, scores.exact.shapes[shape])).join(" "),
  };
}

export function distancesTable(scores: AnyScores): Table {
  return {
    title: "Links by distance to the mention before",
    columns: [
      ...columns("text", ["Tokens"]),
      ...columns("count", ["Gold"]),
      ...columns("score", titlesOf(scores), "Recall"),
    ],
    rows: Object.entries(scores.exact.distances)
      .filter(([, { recallCounts }]) => recallCounts[1] > 0)
      .map(([distance, { recallCounts }]) => [
        distance,
        recallCounts[1],
        ...underEach(scores, ({ distances }) => [distances[distance]?.recall]),
      ]),
  };
}

export function corefErrorsTable({ mentions, chains }: CorefAnalysis): Table {
  return {
    title: "Errors",
    columns: [
      ...columns("count", ["Correct", "Near miss", "Missed", "Spurious"], "Mentions"),
      ...columns("count", ["Gold", "Split", "Predicted", "Merged"], "Chains"),
    ],
    rows: [
      [
        ...[mentions.correct, mentions.nearMiss, mentions.missed, mentions.spurious],
        ...[chains.gold, chains.split, chains.predicted, chains.merged],
      ],
    ],
  };
}

export function corefTables(report: AnyFields, medium: Medium): Table[] {
  if (!report.total) return [];
  return [
    metricsTable(report.total),
    documentsTable(report.total, report, medium === "terminal"),
    shapesTable(report.total),
    distancesTable(report.total),
    ...(report.analysis ? [corefErrorsTable(report.analysis)] : []),
  ];
}
