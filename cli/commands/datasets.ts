import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import type { Command } from "commander";
import { isFileOption } from "../../shared/evaluation/options.js";
import { EXTRA, isSetting, SETTINGS } from "../../shared/inputs/dataset-folder.js";
import { renderProblems, terminalText } from "../../shared/render/terminal.js";
import { sheetText } from "../../shared/render/text.js";
import { changeTable, contestWarnings, partsThatAre } from "../../shared/service/client/gold-change.js";
import { LIMITS } from "../../shared/service/limits.js";
import type { Dataset, DatasetList, GoldPreview } from "../../shared/service/schema.js";
import type { JsonObject } from "../../shared/text/json-value.js";
import { listed, plural } from "../../shared/text/problems.js";
import { type ApiClient, apiClient } from "../client/api-client.js";
import { agreed, canAsk } from "../client/ask.js";
import { downloadFiles } from "../client/download.js";
import { datasetSheet, datasetsSheet, type Printing, print } from "../client/listings.js";
import { gather, type Packed, zipUp } from "../client/pack.js";
import { sendFiles } from "../client/send-files.js";
import { whenSettled } from "../client/waiting.js";

type Flags = Printing & { url: string };
type Changes = { option?: string[]; unset?: string[]; keep?: boolean };

export async function list(flags: Flags, command: Command): Promise<void> {
  const datasets = await apiClient(flags.url, command).json<DatasetList>("GET", "/v1/datasets");
  print(flags, datasets, datasetsSheet);
}

export async function show(dataset: string, flags: Flags, command: Command): Promise<void> {
  const api = apiClient(flags.url, command);
  await printDataset(api, api.pathOf({ dataset }), flags);
}

export async function create(
  dataset: string,
  paths: string[],
  flags: Flags & Changes,
  command: Command,
): Promise<void> {
  const api = apiClient(flags.url, command);
  const path = api.pathOf({ dataset });
  const body = { ...(await sendGold(api, path, paths, flags)), replace: false };
  if (await unlessInvalid(api, flags, "POST", `${path}/complete`, body)) await printDataset(api, path, flags);
}

/** Has the new gold checked, and shows what it would change. Where nobody can be asked, only a loss needs `--yes`. */
export async function replace(
  dataset: string,
  paths: string[],
  flags: Flags & Changes & { yes?: boolean },
  command: Command,
): Promise<void> {
  const api = apiClient(flags.url, command);
  const path = api.pathOf({ dataset });
  const body = { ...(await sendGold(api, path, paths, flags)), keep: flags.keep };
  const preview = (await unlessInvalid<GoldPreview>(api, flags, "POST", `${path}/preview`, body))?.value;
  if (!preview) return;
  if (preview.parts.some(({ before }) => before)) {
    const lead = contestWarnings(await api.json<Dataset>("GET", path));
    process.stderr.write(sheetText({ lead, tables: [changeTable(preview)], signature: "" }));
    if (!flags.yes) await confirm(api, preview);
  }
  await api.json("POST", `${path}/complete`, { ...body, checked: preview.checked });
  await printDataset(api, path, flags);
}

async function confirm(api: ApiClient, preview: GoldPreview): Promise<void> {
  const lost = partsThatAre("removed", preview);
  const remedy = "Add --keep to replace only the parts that these files have";
  if (canAsk()) {
    process.stderr.write(renderProblems(preview.problems));
    if (!(await agreed("Replace the gold?"))) api.stop(`nothing was changed.${lost.length > 0 ? ` ${remedy}.` : ""}`);
  } else if (lost.length > 0) {
    api.stop(`this would remove ${listed(lost)} from the gold, so nothing was changed. ${remedy}, or --yes to go on.`);
  }
}

/** Uploads gold with the files that its options name, and gives the start of the body of `complete`. */
async function sendGold(api: ApiClient, path: string, paths: string[], changes: Changes): Promise<object> {
  const found = await gather(api, paths);
  const { patch, extras } = await optionsPatch(api, changes);
  const parts = found.filter(({ name }) => !isSetting(name));
  const settings = found.filter(({ name }) => isSetting(name) && !extras.some((extra) => extra.name === name));
  const fits = found.length + extras.length <= LIMITS.filesPerUpload;
  const upload = await sendFiles(api, path, [
    ...(fits ? parts : await zipUp(api, parts, "gold.zip")),
    ...settings,
    ...extras,
  ]);
  if (!changes.option) return { upload };
  // The flags are laid over the upload's own dataset.json, or with --keep over the dataset's.
  const hasBase = changes.keep || found.some(({ name }) => name === SETTINGS);
  return hasBase ? { upload, optionsPatch: patch } : { upload, options: patch };
}

