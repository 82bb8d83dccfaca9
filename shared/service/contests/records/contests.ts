import { shortHash } from "../../../inputs/digests.js";
import type { Storage } from "../../../storage/storage.js";
import type { Table } from "../../../storage/table.js";
import { quote } from "../../../text/problems.js";
import { Refusal } from "../../refusal.js";
import type { LogEntry } from "../schema/contest.js";
import { type Definition, nameSchema, type Phase } from "../schema/definition.js";
import type { Version } from "../schema/results.js";
import { changeRecord, readRecord, readRecords } from "./store.js";

/** One version of a phase's official results. Nothing in its folder ever changes. `digest` is of its grounds. */
export type Publication = Version & { phase: string; folder: string; digest?: string };

/** A phase's gold when it was last seen. `submittedAt` is that of its upload. */
export type SeenGold = { phase: string; dataset: string; fingerprint: string; submittedAt?: string };

/** The hashes of the files in a dataset's blind input, which has the key `input`. */
export type GoldTexts = { dataset: string; input: string; hashes: string[] };

/** Each record holds the log of its own changes, so that a change and its entry are one write. */
export type Contest = {
  name: string;
  definition: Definition;
  invite?: string;
  publications: Publication[];
  /** To log a replacement. */
  golds?: SeenGold[];
  /** To know a copy of its gold under another name. */
  texts?: GoldTexts[];
  log: LogEntry[];
};

/** A phase, by name. */
export type PhaseKey = { contest: string; phase: string };

export const CONTESTS = "contests";

export const filesFolder = ({ contest, phase }: PhaseKey): string => `contests/files/${contest}/${phase}/`;

export const getContest = async (table: Table, name: string): Promise<Contest | undefined> =>
  nameSchema.safeParse(name).success ? readRecord(table, { pk: CONTESTS, sk: name }) : undefined;

export const allContests = (table: Table): Promise<Contest[]> => readRecords(table, CONTESTS);

export const noContest = (name: string): Refusal => new Refusal(404, `There is no contest ${quote(name)}.`);

export const changeContest = (storage: Storage, name: string, edit: (contest: Contest) => Contest): Promise<Contest> =>
  changeRecord<Contest>(storage, { pk: CONTESTS, sk: name }, (contest) => {
    if (!contest) throw noContest(name);
    return edit(contest);
  });

/** It changes with all that a definition sets, and with nothing else. */
export const revisionOf = ({ definition, invite }: Contest): string => shortHash([definition, invite]);

export const phaseOf = ({ definition }: Contest, name: string): Phase | undefined =>
  definition.phases.find((phase) => phase.name === name);

/** Oldest first. */
export const publicationsOf = ({ publications }: Contest, phase: string): Publication[] =>
  publications.filter((publication) => publication.phase === phase);

/** All phases, or those on one dataset. */
export const phaseKeys = ({ name, definition }: Contest, dataset?: string): PhaseKey[] =>
  definition.phases
    .filter((phase) => dataset === undefined || phase.dataset === dataset)
    .map((phase) => ({ contest: name, phase: phase.name }));
