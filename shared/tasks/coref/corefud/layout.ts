import type { CountLayout } from "../count-layout.js";
import { SHAPES } from "../indexed.js";
import { blancOfEitherSide } from "../metrics/blanc.js";

export const MATCHINGS = ["head", "partial", "exact"] as const;
export type Matching = (typeof MATCHINGS)[number];

export const LAYOUT: CountLayout = {
  matchings: MATCHINGS,
  extras: ["mor", "zero"],
  shapes: SHAPES,
  blanc: blancOfEitherSide,
};
