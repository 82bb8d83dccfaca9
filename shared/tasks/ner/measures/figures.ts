import type { Statistic } from "../../../statistics/evidence.js";
import { prf, ratio } from "../../../statistics/ratios.js";
import type { Prf } from "../../../statistics/schema.js";
import { EXTRA, HIT, MISS, VERDICTS } from "../outcomes.js";

type Formula = (sums: Float64Array) => number;

/** A number of the report, as a function of summed counts. The report and the resampling both call `value`. */
export class Figure implements Statistic {
  constructor(
    readonly columns: string[],
    readonly value: Formula,
    /** Only a `score` is a metric. */
    readonly kind: "score" | "count" | "setting" = "score",
    readonly rareShare?: Formula,
  ) {}
}

/** The same figures for each of several items, such as classes. A report has those that `keys` gives. */
export class Each<Item> {
  constructor(
    readonly keys: () => string[],
    readonly item: (key: string) => Item,
  ) {}
}

/** Figures that a report has only where its files can give them. */
export class Optional<Tree> {
  constructor(
    readonly isShown: () => boolean,
    readonly figures: Tree,
  ) {}
}

/** A function stands for figures that are only worked out when they are wanted. */
export type Figures = Figure | Each<Figures> | Optional<Figures> | (() => Figures) | { [key: string]: Figures };

/** The same shape, with numbers. */
export type ValuesOf<Tree> = Figures extends Tree
  ? unknown
  : Tree extends Figure
    ? number
    : Tree extends Each<infer Item>
      ? Record<string, ValuesOf<Item>>
      : Tree extends () => infer Made
        ? ValuesOf<Made>
        : Tree extends Optional<infer Inner>
          ? ValuesOf<Inner>
          : { [Key in Exclude<keyof Tree, OptionalKeys<Tree>>]: ValuesOf<Tree[Key]> } & {
              [Key in OptionalKeys<Tree>]?: ValuesOf<Tree[Key]>;
            } & (Tree extends PrfFigures ? { fBeta?: number } : unknown);

type OptionalKeys<Tree> = { [Key in keyof Tree]: Tree[Key] extends Optional<unknown> ? Key : never }[keyof Tree];

export type PrfFigures = Record<keyof Prf, Figure>;
export type ScoreFigures = PrfFigures & Record<"gold" | "predicted" | "correct", Figure>;
export type Score = ValuesOf<ScoreFigures>;

export function prfFigures(columns: string[], of: (sums: Float64Array) => Prf, rareShare?: Formula): PrfFigures {
  const figure = (value: Formula): Figure => new Figure(columns, value, "score", rareShare);
  return {
    precision: figure((sums) => of(sums).precision),
    recall: figure((sums) => of(sums).recall),
    f1: figure((sums) => of(sums).f1),
  };
}

export const prfOf = (hit: number, miss: number, extra: number): Prf =>
  prf(ratio(hit, hit + extra), ratio(hit, hit + miss));

function totalOf(sums: Float64Array, verdict: number): number {
  let total = 0;
  for (let at = verdict; at < sums.length; at += VERDICTS.length) total += sums[at];
  return total;
}

const correctOf: Formula = (sums) => totalOf(sums, HIT);
const goldOf: Formula = (sums) => totalOf(sums, HIT) + totalOf(sums, MISS);
const predictedOf: Formula = (sums) => totalOf(sums, HIT) + totalOf(sums, EXTRA);
const pooledPrf = (sums: Float64Array): Prf => prfOf(totalOf(sums, HIT), totalOf(sums, MISS), totalOf(sums, EXTRA));

/** Precision, recall and F1 with their counts. `columns` has the three counts of one item, or of several to be pooled. */
export function score(columns: string[]): ScoreFigures {
  const count = (value: Formula): Figure => new Figure(columns, value, "count");
  const { precision, recall, f1 } = prfFigures(columns, pooledPrf);
  return { precision, recall, f1, gold: count(goldOf), predicted: count(predictedOf), correct: count(correctOf) };
}

/** How often something came up. */
export const amount = (columns: string[]): Figure => new Figure(columns, (sums) => sums[HIT], "count");

export function valuesOf(tree: Figures, totals: ReadonlyMap<string, number>): unknown {
  let last: { columns: string[]; sums: Float64Array } | undefined;
  const visit = (figures: Figures): unknown => {
    if (typeof figures === "function") return visit(figures());
    if (figures instanceof Each)
      return Object.fromEntries(figures.keys().map((key) => [key, visit(figures.item(key))]));
    if (figures instanceof Optional) return visit(figures.figures);
    if (!(figures instanceof Figure)) {
      const values: Record<string, unknown> = {};
      for (const key in figures) {
        const each = figures[key];
        if (!(each instanceof Optional) || each.isShown()) values[key] = visit(each);
      }
      return values;
    }
    const { columns } = figures;
    if (columns !== last?.columns) {
      last = { columns, sums: new Float64Array(columns.length) };
      for (let at = 0; at < columns.length; at++) last.sums[at] = totals.get(columns[at]) ?? 0;
    }
    return figures.value(last.sums);
  };
  return visit(tree);
}

/** The score at a dotted path, with the keys that lead to it. A key may hold dots, so each is tried as its end. */
export function figureAt(figures: Figures, path: string[]): { figure: Figure; keys: string[] } | undefined {
  if (typeof figures === "function") return figureAt(figures(), path);
  if (figures instanceof Optional) return figureAt(figures.figures, path);
  if (figures instanceof Figure)
    return path.length === 0 && figures.kind === "score" ? { figure: figures, keys: [] } : undefined;
  for (let length = 1; length <= path.length; length++) {
    const key = path.slice(0, length).join(".");
    const inner = figures instanceof Each ? figures.item(key) : Object.hasOwn(figures, key) ? figures[key] : undefined;
    const found = inner && figureAt(inner, path.slice(length));
    if (found) return { figure: found.figure, keys: [key, ...found.keys] };
  }
  return undefined;
}
