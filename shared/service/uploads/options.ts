import { findExtras } from "../../evaluation/dataset-options.js";
import { type Options, parseOptions } from "../../evaluation/options.js";
import { MAX_SETTINGS_BYTES, SETTINGS } from "../../inputs/dataset-folder.js";
import type { ObjectStore } from "../../storage/objects.js";
import { isJsonObject, type JsonObject } from "../../text/json-value.js";
import { sizeText } from "../limits.js";
import { type Edit, edited } from "../merge-patch.js";
import { inputFile, readJsonFile } from "../pipeline/contents.js";
import type { BucketFile } from "../pipeline/files.js";
import { Refusal } from "../refusal.js";

const wrong = (why: string): Refusal => new Refusal(400, `The options cannot be used: ${why}.`);

/** The dataset.json among these files. One that cannot be read is not taken for empty, since a patch would erase it. */
export async function storedOptions(objects: ObjectStore, files: BucketFile[]): Promise<JsonObject> {
  const object = files.find(({ file }) => file === SETTINGS);
  const stored = object ? await readJsonFile(objects, object) : {};
  if (typeof stored !== "string") return stored;
  throw new Refusal(409, `The gold's ${SETTINGS} cannot be read: ${stored}. Replace or remove that file first.`);
}

/** The options after the edit, if there is one. */
export async function editedOptions(
  objects: ObjectStore,
  files: BucketFile[],
  edit: Edit,
): Promise<Options | undefined> {
  const given = await edited(edit, () => storedOptions(objects, files));
  if (given === undefined) return undefined;
  const parsed = isJsonObject(given) ? parseOptions(given) : { message: "they are no JSON object" };
  if ("message" in parsed) throw wrong(parsed.message);
  if (Buffer.byteLength(optionsText(parsed.options)) <= MAX_SETTINGS_BYTES) return parsed.options;
  throw wrong(`they take more than ${sizeText(MAX_SETTINGS_BYTES)}`);
}

export function requireExtras(objects: ObjectStore, options: Options, files: BucketFile[]): void {
  const folder = files.map((object) => inputFile(objects, object));
  const [missing] = findExtras(options, folder).missing;
  if (missing) throw wrong(missing);
}

export const optionsText = (options: Options): string => `${JSON.stringify(options, null, 2)}\n`;
