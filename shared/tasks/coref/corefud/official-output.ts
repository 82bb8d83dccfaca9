import type { Matching } from "./match/pairs.js";
import type { CorefudMetrics } from "./schema.js";

export const OFFICIAL_METRICS = ["muc", "bcub", "ceafe", "ceafm", "blanc", "lea", "mor", "zero"] as const;
export type OfficialMetric = (typeof OFFICIAL_METRICS)[number];

const CONLL_METRICS = ["muc", "bcub", "ceafe"] as const;

export type OfficialSettings = {
  matching: Matching;
  metrics: readonly OfficialMetric[];
  keepSingletons: boolean;
  zeros: string;
};

/** Python rounds an exact half to the even digit, and `toFixed` rounds it up. Only odd eighths are such halves. */
function percent(fraction: number): string {
  const value = 100 * fraction;
  const roundsDown = (8 * value) % 4 === 1;
  return (roundsDown ? value - 0.001 : value).toFixed(2);
}

/** What corefud-scorer.py prints, to the letter, since scripts parse it. */
export function officialOutput(scores: CorefudMetrics, settings: OfficialSettings): string {
  const { matching, metrics, keepSingletons, zeros } = settings;
  const subject = metrics.every((metric) => metric === "mor")
    ? ""
    : `coreferential mentions, ${keepSingletons ? "singletons, " : ""}zeros (using ${zeros} match method)`;
  const lines = [
    `The scorer is evaluating ${subject} using ${matching === "partial" ? "partial-corefud" : matching} match evaluation setting.`,
    `The following metrics will be evaluated: ${metrics.join(", ")}`,
    "",
    ...metrics.flatMap((metric) => {
      const { recall, precision, f1 } = scores[metric];
      return [metric, `Recall: ${percent(recall)}  Precision: ${percent(precision)}  F1: ${percent(f1)}`];
    }),
  ];
  if (CONLL_METRICS.every((metric) => metrics.includes(metric))) lines.push(`CoNLL score: ${percent(scores.conll)}`);
  return `${lines.join("\n")}\n`;
}
