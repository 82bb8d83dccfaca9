import type { Task } from "../task.js";
import { corefCharts } from "./charts.js";
import { isCoreference } from "./claims.js";
import { corefStatistic } from "./counts.js";
import { craftRecords } from "./craft-tsv.js";
import { breakdowns, corefMetricTitle, USUAL_METRICS } from "./metric-names.js";
import { COREF_OPTIONS, type CorefOptions } from "./model/options.js";
import { corefRecords } from "./records.js";
import type { CorefFields } from "./schema.js";
import { corefTables } from "./tables.js";

/** Coreference, as the CoNLL-2012 and CRAFT shared tasks score it. */
export const coref = {
  name: "coref" as const,
  title: "coreference",
  nouns: {
    unit: ["document", "documents"],
    item: ["mention", "mentions"],
    span: ["mention", "mentions"],
    part: ["part", "parts"],
  },
  options: COREF_OPTIONS,
  goldOptions: ["repairGold"],
  claims: isCoreference,
  pairsByContent: true,
  load: () => import("./scorer.js"),

  hasTracks: false,
  headlines: ["conll-f1"],
  namedMetrics: { "conll-f1": { title: "CoNLL F1", path: "exact.conll" } },
  metricTitle: corefMetricTitle,
  exampleMetric: "exact.lea.f1",
  statistic: corefStatistic,

  tables: corefTables,
  charts: (report) => corefCharts(report),
  records: corefRecords,
  layouts: { "craft-tsv": { records: craftRecords } },
  usualMetrics: USUAL_METRICS,
  breakdowns,
  kindsTitle: "Shapes and distances",
} satisfies Task<CorefFields, CorefOptions>;
