import type { Storage } from "../../storage/storage.js";
import { quote } from "../../text/problems.js";
import { type Caller, nameOf, tokenNeeded, VISITOR } from "../access/callers.js";
import { hashOf, matches } from "../access/tokens.js";
import { Refusal } from "../refusal.js";
import { type Contest, getContest, noContest, type PhaseKey, phaseOf } from "./records/contests.js";
import { getTeam, TEAM_ID, type Team, teamIdOf } from "./records/teams.js";
import type { LogEntry } from "./schema/contest.js";
import type { Phase } from "./schema/definition.js";
import { fieldRefusal } from "./settings.js";
import { isHeld } from "./shared-gold.js";
import { whyShut } from "./times.js";
import { type Window, windowOf } from "./window.js";

/** A request to a contest. `team` is the caller's, and `now` is the server's time when the request arrived. */
export type ContestRequest = { storage: Storage; caller: Caller; contest: Contest; team?: Team; now: string };
export type PhaseRequest = ContestRequest & { phase: Phase; key: PhaseKey };

export type Arrival = Pick<ContestRequest, "storage" | "caller" | "now">;

/** With the invitation's code, a visitor sees a contest that is not public. */
export async function toContest(
  { storage, caller, now }: Arrival,
  name: string,
  invite?: string,
): Promise<ContestRequest> {
  const [contest, team] = await Promise.all([
    getContest(storage.table, name),
    caller.kind === "participant" ? getTeam(storage.table, caller.contest, caller.participant) : undefined,
  ]);
  if (invite !== undefined) requireInvitation(contest, invite);
  // A visitor is not told whether a private contest exists.
  else if (caller.kind === "visitor" && !contest?.definition.public) throw tokenNeeded();
  if (!contest) throw noContest(name);
  if (caller.kind === "participant" && !team) throw new Refusal(403, "The token's team is not in this contest.");
  return { storage, caller, contest, team, now };
}

export function requireInvitation(contest: Contest | undefined, invite: string): void {
  if (contest?.invite !== undefined && matches(invite.trim(), hashOf(contest.invite))) return;
  throw fieldRefusal(403, "invite", "The invitation's code is wrong, or has been ended. Ask the organisers for it.");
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

/** When the phase is open to the caller, by the clock and by what other phases on its gold allow. */
export async function windowFor({ storage, contest, phase, team, now }: Omit<PhaseRequest, "key">): Promise<Window> {
  const window = windowOf(phase, team, now);
  const hasEnded = windowOf(phase, team && { ...team, baseline: false }, now).state === "closed";
  const held = !hasEnded && (await isHeld(storage, contest, phase, now));
  return held ? { ...window, state: "upcoming", held } : window;
}

/** Refuses a team's change to its submissions outside the phase, or after its disqualification. */
export async function requireOpen(request: PhaseRequest): Promise<void> {
  if (request.team?.disqualified) throw new Refusal(403, "Your team is disqualified. Ask the organisers why.");
  const window = await windowFor(request);
  if (window.state !== "open") throw new Refusal(403, `The phase ${request.phase.name} ${whyShut(window)}.`);
}

export const logEntry = (
  { caller, now }: Pick<ContestRequest, "caller" | "now">,
  entry: Omit<LogEntry, "at" | "by">,
): LogEntry => ({ at: now, by: caller.kind === "visitor" ? "invitation" : (nameOf(caller) ?? "admin"), ...entry });
