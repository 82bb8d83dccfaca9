import type { Mark } from "../../statistics/schema.js";
import type { JudgedUnit } from "../../tasks/judged.js";
import { contextOf, textOf } from "./excerpt.js";

export const ERROR_FIELDS = [
  "kind",
  "part",
  "where",
  "line",
  "gold",
  "predicted",
  "goldText",
  "predictedText",
  "goldTokens",
  "predictedTokens",
  "linkedText",
  "shape",
  "slices",
  "context",
  "goldLink",
  "predictedLink",
] as const;

export type ErrorRow = Record<(typeof ERROR_FIELDS)[number], string | number | null>;

/** As `3:5`, or `3:5 8:9` for two pieces: from 0 in the sentence or document, with the end excluded. */
const tokensOf = (mark: Mark | undefined): string | null =>
  mark?.pieces.map((piece) => `${piece[0]}:${piece[1]}`).join(" ") ?? null;

const markAt = (marks: Mark[], own: number[], at: number): Mark | undefined =>
  at < own.length ? marks[own[at]] : undefined;

/** One flat row for each of a unit's errors, with the fields of `ERROR_FIELDS` in their order. */
export function errorRows(unit: JudgedUnit): ErrorRow[] {
  return unit.errors.map((error) => {
    const gold = markAt(unit.gold, error.gold, 0);
    const linked = markAt(unit.gold, error.gold, 1);
    const predicted = markAt(unit.predicted, error.predicted, 0);
    return {
      kind: error.kind,
      part: unit.part,
      where: unit.where,
      line: error.line ?? null,
      gold: gold?.label ?? null,
      predicted: predicted?.label ?? null,
      goldText: textOf(unit, gold) ?? null,
      predictedText: textOf(unit, predicted) ?? null,
      goldTokens: tokensOf(gold),
      predictedTokens: tokensOf(predicted),
      linkedText: textOf(unit, linked) ?? null,
      shape: error.shape,
      slices: unit.slices.join(" "),
      context: contextOf(unit, error),
      goldLink: gold?.link ?? null,
      predictedLink: predicted?.link ?? null,
    };
  });
}
