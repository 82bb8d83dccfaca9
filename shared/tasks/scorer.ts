import type { HashedFile, HashedPart } from "../inputs/digests.js";
import type { GoldPart, PredictionFile } from "../inputs/pairing.js";
import type { PartEvidence } from "../statistics/evidence.js";
import type { Ranking } from "../statistics/ranking.js";
import type { InputFile } from "../text/input-file.js";
import { InputError, type Place, type Problems, quote } from "../text/problems.js";
import type { Decision, ReadAs, Sample } from "./format.js";
import type { Collector } from "./judged.js";
import type { Reviewer } from "./review/reviewer.js";

export type Side = "gold" | "predictions";

/** What a task's scorer is made from. */
export type Setup<Options> = {
  options: Options;
  /** Every part of the gold. Empty where a file is checked on its own. */
  gold: HashedPart[];
  /** The files that an option names, as they were given. Throws `InputError` if they are not there. */
  filesOf(option: string): InputFile[];
  /** Puts a file under the run's limit on bytes, and hashes it as it is read. */
  admit(file: InputFile): HashedFile;
  /** For a check of predictions against gold that has only its tokens. */
  allowBlind: boolean;
  /** In a contest: `predOffsets` is what the check of the submission found, and nobody's word. */
  keepDoubts?: boolean;
  /** In the service: the share of the limits of a task that holds a whole run, which is 1 unless memory is short. */
  room?: number;
  problems: Problems;
};

/** What is counted at once: one part with its predictions or, for a task that pairs by content, the whole run. */
export type Job = { gold: GoldPart[]; predictions: PredictionFile[] };

/** What a job tells of its files as it goes. It is kept even if the job fails. */
export type JobLog = {
  problems: Problems;
  readAs(file: InputFile, side: Side, readAs: ReadAs): void;
  /** For a task that pairs by content: the parts that a prediction file answers. */
  answers(file: InputFile, parts: string[]): void;
  /** There only when every error is asked for. */
  newCollector?(): Collector;
  /** Nobody will read the evidence's `misses`. */
  skipMisses?: boolean;
};

/** What a file holds: its sentences or documents, its tokens, and its entities or mentions. */
export type FileSummary = { units: number; tokens: number; items: number };

export type Inspection = FileSummary & { readAs?: ReadAs; samples?: Sample[]; rules?: Decision[] };

export type BlindFile = {
  /** It has no dot. */
  extension: string;
  text: string;
  /** Its annotation may lie on the text, so predictions must have that text, and may bring their own tokens. */
  alignsByText?: boolean;
  /** Where the task has classes: the gold's. They are not handed out. */
  labels?: string[];
  /** The gold file, rewritten to have the very text that is handed out. Only where it has another. */
  tidied?: string;
};

/** Refuses a gold for contests. */
export function doubtfulWord(place: Place, found: string, remedy: string): InputError {
  const fault = `${quote(found)} may be part of the annotation, which a contest's input would give away.`;
  return new InputError("doubtful-word", place, `${fault} ${remedy}`);
}

export type Combined = {
  /** The task's fields of the report. */
  fields: { total: unknown; parts: Record<string, unknown> };
  /** For the parts that have predictions, in the order of the gold. */
  evidence: Map<string, PartEvidence>;
  /** Where the predictions have confidences: those of each class, in all the parts that `total` covers and in each. */
  rankings?: { total: Map<string, Ranking>; parts: Map<string, Ranking>[] };
};

/**
 * A task with its options read. A step that meets bad input records an error or throws `InputError`, and what it
 * returns is then not used. `Counts` must be plain data, as it may come from another thread.
 */
export type Scorer<Counts = unknown, Inspected extends Inspection = Inspection> = {
  /** All but the gold and the predictions that can move a figure. */
  signature(): Promise<Record<string, string | undefined>>;
  /** Checks one file on its own. */
  inspect(file: InputFile, side: Side, problems: Problems): Promise<Inspected | undefined>;
  /** Checks what concerns the gold as a whole, once each of its parts has passed. */
  checkGold?(parts: Inspected[], problems: Problems): Promise<void>;
  /**
   * A gold file with only what does not depend on its annotation, for a contest to hand out. It is written from
   * the words alone. Gold in which a word may be annotation is refused.
   */
  blind?(file: InputFile, problems: Problems): Promise<BlindFile>;
  /** What `audit` and `agree` need of the task. */
  review?(): Reviewer;
  count(job: Job, log: JobLog): Promise<Counts | undefined>;
  /** `counts` are those of the jobs, in the order of the gold. */
  combine(counts: Counts[], problems: Problems): Promise<Combined>;
};

/** The usual way from each part's result to the report's `parts` and the run's evidence. */
export function byPart<Scores>(results: Iterable<[string, { scores: Scores; evidence: PartEvidence }]>): {
  parts: Record<string, Scores>;
  evidence: Map<string, PartEvidence>;
} {
  const entries = [...results];
  return {
    parts: Object.fromEntries(entries.map(([part, { scores }]) => [part, scores])),
    evidence: new Map(entries.map(([part, { evidence }]) => [part, evidence])),
  };
}
