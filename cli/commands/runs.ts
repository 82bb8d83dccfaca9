import type { Command } from "commander";
import { terminalText } from "../../shared/render/terminal.js";
import type { RunTarget } from "../../shared/service/layout.js";
import type { RunList, RunSummary, Tags } from "../../shared/service/schema.js";
import { apiClient } from "../client/api-client.js";
import { downloadFiles } from "../client/download.js";
import { type Printing, print, runsSheet } from "../client/listings.js";
import { parseTags, tagsText } from "../client/tags.js";

type Where = { url: string };

export async function list(dataset: string, flags: Where & Printing, command: Command): Promise<void> {
  const api = apiClient(flags.url, command);
  const items: RunSummary[] = [];
  for (let cursor: string | null = ""; cursor !== null; ) {
    const page: RunList = await api.json("GET", `${api.pathOf({ dataset })}/runs?limit=500&cursor=${cursor}`);
    items.push(...page.items);
    cursor = page.next;
  }
  print(flags, { items }, runsSheet);
}

/** Sets and removes some of a run's tags, keeps the rest, and prints them all. */
export async function tag(
  target: RunTarget,
  pairs: string[],
  { url, unset = [] }: Where & { unset?: string[] },
  command: Command,
): Promise<void> {
  const api = apiClient(url, command);
  const path = api.pathOf(target);
  const patch = { ...Object.fromEntries(unset.map((key) => [key, null])), ...parseTags(api, pairs) };
  const tags =
    pairs.length + unset.length > 0
      ? (await api.json<RunSummary>("PATCH", `${path}/tags`, patch)).tags
      : await api.json<Tags>("GET", `${path}/tags`);
  console.log(terminalText(tagsText(tags)));
}

export const download = (target: RunTarget, folder: string, { url }: Where, command: Command): Promise<void> =>
  downloadFiles(apiClient(url, command), target, folder);

export async function remove(target: RunTarget, { url }: Where, command: Command): Promise<void> {
  const api = apiClient(url, command);
  await api.json("DELETE", api.pathOf(target));
  console.log(terminalText(`Deleted ${target.run}.`));
}
