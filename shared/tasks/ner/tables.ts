import { mean } from "../../statistics/ratios.js";
import { type Cell, capitalised, columns, filled, percent, type Table } from "../../text/table.js";
import { PRF, prfCells } from "../prf-columns.js";
import type { Medium } from "../task.js";
import type { WithHeadline } from "../value-rows.js";
import type { Score } from "./measures/figures.js";
import { scoreCells, scoreColumns } from "./measures/score-cells.js";
import { measuresIn, type NerScores, nerMetricTitle, rowsOf } from "./measures/scores.js";
import type { ErrorKind } from "./outcomes.js";
import type { NerFields, TrackAnalysis } from "./schema.js";

export const ERROR_TITLES: Record<ErrorKind, string> = {
  label: "wrong label",
  boundary: "wrong boundary",
  both: "both wrong",
  missed: "missed",
  spurious: "spurious",
  link: "wrong link",
};

/** The scores of one part, or of several pooled, with the words that say which: `, pooled`, `, en` or none. */
export type Focus = { scores: NerScores; suffix: string };

export function pooledSuffix(report: NerFields): string {
  return Object.keys(report.parts).length > 1 ? ", pooled" : "";
}

const TRACK_COLUMNS = [
  ...columns("count", ["Sentences"]),
  ...columns("score", PRF, "Macro"),
  ...columns("score", PRF, "Micro"),
  ...columns("score", ["Clean", "Noisy", "Drop", "Coarse"], "Macro-F1"),
  ...columns("score", ["F1"], "Boundary"),
  ...columns("score", ["F1"], "In-KB link"),
];

/** The macro-F1 without noise and with it, and their difference. */
export function noiseOf({ slices }: NerScores): Partial<Record<"clean" | "noisy" | "drop", number>> {
  const [clean, noisy] = [slices?.clean?.fine?.macro.f1, slices?.noisy?.fine?.macro.f1];
  return { clean, noisy, drop: clean === undefined || noisy === undefined ? undefined : clean - noisy };
}

function trackCells(scores: NerScores, { clean, noisy, drop } = noiseOf(scores)): Cell[] {
  const { sentences, fine, coarse, boundaries, links } = scores;
  return [
    sentences,
    ...[fine?.macro, fine?.micro].flatMap((average) => (average ? prfCells(average) : PRF.map(() => undefined))),
    clean,
    noisy,
    drop,
    coarse?.macro.f1,
    boundaries.f1,
    links?.inKb?.f1,
  ];
}

