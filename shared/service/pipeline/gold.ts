import { findExtras, readOptions } from "../../evaluation/dataset-options.js";
import type { Inputs } from "../../evaluation/evaluate.js";
import { inspectGold } from "../../evaluation/inspect.js";
import type { Options } from "../../evaluation/options.js";
import { RULES_VERSION } from "../../evaluation/signature.js";
import { isSetting, SETTINGS } from "../../inputs/dataset-folder.js";
import type { ObjectStore } from "../../storage/objects.js";
import type { Problem } from "../../text/problems.js";
import { currentObjects } from "../changes/journal.js";
import { goldPrefix, placeOf } from "../layout.js";
import { LIMITS } from "../limits.js";
import type { DatasetOutcome } from "../records.js";
import type { Dataset } from "../schema.js";
import { inputFile, inputFiles } from "./contents.js";
import { type BucketFile, errorIn, fingerprint, type Lister, listingProblems } from "./files.js";

/** One version of a dataset's gold, under one version of the scoring rules. */
export type Gold = { files: BucketFile[]; fingerprint: string };

export async function listGold(list: Lister, dataset: string): Promise<Gold> {
  const files = (await list(goldPrefix(dataset))).flatMap((object) => {
    const place = placeOf(object.countsAs ?? object.key);
    return place.kind === "gold" ? [{ ...object, file: place.file }] : [];
  });
  return { files, fingerprint: fingerprint(files, RULES_VERSION) };
}

/** The gold as it is once any change that is under way has been carried out. */
export const currentGold = async (objects: ObjectStore, dataset: string): Promise<Gold> =>
  listGold(await currentObjects(objects, { dataset }), dataset);

/** The gold as the scorers take it. It is of no use if there are `problems`. `given` stand in for its dataset.json. */
export async function openGold(
  objects: ObjectStore,
  { files }: Pick<Gold, "files">,
  given?: Options,
): Promise<{ inputs: Inputs; problems: Problem[] }> {
  const problems = listingProblems(files);
  const all = files.map((object) => inputFile(objects, object));
  const parsed = given ? { options: given } : await readOptions(all.find(({ name }) => name === SETTINGS));
  if ("message" in parsed) {
    problems.push(errorIn(SETTINGS, "bad-settings", `${parsed.message}. Write options such as {"split": "test"}.`));
  }
  const options = "options" in parsed ? parsed.options : {};

  const { extras, missing } = findExtras(options, all);
  problems.push(...missing.map((fault) => errorIn(SETTINGS, "bad-settings", `${fault}. Add it.`)));
  const parts = files.filter(({ file }) => !isSetting(file));
  const gold = problems.length > 0 ? [] : await inputFiles(objects, parts);
  return { inputs: { gold, options, extras, maxBytes: LIMITS.runBytes, room: LIMITS.room }, problems };
}

export type GoldCheck = Pick<Dataset, "parts" | "missing" | "options" | "problems"> &
  Pick<DatasetOutcome, "status" | "task" | "filesAre" | "signature"> & { rules?: string };

/** Reads all of the gold, and says whether runs can be scored against it. */
export async function checkGold(
  objects: ObjectStore,
  dataset: string,
  gold: Pick<Gold, "files">,
  { options, onProgress }: Pick<Inputs, "options" | "onProgress"> = {},
): Promise<GoldCheck> {
  const { inputs, problems } = await openGold(objects, gold, options);
  const unknown = { task: null, signature: "", parts: [], missing: [], options: inputs.options ?? {} };
  if (problems.length > 0) return { ...unknown, status: "invalid", problems };
  if (inputs.gold.length === 0) {
    const problem = errorIn(goldPrefix(dataset), "no-gold", "there is no gold yet. Put the gold files in this folder.");
    return { ...unknown, status: "waiting", missing: inputs.options?.parts ?? [], problems: [problem] };
  }
  const { valid, ...found } = await inspectGold({ ...inputs, onProgress });
  const incomplete = found.problems.every(({ severity, code }) => severity === "warning" || code === "missing-gold");
  return { ...unknown, ...found, status: valid ? "ready" : incomplete ? "waiting" : "invalid" };
}
