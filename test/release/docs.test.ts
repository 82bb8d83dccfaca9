// A program that follows the last release's manual keeps working, or the changelog has the step that mends it.
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { scratchFolder } from "../support/command.js";
import { blocksOf, consoleExamplesOf, pagesOf, runExample } from "../support/docs.js";
import { startServer } from "../support/server.js";
import { CURRENT, RELEASED } from "./release.js";

const PAGES = pagesOf(RELEASED);

/** The changelog's upgrade steps. */
const upgraded = (script) =>
  script
    .replace("spantally contest publish\n", "spantally contest publish --force\n")
    // The example's phase closes in 2099, and a contest is reopened only after that.
    .replace("spantally contest reopen\n", "");

/** A project that has the release's sample files, and this build installed. */
function userFolder() {
  const folder = scratchFolder();
  cpSync(join(RELEASED, "examples"), join(folder, "examples"), { recursive: true });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(CURRENT, join(folder, "node_modules/spantally"));
  return folder;
}

const shell = (script, env = {}) => runExample("sh", ["-ec", script], env, userFolder());

// Text for people may be worded and laid out anew, and an interval may be corrected.
test.for(consoleExamplesOf(PAGES))("prints the figures of: $ %s", async (example) => {
  const [command, ...shown] = example.trimEnd().split("\n");
  const figuresOf = (text) => text.replace(/\(95% interval.*?\)/g, "").match(/\d+(\.\d+)?/g) ?? [];
  const printed = await runExample("sh", ["-c", command], {}, userFolder());
  expect(printed).not.toBe("");
  expect(figuresOf(printed)).toEqual(expect.arrayContaining(figuresOf(shown.join("\n"))));
});

test("each command of the table of tools scores 100", async () => {
  const commands = readFileSync(join(RELEASED, "docs/formats.md"), "utf8").match(/(?<=\| `)spantally .*(?=` \|$)/gm);
  expect(commands.length).toBeGreaterThan(20);
  for (const command of commands) {
    const report = await runExample("sh", ["-c", `${command} --format json`], {}, join(RELEASED, "examples/formats"));
    expect(JSON.parse(report).headline.value, command).toBe(1);
  }
});

test("the library's example prints what its comments say", async () => {
  const [code] = blocksOf(PAGES, "js");
  const env = { NO_COLOR: "1", FORCE_COLOR: undefined };
  const printed = await runExample(process.execPath, ["--input-type=module", "-e", code], env, userFolder());
  expect(printed.trim().split("\n")).toEqual(code.match(/(?<=\/\/ ).*/g));
});

describe("against a server", () => {
  let server;
  let env;
  beforeAll(async () => {
    server = await startServer({ samples: true, token: "docs" });
    env = { SPANTALLY_URL: server.url, SPANTALLY_TOKEN: "docs", no_proxy: "127.0.0.1" };
  });
  afterAll(() => server?.stop());

  test("the API's examples submit their runs", async () => {
    for (const block of blocksOf(PAGES, "sh api")) await shell(block, env);
    const { parts } = await server.waitForRun("sample-ner", "my-run");
    expect((await server.waitForRun("sample-ner", "by-curl", "partial")).parts.en).toEqual(parts.en);
  });

  test("an organiser gets to a verified archive, and a team to its submission", async () => {
    const organiser = blocksOf(PAGES, "sh contest");
    const team = `(unset SPANTALLY_CONTEST SPANTALLY_TOKEN\n${blocksOf(PAGES, "sh participant").join("")})\n`;
    const publishing = organiser.findIndex((block) => block.includes("contest publish"));
    expect(await shell(upgraded(organiser.toSpliced(publishing, 0, team).join("")), env)).toContain("Verified");
  });

  // The example of the Trainer is a fragment, and python/tests runs the real one.
  const programs = ["README.md", "docs/python.md"]
    .flatMap((page) => blocksOf([join(RELEASED, page)], "python"))
    .filter((code) => !code.includes("Trainer("));
  test.for(programs)("Python's example %# prints what its comments say", async (code) => {
    const [wheel] = readdirSync("python/dist");
    const installed = scratchFolder();
    await runExample("python3", ["-m", "zipfile", "-e", join("python/dist", wheel), installed]);
    const printed = await runExample("python3", ["-c", code], { ...env, PYTHONPATH: installed }, userFolder());
    expect(printed.trim().split("\n")).toEqual(code.match(/(?<=print\(.*\) {2}# ).*/g));
  });
});
