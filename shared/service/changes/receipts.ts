import { sha256 } from "../../inputs/digests.js";
import { type ObjectStore, ObjectUnreadable } from "../../storage/objects.js";
import { FORMAT } from "../../storage/table.js";
import { manyAtOnce } from "../concurrently.js";
import { receiptKey, type Target } from "../layout.js";
import { readJsonFile } from "../pipeline/contents.js";
import type { BucketFile, Lister } from "../pipeline/files.js";

/** Who sent a run or a dataset's gold, and when. It is kept in the bucket, since a copy resets the files' own times. */
export type Provenance = { submittedAt: string; submittedBy?: string; upload?: string; note?: string };

/** `files` ties it to what was sent, so that it does not pass to files that are dropped in later. */
type Receipt = Provenance & { files: string };

/** Enough to tell two runs of one size apart, and quick even for a gigabyte. */
const SAMPLE_BYTES = 2 ** 20;

function ifUnreadable(error: unknown): string {
  if (error instanceof ObjectUnreadable) return "";
  throw error;
}

/** Unlike an ETag, this is the same in every copy of the bucket. */
async function identify(objects: ObjectStore, files: BucketFile[]): Promise<string> {
  const lines = await manyAtOnce(files, async (object) => {
    const sample = object.size === 0 ? "" : await objects.readStart(object, SAMPLE_BYTES).catch(ifUnreadable);
    return JSON.stringify([object.file, object.size, sha256(sample)]);
  });
  return sha256(lines.sort().join("\n"));
}

export async function receiptFor(objects: ObjectStore, files: BucketFile[], provenance: Provenance): Promise<string> {
  const receipt: Receipt = { ...provenance, files: await identify(objects, files) };
  return JSON.stringify({ format: FORMAT, ...receipt });
}

export async function readReceipt(objects: ObjectStore, target: Target, list: Lister): Promise<Receipt | undefined> {
  const key = receiptKey(target);
  const object = (await list(key)).find((listed) => (listed.countsAs ?? listed.key) === key);
  const receipt = object && (await readJsonFile(objects, object));
  return typeof receipt === "object" ? (receipt as Receipt) : undefined;
}

/** The receipt of these very files, or else the time of the newest. There must be a file. */
export async function provenanceOf(
  objects: ObjectStore,
  target: Target,
  list: Lister,
  files: BucketFile[],
): Promise<Provenance> {
  const receipt = await readReceipt(objects, target, list);
  if (receipt && receipt.files === (await identify(objects, files))) {
    const { submittedAt, submittedBy, upload, note } = receipt;
    return { submittedAt, submittedBy, upload, note };
  }
  return {
    submittedAt: files.map(({ modified }) => modified).sort()[files.length - 1],
    submittedBy: undefined,
    upload: undefined,
    note: undefined,
  };
}
