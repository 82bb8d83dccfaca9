import type { Statistic } from "../statistics/evidence.js";
import type { Chart } from "../text/chart.js";
import type { Records, Table } from "../text/table.js";
import type { Head } from "./format.js";
import type { OptionShape } from "./option.js";
import type { Scorer, Setup } from "./scorer.js";

export type Noun = [one: string, many: string];

/** A paper has other needs than a terminal: more room for tables, and no use for single errors. */
export type Medium = "terminal" | "paper";

/** What every task adds to a report. Its scores of one part and of all parts together have the same shape. */
export type ScoreFields<Scores = unknown> = { total: Scores | null; parts: Record<string, Scores> };

/** A metric with a name of its own, such as `macro-f1`. Any other metric is a path in the scores. */
export type NamedMetric = {
  title: string;
  path: string;
  /** Over several tracks, it is the mean of their scores, and not the score of their summed counts. */
  mean?: boolean;
  /** Only the tracks that have these scores, and so these counts, enter the mean. */
  requires?: { paths: string[]; columns: string[] };
  /** What to do where a run has no such score. */
  remedy?: string;
};

/** The tables of a comparison: for each, the names of its rows with their metrics. */
export type Breakdowns = Record<"metrics" | "classes" | "slices" | "kinds", [name: string, metric: string][]>;

/**
 * One kind of annotation under one set of rules. All of it is safe to import in a browser, except what `load` brings.
 * `Fields` are the task's own fields of a report.
 */
export type Task<Fields extends ScoreFields = ScoreFields, Options = object> = {
  /** The `task` of its reports. */
  name: string;
  /** The `rules` of its reports, where several tasks share a name. */
  rules?: string;
  /** As a sentence has it. */
  title: string;
  /** A `unit` is resampled, an `item` is in the gold, and a `span` is in any file. */
  nouns: Record<"unit" | "item" | "span" | "part", Noun>;

  options: OptionShape;
  /** Those of its options whose value, when it is a string, names a file. */
  fileOptions?: readonly string[];
  /** Those of its options that only describe the gold, and so do not go with its blind files. */
  goldOptions?: readonly string[];
  /** Whether a gold file that starts like this is the task's. The first task of the list takes what none claims. */
  claims?(head: Head): boolean;
  /** Whether a file without annotation is in the task's format. It counts once the task's name is known. */
  claimsBlind?(head: Head): boolean;
  /** Whether a prediction file may answer any part, whatever its name. The whole run is then counted as one job. */
  pairsByContent?: boolean;
  /** Loads the task's `scorer.ts`, which the page's bundle leaves out. */
  load(): Promise<{ setUp(setup: Setup<Options>): Promise<Scorer>; FORMAT_NAMES?: readonly string[] }>;

  /** Whether each part is an evaluation of its own, which is resampled by itself and has a column in a results table. */
  hasTracks: boolean;
  /** For a task that has tracks: whether gold files with these numbers of units are only documents of one corpus. */
  areDocuments?(units: number[], fileCount: number): boolean;
  /** Set by `withoutTracks`, and repeated in reports. */
  filesAre?: "documents";
  /** The parts that enter totals and means. By default, all. */
  pooledParts?(parts: string[]): string[];
  /** The first of these metrics that a run has is its headline. */
  headlines: string[];
  namedMetrics: Record<string, NamedMetric>;
  /** The plain name of the score at a path. */
  metricTitle?(path: string): string | undefined;
  /** A path in the scores, for messages. */
  exampleMetric: string;
  /** The score at a path, as a function of counts. `columns` are the counts that there are. */
  statistic(path: string, columns: Iterable<string>): Statistic | undefined;
  /** Whether the number at a path is no score, because the gold has nothing that it counts. */
  lacksScore?(path: string, scores: Fields["total"]): boolean;
  /** What the predictions would need to have the score at a path, whatever the gold: `labels`, say. */
  predictionsLack?(path: string, scores: Fields["total"]): string | undefined;
  /** Whether the resamples of this score are biased, as those of a macro average are. */
  isBiased?(path: string): boolean;
  /** For a task whose predictions may have a confidence: the score that its rankings are of, and its mean over the classes. */
  rankedScore?(scores: Fields["total"]): { path: string; macroPath?: string };
  /** Whether a further prediction can take another's partner in this score, so that its counts both rise and fall. */
  pairsByOverlap?(path: string): boolean;

  tables(report: Fields, medium: Medium): Table[];
  charts?(report: Fields): Chart[];
  /** Every figure of a report, for CSV. */
  records(report: Fields): Records;
  /** Other tools' tab-separated layouts, by the name of their format. */
  layouts?: Record<string, { records(report: Fields): Records }>;
  /** The columns of a results table, where the user names none. */
  usualMetrics: [metric: string, title: string][];
  breakdowns(scores: Fields["total"][]): Breakdowns;
  /** The title of the breakdown `kinds`. */
  kindsTitle: string;
};
