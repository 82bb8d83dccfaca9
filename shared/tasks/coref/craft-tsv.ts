import type { RecordRow, Records } from "../../text/table.js";
import type { Metrics, Ratios } from "./metrics/schema.js";
import type { CorefFields, CorefScores } from "./schema.js";

const METRICS = ["bcub", "blanc", "ceafe", "ceafm", "lea", "muc"] as const;
const MATCHINGS = [
  ["exact", ""],
  ["partial", "-allow_partial"],
] as const;

type Column = { name: string; value: (scores: CorefScores) => number };

/** B³ and LEA have two numerators. `tp` is that of precision, so `r` does not follow from `tp` and `fn`. */
const FIELDS: Record<string, (ratios: Ratios) => number> = {
  tp: ({ precisionCounts }) => precisionCounts[0],
  fp: ({ precisionCounts }) => precisionCounts[1] - precisionCounts[0],
  fn: ({ recallCounts }) => recallCounts[1] - recallCounts[0],
  p: ({ precision }) => precision,
  r: ({ recall }) => recall,
  f: ({ f1 }) => f1,
};

function columnsOf(metric: (typeof METRICS)[number], [matching, suffix]: (typeof MATCHINGS)[number]): Column[] {
  const group = (name: string, ratios: (metrics: Metrics) => Ratios): Column[] =>
    Object.entries(FIELDS).map(([field, value]) => ({
      name: `:${metric}${suffix}-${name}-${field}`,
      value: (scores) => value(ratios(scores[matching])),
    }));
  const mentions = group("mention", (metrics) => metrics.mentions);
  if (metric !== "blanc") return [...mentions, ...group("coref", (metrics) => metrics[metric])];
  return [
    ...mentions,
    ...group("coref", ({ blanc }) => blanc.coreference),
    ...group("non-coref", ({ blanc }) => blanc.nonCoreference),
    { name: `:blanc${suffix}-score`, value: (scores) => scores[matching].blanc.f1 },
  ];
}

/** The CRAFT platform's `coref_results.tsv`. A document that is alone in its part goes by the part's name. */
export function craftRecords({ documents = [], total }: CorefFields): Records {
  const columns = METRICS.flatMap((metric) => MATCHINGS.flatMap((matching) => columnsOf(metric, matching)));
  const row = (id: string, scores: CorefScores): RecordRow => [id, ...columns.map(({ value }) => value(scores))];
  const inPart = new Map<string, number>();
  for (const { part } of documents) inPart.set(part, (inPart.get(part) ?? 0) + 1);
  return {
    header: ["#document-id", ...columns.map(({ name }) => name)],
    rows: [
      ...documents.map(({ name, part, scores }) => row(inPart.get(part) === 1 ? part : name, scores)),
      ...(total ? [row("TOTAL", total)] : []),
    ],
  };
}
