import { prefixed, type RecordRow, type Records } from "../../text/table.js";
import { prfCells } from "../prf-columns.js";
import { headlineRows, valueRow, type WithHeadline } from "../value-rows.js";
import type { NerFields, NerScores, TrackAnalysis } from "./schema.js";
import { analysisOf, countCells, noiseOf } from "./tables.js";

const HEADER = ["part", "slice", "level", "name", "precision", "recall", "f1", "gold", "predicted", "correct", "value"];

function scoreRows({ fine, coarse, boundaries, relaxed, links, entities }: NerScores): RecordRow[] {
  return [
    ...Object.entries(coarse ? { fine, coarse } : { fine }).flatMap(([level, { classes, macro, micro }]) => [
      ...Object.entries(classes).map(([label, counts]) => [level, label, ...countCells(counts)]),
      [`${level} average`, "macro", ...prfCells(macro)],
      [`${level} average`, "micro", ...countCells(micro)],
    ]),
    ["boundaries", "", ...countCells(boundaries)],
    ...Object.entries(relaxed ?? {}).map(([name, scores]) => ["relaxed", name, ...prfCells(scores)]),
    ...Object.entries(links ?? {}).flatMap(([cutOff, rules]) =>
      Object.entries(rules).map(([rule, counts]) => ["links", `${cutOff}.${rule}`, ...countCells(counts)]),
    ),
    ...Object.entries(entities).map(([kind, counts]) => ["entities", kind, ...countCells(counts)]),
  ];
}

function sliceRows(place: RecordRow, scores: NerScores): RecordRow[] {
  const row = (level: string, name: string, value: number): RecordRow =>
    valueRow(HEADER, [...place, level, name], value);
  return [
    ...prefixed(place, scoreRows(scores)),
    row("classification", "accuracy", scores.classification.accuracy),
    ...Object.entries(scores.errors).map(([kind, count]) => row("errors", kind, count)),
    row("sentences", "", scores.sentences),
  ];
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

export function nerRecords(report: NerFields & WithHeadline): Records {
  const { parts, total, means, analysis } = report;
  const { clean, noisy, drop } = means?.noise ?? {};
  const hasSeveral = Object.keys(parts).length > 1;
  const rows = [
    ...Object.entries(parts).flatMap(([part, scores]) => partRows(part, scores, analysisOf(report, part))),
    ...(hasSeveral && total ? partRows("(pooled)", total, analysis) : []),
    ...(hasSeveral ? macroRows("(mean)", { all: means?.macroF1, clean, noisy, "(drop)": drop }) : []),
    ...headlineRows(HEADER, report),
  ];
  return { header: HEADER, rows };
}
