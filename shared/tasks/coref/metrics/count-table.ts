import type { Statistic } from "../../../statistics/evidence.js";
import { mean, prf, ratio } from "../../../statistics/ratios.js";
import type { Prf } from "../../../statistics/schema.js";
import { DISTANCE_BANDS } from "./distances.js";
import type { Fraction, Tally } from "./overlaps.js";
import type { Metrics, Ratios } from "./schema.js";

/** The tallies that all rules have, by their paths in `Metrics`. */
const CHAIN_TALLIES = [
  "mentions",
  "muc",
  "bcub",
  "ceafm",
  "ceafe",
  "lea",
  "blanc.coreference",
  "blanc.nonCoreference",
] as const;
export type ChainTallies = Record<(typeof CHAIN_TALLIES)[number], Tally>;

const CONLL_METRICS = ["muc", "bcub", "ceafe"];
const BLANC_KINDS = ["blanc.coreference", "blanc.nonCoreference"];

/** The counts that one set of rules keeps for each document, and its way of averaging BLANC. */
export type CountTable = {
  matchings: readonly string[];
  /** Further tallies, beside those of the chains and the shapes. */
  extras: readonly string[];
  shapes: readonly string[];
  blanc: (kinds: Ratios[]) => Prf;
};

/** What is counted in a document under one matching. The lists are in the order of those in the `CountTable`. */
export type MatchingCounts = { chains: ChainTallies; extras: Tally[]; shapes: Tally[]; distances: Fraction[] };

const talliesOf = ({ extras, shapes }: CountTable): string[] => [
  ...CHAIN_TALLIES,
  ...extras,
  ...shapes.map((shape) => `shapes.${shape}`),
];
const recallColumns = (path: string): string[] => [`${path}.recall.numerator`, `${path}.recall.denominator`];
const tallyColumns = (path: string): string[] => [
  ...recallColumns(path),
  `${path}.precision.numerator`,
  `${path}.precision.denominator`,
];

/** The names of a document's counts. Stored evidence goes by them. */
export function columnsOf(table: CountTable): string[] {
  return table.matchings.flatMap((matching) => [
    ...talliesOf(table).flatMap((tally) => tallyColumns(`${matching}.${tally}`)),
    ...DISTANCE_BANDS.flatMap((band) => recallColumns(`${matching}.distances.${band}`)),
  ]);
}

/** One matching's counts, in the order of its columns. */
export function countRow({ chains, extras, shapes, distances }: MatchingCounts): number[] {
  const row: number[] = [];
  for (const { recall, precision } of CHAIN_TALLIES.map((path) => chains[path]).concat(extras, shapes)) {
    row.push(recall[0], recall[1], precision[0], precision[1]);
  }
  return row.concat(...distances);
}

/** A document's counts, from the row of each matching. */
export function joinRows(rows: number[][]): Float64Array {
  const counts = new Float64Array(rows.length * rows[0].length);
  for (const [at, row] of rows.entries()) counts.set(row, at * row.length);
  return counts;
}

/** The scores of the documents' summed counts, under each matching. */
export function scoresByMatching<Scores>(table: CountTable, documents: Float64Array[]): Scores {
  const tallies = talliesOf(table);
  const width = 4 * tallies.length + 2 * DISTANCE_BANDS.length;
  const sums = new Float64Array(width * table.matchings.length);
  for (const counts of documents) addTo(sums, counts);
  const entries = table.matchings.map((name, at) => [name, metricsOf(table, tallies, sums.subarray(at * width))]);
  return Object.fromEntries(entries);
}

function addTo(sums: Float64Array, counts: Float64Array): void {
  for (let at = 0; at < sums.length; at++) sums[at] += counts[at];
}

function ratiosAt(sums: Float64Array, tally: number): Ratios {
  const at = 4 * tally;
  const { precision, recall, f1 } = prf(ratio(sums[at + 2], sums[at + 3]), ratio(sums[at], sums[at + 1]));
  return {
    precision,
    recall,
    f1,
    recallCounts: [sums[at], sums[at + 1]],
    precisionCounts: [sums[at + 2], sums[at + 3]],
  };
}

function metricsOf({ extras, shapes, blanc }: CountTable, tallies: string[], sums: Float64Array): Metrics {
  const of = (path: string): Ratios => ratiosAt(sums, tallies.indexOf(path));
  const [coreference, nonCoreference] = BLANC_KINDS.map(of);
  const bands = DISTANCE_BANDS.map((band, index) => {
    const at = 4 * tallies.length + 2 * index;
    return [band, { recall: ratio(sums[at], sums[at + 1]), recallCounts: [sums[at], sums[at + 1]] }];
  });
  return {
    mentions: of("mentions"),
    muc: of("muc"),
    bcub: of("bcub"),
    ceafm: of("ceafm"),
    ceafe: of("ceafe"),
    lea: of("lea"),
    blanc: { ...blanc([coreference, nonCoreference]), coreference, nonCoreference },
    ...Object.fromEntries(extras.map((path) => [path, of(path)])),
    conll: mean(CONLL_METRICS.map((path) => of(path).f1)),
    shapes: Object.fromEntries(shapes.map((shape) => [shape, of(`shapes.${shape}`)])) as Metrics["shapes"],
    distances: Object.fromEntries(bands),
  };
}

/** How a score follows from summed counts, by its path, such as `exact.lea.f1`. */
export function statisticOf(table: CountTable, metric: string): Statistic | undefined {
  const [matching, ...steps] = metric.split(".");
  if (!table.matchings.includes(matching)) return undefined;
  const over = (paths: string[], value: (tallies: Ratios[]) => number): Statistic => ({
    columns: paths.flatMap((path) => tallyColumns(`${matching}.${path}`)),
    value: (sums) => value(paths.map((_, tally) => ratiosAt(sums, tally))),
  });
  if (steps.join(".") === "conll") return over(CONLL_METRICS, (tallies) => mean(tallies.map(({ f1 }) => f1)));

  const measure = steps.pop() as keyof Prf;
  const path = steps.join(".");
  if (!["precision", "recall", "f1"].includes(measure)) return undefined;
  if (path === "blanc") return over(BLANC_KINDS, (kinds) => table.blanc(kinds)[measure]);
  if (talliesOf(table).includes(path)) return over([path], (tallies) => tallies[0][measure]);
  if (measure !== "recall" || !DISTANCE_BANDS.some((band) => path === `distances.${band}`)) return undefined;
  return { columns: recallColumns(`${matching}.${path}`), value: (sums) => ratio(sums[0], sums[1]) };
}
