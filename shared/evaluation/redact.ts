// What the option `redact` does. It keeps what is known to hold none of the files' text, and drops the rest.

import type { Mark } from "../statistics/schema.js";
import type { ReadAs } from "../tasks/format.js";
import type { Collector, JudgedUnit } from "../tasks/judged.js";
import type { Combined, Inspection } from "../tasks/scorer.js";
import type { Problem } from "../text/problems.js";
import type { Options } from "./options.js";

const HIDDEN_TOKEN = "•";

/** The problems whose messages hold only numbers and the names of files, options, metrics and labels. */
const WITHOUT_TEXT = new Set([
  ...["missing-file", "nothing-pairs", "unmatched-file", "too-large", "more-problems", "no-entities"],
  ...["unknown-metric", "no-such-score", "unused-option", "optimistic", "bad-thresholds", "no-slice-key"],
  ...["no-confidence", "no-label", "repeated-span", "unknown-label"],
]);
const WITHHELD = "the message may quote the files, so it is left out. Read it without the redact option (--redact).";

export function shownProblems(problems: Problem[], { redact }: Options = {}): Problem[] {
  if (!redact) return problems;
  return problems.map(({ fixes, ...problem }) =>
    WITHOUT_TEXT.has(problem.code) ? problem : { ...problem, message: WITHHELD },
  );
}

/** A first row that was taken for the names of columns may be text. */
export function shownReading<Reading extends ReadAs>(reading: Reading, { redact }: Options = {}): Reading {
  const { fields, notes, ...rest } = reading;
  return redact ? (rest as Reading) : reading;
}

export function shownInspection(inspection: Inspection | undefined, options: Options = {}): Inspection | undefined {
  if (!options.redact || inspection === undefined) return inspection;
  const { units, tokens, items, readAs } = inspection;
  return { units, tokens, items, ...(readAs && { readAs: shownReading(readAs, options) }) };
}

/** Scores and counts, without the analysis and the examples. */
export function shownResult(combined: Combined, { redact }: Options): Combined {
  if (!redact) return combined;
  const { analysis, ...fields }: Combined["fields"] & { analysis?: unknown } = combined.fields;
  const evidence = new Map([...combined.evidence].map(([part, own]) => [part, { ...own, misses: [] }]));
  return { ...combined, fields, evidence };
}

export function shownCollector(collector: Collector, { redact }: Options): Collector {
  return redact ? { add: (unit) => collector.add(withoutText(unit)), keep: () => collector.keep() } : collector;
}

/** A link says who is meant, and so may the name of a document's chain, so chains get numbers. */
function withoutText(unit: JudgedUnit): JudgedUnit {
  const hidden = (marks: Mark[]): Mark[] => {
    const numbers = new Map([...new Set(marks.map(({ label }) => label))].map((label, at) => [label, at + 1]));
    return marks.map(({ link, label, ...mark }) => ({
      ...mark,
      label: unit.sentences ? `${numbers.get(label)}` : label,
    }));
  };
  return {
    ...unit,
    tokens: unit.tokens.map(() => HIDDEN_TOKEN),
    gold: hidden(unit.gold),
    predicted: hidden(unit.predicted),
  };
}
