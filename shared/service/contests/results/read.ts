import { normalPart } from "../../../inputs/file-names.js";
import { listed, quote } from "../../../text/problems.js";
import { Refusal } from "../../refusal.js";
import { knownGold } from "../datasets.js";
import { type Publication, publicationsOf } from "../records/contests.js";
import type { PhaseRequest } from "../request.js";
import type { ContestBoard, Results, Standing, Version } from "../schema/results.js";
import { boardEntries } from "./entries.js";
import { readPublished, readTested } from "./snapshot.js";
import { boardOf, metricOf } from "./standings.js";

export type BoardQuery = { part?: string; version?: number; live?: boolean };

/** The newest version unless one is named. */
export function findPublication({ contest, phase, caller }: PhaseRequest, version?: number): Publication {
  const all = publicationsOf(contest, phase.name);
  if (all.length === 0) throw new Refusal(caller.kind === "staff" ? 404 : 403, "The results have not been published.");
  const found = all[(version ?? all.length) - 1];
  if (!found) throw new Refusal(404, `There is no version ${version} of the results. The newest is ${all.length}.`);
  return found;
}

export const versionOf = ({ version, publishedAt, note }: Version): Version => ({ version, publishedAt, note });

export async function readResults(request: PhaseRequest, version?: number): Promise<Results> {
  const publication = findPublication(request, version);
  const tested = await readTested(request.storage, publication);
  return {
    ...versionOf(publication),
    ...(tested ?? (await readPublished(request.storage, publication))),
    tested: tested !== undefined,
    versions: publicationsOf(request.contest, request.phase.name).map(versionOf),
  };
}

/** The official results once there are some, and else the standings as they are. */
export async function readBoard(request: PhaseRequest, { version, live, ...query }: BoardQuery): Promise<ContestBoard> {
  const part = query.part && normalPart(query.part);
  const isPublished = publicationsOf(request.contest, request.phase.name).length > 0;
  if (version === undefined && (live || !isPublished)) return liveBoard(request, part);
  const publication = findPublication(request, version);
  const { metric, boards } = await readPublished(request.storage, publication);
  const board = boards.find((known) => known.part === part);
  if (!board)
    throw noPart(
      String(part),
      boards.flatMap((known) => known.part ?? []),
    );
  return { metric, ...board, version: publication.version, publishedAt: publication.publishedAt };
}

async function liveBoard({ storage, key, phase, caller }: PhaseRequest, part?: string): Promise<ContestBoard> {
  const isStaff = caller.kind === "staff";
  if (!isStaff && phase.leaderboard !== "live") {
    throw new Refusal(
      403,
      "The standings are hidden. This phase shows only official results, once they are published.",
    );
  }
  if (!isStaff && part !== undefined && !phase.tracks && phase.feedback === "headline") {
    throw new Refusal(403, "The boards of single parts are hidden until the results are published.");
  }
  const [{ parts, basis }, entries] = await Promise.all([knownGold(storage, phase), boardEntries(storage.table, key)]);
  if (part !== undefined && !parts.includes(part)) throw noPart(part, parts);
  const field = { phase, parts, entries, basis };
  const { items } = boardOf(field, part);
  return { metric: metricOf(field), part, items: isStaff ? items : items.map(withoutSlices) };
}

const withoutSlices = ({ rank, participant, value, affiliation, baseline }: Standing): Standing => ({
  rank,
  participant,
  value,
  affiliation,
  baseline,
});

const noPart = (part: string, parts: string[]): Refusal =>
  new Refusal(400, `There is no board for ${quote(part)}. The parts are ${listed(parts)}.`);
