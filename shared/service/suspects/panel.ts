import type { Inputs } from "../../evaluation/evaluate.js";
import type { Options } from "../../evaluation/options.js";
import type { Figures } from "../contests/records/submissions.js";
import type { BucketFile } from "../pipeline/files.js";
import type { Place } from "./schema.js";

/** A run or a submission, by the name of its stored result, which changes with its files and with the gold. */
export type Entrant = {
  result: string;
  /** Throws `ObjectChanged` if they are no longer the files that gave the result. */
  files(): Promise<BucketFile[]>;
};

/** `parts` limits the vote to the tracks for which a submission counts. */
export type Ballot = Entrant & { parts?: string[] };

export type Voter = { name: string; ballots: Ballot[] };

export type Ranking = { part?: string; items: ({ name: string } & Place)[] };

/** By the entrant's `result`. */
export type Scores = Record<string, Figures[]>;

/** Those who vote on a gold, and are ranked by it: a dataset's runs, or the teams of a phase. */
export type Panel = {
  /** Some are still being scored against the present gold. */
  pending: boolean;
  metric?: string;
  /** The best first. */
  voters: Voter[];
  /** The options, over the gold's own, under which a ballot is read. */
  optionsOf?(ballot: Ballot): Promise<Options>;
  /** All whose scores decide the rankings. */
  entrants: Entrant[];
  /** Scores an entrant as the service would, if this were the gold. */
  scorerFor(gold: Inputs): Promise<(entrant: Entrant) => Promise<Figures[]>>;
  /** As they are, or under other scores. */
  rankings(scores?: Scores): Promise<Ranking[]>;
};
