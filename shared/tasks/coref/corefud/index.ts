import type { Task } from "../../task.js";
import { lacksZeros } from "../any-scores.js";
import { statisticOf } from "../count-layout.js";
import { coref } from "../index.js";
import { breakdowns } from "../metric-names.js";
import { isConllu, isCorefud } from "./claims.js";
import { LAYOUT } from "./layout.js";
import { NAMED_METRICS, USUAL_METRICS } from "./metric-names.js";
import { COREFUD_OPTIONS, type CorefudOptions } from "./options.js";
import type { CorefudFields } from "./schema.js";
import { corefudRecords, corefudTables } from "./tables.js";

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
  statistic: (path) => statisticOf(LAYOUT, path),
  lacksScore: (path, scores) => scores !== null && /^\w+\.zero\./.test(path) && lacksZeros(scores),

  tables: corefudTables,
  records: corefudRecords,
  usualMetrics: USUAL_METRICS,
  breakdowns,
  kindsTitle: coref.kindsTitle,
} satisfies Task<CorefudFields, CorefudOptions>;
