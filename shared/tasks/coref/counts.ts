import type { Statistic } from "../../statistics/evidence.js";
import { MATCHING_NAMES, type Matching } from "./match/matchings.js";
import { type Matches, reversed } from "./match/mentions.js";
import { blanc } from "./metrics/blanc.js";
import { chainTallies } from "./metrics/chains.js";
import {
  type CountTable,
  columnsOf,
  countRow,
  joinRows,
  scoresByMatching,
  statisticOf,
} from "./metrics/count-table.js";
import { distances } from "./metrics/distances.js";
import { chainOverlaps } from "./metrics/overlaps.js";
import { shapes } from "./metrics/shapes.js";
import { type Indexed, SHAPES } from "./model/indexed.js";
import type { CorefScores } from "./schema.js";

const COUNT_TABLE: CountTable = {
  matchings: MATCHING_NAMES,
  extras: [],
  shapes: SHAPES.slice(0, SHAPES.indexOf("zero")),
  blanc,
};

export const COLUMNS = columnsOf(COUNT_TABLE);

/** A document's counts, in the order of `COLUMNS`. */
export function countDocument(gold: Indexed, predicted: Indexed, matches: Record<Matching, Matches>): Float64Array {
  const exact = countMatching(gold, predicted, matches.exact);
  return joinRows(
    MATCHING_NAMES.map((name) =>
      matches[name] === matches.exact ? exact : countMatching(gold, predicted, matches[name]),
    ),
  );
}

function countMatching(gold: Indexed, predicted: Indexed, matches: Matches): number[] {
  return countRow({
    chains: chainTallies(chainOverlaps(gold, predicted, matches)),
    extras: [],
    shapes: shapes(gold, predicted, { gold: matches, predicted: reversed(matches, predicted) }).slice(
      0,
      COUNT_TABLE.shapes.length,
    ),
    distances: distances(gold, predicted, matches),
  });
}

/** The scores of some documents together. */
export function scoresOf(documents: Float64Array[]): CorefScores {
  return scoresByMatching(COUNT_TABLE, documents);
}

/** How a score follows from summed counts, by its path in `CorefScores`. */
export function corefStatistic(metric: string): Statistic | undefined {
  return statisticOf(COUNT_TABLE, metric);
}
