import type { Storage } from "../../storage/storage.js";
import { apply, type Change, changing } from "../changes/change.js";
import { type Provenance, readReceipt, receiptFor } from "../changes/receipts.js";
import { folderOf, placeOf, receiptKey, type Target } from "../layout.js";
import type { BucketFile } from "../pipeline/files.js";
import { Refusal } from "../refusal.js";
import type { UploadRequest, Uploads } from "../schema.js";
import { checkPaths, discardUpload, stagedFiles, stageUploads } from "./staging.js";

/** Signs uploads for a run or for gold. What could never take its place is refused now, before it is sent. */
export async function signFor(
  { objects }: Storage,
  target: Target,
  { files, upload }: UploadRequest,
): Promise<Uploads> {
  const folder = folderOf(target);
  checkPaths(files);
  await objects.checkChange(files.map((file) => folder + file));
  return stageUploads(objects, folder, files, upload);
}

/** The files of an upload, of which scoring reads at least one. */
export async function uploadedFor({ objects }: Storage, target: Target, upload: string): Promise<BucketFile[]> {
  const staged = await stagedFiles(objects, folderOf(target), upload);
  if (scoredAmong(target, staged).length > 0) return staged;
  throw new Refusal(400, "Scoring passes over all these files, as it does dot files and READMEs. Rename them.");
}

/** `files` are those that the target has after the change, for its receipt. */
export type Replacement = Change & { files: BucketFile[] };

/** Turns an upload into the change that `plan` makes of it. Doing so again changes nothing. */
export function completeUpload(
  storage: Storage,
  target: Target,
  sender: { upload: string; submittedBy?: string; note?: string },
  plan: (staged: BucketFile[]) => Promise<Replacement>,
): Promise<Pick<Provenance, "submittedAt" | "submittedBy">> {
  const { objects } = storage;
  return changing(storage, target, async () => {
    const receipt = await readReceipt(objects, target, objects.list);
    const earlier = receipt?.upload === sender.upload ? receipt : undefined;
    const provenance = earlier ?? { ...sender, submittedAt: new Date().toISOString() };
    if (!earlier) {
      const { add, remove, files } = await plan(await uploadedFor(storage, target, sender.upload));
      add.set(receiptKey(target), await receiptFor(objects, scoredAmong(target, files), provenance));
      await apply(storage, target, { add, remove });
    }
    await discardUpload(objects, sender.upload);
    return { submittedAt: provenance.submittedAt, submittedBy: provenance.submittedBy };
  });
}

export const scoredAmong = (target: Target, files: BucketFile[]): BucketFile[] =>
  files.filter(({ file }) => placeOf(folderOf(target) + file).kind !== "passed-over");

/** The copies that put these files into the target's folder. One that is there already needs none. */
export function copiesInto(target: Target, files: BucketFile[]): Change["add"] {
  const copies = files.map((object) => [folderOf(target) + object.file, object] as const);
  return new Map(copies.filter(([key, object]) => key !== object.key));
}

/** Of these keys, those that none of the target's files will have. */
export function keysBesides(target: Target, files: BucketFile[], keys: string[]): string[] {
  const staying = new Set(files.map(({ file }) => folderOf(target) + file));
  return keys.filter((key) => !staying.has(key));
}
