import type { Command } from "commander";
import { terminalText } from "../../../shared/render/terminal.js";
import { newKey } from "../../../shared/service/contests/request-key.js";
import type { Registration, TeamList, TeamToken, TeamView } from "../../../shared/service/contests/schema/teams.js";
import { type ApiClient, apiClient } from "../../client/api-client.js";
import { print } from "./lines.js";
import { contestPath, findContest, findPhase, type Where } from "./place.js";

function printToken({ name, token }: TeamToken): void {
  console.error(terminalText(`Made a token of the team ${name}. Keep it now: it is not shown again.`));
  console.log(token);
}

const teamLines = ({ id, name, affiliation, baseline, disqualified, members, grants }: TeamView): string[] => [
  [id, name, affiliation, baseline && "baseline", disqualified && "disqualified"].filter(Boolean).join("  "),
  ...members.map((member) => `  token ${member.id}  ${member.name}`),
  ...grants.map(
    ({ phase, extraTries, closes }) =>
      `  in ${phase}: ${extraTries} more ${extraTries === 1 ? "try" : "tries"}${closes ? `, until ${closes}` : ""}`,
  ),
];

/** A name may hold what a path cannot, so it is looked up in the list. */
async function idOf(api: ApiClient, contest: string, team: string): Promise<string> {
  const { items } = await api.json<TeamList>("GET", `${contestPath(contest)}/participants`);
  const found = items.find(({ id, name }) => id === team || name.toLowerCase() === team.toLowerCase());
  return found?.id ?? api.stop(`there is no team ${team}. \`spantally contest teams\` lists them.`);
}

async function findTeam(team: string, options: Where, command: Command): Promise<{ api: ApiClient; path: string }> {
  const { api, path, contest } = await findContest(options, command);
  return { api, path: `${path}/participants/${await idOf(api, contest.contest, team)}` };
}

type Registering = Where & Omit<Registration, "name">;

export async function addTeam(name: string, options: Registering, command: Command): Promise<void> {
  const { api, path } = await findContest(options, command);
  const { affiliation, baseline } = options;
  printToken(await api.json<TeamToken>("POST", `${path}/participants`, { name, affiliation, baseline, key: newKey() }));
}

/** It sends no token, since one of another contest would be refused. */
export async function join(name: string, options: Registering, command: Command): Promise<void> {
  const { url, contest, affiliation, invite } = options;
  const api = apiClient(url, command, "");
  const path = contestPath(contest ?? api.stop("give --contest, with the name that the organisers gave you."));
  printToken(await api.json<TeamToken>("POST", `${path}/participants`, { name, affiliation, invite, key: newKey() }));
}

export async function invite(options: Where & { end?: boolean }, command: Command): Promise<void> {
  const { api, path } = await findContest(options, command);
  const made = await api.json<{ invite: string } | null>(options.end ? "DELETE" : "POST", `${path}/invitation`);
  print([made?.invite ?? "The invitation has ended."]);
}

export async function list(options: Where, command: Command): Promise<void> {
  const { api, path } = await findContest(options, command);
  const { items } = await api.json<TeamList>("GET", `${path}/participants`);
  print(items.length > 0 ? items.flatMap(teamLines) : ["No teams yet."]);
}

export async function addMember(team: string, name: string, options: Where, command: Command): Promise<void> {
  const { api, path } = await findTeam(team, options, command);
  printToken(await api.json<TeamToken>("POST", `${path}/members`, { name, key: newKey() }));
}

export async function removeMember(team: string, id: string, options: Where, command: Command): Promise<void> {
  const { api, path } = await findTeam(team, options, command);
  await api.send("DELETE", `${path}/members/${encodeURIComponent(id)}`);
  print([`Revoked ${id}.`]);
}

export async function grant(
  team: string,
  options: Where & { tries?: number; closes?: string; reason?: string; force?: boolean },
  command: Command,
): Promise<void> {
  const { api, path, contest } = await findPhase(options, command, "any");
  const { tries: extraTries, closes, reason, force } = options;
  if (extraTries === undefined && closes === undefined) api.stop("give --tries, --closes or both.");
  const body = { extraTries, closes: closes === "none" ? null : closes, reason, force };
  print(teamLines(await api.json<TeamView>("PUT", `${path}/grants/${await idOf(api, contest.contest, team)}`, body)));
}

export async function disqualify(
  team: string,
  options: Where & { undo?: boolean; reason?: string },
  command: Command,
): Promise<void> {
  const { api, path } = await findTeam(team, options, command);
  print(teamLines(await api.json<TeamView>("POST", path, { disqualified: !options.undo, reason: options.reason })));
}
