import type { Matches } from "../match/mentions.js";
import { blancOfEitherSide } from "../metrics/blanc.js";
import { chainTallies } from "../metrics/chains.js";
import { type CountTable, countRow } from "../metrics/count-table.js";
import { distances } from "../metrics/distances.js";
import { chainOverlaps, type Tally } from "../metrics/overlaps.js";
import { shapes } from "../metrics/shapes.js";
import { SHAPES } from "../model/indexed.js";
import { counterpartsOf, foundIn } from "./match/counterparts.js";
import type { Sides } from "./match/entities.js";
import { MATCHINGS } from "./match/pairs.js";
import { backwardOverlaps, inEveryEntity } from "./metrics/overlaps.js";
import { zeroScore } from "./metrics/zero.js";

export const COUNT_TABLE: CountTable = {
  matchings: MATCHINGS,
  extras: ["mor", "zero"],
  shapes: SHAPES,
  blanc: blancOfEitherSide,
};

/** A document's counts under one matching. The mention overlap ratio is given, as it depends on no matching. */
export function countMatching(sides: Sides, matches: Matches, overlap: Tally): number[] {
  const { gold, predicted } = sides;
  const counterparts = counterpartsOf(sides, matches);
  const found = { gold: foundIn(predicted, gold, counterparts), predicted: foundIn(gold, predicted, counterparts) };
  const overlaps = chainOverlaps(gold.document, predicted.document, found.gold);
  return countRow({
    chains: chainTallies(overlaps, {
      backward: backwardOverlaps(sides, found),
      forCeaf: inEveryEntity(sides, counterparts, overlaps),
    }),
    extras: [overlap, zeroScore(sides, counterparts)],
    shapes: shapes(gold.document, predicted.document, found),
    distances: distances(gold.document, predicted.document, found.gold),
  });
}
