import { errorIn } from "../pipeline/files.js";
import { Refusal } from "../refusal.js";
import { changedSettings } from "./differences.js";
import { publicationsOf } from "./records/contests.js";
import { grantOf } from "./records/teams.js";
import type { PhaseRequest } from "./request.js";
import type { LogEntry } from "./schema/contest.js";
import type { Phase } from "./schema/definition.js";
import type { GrantRequest, TeamView } from "./schema/teams.js";
import { givesScores, phasesSharing } from "./shared-gold.js";
import { type Amendment, amend, because, teamView } from "./teams.js";
import { instantOf } from "./times.js";
import { windowOf } from "./window.js";

/** Sets a team's extra tries or its own deadline. They replace the earlier ones, so a repeated request adds nothing. */
export async function grant(
  request: PhaseRequest,
  given: string,
  { reason, force, ...asked }: GrantRequest,
): Promise<TeamView> {
  const phase = request.phase.name;
  if (asked.closes) await requireBlind(request, asked.closes, force);
  const changed = await amend(request, given, (team) => {
    const old = grantOf(team, phase);
    const extraTries = asked.extraTries ?? old.extraTries;
    const closes = asked.closes === undefined ? old.closes : (asked.closes ?? undefined);
    if (closes !== undefined && closes !== old.closes) requireLater(request.phase, closes);
    const logged = (action: LogEntry["action"], changes: string[]): Amendment["entries"] =>
      changes.length > 0 ? [{ action, phase, detail: because(changes, reason) }] : [];
    return {
      fields: { grants: [...team.grants.filter((other) => other.phase !== phase), { phase, extraTries, closes }] },
      entries: [
        ...logged("grant-tries", changedSettings({ "extra tries": old.extraTries }, { "extra tries": extraTries })),
        ...logged("extend", changedSettings({ deadline: old.closes }, { deadline: closes })),
      ],
    };
  });
  return teamView(changed);
}

function requireLater({ name, closes: forAll }: Phase, closes: string): void {
  if (forAll === undefined) throw new Refusal(400, `The phase ${name} has no deadline, so there is none to extend.`);
  if (Number(instantOf(closes, "end")) <= Number(instantOf(forAll, "end"))) {
    throw new Refusal(400, `The phase ${name} closes at ${forAll} for all. A team's own deadline must be later.`);
  }
}

/** After publication, an extension would let a team submit again when it has seen scores on the gold. */
async function requireBlind(request: PhaseRequest, closes: string, force = false): Promise<void> {
  const { storage, contest, phase, now } = request;
  if (publicationsOf(contest, phase.name).length === 0 || Number(instantOf(closes, "end")) < Date.parse(now)) return;
  const [, scoring] =
    (await phasesSharing(storage, contest, phase)).find(
      ([, other]) => other !== phase && givesScores(other) && windowOf(other, undefined, now).state !== "upcoming",
    ) ?? [];
  if (scoring)
    throw new Refusal(409, `The phase ${scoring.name} gives scores on this gold, so ${phase.name} cannot be extended.`);
  if (force) return;
  const message = `The results of ${phase.name} are published, so the team has seen its scores.`;
  throw new Refusal(409, `${message} To extend all the same, give force.`, [errorIn(phase.name, "published", message)]);
}
