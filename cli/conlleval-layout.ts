import { latexText } from "../shared/render/latex-text.js";
import { terminalText } from "../shared/render/terminal.js";
import { ratio, sum } from "../shared/statistics/ratios.js";
import type { MergedCounts, PhraseCounts } from "../shared/tasks/ner/stand-ins/conlleval.js";

/** C's `%6.2f`, which rounds an exact half to the even digit where `toFixed` rounds it up. */
function fixed(value: number): string {
  const isHalf = Number.isInteger(value * 8) && !Number.isInteger(value * 4);
  return (isHalf ? (2 * Math.round(value * 50)) / 100 : value).toFixed(2).padStart(6);
}

/** F1 comes from the percentages, as in conlleval, so that the last digit agrees. */
function percentages({ gold, predicted, correct }: PhraseCounts): string[] {
  const [precision, recall] = [ratio(100 * correct, predicted), ratio(100 * correct, gold)];
  return [precision, recall, ratio(2 * precision * recall, precision + recall)].map(fixed);
}

/** What conlleval prints, or with `latex` what `conlleval -l` prints. */
export function conllevalLayout({ tokens, correctTags, classes }: MergedCounts, latex: boolean): string {
  const rows = [...classes].sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  const totalOf = (key: keyof PhraseCounts): number => sum(rows.map(([, counts]) => counts[key]));
  const total = { gold: totalOf("gold"), predicted: totalOf("predicted"), correct: totalOf("correct") };
  if (latex) {
    const row = (name: string, counts: PhraseCounts): string => {
      const [precision, recall, f1] = percentages(counts);
      return `${latexText(name).padEnd(7)} &  ${precision}\\% & ${recall}\\% & ${f1} \\\\`;
    };
    const head = "        & Precision &  Recall  & F$_{\\beta=1} \\\\\\hline";
    return `${[head, ...rows.map(([name, counts]) => row(name, counts))].join("\n")}\\hline\n${row("Overall", total)}\\hline\n`;
  }
  const scores = (counts: PhraseCounts): string => {
    const [precision, recall, f1] = percentages(counts);
    return `precision: ${precision}%; recall: ${recall}%; FB1: ${f1}`;
  };
  return [
    `processed ${tokens} tokens with ${total.gold} phrases; found: ${total.predicted} phrases; correct: ${total.correct}.`,
    `accuracy: ${fixed(ratio(100 * correctTags, tokens))}%; ${scores(total)}`,
    ...rows.map(([name, counts]) => `${terminalText(name).padStart(17)}: ${scores(counts)}  ${counts.predicted}`),
    "",
  ].join("\n");
}
