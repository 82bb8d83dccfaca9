import type { Storage } from "../../../storage/storage.js";
import type { Key } from "../../../storage/table.js";
import { LOST_AFTER_MS } from "../../pipeline/jobs.js";
import { Refusal } from "../../refusal.js";
import { sendJob } from "../jobs/job.js";
import type { PhaseKey, Publication } from "../records/contests.js";
import type { PhaseRequest } from "../request.js";
import { findPublication } from "../results/read.js";
import type { Archive } from "../schema/results.js";

export type VersionKey = PhaseKey & { version: number };

const stateKey = ({ contest, phase, version }: VersionKey): Key => ({
  pk: `archives/${contest}/${phase}`,
  sk: String(version),
});

export const zipKey = ({ folder }: Publication): string => `${folder}archive.zip`;

const isBuilt = async ({ objects }: Storage, publication: Publication): Promise<boolean> =>
  (await objects.list(zipKey(publication))).length > 0;

async function stateOf({ storage, key }: PhaseRequest, publication: Publication): Promise<Archive | undefined> {
  const { version } = publication;
  if (await isBuilt(storage, publication)) {
    return {
      version,
      status: "ready",
      url: await storage.objects.signDownload(zipKey(publication), "application/zip"),
    };
  }
  const item = await storage.table.get(stateKey({ ...key, version }));
  return (
    item && (item.reason ? { version, status: "failed", reason: String(item.reason) } : { version, status: "queued" })
  );
}

export async function readArchive(request: PhaseRequest, version?: number): Promise<Archive> {
  const publication = findPublication(request, version);
  const state = await stateOf(request, publication);
  if (!state) throw new Refusal(404, "This version has no archive yet. POST here to have it made.");
  if (state.status === "queued") await resumeArchive(request.storage, request.key.contest, publication, LOST_AFTER_MS);
  return state;
}

/** Has a job make the archive of a version, unless it is there. */
export async function requestArchive(request: PhaseRequest, asked?: number): Promise<Archive> {
  const publication = findPublication(request, asked);
  const state = await stateOf(request, publication);
  if (state?.status === "ready") return state;
  await queueArchive(request.storage, { ...request.key, version: publication.version });
  return { version: publication.version, status: "queued" };
}

async function queueArchive(storage: Storage, key: VersionKey): Promise<void> {
  await storage.table.put(stateKey(key), { queuedAt: Date.now() });
  await sendJob(storage, { kind: "archive", ...key });
}

/** Queues an archive again that was asked for at least `ageMs` ago, and is not there. */
export async function resumeArchive(
  storage: Storage,
  contest: string,
  publication: Publication,
  ageMs = 0,
): Promise<void> {
  const key = { contest, phase: publication.phase, version: publication.version };
  const item = await storage.table.get(stateKey(key));
  const isDue = item && Date.now() - Number(item.queuedAt ?? 0) >= ageMs;
  if (isDue && !(await isBuilt(storage, publication))) await queueArchive(storage, key);
}

export const failArchive = ({ table }: Storage, key: VersionKey, reason: string): Promise<void> =>
  table.put(stateKey(key), { reason });
