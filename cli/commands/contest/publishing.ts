import type { Command } from "commander";
import { fetchWithRetry } from "../../../shared/service/client/retry.js";
import { renderOfficial } from "../../../shared/service/contests/results/render.js";
import type { Archive, PublishRequest, Results } from "../../../shared/service/contests/schema/results.js";
import { whenSettled } from "../../client/waiting.js";
import { print } from "./lines.js";
import { findPhase, queryText, save, type Where } from "./place.js";

export async function publish(options: Where & PublishRequest, command: Command): Promise<void> {
  const { note, force } = options;
  const { api, path, phase } = await findPhase(options, command, "any");
  const results = await api.json<Results>("POST", `${path}/publish`, { note, force, version: phase.published + 1 });
  process.stdout.write(renderOfficial(results, "text"));
}

export async function archive(options: Where & { output: string; of?: number }, command: Command): Promise<void> {
  const { api, path } = await findPhase(options, command, "published");
  const { version } = await api.json<Archive>("POST", `${path}/archive${queryText({ version: options.of })}`);
  const { url, reason } = await whenSettled<Archive>(api, `${path}/archive${queryText({ version })}`);
  if (url === undefined) return api.stop(`the archive could not be made. ${reason}`);
  const reply = await fetchWithRetry(url).catch((error: Error) => api.stop(`the download failed (${error.message}).`));
  await save(api, reply, options.output);
  print([`Saved the archive of version ${version} as ${options.output}. It holds the gold.`]);
}
