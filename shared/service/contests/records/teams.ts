import { sha256 } from "../../../inputs/digests.js";
import type { Storage } from "../../../storage/storage.js";
import type { Table } from "../../../storage/table.js";
import type { LogEntry } from "../schema/contest.js";
import type { Grant, TeamView } from "../schema/teams.js";
import { marked } from "./marks.js";
import { changeRecord, readRecord, readRecords } from "./store.js";

/** A token of a team, by its id and hash. */
export type Member = TeamView["members"][number] & { hash: string };

export type Team = Omit<TeamView, "members"> & {
  members: Member[];
  /** The ids of tokens that were taken back, which a table restored from a backup may still hold. */
  revoked: string[];
  log: LogEntry[];
};

export const TEAM_ID = /^[0-9a-f]{12}$/;

export const teamsOf = (contest: string): string => `teams/${contest}`;

/** Names that look alike have one id, so that no team can pass for another. */
export function teamIdOf(name: string): string {
  const plain = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
  return sha256(plain).slice(0, 12);
}

export const getTeam = (table: Table, contest: string, id: string): Promise<Team | undefined> =>
  readRecord(table, { pk: teamsOf(contest), sk: id });

export const allTeams = (table: Table, contest: string): Promise<Team[]> => readRecords(table, teamsOf(contest));

export const changeTeam = (storage: Storage, contest: string, id: string, edit: (team?: Team) => Team): Promise<Team> =>
  marked(storage.table, contest, id, () => changeRecord(storage, { pk: teamsOf(contest), sk: id }, edit));

export const grantOf = (team: Pick<Team, "grants"> | undefined, phase: string): Grant =>
  team?.grants.find((grant) => grant.phase === phase) ?? { phase, extraTries: 0 };