export function tracksTable({ parts, total, means, filesAre }: NerFields & { filesAre?: string }): Table {
  const rows = Object.entries(parts).map(([part, scores]) => [part, ...trackCells(scores)]);
  const table = { title: "Tracks", columns: [...columns("text", ["Track"]), ...TRACK_COLUMNS], rows };
  if (rows.length < 2 || !total || !means) return table;
  if (filesAre)
    return {
      ...table,
      title: "Files",
      columns: [...columns("text", ["File"]), ...TRACK_COLUMNS],
      footer: [["pooled", ...trackCells(total)]],
    };
  // Clean and noisy have their own means, over the tracks that have both.
  const averaged = means.parts.map((part) => trackCells(parts[part], means.noise ?? {}));
  const meanCells = TRACK_COLUMNS.map(({ kind }, at) => {
    const values = averaged.map((cells) => cells[at]);
    if (kind !== "score") return "";
    return values.every((value) => typeof value === "number") ? mean(values) : undefined;
  });
  const leftOut = Object.keys(parts).filter((part) => !means.parts.includes(part));
  return {
    ...table,
    footer: [
      ["mean", ...meanCells],
      ["pooled", ...trackCells(total)],
    ],
    note: `The mean weighs the tracks equally; pooled sums their counts.${
      leftOut.length > 0 ? ` Both leave out ${leftOut.join(", ")}, which repeats the others' sentences.` : ""
    }`,
  };
}

function byClassTable(title: string, scores: NerScores["coarse"], beta: number | undefined): Table {
  return {
    title,
    columns: [...columns("text", ["Class"]), ...scoreColumns(beta)],
    rows: Object.entries(scores?.classes ?? {}).map(([label, counts]) => [label, ...scoreCells(counts, beta)]),
    footer: scores && [
      ["macro", ...scoreCells(scores.macro, beta)],
      ["micro", ...scoreCells(scores.micro, beta)],
    ],
  };
}

export const classesTable = ({ scores, suffix }: Focus): Table =>
  byClassTable(`Classes${suffix}`, scores.fine, scores.beta);
export const coarseTable = ({ scores, suffix }: Focus): Table =>
  byClassTable(`Coarse classes${suffix}`, scores.coarse, scores.beta);

export function classesByTrackTable({ parts }: NerFields): Table {
  const tracks = Object.values(parts).map(({ fine }) => new Map(Object.entries(fine?.classes ?? {})));
  const labels = tracks.length > 1 ? [...new Set(tracks.flatMap((classes) => [...classes.keys()]))].sort() : [];
  return {
    title: "F1 by class and track",
    columns: [...columns("text", ["Class"]), ...columns("score", Object.keys(parts))],
    rows: labels.map((label) => [label, ...tracks.map((classes) => classes.get(label)?.f1)]),
    footer: [["macro", ...Object.values(parts).map(({ fine }) => fine?.macro.f1)]],
  };
}

/** The terminal leaves out clean and noisy, whose macro-F1 is in the table of tracks. */
export function slicesTable({ parts }: NerFields, medium: Medium): Table {
  const several = Object.keys(parts).length > 1;
  return {
    title: "Slices",
    columns: [...columns("text", ["Track", "Slice"]), ...TRACK_COLUMNS],
    rows: Object.entries(parts).flatMap(([part, { slices = {} }]) =>
      Object.entries(slices)
        .filter(([slice]) => medium === "paper" || (slice !== "clean" && slice !== "noisy"))
        .map(([slice, scores]) => [several ? part : undefined, slice, ...trackCells(scores)]),
    ),
  };
}

/** A table for each measure whose figures are in no other, but for those that a sentence stands for. */
export function measureTables({ scores, suffix }: Focus, summarised: string[] = []): Table[] {
  const { beta } = scores;
  return measuresIn(scores).flatMap(({ name, measure: { table = { title: capitalised(name) } }, values }) => {
    if (!table || summarised.includes(name)) return [];
    return [
      { title: table.title + suffix, ...(table.layout?.(values as never, beta) ?? scoresLayout(name, values, beta)) },
    ];
  });
}

/** By the name of their measure, the sentences that stand for tables which the run did not ask for. */
function summariesOf(scores: NerScores, headline = ""): Record<string, string> {
  const unasked = measuresIn(scores).filter(
    ({ name }) => scores.beta === undefined && !headline.split(".").includes(name),
  );
  return Object.fromEntries(
    unasked.flatMap(({ name, measure: { table }, values }) =>
      table !== false && table?.summary ? [[name, table.summary(values as never)]] : [],
    ),
  );
}

function scoresLayout(name: string, all: unknown, beta: number | undefined): Omit<Table, "title"> {
  const rows = rowsOf(all).map(({ path, values }): Cell[] => {
    if (typeof values === "number")
      return [nerMetricTitle(`${name}.${path}`) ?? path, ...scoreColumns(beta).map(() => undefined), values];
    return [path, ...scoreCells(values as Score, beta), undefined];
  });
  return (
    filled([
      {
        title: name,
        columns: [...columns("text", ["Kind"]), ...scoreColumns(beta), ...columns("score", ["Value"])],
        rows,
      },
    ]).map(({ columns, rows }) => ({ columns, rows }))[0] ?? { columns: [], rows: [] }
  );
}

/** A span with the wrong id is not among the correct ones here. */
export function errorsTable({ scores, suffix }: Focus, summaries: string[] = []): Table {
  const { fine, boundaries, classification, errors } = scores;
  const kinds = (Object.keys(ERROR_TITLES) as ErrorKind[]).filter(
    (kind) => errors[kind] !== undefined && (fine || (kind !== "label" && kind !== "both")),
  );
  const titles = kinds.map((kind) => ERROR_TITLES[kind].replace(/^./, (first) => first.toUpperCase()));
  const accuracy =
    classification && boundaries.correct > 0
      ? [`Of the spans with the right boundaries, ${percent(classification.accuracy)}% have the right label.`]
      : [];
  return {
    title: `Errors${suffix}`,
    columns: columns("count", ["Correct", ...titles]),
    rows: [[(fine?.micro ?? boundaries).correct - (errors.link ?? 0), ...kinds.map((kind) => errors[kind])]],
    note: [...accuracy, ...summaries].join(" "),
  };
}

/** One track's analysis, or by default the pooled one. A run of one track has no other. */
export function analysisOf({ analysis }: NerFields, part?: string): TrackAnalysis | undefined {
  const own =
    part !== undefined && analysis?.parts && Object.hasOwn(analysis.parts, part) ? analysis.parts[part] : undefined;
  return own ?? analysis;
}

/** The text comes last, where one that runs from right to left cannot move the figures. */
export function frequentTable(report: NerFields, limit?: number, part?: string): Table {
  return {
    title: "Commonest errors",
    columns: [...columns("count", ["Count"]), ...columns("text", ["Error", "Gold", "Predicted", "Text"])],
    rows: (analysisOf(report, part)?.frequent ?? [])
      .slice(0, limit)
      .map(({ count, kind, gold, predicted, text }) => [
        count,
        ERROR_TITLES[kind],
        ...[gold, predicted].map((label) => (report.total?.fine ? (label ?? "–") : undefined)),
        text,
      ]),
  };
}

/** A paper has room for every class on every track, and no use for single errors. */
export function nerTables(report: NerFields & WithHeadline, medium: Medium): Table[] {
  if (!report.total) return [];
  const focus = { scores: report.total, suffix: pooledSuffix(report) };
  const summaries = medium === "terminal" ? summariesOf(report.total, report.headline?.metric) : {};
  return [
    tracksTable(report),
    classesTable(focus),
    coarseTable(focus),
    ...(medium === "paper" ? [classesByTrackTable(report)] : []),
    slicesTable(report, medium),
    ...measureTables(focus, Object.keys(summaries)),
    errorsTable(focus, Object.values(summaries)),
    ...(medium === "terminal" ? [frequentTable(report, 10)] : []),
  ];
}
