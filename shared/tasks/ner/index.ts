import { areManyAndSmall } from "../files-are.js";
import type { Task } from "../task.js";
import { nerCharts } from "./charts.js";
import { nerMetricTitle, nerStatistic } from "./measures/scores.js";
import {
  breakdowns,
  HEADLINES,
  isMacro,
  NAMED_METRICS,
  pooledParts,
  predictionsLack,
  USUAL_METRICS,
} from "./metrics.js";
import { NER_OPTIONS, type NerOptions } from "./options.js";
import { nerRecords } from "./records.js";
import type { NerFields } from "./schema.js";
import { nerTables } from "./tables.js";

/** Named entities, as MultiCoNER II and conlleval score them. */
export const ner = {
  name: "ner" as const,
  title: "NER",
  nouns: {
    unit: ["sentence", "sentences"],
    item: ["entity", "entities"],
    span: ["span", "spans"],
    part: ["track", "tracks"],
  },
  options: NER_OPTIONS,
  fileOptions: ["noisy", "train", "labels", "groups", "minScore"] as const,
  goldOptions: ["noisy", "train", "groups", "sliceBy"],
  load: () => import("./scorer.js"),

  hasTracks: true,
  areDocuments: areManyAndSmall,
  pooledParts,
  headlines: HEADLINES,
  namedMetrics: NAMED_METRICS,
  metricTitle: nerMetricTitle,
  exampleMetric: "fine.micro.f1",
  statistic: nerStatistic,
  predictionsLack,
  isBiased: isMacro,
  rankedScore: (total) => ({
    path: total?.fine ? "fine.micro" : total?.links ? "links.inKb" : "boundaries",
    macroPath: total?.fine && "fine.macro",
  }),
  pairsByOverlap: (path) => /(^|\.)(relaxed|fuzzy|errors)\./.test(path),

  tables: nerTables,
  charts: nerCharts,
  records: nerRecords,
  usualMetrics: USUAL_METRICS,
  breakdowns,
  kindsTitle: "Kinds of entity",
} satisfies Task<NerFields, NerOptions>;
