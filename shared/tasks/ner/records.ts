import { mean } from "../../statistics/ratios.js";
import type { Prf } from "../../statistics/schema.js";
import type { RecordRow, Records } from "../../text/table.js";
import { headlineRows, valueRow, type WithHeadline } from "../value-rows.js";
import type { Score } from "./measures/figures.js";
import { measuresIn, rowsOf } from "./measures/scores.js";
import type { NerFields, NerScores, TrackAnalysis } from "./schema.js";
import { analysisOf, noiseOf } from "./tables.js";

const HEADER = ["part", "slice", "level", "name", "precision", "recall", "f1", "gold", "predicted", "correct", "value"];

/** A measure's rows. Those of classes and their averages have a level each. */
function measureRows(place: RecordRow, name: string, all: unknown): RecordRow[] {
  const rows = rowsOf(all).flatMap(({ path, values }) => {
    const [, average, label] = /^(?:(macro|micro)|classes\.(.*))$/s.exec(path) ?? [];
    const names = [...place, average ? `${name} average` : name, label ?? path];
    if (typeof values === "number") return [valueRow(HEADER, names, values)];
    const { precision, recall, f1, fBeta, gold, predicted, correct } = values as Score;
    const row = [...names, ...[precision, recall, f1, gold, predicted, correct].filter((cell) => cell !== undefined)];
    return fBeta === undefined ? [row] : [row, valueRow(HEADER, [...place, `${name} fBeta`, path], fBeta)];
  });
  return rows.sort((a, b) => String(a[place.length]).length - String(b[place.length]).length);
}

function sliceRows(place: RecordRow, scores: NerScores): RecordRow[] {
  return measuresIn(scores).flatMap(({ name, values }) => measureRows(place, name, values));
}

const macroRows = (part: string, bySlice: Record<string, number | undefined>): RecordRow[] =>
  Object.entries(bySlice).flatMap(([slice, f1]) =>
    f1 === undefined ? [] : [[part, slice, "fine average", "macro", "", "", f1]],
  );

function partRows(part: string, scores: NerScores, analysis: TrackAnalysis | undefined): RecordRow[] {
  return [
    ...sliceRows([part, "all"], scores),
    ...Object.entries(scores.slices ?? {}).flatMap(([slice, sliced]) => sliceRows([part, slice], sliced)),
    ...macroRows(part, { "(drop)": noiseOf(scores).drop }),
    ...(analysis?.confusion ?? []).map(({ gold, predicted, count }) =>
      valueRow(HEADER, [part, "all", "confusion", `${gold ?? "(none)"} → ${predicted ?? "(none)"}`], count),
    ),
  ];
}

/** The scores whose mean the table of tracks has, each with its level and its name. */
const AVERAGED: [level: string, name: string, of: (scores: NerScores) => Prf | undefined][] = [
  ["fine average", "macro", ({ fine }) => fine?.macro],
  ["fine average", "micro", ({ fine }) => fine?.micro],
  ["coarse average", "macro", ({ coarse }) => coarse?.macro],
  ["boundaries", "", ({ boundaries }) => boundaries],
  ["links", "inKb", ({ links }) => links?.inKb],
];

function meanRows({ parts, means }: NerFields): RecordRow[] {
  if (means === undefined) return [];
  const rows = AVERAGED.flatMap(([level, name, of]): RecordRow[] => {
    const all = means.parts.flatMap((part) => of(parts[part]) ?? []);
    const cells = (["precision", "recall", "f1"] as const).map((key) => mean(all.map((each) => each[key])));
    return all.length < means.parts.length ? [] : [["(mean)", "all", level, name, ...cells]];
  });
  const { clean, noisy, drop } = means.noise ?? {};
  return [...rows, ...macroRows("(mean)", { clean, noisy, "(drop)": drop })];
}

export function nerRecords(report: NerFields & WithHeadline & { filesAre?: string }): Records {
  const { parts, total, analysis, filesAre } = report;
  const hasSeveral = Object.keys(parts).length > 1;
  const rows = [
    ...Object.entries(parts).flatMap(([part, scores]) => partRows(part, scores, analysisOf(report, part))),
    ...(hasSeveral && total ? partRows("(pooled)", total, analysis) : []),
    ...(hasSeveral && !filesAre ? meanRows(report) : []),
    ...headlineRows(HEADER, report),
  ];
  return { header: HEADER, rows };
}
