import type { Matches } from "../match/mentions.js";
import { type Indexed, SHAPES } from "../model/indexed.js";
import type { Tally } from "./overlaps.js";
import { Shares } from "./shares.js";

/** For each mention of a side, the one of the other side that it is found as, or -1. */
export type Found = { gold: Matches; predicted: Matches };

/** Mention identification for each of `SHAPES`. Each side's mention counts by its own shape. */
export function shapes(gold: Indexed, predicted: Indexed, found: Found): Tally[] {
  const recalls = foundByShape(gold.shapes, found.gold).fractions();
  const precisions = foundByShape(predicted.shapes, found.predicted).fractions();
  return recalls.map((recall, shape) => ({ recall, precision: precisions[shape] }));
}

function foundByShape(shapeOf: Uint8Array, found: Matches): Shares {
  const shares = new Shares(SHAPES.length);
  for (let at = 0; at < shapeOf.length; at++) shares.add(shapeOf[at], found[at] >= 0);
  return shares;
}
