import { MAX_MISSES, type PartEvidence } from "../../../statistics/evidence.js";
import { sum } from "../../../statistics/ratios.js";
import type { Example } from "../../../statistics/schema.js";
import { areLinked } from "../match/mentions.js";
import { exampleOf, spreadCases } from "./examples.js";
import type { JudgedDocument } from "./judged-document.js";
import { unmatchedExample } from "./mention-errors.js";

/** Shared among the parts, of which there may be one for each document. */
const MISSES_OF_A_RUN = 600;
const MIN_MISSES = 5;

export const missesOfPart = (partCount: number): number =>
  Math.min(MAX_MISSES, Math.max(MIN_MISSES, Math.floor(MISSES_OF_A_RUN / partCount)));

export function partEvidence(documents: JudgedDocument[], maxMisses: number, names: string[]): PartEvidence {
  const wrong = documents.map(wrongMentions);
  const right = new Uint8Array(sum(documents.map(({ correct }) => correct.length))).fill(1);
  let items = 0;
  const firstItems = documents.map(({ correct }, at) => {
    clear(right.subarray(items), wrong[at]);
    items += correct.length;
    return items - correct.length;
  });
  const misses = spreadCases(wrong, maxMisses).map(({ document, mention }) => ({
    item: firstItems[document] + mention,
    example: missExample(documents[document], mention),
  }));
  const columns = new Map(names.map((name, at) => [name, columnOf(documents, at)]));
  return { counts: { units: documents.length, rows: documents.length, columns }, right, misses };
}

/** A gold mention is right if it is found and, unless it starts its chain, linked to the one before it. */
function wrongMentions({ gold: { antecedents }, predicted: { chainOf }, correct }: JudgedDocument): number[] {
  const wrong: number[] = [];
  for (let key = 0; key < correct.length; key++) {
    const before = antecedents[key];
    if (before < 0 ? correct[key] < 0 : !areLinked(key, before, correct, chainOf)) wrong.push(key);
  }
  return wrong;
}

function clear(flags: Uint8Array, places: number[]): void {
  for (let at = 0; at < places.length; at++) flags[places[at]] = 0;
}

function columnOf(documents: JudgedDocument[], column: number): Float64Array {
  const values = new Float64Array(documents.length);
  for (let row = 0; row < values.length; row++) values[row] = documents[row].counts[column];
  return values;
}

function missExample(scored: JudgedDocument, key: number): Example {
  const { correct } = scored;
  if (correct[key] < 0) return unmatchedExample(scored, key);
  const before = scored.gold.antecedents[key];
  const responses = [correct[key], correct[before]].filter((response) => response >= 0);
  return exampleOf("missed-link", scored, [key, before], responses);
}
