import { Refusal } from "../refusal.js";
import { changedSettings } from "./differences.js";
import { listSubmissions } from "./records/submissions.js";
import { allTeams, changeTeam, type Team } from "./records/teams.js";
import { type ContestRequest, findTeam, logEntry } from "./request.js";
import type { LogEntry } from "./schema/contest.js";
import type { TeamChange, TeamList, TeamView } from "./schema/teams.js";
import { windowOf } from "./window.js";

export async function listTeams({ storage, contest }: ContestRequest): Promise<TeamList> {
  const teams = await allTeams(storage.table, contest.name);
  return { items: teams.map(teamView).sort((a, b) => a.name.localeCompare(b.name)) };
}

export const teamView = ({ id, name, affiliation, baseline, disqualified, members, grants }: Team): TeamView => ({
  ...{ id, name, affiliation, baseline, disqualified, grants },
  members: members.map((member) => ({ id: member.id, name: member.name, createdAt: member.createdAt })),
});

export type Amendment = { fields: Partial<Team>; entries: Pick<LogEntry, "action" | "detail" | "phase">[] };

/** An organiser's change to a team. One that has nothing to log changes nothing. */
export async function amend(request: ContestRequest, given: string, change: (team: Team) => Amendment): Promise<Team> {
  const found = await findTeam(request.storage, request.contest.name, given);
  return changeTeam(request.storage, request.contest.name, found.id, (team = found) => {
    const { fields, entries } = change(team);
    const logged = entries.map((entry) => logEntry(request, { ...entry, participant: team.name }));
    return logged.length === 0 ? team : { ...team, ...fields, log: [...team.log, ...logged] };
  });
}

export const because = (changes: string[], reason?: string): string =>
  [...changes, ...(reason ? [reason] : [])].join("; ");

export async function editTeam(
  request: ContestRequest,
  given: string,
  { reason, ...asked }: TeamChange,
): Promise<TeamView> {
  if (asked.baseline === false) await refuseLateEntries(request, given);
  const changed = await amend(request, given, (team) => {
    const { affiliation = team.affiliation, baseline = team.baseline, disqualified = team.disqualified } = asked;
    const changes = changedSettings(
      { affiliation: team.affiliation, baseline: team.baseline },
      { affiliation, baseline },
    );
    const entries: Amendment["entries"] = [];
    if (changes.length > 0) entries.push({ action: "change-team", detail: because(changes, reason) });
    if (disqualified !== team.disqualified) {
      entries.push({ action: disqualified ? "disqualify" : "reinstate", detail: reason ?? "" });
    }
    return { fields: { affiliation, baseline, disqualified }, entries };
  });
  return teamView(changed);
}

/** A baseline can submit after the deadline, and must not get a rank for that. */
async function refuseLateEntries({ storage, contest }: ContestRequest, given: string): Promise<void> {
  const team = await findTeam(storage, contest.name, given);
  for (const phase of team.baseline ? contest.definition.phases : []) {
    const late = (await listSubmissions(storage.table, { contest: contest.name, phase: phase.name }, team.id))
      .filter(({ status }) => ["queued", "failed", "accepted"].includes(status))
      .find(({ submittedAt }) => windowOf(phase, { ...team, baseline: false }, submittedAt).state === "closed");
    if (!late) continue;
    const fault = `The baseline's submission ${late.id} was made after the deadline of ${phase.name}`;
    throw new Refusal(409, `${fault}. Withdraw it before the team gets a rank.`);
  }
}
