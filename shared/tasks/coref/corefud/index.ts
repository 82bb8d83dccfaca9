import type { NamedMetric, Task } from "../../task.js";
import { COREF_METRICS, COREFUD_METRICS, lacksZeros } from "../any-scores.js";
import { corefCharts } from "../charts.js";
import { isConllu, isCorefud } from "../formats/conllu/detect.js";
import { coref } from "../index.js";
import { breakdowns } from "../metric-names.js";
import { statisticOf } from "../metrics/count-table.js";
import { COUNT_TABLE } from "./counts.js";
import { COREFUD_OPTIONS, type CorefudOptions } from "./options.js";
import type { CorefudFields } from "./schema.js";
import { corefudRecords, corefudTables } from "./tables.js";

/** The shared task ranks by the mean of its datasets' CoNLL scores: `partial` in 2022, and `head` since. */
const NAMED_METRICS: Record<string, NamedMetric> = {
  "conll-f1": { title: "CoNLL F1", path: "head.conll", mean: true },
  "partial-conll-f1": { title: "Partial-match CoNLL F1", path: "partial.conll", mean: true },
  "exact-conll-f1": { title: "Exact-match CoNLL F1", path: "exact.conll", mean: true },
};

const USUAL_METRICS: Task["usualMetrics"] = [
  ...[...COREF_METRICS, ...COREFUD_METRICS].map(([metric, title]): [string, string] => [`head.${metric}.f1`, title]),
  ["conll-f1", "CoNLL F1"],
  ["partial-conll-f1", "Partial"],
  ["exact-conll-f1", "Exact"],
];

/** Coreference in CoNLL-U, as the CRAC shared tasks score it. */
export const corefud = {
  name: coref.name,
  rules: "corefud",
  title: "CorefUD",
  nouns: { ...coref.nouns, part: ["dataset", "datasets"] },
  options: COREFUD_OPTIONS,
  claims: isCorefud,
  claimsBlind: isConllu,
  pairsByContent: true,
  load: () => import("./scorer.js"),

  hasTracks: true,
  // Some corpora come as a file for each document, and a mean of documents is no figure that anyone publishes.
  areDocuments: (units, fileCount) => fileCount > 1 && units.every((count) => count === 1),
  headlines: ["conll-f1", "exact-conll-f1"],
  namedMetrics: NAMED_METRICS,
  metricTitle: coref.metricTitle,
  exampleMetric: "head.lea.f1",
  statistic: (path) => statisticOf(COUNT_TABLE, path),
  lacksScore: (path, scores) => scores !== null && /^\w+\.zero\./.test(path) && lacksZeros(scores),

  tables: corefudTables,
  charts: (report) => corefCharts(report, Object.keys(report.parts).length > 1 ? ", pooled" : ""),
  records: corefudRecords,
  usualMetrics: USUAL_METRICS,
  breakdowns,
  kindsTitle: coref.kindsTitle,
} satisfies Task<CorefudFields, CorefudOptions>;
