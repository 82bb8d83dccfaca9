import { isMeanOfParts, metricTitle, pathOf, withoutMean } from "../evaluation/metrics.js";
import type { ResultColumn, Results } from "../evaluation/results.js";
import type { Task } from "../tasks/task.js";
import { cellText, columns, type Sheet, SIGNIFICANCE, SIGNIFICANT, type Table } from "../text/table.js";
import { warningSentences } from "./captions.js";
import { csv } from "./csv.js";

const isSeeded = ({ systems }: Results): boolean => systems.some(({ runs }) => runs.length > 1);

export const overallHeading = (task: Task, column: ResultColumn): string =>
  isMeanOfParts(task, column) ? "Mean" : "Pooled";

/** Several metrics by track would be too wide for a page, so each metric gets a row of each system. */
function stacked(results: Results, task: Task): Omit<Table, "note"> {
  const headingOf = (column: ResultColumn): string => column.part ?? overallHeading(task, column);
  const parts = results.columns.flatMap(({ part }) => part ?? []);
  const overall = results.columns.filter(({ part }) => part === undefined).map(headingOf);
  const headings = [...new Set(parts), ...new Set(overall.sort())];
  const seeded = isSeeded(results);
  const metrics = [...new Set(results.columns.filter(({ part }) => part !== undefined).map(({ metric }) => metric))];
  const positions = metrics.map((metric) =>
    headings.map((heading) =>
      results.columns.findIndex(
        (column) => pathOf(task, column.metric) === pathOf(task, metric) && headingOf(column) === heading,
      ),
    ),
  );
  return {
    title: `Results by ${task.nouns.part[0]}`,
    columns: [
      ...columns("text", ["System", "Metric"]),
      ...columns("count", seeded ? ["Runs"] : []),
      ...columns("score", headings),
    ],
    rows: results.systems.flatMap(({ system, runs, scores }) =>
      metrics.map((metric, row) => [
        system,
        metricTitle(metric),
        ...(seeded ? [runs.length] : []),
        ...positions[row].map((at) => (at < 0 ? "" : (scores[at] ?? undefined))),
      ]),
    ),
  };
}

function plain(results: Results, task: Task): Omit<Table, "note"> {
  const [first] = results.columns;
  const seeded = isSeeded(results);
  return {
    title: first?.part === undefined ? "Results" : `${metricTitle(first.metric)} by ${task.nouns.part[0]}`,
    columns: [
      ...columns("text", ["System"]),
      ...columns("count", seeded ? ["Runs"] : []),
      ...columns(
        "score",
        results.columns.map(({ title }) => title),
      ),
    ],
    rows: results.systems.map(({ system, runs, scores }) => [
      system,
      ...(seeded ? [runs.length] : []),
      ...scores.map((score) => score ?? undefined),
    ]),
  };
}

/** With several metrics, the columns of the whole run come before those of the tracks. */
const isStacked = ({ columns: all }: Results): boolean =>
  all[0]?.part === undefined && all.some(({ part }) => part !== undefined);

function intervalSentences({ intervals, columns: all }: Results, task: Task): string[] {
  const hasTracks = all.some(({ part }) => part !== undefined);
  const sentences = intervals.flatMap(({ metric, systems }) => {
    const overall = !hasTracks ? "" : isMeanOfParts(task, { metric }) ? ", mean" : ", pooled";
    const ranges = systems.map(({ system, interval }) => `${system} ${cellText(interval, { kind: "score" })}`);
    return ranges.length > 0
      ? [`95% intervals of ${metricTitle(withoutMean(metric))}${overall}: ${ranges.join("; ")}.`]
      : [];
  });
  return [...sentences, ...intervals.flatMap(({ note }) => note ?? []).slice(0, 1)];
}

export function resultsSheet(results: Results, task: Task): Sheet {
  const { signatures, baseline, warnings } = results;
  const table = (isStacked(results) ? stacked : plain)(results, task);
  const notes = [
    isSeeded(results) && "Mean ± sample standard deviation over each system's runs.",
    table.rows.some((row) => row.includes(undefined)) && "A dash marks a score that a run of the system lacks.",
    baseline !== undefined &&
      `${SIGNIFICANT} differs from ${baseline} with p < ${SIGNIFICANCE}, after Holm's correction for all tests in the table.`,
    ...results.notes,
  ];
  const caption = [
    ...intervalSentences(results, task),
    ...warningSentences(warnings.map(({ run, ...problem }) => ({ ...problem, file: run }))),
  ];
  const note = notes.filter(Boolean).join(" ");
  return { lead: [], caption, tables: [{ ...table, note }], signature: signatures.join(" and ") };
}

export function resultsCsv(results: Results): string {
  const { columns: all, systems, baseline } = results;
  const nameOf = ({ title, metric, part }: ResultColumn): string => {
    if (all[0].part !== undefined) return part ?? `(${title.toLowerCase()})`;
    return part === undefined ? metric : `${part} ${metric}`;
  };
  const fields = [
    { suffix: "", key: "mean" as const },
    ...(isSeeded(results) ? [{ suffix: " sd", key: "deviation" as const }] : []),
    ...(baseline === undefined ? [] : [{ suffix: " p", key: "p" as const }]),
  ];
  return csv(
    ["system", "runs", ...all.flatMap((column) => fields.map(({ suffix }) => nameOf(column) + suffix))],
    systems.map(({ system, runs, scores }) => [
      system,
      runs.length,
      ...scores.flatMap((score) => fields.map(({ key }) => score?.[key])),
    ]),
  );
}
