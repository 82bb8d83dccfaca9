import type { Storage } from "../../storage/storage.js";
import { type Caller, hasRole } from "../access/callers.js";
import { concurrently } from "../concurrently.js";
import { knownGold } from "./datasets.js";
import { allContests, publicationsOf } from "./records/contests.js";
import { listSubmissions } from "./records/submissions.js";
import { allTeams } from "./records/teams.js";
import { type ContestRequest, toContest, windowOf } from "./request.js";
import type { ContestList, ContestView, Log } from "./schema/contest.js";
import { isoOf } from "./times.js";

export async function describeContest({ storage, caller, contest, team, now }: ContestRequest): Promise<ContestView> {
  const { definition, invite } = contest;
  const phases = await concurrently(definition.phases, async (phase) => {
    const { label, parts } = await knownGold(storage, phase);
    const published = publicationsOf(contest, phase.name).length;
    return {
      ...phase,
      ...windowOf(phase, team, now),
      task: label.task,
      rules: label.rules,
      parts,
      published,
    };
  });
  const member = caller.kind === "participant" ? caller.name : "";
  return {
    contest: contest.name,
    title: definition.title,
    description: definition.description,
    public: definition.public,
    phases,
    now,
    you: team && { id: team.id, name: team.name, member, disqualified: team.disqualified },
    definition: hasRole(caller, "admin") ? { ...definition, invite } : undefined,
  };
}

/** Staff see every contest, a participant its own, and a visitor the public ones. */
export async function listContests(storage: Storage, caller: Caller): Promise<ContestList> {
  const now = isoOf(Date.now());
  const requests =
    caller.kind === "participant"
      ? [await toContest(storage, caller, caller.contest)]
      : (await allContests(storage.table))
          .filter(({ definition }) => caller.kind === "staff" || definition.public)
          .map((contest) => ({ storage, caller, contest, now }));
  return { items: await concurrently(requests, describeContest), now };
}

export async function readLog({ storage: { table }, contest }: ContestRequest): Promise<Log> {
  const teams = await allTeams(table, contest.name);
  const submissions = await concurrently(contest.definition.phases, ({ name }) =>
    listSubmissions(table, { contest: contest.name, phase: name }),
  );
  const entries = [contest, ...teams, ...submissions.flat()].flatMap(({ log }) => log ?? []);
  return { items: entries.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)) };
}
