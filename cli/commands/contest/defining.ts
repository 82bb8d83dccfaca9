import { readFile, stat, writeFile } from "node:fs/promises";
import type { Command } from "commander";
import {
  fromPreset,
  openPhase,
  PRESETS,
  type Preset,
  type PresetValues,
} from "../../../shared/service/contests/presets.js";
import type { ContestView } from "../../../shared/service/contests/schema/contest.js";
import { type ApiClient, apiClient } from "../../client/api-client.js";
import { contestLines, print } from "./lines.js";
import { contestPath, findPhase, type Where } from "./place.js";

type CreateOptions = Where & Omit<PresetValues, "title"> & { preset: string; title?: string; print?: boolean };

async function put(api: ApiClient, name: string, definition: object): Promise<ContestView> {
  const contest = await api.json<ContestView>("PUT", contestPath(name), definition);
  print(contestLines(contest));
  return contest;
}

/** `MultiCoNER II` is `multiconer2`. */
const stemOf = (preset: string): string => preset.toLowerCase().replace(/[\s_-]*(2|ii)$/, "");

export async function create(name: string, options: CreateOptions, command: Command): Promise<void> {
  const api = apiClient(options.url, command);
  const presets = Object.keys(PRESETS) as Preset[];
  const preset = presets.find((known) => stemOf(known) === stemOf(options.preset));
  if (!preset) return api.stop(`there is no preset ${options.preset}. Give ${presets.join(", ")}.`);
  const definition = fromPreset(preset, { ...options, title: options.title ?? name });
  if (options.print) return print(JSON.stringify(definition, null, 2).split("\n"));
  await put(api, name, { ...definition, revision: null });
}

export async function define(name: string, file: string, { url }: Where, command: Command): Promise<void> {
  const api = apiClient(url, command);
  const text = new TextDecoder().decode(await readFile(file));
  let definition: { revision?: unknown } | null;
  try {
    definition = JSON.parse(text);
  } catch (error) {
    return api.stop(`${file} is not JSON (${(error as Error).message}).`);
  }
  const { revision } = definition ?? {};
  const next = (await put(api, name, definition ?? {})).definition?.revision;
  // With the new revision, the same file can be edited and sent again.
  if (typeof revision === "string" && next && next !== revision && (await stat(file)).isFile()) {
    await writeFile(file, text.replace(JSON.stringify(revision), JSON.stringify(next)));
  }
}

export async function reopen(options: Where, command: Command): Promise<void> {
  const { api, contest, phase } = await findPhase(options, command, "published");
  const { definition } = contest;
  if (!definition) return api.stop("this takes an admin's token.");
  if (phase.published === 0)
    api.stop(`publish the results of ${phase.name} first: the new phase shows scores on its gold.`);
  await put(api, contest.contest, { ...definition, phases: [...definition.phases, openPhase(phase)] });
}
