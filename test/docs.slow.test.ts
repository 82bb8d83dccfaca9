import { spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { blocksOf, pagesOf, runExample } from "./support/docs.js";
import { startServer } from "./support/server.js";

const lacks = (...programs) => programs.some((program) => spawnSync(program, ["--version"]).status !== 0);

test.skipIf(lacks("curl", "jq"))("the API's examples submit their runs", async () => {
  const server = await startServer({ samples: true, token: "docs" });
  onTestFinished(() => server.stop());
  const env = { SPANTALLY_URL: server.url, SPANTALLY_TOKEN: "docs", no_proxy: "127.0.0.1" };
  for (const block of blocksOf(pagesOf("."), "sh api")) await runExample("sh", ["-ec", block], env);
  const { parts } = await server.waitForRun("sample-ner", "my-run");
  expect((await server.waitForRun("sample-ner", "by-curl", "partial")).parts.en).toEqual(parts.en);
});