/** Changes some of a dataset's options, and keeps the rest. With no change, it prints them. */
export async function options(dataset: string, flags: Flags & Changes, command: Command): Promise<void> {
  const api = apiClient(flags.url, command);
  const path = api.pathOf({ dataset });
  if (!flags.option && !flags.unset)
    return console.log(JSON.stringify(await api.json("GET", `${path}/options`), null, 2));
  const { patch, extras } = await optionsPatch(api, flags);
  await warnOfContests(api, path);
  const upload = extras.length > 0 ? await sendFiles(api, path, extras) : undefined;
  const done = upload
    ? await unlessInvalid(api, flags, "POST", `${path}/complete`, { upload, keep: true, optionsPatch: patch })
    : await unlessInvalid(api, flags, "PATCH", `${path}/options`, patch);
  if (done) await printDataset(api, path, flags);
}

export async function removeFile(dataset: string, file: string, flags: Flags, command: Command): Promise<void> {
  const api = apiClient(flags.url, command);
  const path = api.pathOf({ dataset });
  await warnOfContests(api, path);
  const done = await unlessInvalid(api, flags, "DELETE", `${path}/files?${new URLSearchParams({ file })}`);
  if (done) await printDataset(api, path, flags);
}

export const download = (dataset: string, folder: string, { url }: Flags, command: Command): Promise<void> =>
  downloadFiles(apiClient(url, command), { dataset }, folder);

export async function remove(
  dataset: string,
  flags: Flags & { yes?: boolean; force?: boolean },
  command: Command,
): Promise<void> {
  const api = apiClient(flags.url, command);
  const path = api.pathOf({ dataset });
  const { runCount } = await api.json<Dataset>("GET", path);
  if (runCount > 0 && !flags.yes) api.stop(`this deletes ${plural(runCount, "run")} as well. Add --yes to go on.`);
  await api.json("DELETE", flags.force ? `${path}?force=true` : path);
  console.log(terminalText(`Deleted ${dataset}.`));
}

/** An option that names a file or folder on this machine takes it along, into extra/. */
async function optionsPatch(
  api: ApiClient,
  { option = [], unset = [] }: Changes,
): Promise<{ patch: JsonObject; extras: Packed[] }> {
  const patch = new Map<string, string | null>(unset.map((key) => [key, null]));
  const extras: Packed[] = [];
  for (const pair of option) {
    const [, key, value] = pair.match(/^([^=]+)=(.*)$/s) ?? api.stop(`the option ${pair} is not key=value.`);
    const isLocal = isFileOption(key) && existsSync(value);
    patch.set(key, isLocal ? basename(value) : value);
    if (!isLocal) continue;
    const folder = statSync(value).isDirectory() ? `${EXTRA}${basename(value)}/` : EXTRA;
    extras.push(...(await gather(api, [value])).map((file) => ({ ...file, name: folder + file.name })));
  }
  return { patch: Object.fromEntries(patch), extras };
}

async function warnOfContests(api: ApiClient, path: string): Promise<void> {
  for (const warning of contestWarnings(await api.json<Dataset>("GET", path))) console.error(terminalText(warning));
}

/** A change that would leave the gold invalid is refused. The command then prints why, and exits with 1. */
async function unlessInvalid<T>(
  api: ApiClient,
  { format }: Printing,
  ...request: Parameters<ApiClient["send"]>
): Promise<{ value: T } | undefined> {
  const reply = await api.jsonOrInvalid<T>(...request);
  if ("value" in reply) return reply;
  const { detail, problems = [] } = reply.invalid;
  if (format === "json") console.log(JSON.stringify({ status: "invalid", problems }, null, 2));
  process.stderr.write(`${renderProblems(problems)}error: ${terminalText(detail)}\n`);
  process.exitCode = 1;
  return undefined;
}

async function printDataset(api: ApiClient, path: string, printing: Printing): Promise<void> {
  const dataset = await whenSettled<Dataset>(api, path);
  print(printing, dataset, datasetSheet);
  process.stderr.write(renderProblems(dataset.problems));
  process.exitCode = dataset.status === "ready" ? 0 : 1;
}
