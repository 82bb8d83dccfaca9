import { openAsBlob } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { type DefinitionInput, SAMPLE_CONTEST } from "../../shared/service/contests/schema/definition.js";
import type { TeamToken } from "../../shared/service/contests/schema/teams.js";
import type { Uploads } from "../../shared/service/schema.js";

const definitionOn = (dataset: string): DefinitionInput => ({
  title: "A sample shared task",
  description: `Find the named entities in German and English. The gold is that of **${dataset}**, which staff can see.`,
  public: true,
  phases: [
    {
      name: "practice",
      dataset,
      tracks: true,
      limits: { total: 20, perDay: 6 },
      feedback: "scores",
      leaderboard: "live",
      counts: "best",
    },
  ],
});

/** Sets up a contest through the API, as an organiser would. Each run in the folder `runs` becomes a team. */
export async function addSampleContest(
  server: { url: string; token?: string },
  dataset: string,
  runs: string,
): Promise<void> {
  async function call<T>(method: string, path: string, body: object, token = server.token): Promise<T> {
    const headers = token === undefined ? undefined : { authorization: `Bearer ${token}` };
    const reply = await fetch(`${server.url}/v1/contests/${SAMPLE_CONTEST}${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    if (!reply.ok) throw new Error(`The sample contest was refused: ${await reply.text()}`);
    return (await reply.json()) as T;
  }

  await call("PUT", "", definitionOn(dataset));
  for (const name of await readdir(runs)) {
    const { token } = await call<TeamToken>("POST", "/participants", { name, baseline: name === "baseline" });
    const files = await readdir(join(runs, name));
    const { upload, uploads } = await call<Uploads>("POST", "/phases/practice/uploads", { files }, token);
    for (const { file, url, fields } of uploads) {
      const form = new FormData();
      for (const [field, value] of Object.entries(fields)) form.append(field, value);
      form.append("file", await openAsBlob(join(runs, name, file)));
      await fetch(url, { method: "POST", body: form });
    }
    await call("POST", "/phases/practice/submissions", { upload }, token);
  }
}
