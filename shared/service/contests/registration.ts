import type { Storage } from "../../storage/storage.js";
import { quote } from "../../text/problems.js";
import { type Caller, hasRole, tokenNeeded } from "../access/callers.js";
import { hashOf, matches, mintToken } from "../access/tokens.js";
import { Refusal } from "../refusal.js";
import { storeToken } from "./members.js";
import { type Contest, getContest, noContest } from "./records/contests.js";
import { readMarks } from "./records/marks.js";
import { changeTeam, teamIdOf } from "./records/teams.js";
import { logEntry } from "./request.js";
import { CONTEST_LIMITS } from "./schema/definition.js";
import type { Registration, TeamToken } from "./schema/teams.js";
import { isoOf } from "./times.js";

export async function register(
  storage: Storage,
  caller: Caller,
  name: string,
  asked: Registration,
): Promise<TeamToken> {
  const contest = await getContest(storage.table, name);
  if (!hasRole(caller, "admin")) requireInvitation(contest, asked);
  if (!contest) throw noContest(name);
  if ((await readMarks(storage.table, name)).size >= CONTEST_LIMITS.teams) {
    throw new Refusal(409, `The contest has reached the limit of ${CONTEST_LIMITS.teams} teams.`);
  }
  const now = isoOf(Date.now());
  const { token, ...secret } = mintToken();
  const member = { ...secret, name: asked.name, createdAt: now };
  const { affiliation = "", baseline = false } = asked;
  const id = teamIdOf(asked.name);
  await changeTeam(storage, name, id, (taken) => {
    if (taken) throw new Refusal(409, `The name ${quote(asked.name)} is taken. Choose another, or ask for its token.`);
    const detail = baseline ? "as a baseline" : "";
    const log = [logEntry({ caller, now }, { action: "register", participant: asked.name, detail })];
    const blank = { disqualified: false, grants: [], revoked: [] };
    return { id, name: asked.name, affiliation, baseline, members: [member], log, ...blank };
  });
  await storeToken(storage, name, id, member);
  return { id, name: asked.name, member: member.id, token };
}

/** It looks at a request before that has been checked, so that a stranger learns nothing but the refusal. */
export function requireAdminOrInvite(caller: Caller, request: unknown): void {
  if (hasRole(caller, "admin") || Object(request).invite !== undefined) return;
  if (caller.kind === "visitor") throw tokenNeeded();
  throw new Refusal(403, "Registering a team takes an admin's token or the invitation's code.");
}

function requireInvitation(contest: Contest | undefined, { invite = "", baseline }: Registration): void {
  if (contest?.invite === undefined || !matches(invite.trim(), hashOf(contest.invite))) {
    throw new Refusal(403, "The invitation's code is wrong, or has been ended. Ask the organisers for it.");
  }
  if (baseline) throw new Refusal(403, "Only an admin can register a baseline.");
}
