import type { CorefAnalysis } from "./analysis/schema.js";
import type { Metrics, Ratios } from "./metrics/schema.js";

/** The metrics under any rules of coreference. CorefUD has two more, and a third shape. */
export type AnyMetrics = Metrics & { mor?: Ratios; zero?: Ratios; shapes: Record<string, Ratios> };

/** Scores by matching. All rules have `exact` and `partial`. */
export type AnyScores = Record<"exact" | "partial", AnyMetrics> & { head?: AnyMetrics };

export type AnyFields = {
  total: AnyScores | null;
  parts: Record<string, AnyScores>;
  documents?: { name: string; part: string; scores: AnyScores }[];
  analysis?: CorefAnalysis;
};

export const COREF_METRICS = [
  ["mentions", "Mentions"],
  ["muc", "MUC"],
  ["bcub", "B³"],
  ["ceafm", "CEAFm"],
  ["ceafe", "CEAFe"],
  ["blanc", "BLANC"],
  ["lea", "LEA"],
] as const;

export const COREFUD_METRICS = [
  ["mor", "MOR"],
  ["zero", "Zero"],
] as const;

type MetricName = (typeof COREF_METRICS | typeof COREFUD_METRICS)[number][0];

/** Without a zero in the gold, the score for zeros is 0/0. A table would make that look like a failure. */
export const lacksZeros = ({ exact }: AnyScores): boolean => !exact.zero?.recallCounts[1];

/** The metrics that these scores have, with their titles. */
export function metricsOf(scores: AnyScores): (readonly [name: MetricName, title: string])[] {
  return [...COREF_METRICS, ...COREFUD_METRICS].filter(([name]) =>
    name === "zero" ? !lacksZeros(scores) : scores.exact[name],
  );
}

export type NamedMatching = { name: string; title: string; of: (scores: AnyScores) => AnyMetrics };

/** The matchings that all these scores have. The `main` one gives the headline. */
export function matchingsOf(...scores: AnyScores[]): { all: NamedMatching[]; main: NamedMatching } {
  const names = Object.keys(scores[0]).filter((name) => scores.every((each) => name in each));
  return { all: names.map(named), main: named(names.includes("head") ? "head" : "exact") };
}

function named(name: string): NamedMatching {
  return { name, title: name[0].toUpperCase() + name.slice(1), of: (scores) => scores[name as "exact"] };
}
