import { mean } from "../statistics/ratios.js";
import { labelOf, taskOf } from "../tasks/lookup.js";
import type { Breakdowns } from "../tasks/task.js";
import { quote } from "../text/problems.js";
import { goldCount, headlineMetric, metricValue, pooledParts, type Scope } from "./metrics.js";
import { onlyRight } from "./only-right.js";
import type { Comparison, Difference } from "./schema.js";
import { MIN_UNITS, Resampler, whyNoInterval } from "./statistics.js";
import {
  ComparisonError,
  type NamedEvaluation,
  requireOneSignature,
  requireScore,
  type ScoredRun,
  type System,
} from "./systems.js";

/** Rows in each of a comparison's lists. Any other can be asked for by its metric or part. */
const MAX_ROWS = 100;

type Row = Scope & { metric: string; name: string; table: "overall" | "parts" | keyof Breakdowns };

/** A paired comparison of two runs on the same gold, from their counts. */
export function compare(a: NamedEvaluation, b: NamedEvaluation, scope: Scope = {}): Promise<Comparison> {
  return compareSystems({ name: a.name, runs: [a] }, { name: b.name, runs: [b] }, scope);
}

/** The same for two systems. A system's score is the mean over its runs. */
export async function compareSystems(first: System, second: System, scope: Scope = {}): Promise<Comparison> {
  const reports = [...first.runs, ...second.runs].map(({ report }) => report);
  const task = taskOf(reports[0]);
  const { part, metric = headlineMetric(task, reports) } = scope;
  const [a, b] = [first, second].map(({ runs }) => runs.map((run) => requireScore(run, { metric, part })));
  requireOneSignature([...a, ...b]);
  const [ofA, ofB] = [a, b].map((runs) => runs.map(({ evidence }) => evidence));

  const rows = rowsOf([...a, ...b], metric, part);
  const resampler = new Resampler({ keptBytes: 0 });
  const differences = resampler.tests(ofA, ofB, rows).map(({ interval, p }, at): Difference | undefined => {
    // A class that only one run predicts has no entry in the other's report.
    const [valueA, valueB] = [a, b].map((runs) =>
      mean(runs.map((run) => metricValue(run.report, rows[at]) ?? resampler.value(run.evidence, rows[at]))),
    );
    const scores = {
      metric: rows[at].metric,
      a: valueA,
      b: valueB,
      difference: valueB - valueA,
      gold: goldCount(reports, rows[at]),
    };
    return p && { ...scores, ...(interval && { interval }), p: p.counted };
  });
  const [overall] = differences;
  if (overall === undefined) {
    throw new ComparisonError(`A test over seeds takes at least ${MIN_UNITS} ${task.nouns.unit[1]} to resample.`);
  }
  const list = (table: Row["table"]): Comparison["parts"] =>
    differences.flatMap((found, at) => (found && rows[at].table === table ? [{ name: rows[at].name, ...found }] : []));

  const overSeeds = reports.length > 2;
  const counted = part === undefined ? pooledParts(task, ofA[0].goldParts) : [part];
  const notes = [overSeeds && seedsNote([first, second]), whyNoInterval(ofA[0], { metric, part })];
  const note = notes.filter(Boolean).join(" ");
  return {
    ...overall,
    ...labelOf(task),
    runs: { a: first.name, b: second.name },
    ...(overSeeds && { seeds: { a: a.map(({ name }) => name), b: b.map(({ name }) => name) } }),
    ...(part !== undefined && { part }),
    signature: reports[0].signature,
    ...(note && { note }),
    parts: list("parts"),
    metrics: list("metrics"),
    classes: list("classes"),
    slices: list("slices"),
    kinds: list("kinds"),
    onlyA: await onlyRight(a, b, counted),
    onlyB: await onlyRight(b, a, counted),
  };
}

/** What a test over these systems' seeds has to assume. */
export function seedsNote(systems: System<unknown>[]): string | undefined {
  const lone = systems.find(({ runs }) => runs.length === 1);
  return lone && `${quote(lone.name)} has one run, so its seeds are taken to vary as much as the other system's.`;
}

/** The overall difference first, and then the rows of each table. */
function rowsOf(runs: ScoredRun[], metric: string, part: string | undefined): Row[] {
  const reports = runs.map(({ report }) => report);
  const { goldParts } = runs[0].evidence;
  const parts = (part === undefined && goldParts.length > 1 ? goldParts : []).filter((name) =>
    reports.some((report) => metricValue(report, { metric, part: name }) !== undefined),
  );
  const scores = reports.map((report) => (part === undefined ? report.total : report.parts[part]));
  const tables = Object.entries(taskOf(reports[0]).breakdowns(scores)) as [keyof Breakdowns, Breakdowns["kinds"]][];
  return [
    { table: "overall", name: "", metric, part },
    ...parts.slice(0, MAX_ROWS).map((name): Row => ({ table: "parts", name, metric, part: name })),
    ...tables.flatMap(([table, rows]) =>
      rows.slice(0, MAX_ROWS).map(([name, of]) => ({ table, name, metric: of, part })),
    ),
  ];
}
