import type { Options } from "../../evaluation/options.js";
import type { Report } from "../../evaluation/schema.js";
import { foldersOf } from "../../inputs/file-names.js";
import { isPassedOver, MAX_FILES } from "../../inputs/files.js";
import { nameFiles } from "../../inputs/pairing.js";
import { type ZipEntry, zipEntries } from "../../inputs/zip.js";
import { rezipped } from "../../inputs/zip-writer.js";
import type { ObjectStore } from "../../storage/objects.js";
import type { Storage } from "../../storage/storage.js";
import type { InputFile } from "../../text/input-file.js";
import { InputError } from "../../text/problems.js";
import { concurrently } from "../concurrently.js";
import type { RunTarget } from "../layout.js";
import { inputFile } from "../pipeline/contents.js";
import type { BucketFile } from "../pipeline/files.js";
import { JSON_PART, parseJson } from "../pipeline/results.js";
import { goldDetails } from "../queries/gold-details.js";
import { getDataset, getRun } from "../records.js";
import { stageOwnFile } from "./staging.js";

export type PartOf = (file: InputFile) => string | undefined;

/**
 * The files of a run or of gold that stay when an upload is added: those of other names and other parts. A zip that
 * holds some of each kind is made again, with the ones that stay.
 */
export async function otherTracks(
  objects: ObjectStore,
  partOf: PartOf,
  old: BucketFile[],
  { upload, staged }: { upload: string; staged: BucketFile[] },
): Promise<BucketFile[]> {
  /** A file that has no part is known by its name, without that of a zip around it. */
  const trackOf = (file: InputFile): string => partOf(file) ?? `/${file.name.replace(/^.*\.zip\//i, "")}`;
  const tracksIn = async (object: BucketFile): Promise<string[]> =>
    ((await entriesOf(objects, object)) ?? [inputFile(objects, object)]).map(trackOf);

  const tracks = new Set((await concurrently(staged, tracksIn)).flat());
  const names = new Set(staged.map(({ file }) => file));
  const stays = (file: InputFile): boolean => !tracks.has(trackOf(file));

  const kept = await concurrently(old, async (object): Promise<BucketFile[]> => {
    const entries = await entriesOf(objects, object);
    if (!entries) return !names.has(object.file) && stays(inputFile(objects, object)) ? [object] : [];
    const staying = entries.filter(stays);
    if (staying.length === 0) return [];
    if (staying.length === entries.length && !names.has(object.file)) return [object];
    // Zips of different tracks may well have one name.
    const file = names.has(object.file) ? `before-${upload.slice(0, 8)}/${object.file}` : object.file;
    const inside = staying.map((entry) => ({ ...entry, name: entry.name.slice(object.file.length + 1) }));
    return [await stageOwnFile(objects, upload, file, rezipped(inside))];
  });
  return kept.flat();
}

/** The data files in a zip. A zip that cannot be read counts as any other file, and the report says what is wrong. */
async function entriesOf(objects: ObjectStore, object: BucketFile): Promise<ZipEntry[] | undefined> {
  if (!/\.zip$/i.test(object.file)) return undefined;
  try {
    return (await zipEntries(inputFile(objects, object), MAX_FILES)).filter(({ name }) => !isPassedOver(name));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Gives the part of a run's file: by its name, or else as the last report found for this version of it. */
export async function pairingOf(storage: Storage, target: RunTarget): Promise<PartOf> {
  const details = await goldDetails(storage, await getDataset(storage.table, target.dataset));
  const known = new Set(details?.parts.map(({ part }) => part));
  const { split, predFiles }: Options = details?.options ?? {};
  const found = new Map((await lastInputs(storage, target)).map(({ file, etag, part }) => [`${etag} ${file}`, part]));
  return (file) => {
    const [named] = nameFiles([file], split, predFiles);
    const byName = named && [named.part, ...foldersOf(file.name)].find((name) => known.has(name));
    return byName ?? found.get(`${file.etag} ${file.name}`);
  };
}

async function lastInputs({ objects, table }: Storage, target: RunTarget): Promise<Report["inputs"]> {
  const result = (await getRun(table, target))?.outcome?.result;
  const bytes = result === undefined ? undefined : await objects.get(result + JSON_PART);
  return bytes ? parseJson<Report>(bytes).inputs : [];
}
