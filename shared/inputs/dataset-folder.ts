import type { InputFile } from "../text/input-file.js";
import { isJsonObject, type JsonObject } from "../text/json-value.js";
import { InputError, listed, type Problems, quote } from "../text/problems.js";
import { readLines } from "../text/scanner.js";

/*
 * A gold folder may keep its options in dataset.json, and the files that those name in extra/. The command and the
 * bucket both read them through this file, so that a folder scores the same in either.
 */

export const SETTINGS = "dataset.json";
export const EXTRA = "extra/";
export const MAX_SETTINGS_BYTES = 2 ** 20;

export const isSetting = (path: string): boolean => path === SETTINGS || path.startsWith(EXTRA);

/** The object in a small JSON file, such as dataset.json or a run's tags, or else what is wrong with it. */
export async function readJsonObject(file: InputFile): Promise<JsonObject | string> {
  if ((file.size ?? 0) > MAX_SETTINGS_BYTES) return `the file is larger than ${MAX_SETTINGS_BYTES / 2 ** 20} MB`;
  try {
    const value: unknown = JSON.parse((await readLines(file)).join("\n"));
    return isJsonObject(value) ? value : "it is not a JSON object";
  } catch (error) {
    if (error instanceof SyntaxError) return `it is not JSON (${error.message})`;
    if (error instanceof InputError) return error.message.replace(/\.$/, "");
    throw error;
  }
}

/** A dataset.json among the gold's files must not be passed over, unless each of its options is set in any case. */
export async function refuseUnreadSettings(gold: InputFile[], options: JsonObject, problems: Problems): Promise<void> {
  for (const file of gold.filter(({ name }) => `/${name}`.endsWith(`/${SETTINGS}`))) {
    const written = await readJsonObject(file);
    const unset = typeof written === "string" ? [] : Object.keys(written).filter((name) => options[name] === undefined);
    if (unset.length === 0) continue;
    const remedy =
      file.name === SETTINGS
        ? "Pass them as options: only the command, Python and a stored dataset read this file."
        : "Put it at the top of the gold's folder, outside any zip, or give them as options.";
    const message = `these options would not be applied: ${listed(unset.map(quote))}. ${remedy}`;
    problems.error("unread-options", { file: file.name }, message);
  }
}

/** What an option in dataset.json names, as a path from the gold's folder: `t.conll` and `./extra/t.conll` are one. */
export function extraPath(name: string): string {
  if (name.startsWith("/")) return name;
  const given = name.split("/").filter((segment) => segment !== "" && segment !== ".");
  const path = given[0] === "extra" ? [] : ["extra"];
  for (const segment of given) {
    if (segment === ".." && path.length > 0 && path.at(-1) !== "..") path.pop();
    else path.push(segment);
  }
  return path.join("/");
}

/** Among a gold folder's files, the one that an option names, or else those of the folder that it names. */
export function extraFiles(files: readonly InputFile[], name: string): InputFile[] {
  const path = extraPath(name);
  const single = files.find((file) => file.name === path);
  if (single) return [{ ...single, name: path.slice(path.lastIndexOf("/") + 1) }];
  const inside = files.filter((file) => file.name.startsWith(`${path}/`));
  return inside.map((file) => ({ ...file, name: file.name.slice(path.length + 1) }));
}
