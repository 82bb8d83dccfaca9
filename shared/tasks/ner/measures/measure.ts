import type { Ranking } from "../../../statistics/ranking.js";
import type { Problems } from "../../../text/problems.js";
import type { Table } from "../../../text/table.js";
import type { Aligned } from "../align/aligned.js";
import type { PairKind } from "../counts/pair-kinds.js";
import type { Tally } from "../counts/tally.js";
import type { Labels } from "../labels.js";
import type { Matcher, Pairs } from "../match.js";
import type { NerSettings, Training } from "../settings.js";
import type { Figures, ValuesOf } from "./figures.js";

/** What a measure counts one part with. `aligned` and `pairs` hold one batch after another. */
export type CountContext = {
  aligned: Aligned;
  /** Every span of the batch, each in one outcome. */
  pairs: Pairs;
  /** For a measure that pairs spans in a way of its own. */
  matcher: Matcher;
  labels: Labels;
  /** Whether, so far, neither side is without labels; and whether both have links. */
  hasLabels(): boolean;
  comparesLinks(): boolean;
  settings: NerSettings;
  training: Training | undefined;
  tally: Tally;
  /** A new counter of this measure, for `tally.add`. The item's name is stored with each result. */
  counter(item: string): number;
};

export type Counter = {
  /** The counters to which each pair of this kind adds 1. That is the quickest way to count. */
  ofPair?(kind: PairKind): number[];
  /** Counts the batch, where that takes more than the kinds of its pairs. */
  count?(): void;
  /** Counts what can be counted only after the last batch. */
  finish?(): void;
  /** The confidences of all predictions and of each class's, unless some span has none. */
  rankings?(): Rankings | undefined;
  /** For an `optional` measure: whether the part's files can give it. */
  applies?(): boolean;
  /** Records what shows only at the end. `file` is that of the predictions. */
  check?(file: string, problems: Problems): void;
};

/** The names of one slice's counts. */
export type CountNames = {
  /** The hits, misses and extras of an item of this measure, or of another. */
  of(item: string, measure?: string): string[];
  /** The items that have counts. */
  items(measure?: string): string[];
  /** Whether an item has hits in any slice. */
  has(item: string, measure?: string): boolean;
  /** Whether the gold has any of an item, in any slice. */
  isInGold(item: string): boolean;
  /** Whether one of the names that `of` gives has a count. */
  isCounted(name: string): boolean;
  /** Whether the scores have another measure. */
  shows(measure: string): boolean;
  beta: number | undefined;
};

/** One field of the scores. The report, its schema, intervals, comparisons, tables and CSV all follow from this. */
export type Measure<Tree extends Figures = Figures, Values = never> = {
  description: string;
  /** Where only some files give it: which of the parts must have it, for their pooled scores to have it. */
  optional?: "every" | "some";
  /** `false` where only the whole has it. */
  isSliced?: false;
  counter?(context: CountContext): Counter;
  figures(counts: CountNames): Tree;
  /** The plain name of a figure. `keys` lead to its group, and `figure` is such as `F1`. */
  title?(keys: string[], figure: string): string;
  /** The paths that a comparison lists. By default, all that end in `f1`. */
  compared?: string[];
  /** By default, a row for each score. `false` where the report's other tables have its figures. */
  table?: MeasureTable<Values> | false;
};

type MeasureTable<Values> = {
  title: string;
  layout?(values: Values, beta: number | undefined): Omit<Table, "title">;
  /** A sentence that stands for the table in a terminal, unless the run has a `beta` or its headline is of this measure. */
  summary?(values: Values): string;
};

/** Keeps the types of a measure's figures, from which the type of the scores is made. */
export function measure<Tree extends Figures, Optional extends Measure["optional"] = undefined>(
  definition: Measure<Tree, ValuesOf<Tree>> & { optional?: Optional },
): Measure & { types?: { values: ValuesOf<Tree>; optional: Optional } } {
  return definition as Measure;
}

export type Rankings = { all: Ranking; byClass: Map<string, Ranking> };
