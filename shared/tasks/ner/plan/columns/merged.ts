import { InputError } from "../../../../text/problems.js";
import type { PlanContext } from "../plan.js";
import type { Frame } from "./layout.js";

/**
 * This side's columns in a file that is given alone, and so has both sides. Options choose them with `find`;
 * otherwise they are the last two of `candidates`.
 */
export function ownColumns(
  { file, widthLine }: Frame,
  candidates: number[],
  find: (option: string | undefined) => number[],
  { side, settings }: PlanContext,
): number[] {
  const askedPredicted = find(settings.predColumn);
  // The predictions' `tagColumn` is their `predColumn`, if they have one.
  const askedGold = side === "gold" || settings.predColumn === undefined ? find(settings.tagColumn) : [];
  const lastBut = (taken: number[]): number[] => candidates.filter((at) => !taken.includes(at)).slice(-1);
  const predicted = askedPredicted.length > 0 ? askedPredicted : lastBut(askedGold);
  if (side === "predictions" && predicted.length > 0) return predicted;
  const gold = askedGold.length > 0 ? askedGold : lastBut(predicted);
  if (gold.length > 0 && predicted.length > 0 && !gold.some((at) => predicted.includes(at))) return gold;
  const message =
    "a file that is given alone needs a column of gold tags and another of predicted ones. Give the predictions as a second file.";
  throw new InputError("not-merged", { file, line: widthLine }, message);
}
