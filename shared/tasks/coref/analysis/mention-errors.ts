import { sum } from "../../../statistics/ratios.js";
import type { Example } from "../../../statistics/schema.js";
import { reversed, unmatched } from "../match/mentions.js";
import { exampleOf, spreadCases } from "./examples.js";
import type { JudgedDocument } from "./judged-document.js";
import type { CorefAnalysis } from "./schema.js";

const EXAMPLES_OF_A_KIND = 20;

/** A gold mention without a match: a near miss if a predicted one is left that overlaps it, and else missed. */
export function unmatchedExample(scored: JudgedDocument, key: number): Example {
  const near = scored.near[key];
  return near < 0 ? exampleOf("missed", scored, [key], []) : exampleOf("near-miss", scored, [key], [near]);
}

const spuriousExample = (scored: JudgedDocument, response: number): Example =>
  exampleOf("spurious", scored, [], [response]);

export function mentionErrors(documents: JudgedDocument[]): Pick<CorefAnalysis, "mentions" | "examples"> {
  const missed = documents.map(({ near }) => unmatched(near));
  const nearMisses = documents.map(({ correct, near }) => unmatched(correct).filter((key) => near[key] >= 0));
  const spurious = documents.map(({ near, predicted }) => unmatched(reversed(near, predicted)));
  const count = (lists: ArrayLike<number>[]): number => sum(lists.map(({ length }) => length));
  const examples = (cases: number[][], make: typeof unmatchedExample): Example[] =>
    spreadCases(cases, EXAMPLES_OF_A_KIND).map(({ document, mention }) => make(documents[document], mention));
  return {
    mentions: {
      correct: count(documents.map(({ correct }) => correct)) - count(nearMisses) - count(missed),
      nearMiss: count(nearMisses),
      missed: count(missed),
      spurious: count(spurious),
    },
    examples: [
      ...examples(missed, unmatchedExample),
      ...examples(nearMisses, unmatchedExample),
      ...examples(spurious, spuriousExample),
    ],
  };
}
