import { capitalised } from "../../text/table.js";
import { MEASURE_TITLES } from "../prf-columns.js";
import type { Breakdowns, Task } from "../task.js";
import { type AnyScores, COREF_METRICS, matchingsOf, metricsOf } from "./any-scores.js";

export const USUAL_METRICS: Task["usualMetrics"] = [
  ...COREF_METRICS.map(([metric, title]): [string, string] => [`exact.${metric}.f1`, title]),
  ["conll-f1", "CoNLL F1"],
];

export function breakdowns(runs: (AnyScores | null)[]): Breakdowns {
  const scores = runs.filter((run) => run !== null);
  const { all, main } = matchingsOf(...scores);
  const { shapes, distances } = main.of(scores[0]);
  const paths = ["conll", ...metricsOf(scores[0]).map(([metric]) => `${metric}.f1`)];
  const metrics = all.flatMap(({ name }) => paths.map((path) => `${name}.${path}`));
  return {
    metrics: metrics.map((metric) => [metric, metric]),
    classes: [],
    slices: [],
    kinds: [
      ...Object.keys(shapes).map((shape): [string, string] => [shape, `${main.name}.shapes.${shape}.f1`]),
      ...Object.keys(distances).map((band): [string, string] => [
        `distance=${band}`,
        `${main.name}.distances.${band}.recall`,
      ]),
    ],
  };
}

const NAMES = new Map([
  ["mentions", "Mention"],
  ["muc", "MUC"],
  ["bcub", "B³"],
  ["ceafm", "CEAFm"],
  ["ceafe", "CEAFe"],
  ["blanc", "BLANC"],
  ["blanc.coreference", "BLANC coreference"],
  ["blanc.nonCoreference", "BLANC non-coreference"],
  ["lea", "LEA"],
  ["mor", "MOR"],
  ["zero", "Zero anaphor"],
]);

/** Such as `LEA F1 (partial)`, for any matching. */
export function corefMetricTitle(path: string): string | undefined {
  const [, matching, metric, measure = "f1"] = /^(\w+)\.(.+?)(?:\.(f1|precision|recall))?$/.exec(path) ?? [];
  if (metric === undefined) return undefined;
  const [, group, member] = /^(shapes|distances)\.(.+)$/.exec(metric) ?? [];
  if (group === "shapes") return `${capitalised(member)} mention ${MEASURE_TITLES[measure]} (${matching})`;
  if (group === "distances") return `Recall of links over ${member} tokens (${matching})`;
  const name = metric === "conll" ? "CoNLL" : NAMES.get(metric);
  return name && `${name} ${MEASURE_TITLES[measure]} (${matching})`;
}
