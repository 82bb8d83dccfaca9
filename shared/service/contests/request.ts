import type { Storage } from "../../storage/storage.js";
import { quote } from "../../text/problems.js";
import { type Caller, nameOf, tokenNeeded, VISITOR } from "../access/callers.js";
import { Refusal } from "../refusal.js";
import { type Contest, getContest, noContest, type PhaseKey, phaseOf } from "./records/contests.js";
import { getTeam, grantOf, TEAM_ID, type Team, teamIdOf } from "./records/teams.js";
import type { LogEntry, PhaseView } from "./schema/contest.js";
import type { Phase } from "./schema/definition.js";
import { instantOf, isoOf } from "./times.js";

/** A request to a contest. `team` is the caller's, and `now` is the server's time when the request came. */
export type ContestRequest = { storage: Storage; caller: Caller; contest: Contest; team?: Team; now: string };
export type PhaseRequest = ContestRequest & { phase: Phase; key: PhaseKey };

export async function toContest(storage: Storage, caller: Caller, name: string): Promise<ContestRequest> {
  const now = isoOf(Date.now());
  const [contest, team] = await Promise.all([
    getContest(storage.table, name),
    caller.kind === "participant" ? getTeam(storage.table, caller.contest, caller.participant) : undefined,
  ]);
  // A visitor is not told whether a private contest exists.
  if (caller.kind === "visitor" && !contest?.definition.public) throw tokenNeeded();
  if (!contest) throw noContest(name);
  if (caller.kind === "participant" && !team) throw new Refusal(403, "The token's team is not in this contest.");
  return { storage, caller, contest, team, now };
}

export function toPhase(request: ContestRequest, name: string): PhaseRequest {
  const phase = phaseOf(request.contest, name);
  if (phase) return { ...request, phase, key: { contest: request.contest.name, phase: name } };
  const names = request.contest.definition.phases.map((known) => known.name).join(", ");
  throw new Refusal(404, `The contest has no phase ${quote(name)}. It has ${names}.`);
}

/** By its id or its name. */
export async function findTeam({ table }: Storage, contest: string, given: string): Promise<Team> {
  const byId = TEAM_ID.test(given) ? await getTeam(table, contest, given) : undefined;
  const team = byId ?? (await getTeam(table, contest, teamIdOf(given)));
  if (!team) throw new Refusal(404, `The contest has no participant ${quote(given)}.`);
  return team;
}

/** The caller whom a member of staff asks to stand in for, in a preview. */
export async function standIn(storage: Storage, caller: Caller, contest: string, as: string): Promise<Caller> {
  if (caller.kind === "visitor") throw tokenNeeded();
  if (caller.kind !== "staff") throw new Refusal(403, "Only staff can preview what others see.");
  if (as === "public") return VISITOR;
  const { id, name, members } = await findTeam(storage, contest, as);
  return { kind: "participant", contest, participant: id, name: members[0]?.name ?? name };
}

export function ownTeam({ team }: ContestRequest): Team {
  if (!team) throw new Refusal(403, "This needs a participant's token. For a baseline, register it as a team.");
  return team;
}

/** When a phase is open to a team. An extension can only lengthen it. */
export function windowOf(
  phase: Phase,
  team: Team | undefined,
  now: string,
): Pick<PhaseView, "state" | "opensAt" | "closesAt"> {
  const opens = instantOf(phase.opens ?? "", "start");
  const forAll = instantOf(phase.closes ?? "", "end");
  const extension = instantOf(grantOf(team, phase.name).closes ?? "", "end");
  const closes = forAll === undefined ? undefined : Math.max(forAll, extension ?? forAll);
  const instant = Date.parse(now);
  return {
    state: instant < (opens ?? instant) ? "upcoming" : instant > (closes ?? instant) ? "closed" : "open",
    opensAt: opens === undefined ? undefined : isoOf(opens),
    closesAt: closes === undefined ? undefined : isoOf(closes),
  };
}

/** Refuses a team's change to its submissions outside the phase, or after its disqualification. */
export function requireOpen({ phase, team, now }: PhaseRequest): void {
  if (team?.disqualified) throw new Refusal(403, "Your team is disqualified. Ask the organisers why.");
  const { state, opensAt, closesAt } = windowOf(phase, team, now);
  if (state === "open") return;
  const edge = state === "upcoming" ? `opens at ${opensAt}` : `closed at ${closesAt}`;
  throw new Refusal(403, `The phase ${phase.name} ${edge}.`);
}

export const logEntry = (
  { caller, now }: Pick<ContestRequest, "caller" | "now">,
  entry: Omit<LogEntry, "at" | "by">,
): LogEntry => ({ at: now, by: caller.kind === "visitor" ? "invitation" : (nameOf(caller) ?? "admin"), ...entry });
