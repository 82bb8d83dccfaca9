import { readOptions } from "../../evaluation/dataset-options.js";
import type { Options } from "../../evaluation/options.js";
import { EXTRA, isSetting, SETTINGS } from "../../inputs/dataset-folder.js";
import { expand } from "../../inputs/files.js";
import { chooseGold } from "../../inputs/pairing.js";
import type { ObjectStore } from "../../storage/objects.js";
import type { Storage } from "../../storage/storage.js";
import { Problems, quote } from "../../text/problems.js";
import type { Edit } from "../merge-patch.js";
import { inputFile } from "../pipeline/contents.js";
import type { BucketFile } from "../pipeline/files.js";
import { currentGold, type Gold } from "../pipeline/gold.js";
import { Refusal } from "../refusal.js";
import type { Completion, GoldPreview } from "../schema.js";
import { scoredAmong } from "./completion.js";
import { editedOptions, requireExtras } from "./options.js";
import { otherTracks } from "./tracks.js";

/** A dataset's gold as a change would leave it. `options` are there if they are to become its dataset.json. */
export type Draft = { dataset: string; old: Gold; files: BucketFile[]; options?: Options };

export type PartChange = GoldPreview["parts"][number];

/**
 * The gold with an upload in its place or, with `keep`, in the place of the same parts. As a run keeps its tags, a
 * dataset keeps its options and their files, unless the upload brings a dataset.json.
 */
export async function draftOfUpload(
  { objects }: Storage,
  dataset: string,
  staged: BucketFile[],
  { upload, keep, replace, options: edit }: Completion & { options: Edit },
): Promise<Draft & { parts: PartChange[] }> {
  const old = await currentGold(objects, dataset);
  if (replace === false && old.files.length > 0) {
    throw new Refusal(409, `There is a dataset ${quote(dataset)} already. Choose another name, or replace it.`);
  }
  const names = new Set(staged.map(({ file }) => file));
  const keepsSettings = keep || !names.has(SETTINGS);
  const settings = old.files.filter(({ file }) => keepsSettings && isSetting(file) && !names.has(file));
  const brought = [...settings, ...staged];
  const options = await editedOptions(objects, brought, edit);
  if (options) requireExtras(objects, options, brought);

  const choice = options ?? (await optionsIn(objects, brought));
  const partsIn = (files: BucketFile[]) => partsOf(objects, scoredAmong({ dataset }, dataIn(files)), choice);
  const [had, sent] = [await partsIn(old.files), await partsIn(staged)];
  const partOf = new Map([...had, ...sent].map(({ file, part }) => [file, part]));
  const kept = keep
    ? await otherTracks(objects, ({ name }) => partOf.get(name), dataIn(old.files), { upload, staged: dataIn(staged) })
    : [];
  const files = [...kept, ...brought];
  if (dataIn(files).length === 0) {
    throw new Refusal(400, `There is no gold in this upload, only ${SETTINGS} or files in ${EXTRA}. Add it.`);
  }
  const before = await partsOf(objects, dataIn(old.files), await optionsIn(objects, old.files));
  return { dataset, old, files, options, parts: partChanges(before, sent, await partsIn(files)) };
}

/** The files that are no options, nor named by them. */
export const dataIn = (files: BucketFile[]): BucketFile[] => files.filter(({ file }) => !isSetting(file));

/** Options that cannot be read choose no files. The check reports them. */
async function optionsIn(objects: ObjectStore, files: BucketFile[]): Promise<Options> {
  const parsed = await readOptions(
    files.filter(({ file }) => file === SETTINGS).map((object) => inputFile(objects, object))[0],
  );
  return "options" in parsed ? parsed.options : {};
}

type NamedPart = { part: string; file: string };

/** By the files' names alone. Parts that do not count are among them, since they can be lost as well. */
async function partsOf(objects: ObjectStore, files: BucketFile[], options: Options): Promise<NamedPart[]> {
  const unheard = new Problems();
  const choice = await unheard.attempt(async () =>
    chooseGold(
      await expand(files.map((object) => inputFile(objects, object))),
      { ...options, parts: undefined },
      unheard,
    ),
  );
  return choice?.parts.map(({ part, file }) => ({ part, file: file.name })) ?? [];
}

function partChanges(...lists: [before: NamedPart[], sent: NamedPart[], after: NamedPart[]]): PartChange[] {
  const [before, sent, after] = lists.map((list) => new Map(list.map(({ part, file }) => [part, { file }])));
  const changeOf = (part: string): PartChange["change"] => {
    if (!after.has(part)) return "removed";
    if (!before.has(part)) return "added";
    return sent.has(part) ? "replaced" : "kept";
  };
  return [...new Set([...before.keys(), ...after.keys()])]
    .sort()
    .map((part) => ({ part, change: changeOf(part), before: before.get(part), after: after.get(part) }));
}
