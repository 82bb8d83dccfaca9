import type { Metrics, Ratios } from "./metrics/schema.js";

export const SCORER_METRICS = ["muc", "bcub", "ceafm", "ceafe", "blanc", "lea"] as const;
export type ScorerMetric = (typeof SCORER_METRICS)[number];

const RULE = "-".repeat(74);

/** Fifteen significant digits, as Perl prints a number. */
const number = (value: number): string => String(Number(value.toPrecision(15)));

/** Cut, not rounded, so that the figures are those that users' logs already hold. */
const percent = (value: number): string => `${Math.trunc(value * 10000) / 100}%`;

function line(label: string, { recall, precision, f1, recallCounts, precisionCounts }: Ratios): string {
  const share = (counts: number[], value: number): string => `(${counts.map(number).join(" / ")}) ${percent(value)}`;
  return `${label}: Recall: ${share(recallCounts, recall)}\tPrecision: ${share(precisionCounts, precision)}\tF1: ${percent(f1)}\n${RULE}\n`;
}

function totals(metrics: Metrics, metric: ScorerMetric): string {
  const head = `\n====== TOTALS =======\n${line("Identification of Mentions", metrics.mentions)}`;
  if (metric !== "blanc") return `${head}${line("Coreference", metrics[metric])}`;
  const { blanc } = metrics;
  return [
    `${head}\nCoreference:\n`,
    line("Coreference links", blanc.coreference),
    line("Non-coreference links", blanc.nonCoreference),
    line("BLANC", { ...blanc, recallCounts: [blanc.recall, 1], precisionCounts: [blanc.precision, 1] }),
  ].join("");
}

/** The totals as scorer.pl prints them below its version line. Each of several metrics gets a heading. */
export function scorerOutput(metrics: Metrics, chosen: readonly ScorerMetric[]): string {
  return chosen
    .map((metric) => `${chosen.length > 1 ? `\nMETRIC ${metric}:\n` : ""}${totals(metrics, metric)}`)
    .join("");
}
