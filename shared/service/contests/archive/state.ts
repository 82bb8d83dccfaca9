import type { Storage } from "../../../storage/storage.js";
import type { Key } from "../../../storage/table.js";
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

async function stateOf({ storage, key }: PhaseRequest, publication: Publication): Promise<Archive | undefined> {
  const { version } = publication;
  if ((await storage.objects.list(zipKey(publication))).length > 0) {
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
  const state = await stateOf(request, findPublication(request, version));
  if (!state) throw new Refusal(404, "This version has no archive yet. POST here to have it made.");
  return state;
}

/** Has a job make the archive of a version, unless it is there. */
export async function requestArchive(request: PhaseRequest, asked?: number): Promise<Archive> {
  const publication = findPublication(request, asked);
  const state = await stateOf(request, publication);
  if (state?.status === "ready") return state;
  const job = { ...request.key, version: publication.version };
  await request.storage.table.put(stateKey(job), {});
  await sendJob(request.storage, { kind: "archive", ...job });
  return { version: job.version, status: "queued" };
}

export const failArchive = ({ table }: Storage, key: VersionKey, reason: string): Promise<void> =>
  table.put(stateKey(key), { reason });
