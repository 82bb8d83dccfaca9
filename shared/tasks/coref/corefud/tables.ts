import { mean } from "../../../statistics/ratios.js";
import { type Column, columns, prefixed, type Records, type Table } from "../../../text/table.js";
import type { Medium } from "../../task.js";
import { type AnyFields, type AnyScores, lacksZeros, matchingsOf } from "../any-scores.js";
import { corefRecords, scoreRows } from "../records.js";
import { corefTables } from "../tables.js";

type Fields = AnyFields & { missing?: string[]; filesAre?: "documents" };

type ScoreColumn = Column & { matching: string; metric: string; of: (scores: AnyScores) => number | undefined };

function scoreColumns(total: AnyScores): ScoreColumn[] {
  const { all, main } = matchingsOf(total);
  const f1 = (metric: "muc" | "bcub" | "ceafe" | "mor" | "zero", title: string): ScoreColumn => ({
    title,
    kind: "score",
    group: `${main.title} F1`,
    matching: main.name,
    metric,
    of: (scores) => (metric === "zero" && lacksZeros(scores) ? undefined : main.of(scores)[metric]?.f1),
  });
  const conll = all.map(
    ({ name, title, of }): ScoreColumn => ({
      title,
      kind: "score",
      group: "CoNLL F1",
      matching: name,
      metric: "conll",
      of: (scores) => of(scores).conll,
    }),
  );
  return [f1("muc", "MUC"), f1("bcub", "B³"), f1("ceafe", "CEAFe"), f1("mor", "MOR"), f1("zero", "Zero"), ...conll];
}

/** Over the datasets that have the score. */
function meanOf({ of }: ScoreColumn, datasets: [string, AnyScores][]): number | undefined {
  const values = datasets.flatMap(([, scores]) => of(scores) ?? []);
  return values.length > 0 ? mean(values) : undefined;
}

/** The shared task's table: a row for each dataset, and their mean once all are there. */
export function datasetsTable(total: AnyScores, { parts, missing = [], filesAre }: Fields): Table {
  const datasets = !filesAre && Object.keys(parts).length + missing.length > 1 ? Object.entries(parts) : [];
  const shown = scoreColumns(total);
  const means = shown.map((column) => meanOf(column, datasets));
  return {
    title: "Datasets",
    columns: [
      ...columns("text", ["Dataset"]),
      ...columns("count", ["Mentions"]),
      ...shown.map(({ title, kind, group }) => ({ title, kind, group })),
    ],
    rows: datasets.map(([name, scores]) => [
      name,
      scores.exact.mentions.recallCounts[1],
      ...shown.map(({ of }) => of(scores)),
    ]),
    footer: missing.length > 0 ? [] : [["Mean", "", ...means]],
    note: "Each dataset weighs the same in the mean. The other tables pool the datasets' counts.",
  };
}

export function corefudTables(report: Fields, medium: Medium): Table[] {
  return report.total ? [datasetsTable(report.total, report), ...corefTables(report, medium)] : [];
}

/** The figures of the other coreference reports, after those of the mean and of each dataset. */
export function corefudRecords(report: Fields): Records {
  const { total, parts, missing = [], filesAre } = report;
  const { header, rows } = corefRecords(report);
  const datasets = Object.entries(parts);
  if (!total || filesAre || datasets.length < 2) return { header, rows };
  const conllFirst = scoreColumns(total).sort((a, b) => Number(b.metric === "conll") - Number(a.metric === "conll"));
  const means = (missing.length > 0 ? [] : conllFirst).flatMap((column) => {
    const f1 = meanOf(column, datasets);
    return f1 === undefined ? [] : [["(mean)", "(total)", column.matching, column.metric, "", "", f1]];
  });
  const each = datasets.flatMap(([part, scores]) => prefixed([part, "(total)"], scoreRows(scores)));
  return { header, rows: [...means, ...each, ...rows] };
}
