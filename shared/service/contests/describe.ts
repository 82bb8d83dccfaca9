import { hasRole } from "../access/callers.js";
import { concurrently } from "../concurrently.js";
import { knownGold } from "./datasets.js";
import { goldProblems, readPreparation } from "./jobs/gold.js";
import { allContests, publicationsOf, revisionOf } from "./records/contests.js";
import { listSubmissions } from "./records/submissions.js";
import { allTeams } from "./records/teams.js";
import { type Arrival, type ContestRequest, toContest, windowFor } from "./request.js";
import type { ContestList, ContestView, Log, PhaseView } from "./schema/contest.js";
import type { Phase } from "./schema/definition.js";

async function describePhase(request: ContestRequest, phase: Phase): Promise<PhaseView> {
  const { storage, caller } = request;
  const { label, parts, metric, fingerprint } = await knownGold(storage, phase);
  const preparation = caller.kind === "staff" && fingerprint && (await readPreparation(storage.objects, fingerprint));
  const problems = preparation ? goldProblems(preparation, phase) : [];
  return {
    ...phase,
    ...(await windowFor({ ...request, phase })),
    ...label,
    parts,
    rankedBy: metric,
    problems: problems.length > 0 ? problems : undefined,
    published: publicationsOf(request.contest, phase.name).length,
  };
}

export async function describeContest(request: ContestRequest): Promise<ContestView> {
  const { caller, contest, team, now } = request;
  const { definition, invite } = contest;
  const phases = await concurrently(definition.phases, (phase) => describePhase(request, phase));
  const member = caller.kind === "participant" ? caller.name : "";
  return {
    contest: contest.name,
    title: definition.title,
    description: definition.description,
    public: definition.public,
    phases,
    now,
    you: team && { id: team.id, name: team.name, member, baseline: team.baseline, disqualified: team.disqualified },
    definition: hasRole(caller, "admin") ? { ...definition, invite, revision: revisionOf(contest) } : undefined,
  };
}

/** Staff see every contest, a participant its own, and a visitor the public ones. */
export async function listContests(arrival: Arrival): Promise<ContestList> {
  const { storage, caller, now } = arrival;
  const requests =
    caller.kind === "participant"
      ? [await toContest(arrival, caller.contest)]
      : (await allContests(storage.table))
          .filter(({ definition }) => caller.kind === "staff" || definition.public)
          .map((contest) => ({ ...arrival, contest }));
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
