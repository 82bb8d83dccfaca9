import { InputError } from "../../../../text/problems.js";
import type { Side } from "../../../scorer.js";
import { decide, type PlanContext, type Rule } from "../plan.js";
import type { Frame } from "./layout.js";

/** What each kind of file has for choosing its columns of tags. `asked` are those that this side's option names. */
export type Choice = {
  frame: Frame;
  tagged: number[];
  asked: number[];
  /** The columns that are a side's by their names. */
  named?: Record<Side, number[]>;
  find: (option: string | undefined) => number[];
};

/** The columns of this side's tags. After the rules that all files share come `own`, of which the last must decide. */
export function chooseTags<Input extends Choice>(
  input: Input,
  own: Rule<Input, number[]>[],
  context: PlanContext,
): number[] {
  const { asked } = input;
  const both = (): number[] | undefined => (context.settings.merged ? ownColumns(input, context) : undefined);
  const rules = [
    { name: "both-sides", reason: "the file holds the gold and the predictions", apply: both },
    { name: "option", reason: "an option names them", apply: () => (asked.length > 0 ? asked : undefined) },
  ];
  return decide("tags", [...rules, ...own], input, context.decisions) as number[];
}

/**
 * This side's columns in a file that is given alone, and so has both sides. Options choose them with `find`;
 * otherwise their names do, and else they are the last two.
 */
function ownColumns(
  { frame: { file, widthLine }, tagged, find, named }: Choice,
  { side, settings }: PlanContext,
): number[] {
  const askedPredicted = find(settings.predColumn);
  // The predictions' `tagColumn` is their `predColumn`, if they have one.
  const askedGold = side === "gold" || settings.predColumn === undefined ? find(settings.tagColumn) : [];
  const lastBut = (taken: number[], from = tagged): number[] => from.filter((at) => !taken.includes(at)).slice(-1);
  const first = (...ways: number[][]): number[] => ways.find((columns) => columns.length > 0) ?? [];
  const knownGold = first(askedGold, lastBut(askedPredicted, named?.gold ?? []));
  const predicted = first(askedPredicted, lastBut(knownGold, named?.predictions ?? []), lastBut(knownGold));
  if (side === "predictions" && predicted.length > 0) return predicted;
  const gold = first(knownGold, lastBut(predicted));
  if (gold.length > 0 && predicted.length > 0 && !gold.some((at) => predicted.includes(at))) return gold;
  const message =
    "a file that is given alone needs a column of gold tags and another of predicted ones. Give the predictions as a second file.";
  throw new InputError("not-merged", { file, line: widthLine }, message);
}
