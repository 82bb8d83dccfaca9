import type { Storage } from "../../storage/storage.js";
import { currentObjects } from "../changes/journal.js";
import { concurrently } from "../concurrently.js";
import type { RunTarget } from "../layout.js";
import { type BucketFile, listRun } from "../pipeline/files.js";
import { currentGold } from "../pipeline/gold.js";
import type { FileList } from "../schema.js";
import { noDataset } from "./datasets.js";
import { noRun } from "./runs.js";

/** As bytes, so that a browser saves a user's file and never shows it. */
const signed = async ({ objects }: Storage, files: BucketFile[]): Promise<FileList> => ({
  items: await concurrently(files, async ({ file, size, key }) => ({
    file,
    size,
    url: await objects.signDownload(key, "application/octet-stream"),
  })),
});

export async function goldFiles(storage: Storage, dataset: string): Promise<FileList> {
  const { files } = await currentGold(storage.objects, dataset);
  if (files.length === 0) throw noDataset(dataset);
  return signed(storage, files);
}

export async function runFiles(storage: Storage, target: RunTarget): Promise<FileList> {
  const { predictions } = await listRun(await currentObjects(storage.objects, target), target);
  if (predictions.length === 0) throw noRun(target);
  return signed(storage, predictions);
}
