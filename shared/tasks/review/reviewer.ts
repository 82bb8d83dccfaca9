import type { GoldPart, PredictionFile } from "../../inputs/pairing.js";
import type { Mark } from "../../statistics/schema.js";
import type { InputFile } from "../../text/input-file.js";
import type { Problems } from "../../text/problems.js";
import type { Corpus } from "./corpus.js";
import type { Finding, Findings } from "./findings.js";

/** A run's files with the gold that they answer, as in a scorer's job. */
export type Sides = { gold: GoldPart[]; predictions: PredictionFile[] };

/** What to do to one unit of the gold. The marks lie on places, as in a `Corpus`. */
export type Edit = {
  remove: Mark[];
  add: Mark[];
  /** For chains: these mentions then go to the chain of `joins` or, without that, to a new one. */
  regroup?: { mentions: Mark[]; joins?: Mark };
};

export type Explanation = {
  kind: string;
  shape: string;
  /** As in an error: its own span, then any that it is linked to. */
  gold: Mark[];
  predicted: Mark[];
  edit: Edit;
  /** What the edit does, in a sentence. */
  action: string;
};

export type Correction = Edit & { id: string; unit: number };

export type Rewritten = {
  bytes: Uint8Array;
  /** There only if the file has become JSON Lines: the options that change with that. */
  newOptions?: Record<string, unknown>;
  /** The reason for each id of a correction that is not in the bytes. */
  skipped: Map<string, string>;
};

/** How the annotations of two people in one unit are scored. */
export type PairScore = {
  title: string;
  /** Those of one side's marks that count. */
  scored(marks: Mark[]): Mark[];
  /** Each side is as `scored` has given it. */
  count(a: Mark[], b: Mark[]): number[];
  /** In place of `count`, where two of a corpus's `documents` say more than their marks. */
  countDocuments?(a: unknown, b: unknown): number[] | undefined;
  /** The label of the spans that have none. */
  noLabel?: string;
  /** From the counts' sums over some units. */
  value(sums: number[]): number;
};

/** A task's share of checking the gold. A step that meets bad input records an error, and its result is then not used. */
export type Reviewer = {
  /** A file on its own. */
  read(file: InputFile, problems: Problems): Promise<Corpus | undefined>;
  /** For each part that is answered: the gold's units with the predictions' spans. */
  readOnGold(sides: Sides, problems: Problems): Promise<Map<string, Corpus> | undefined>;
  /** For each part that is answered. Units are numbered as in the gold's `Corpus`. */
  find(sides: Sides, problems: Problems): Promise<Map<string, Findings> | undefined>;
  /** `gold` are the marks of the finding's unit. */
  explain(finding: Finding, gold: Mark[], quoted: (mark: Mark) => string): Explanation;
  /** `gold` are the files of all parts. */
  correct(
    file: InputFile,
    corrections: Correction[],
    problems: Problems,
    gold: InputFile[],
  ): Promise<Rewritten | undefined>;
  pairScore: PairScore;
};
