import { createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { terminalText } from "../../shared/render/terminal.js";
import { fetchWithRetry } from "../../shared/service/client/retry.js";
import { pathFault, type Target } from "../../shared/service/layout.js";
import type { FileList } from "../../shared/service/schema.js";
import { plural } from "../../shared/text/problems.js";
import type { ApiClient } from "./api-client.js";

/** Saves the files of a run or of gold under `folder`. It writes over none. */
export async function downloadFiles(api: ApiClient, target: Target, folder: string): Promise<void> {
  const { items } = await api.json<FileList>("GET", `${api.pathOf(target)}/files`);
  for (const { file } of items) {
    const fault = pathFault(file);
    if (fault) api.stop(fault);
    if (existsSync(join(folder, file))) api.stop(`${join(folder, file)} exists. Give another folder.`);
  }
  for (const { file, url } of items) {
    await save(url, join(folder, file)).catch((error: Error) =>
      api.stop(`the download of ${file} failed: ${error.message}`),
    );
  }
  console.log(terminalText(`Saved ${plural(items.length, "file")} in ${folder}.`));
}

/** A file that is cut short could be scored, so it gets its name only when it is whole. */
async function save(url: string, path: string): Promise<void> {
  const { ok, status, body } = await fetchWithRetry(url);
  if (!ok || !body) throw new Error(`the server answered with status ${status}.`);
  await mkdir(dirname(path), { recursive: true });
  const partial = join(dirname(path), `.spantally-${process.pid}`);
  try {
    await pipeline(body, createWriteStream(partial));
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}
