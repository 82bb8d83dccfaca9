import { createWriteStream } from "node:fs";
import { rename } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import type { ContestList, ContestView, PhaseView } from "../../../shared/service/contests/schema/contest.js";
import { type ApiClient, apiClient } from "../../client/api-client.js";

export type Where = { url: string; contest?: string; phase?: string; as?: string };

export type InContest = { api: ApiClient; path: string; contest: ContestView };
export type InPhase = InContest & { phase: PhaseView };

export const contestPath = (name: string): string => `/v1/contests/${encodeURIComponent(name)}`;

/** With a token, a route that anyone can call is asked for at its copy, whose rate strangers cannot use up. */
export const ownRoute = (path: string): string =>
  process.env.SPANTALLY_TOKEN?.trim() ? path.replace("/v1/", "/v1/my/") : path;

/** Leaves out what is not given. */
export function queryText(values: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

/** The contest that is named, or else the only one that the token opens. */
export async function findContest({ url, contest: asked, as }: Where, command: Command): Promise<InContest> {
  const api = apiClient(url, command);
  const seen = asked === undefined ? (await api.json<ContestList>("GET", ownRoute("/v1/contests"))).items : [];
  if (asked === undefined && seen.length !== 1) {
    const names = seen.map(({ contest }) => contest).join(", ");
    api.stop(
      names
        ? `there are several contests. Give --contest: ${names}.`
        : "no contest is open to you. Put your token in SPANTALLY_TOKEN.",
    );
  }
  const path = contestPath(asked ?? seen[0].contest);
  const contest =
    (as === undefined && seen[0]) || (await api.json<ContestView>("GET", ownRoute(path) + queryText({ as })));
  return { api, path, contest };
}

/** Each narrows a contest's phases to those that a command may mean. A guess could cost a try, so there is none. */
const PHASES = {
  any: (phases: PhaseView[]) => phases,
  open: (phases: PhaseView[]) => phases.filter(({ state }) => state === "open"),
  published: (phases: PhaseView[]) => phases.filter(({ published }) => published > 0),
  /** For reading: the open ones, or else the last that has closed. */
  current(phases: PhaseView[]): PhaseView[] {
    const open = PHASES.open(phases);
    return open.length > 0 ? open : phases.filter(({ state }) => state === "closed").slice(-1);
  },
};

export async function findPhase(where: Where, command: Command, meant: keyof typeof PHASES): Promise<InPhase> {
  const { api, path, contest } = await findContest(where, command);
  const { phases } = contest;
  const named = phases.filter(({ name }) => name === where.phase);
  const candidates = where.phase !== undefined ? named : phases.length === 1 ? phases : PHASES[meant](phases);
  if (candidates.length !== 1) {
    api.stop(
      `say which phase is meant, with --phase: ${phases.map(({ name, state }) => `${name} (${state})`).join(", ")}.`,
    );
  }
  return { api, contest, phase: candidates[0], path: `${path}/phases/${candidates[0].name}` };
}

/** A download that breaks off leaves no file under its name. */
export async function save(api: ApiClient, reply: Response, path: string): Promise<void> {
  if (!reply.ok || !reply.body) return api.stop(`the download failed (${reply.status}). Try again.`);
  const draft = `${path}.part`;
  await pipeline(reply.body, createWriteStream(draft))
    .then(() => rename(draft, path))
    .catch((error: Error) => api.stop(`${path} cannot be saved: ${error.message}`));
}
