import { quote } from "../../text/problems.js";
import { hasRole, tokenNeeded } from "../access/callers.js";
import { mintToken } from "../access/tokens.js";
import { Refusal } from "../refusal.js";
import { storeToken } from "./members.js";
import { getContest, noContest } from "./records/contests.js";
import { readMarks } from "./records/marks.js";
import { changeTeam, teamIdOf } from "./records/teams.js";
import { type Arrival, logEntry, requireInvitation } from "./request.js";
import { CONTEST_LIMITS } from "./schema/definition.js";
import { type Registration, registrationSchema, type TeamToken } from "./schema/teams.js";
import { fieldRefusal, parseSettings, settingsRefusal } from "./settings.js";

/** Repeated with the same key, it gives the same team and token. */
export async function register(arrival: Arrival, name: string, given: unknown): Promise<TeamToken> {
  const { storage, caller, now } = arrival;
  const asked = validRegistration(arrival, given);
  const { affiliation = "", baseline = false, invite = "", key } = asked;
  const contest = await getContest(storage.table, name);
  if (!hasRole(caller, "admin")) {
    requireInvitation(contest, invite);
    if (baseline) throw new Refusal(403, "Only an admin can register a baseline.");
  }
  if (!contest) throw noContest(name);
  const id = teamIdOf(asked.name);
  const teams = await readMarks(storage.table, name);
  if (teams.size >= CONTEST_LIMITS.teams && !teams.has(id)) {
    throw new Refusal(409, `The contest has reached the limit of ${CONTEST_LIMITS.teams} teams.`);
  }
  const { token, ...secret } = mintToken(key, [name, id]);
  const member = { ...secret, name: asked.name, createdAt: now };
  const team = await changeTeam(storage, name, id, (taken) => {
    if (taken?.members.some(({ hash }) => hash === member.hash)) return taken;
    if (taken)
      throw fieldRefusal(409, "name", `The name ${quote(asked.name)} is taken. Choose another, or ask for its token.`);
    const detail = baseline ? "as a baseline" : "";
    const log = [logEntry(arrival, { action: "register", participant: asked.name, detail })];
    const blank = { disqualified: false, grants: [], revoked: [] };
    return { id, name: asked.name, affiliation, baseline, members: [member], log, ...blank };
  });
  await storeToken(storage, name, id, member);
  return { id, name: team.name, member: member.id, token };
}

/** The caller comes first, so that a stranger learns nothing but the refusal. */
function validRegistration({ caller }: Arrival, given: unknown): Registration {
  if (!hasRole(caller, "admin") && Object(given).invite === undefined) {
    if (caller.kind === "visitor") throw tokenNeeded();
    throw new Refusal(403, "Registering a team takes an admin's token or the invitation's code.");
  }
  const { data, faults } = parseSettings(registrationSchema, given, "registration");
  if (!data) throw settingsRefusal(400, "The registration is wrong.", faults);
  return data;
}
