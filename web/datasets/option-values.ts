import { type OptionName, parseOptions } from "../../shared/evaluation/options.js";
import { EXTRA, SETTINGS } from "../../shared/inputs/dataset-folder.js";
import { patched } from "../../shared/service/merge-patch.js";
import { isJsonObject } from "../../shared/text/json-value.js";
import type { Fix } from "../../shared/text/problems.js";
import { checkUnchanged, type Picked, suggestedName } from "../api/files.js";

/** What the user has entered for each option: its text form, or a file. Any other option stays as it was saved. */
export type Entered = Partial<Record<OptionName, string | File>>;
export type Saved = Record<string, unknown>;

/** The form of an option's value that `parseOptions` reads. */
export function optionText(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  return Array.isArray(value)
    ? value.join(",")
    : Object.entries(value)
        .map((pair) => pair.join("="))
        .join(",");
}

/** What was entered, as a merge patch of the options, and the files that it names. */
export function optionsPatch(entered: Entered): { patch: Saved; extras: Picked[] } {
  const extras = new Map<string, File>();
  const entries = Object.entries(entered).map(([option, value]) => {
    if (!(value instanceof File)) return [option, value.trim() || null];
    extras.set(EXTRA + value.name, value);
    return [option, EXTRA + value.name];
  });
  return { patch: Object.fromEntries(entries), extras: [...extras].map(([name, file]) => ({ name, file })) };
}

/** Adds the options that a refusal proposes. Pairs, such as those of a label map, join the ones that are there. */
export function withFix(entered: Entered, { options }: Fix, saved: Saved = {}): Entered {
  const texts = Object.entries(options).map(([option, value]) => {
    const old = entered[option as OptionName] ?? optionText(saved[option]);
    const joins = typeof value === "object" && typeof old === "string" && old.trim() !== "";
    return [option, joins ? `${old},${optionText(value)}` : optionText(value)];
  });
  return { ...entered, ...Object.fromEntries(texts) };
}

/** A dropped folder that is laid out as a dataset's becomes that folder, so that its dataset.json and extra/ count. */
export function withoutOuterFolder(files: Picked[]): Picked[] {
  const folder = `${suggestedName(files)}/`;
  const isDataset = files.some(({ name }) => name === folder + SETTINGS);
  return isDataset ? files.map(({ name, file }) => ({ name: name.slice(folder.length), file })) : files;
}

async function settingsIn(files: Picked[]): Promise<Saved> {
  const settings = files.find(({ name }) => name === SETTINGS);
  if (!settings) return {};
  await checkUnchanged([settings]);
  const value: unknown = await new Response(settings.file).json().catch(() => undefined);
  if (!isJsonObject(value)) throw new Error(`The gold's ${SETTINGS} is not a JSON object.`);
  return value;
}

/** Dropped gold as a dataset's folder. What the user has entered is laid over a dataset.json that is among the files. */
export async function goldFolder(dropped: Picked[], entered: Entered): Promise<{ files: Picked[]; options: Saved }> {
  const files = withoutOuterFolder(dropped);
  const { patch, extras } = optionsPatch(entered);
  const parsed = parseOptions(patched(await settingsIn(files), patch) as Saved);
  if ("message" in parsed) throw new Error(`The options cannot be used: ${parsed.message}.`);
  const { options } = parsed;
  const replaced = [SETTINGS, ...extras.map(({ name }) => name)];
  return { files: [...files.filter(({ name }) => !replaced.includes(name)), ...extras], options };
}
