import { randomBytes } from "node:crypto";
import type { ObjectStore } from "../../storage/objects.js";
import type { Storage } from "../../storage/storage.js";
import type { Problem } from "../../text/problems.js";
import { concurrently } from "../concurrently.js";
import { resultsPrefix, type Target } from "../layout.js";
import { getRecord } from "../records.js";
import { UNREADABLE } from "./files.js";
import { queueOrFail } from "./jobs.js";

/*
 * A result is a few objects that never change. Each is written under a name of its own, and a job reuses only the
 * one that its record points at. So once a record has left a result it never returns to it, and the result can go.
 */

export const JSON_PART = ".json";
export const EVIDENCE_PART = ".evidence";
/** It comes later, and only for a large run. */
export const ERRORS_PART = ".errors";
/** A folder of a gold's result, for its suspects and corrections. They come when somebody asks. */
export const REVIEW_PART = ".review/";

/** A result with a file that could not be read is never reused: the right to read it may have been given since. */
export function newResult(target: Target, fingerprint: string, problems: Problem[] = []): string {
  const name = problems.some(({ code }) => code === UNREADABLE) ? UNREADABLE : fingerprint;
  return `${resultsPrefix(target)}${name}-${randomBytes(6).toString("hex")}`;
}

export const isResultOf = (result: string, fingerprint: string): boolean => result.includes(`/${fingerprint}-`);

/** Whether a result is of these inputs, and all its parts are still there. */
export async function isReusable(
  objects: ObjectStore,
  result: string | undefined,
  fingerprint: string,
  parts: number,
): Promise<boolean> {
  if (result === undefined || !isResultOf(result, fingerprint)) return false;
  const needed = [result + JSON_PART, result + EVIDENCE_PART];
  return (await objects.list(result)).filter(({ key }) => needed.includes(key)).length === parts;
}

export const parseJson = <T>(bytes: Uint8Array): T => JSON.parse(new TextDecoder().decode(bytes));

/** Reads a part of a result. If it is gone and the record still points at it, the target is scored again. */
export async function readResult(
  storage: Storage,
  target: Target,
  result: string,
  part: string,
): Promise<Uint8Array | undefined> {
  const bytes = await storage.objects.get(result + part);
  if (bytes) return bytes;
  const record = await getRecord(storage.table, target);
  if (record?.settled && record.outcome?.result === result) await queueOrFail(storage, target);
  return undefined;
}

/** Removes superseded results, and those of workers that lost or died. */
export async function sweepResults({ objects, table }: Storage, target: Target): Promise<void> {
  // In this order: if the record is settled after the listing, no job that wrote a listed object can still commit.
  const listed = await objects.list(resultsPrefix(target));
  const record = await getRecord(table, target);
  if (!record?.settled) return;
  const live = record.outcome?.result;
  const dead = listed.filter(({ key }) => live === undefined || !key.startsWith(live));
  await concurrently(dead, ({ key }) => objects.remove(key));
}
