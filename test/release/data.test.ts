// What a release stored opens whole in every later one. Each fixture was written by its release's local server.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { decodeEvidence } from "../../shared/evaluation/evidence.js";
import { reportSchema } from "../../shared/evaluation/schema.js";
import { Resampler } from "../../shared/evaluation/statistics.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { startServer, until } from "../support/server.js";

// Tokens open nothing but their fixtures. A reader's is all that only the table holds.
const FORMATS = [
  {
    format: 1,
    score: 0.4,
    reader: "spantally_a914fc3756e9_07f1cdcb56b34dc7f48e9043e8e9c8626124cd46bba23f1e9f38a80bb0e5247d",
  },
  {
    format: 2,
    score: 13 / 14,
    reader: "spantally_8b5b3480b8c8_2b0dd51ea19d7b11c3f489d42b436849aadb7ee5c6177d7cd11f59fd189d205e",
  },
];
const TEAM_ADA = "spantally_ae8de4f10e15_d3748d153166c1bdffcfbf2b368212209574d85567d78b72129dee8e1478593d";

const fixtureOf = (format) => `test/fixtures/data-format-${format}`;

async function open(format) {
  const data = scratchFolder();
  cpSync(fixtureOf(format), data, { recursive: true });
  const server = await startServer({ data, token: "admin" });
  onTestFinished(() => server.stop());
  return server;
}

test.for(FORMATS)(
  "a data folder of format $format has its runs, tags and tokens",
  async ({ format, score, reader }) => {
    const server = await open(format);
    const headers = { authorization: `Bearer ${reader}` };
    expect((await server.request("/v1/datasets", { headers })).status).toBe(200);
    expect((await server.request("/v1/tokens", { headers })).status).toBe(403);
    expect(await server.waitForRun("news", "first")).toMatchObject({
      tags: { seed: 1 },
      headline: { value: expect.closeTo(score, 12) },
    });
    expect((await server.waitForRun("chains", "first")).total.exact.muc.recall).toBe(0.5);
  },
);

test.for(FORMATS)("a stored result of format $format is read as it was written", ({ format, score }) => {
  const folder = join(fixtureOf(format), "bucket/results/runs/news/first");
  const [counts, report] = readdirSync(folder).map((name) => readFileSync(join(folder, name)));
  // A report of format 1 is never served, since its run is scored again. A contest's published ones are.
  const stored = format === 1 ? JSON.parse(report) : reportSchema.parse(JSON.parse(report));
  expect(stored.headline.value).toBeCloseTo(score, 12);
  expect(new Resampler().value(decodeEvidence(counts), {})).toBeCloseTo(score, 12);
});

test("a contest of format 2 has its teams, tries, log, published results and archive", async () => {
  const server = await open(2);
  const cwd = scratchFolder();
  async function contest(token, ...args) {
    const env = { SPANTALLY_URL: server.url, SPANTALLY_TOKEN: token, SPANTALLY_CONTEST: "task" };
    const { code, stdout, stderr } = await runCommand("spantally", ["contest", ...args], { env, cwd });
    expect(code, stderr).toBe(0);
    return stdout;
  }
  await server.waitForRun("news", "first");
  expect((await server.get("/v1/datasets/news")).options).toEqual({ decode: "strict" });
  // Under new scoring rules, the submission is scored again first.
  const own = await until(
    () => contest(TEAM_ADA, "submissions"),
    (text) => text.includes("92.86"),
  );
  expect(own).toMatch(/11124fcbdb794cc1719845fd.*5 in all/s);
  expect(await contest("admin", "log")).toMatch(/register +Team Ada.*register +Team Bea.*publish/s);
  expect(await contest(TEAM_ADA, "results")).toMatch(/1 +Team Ada +Example University +92\.86.*2 +Team Bea.*70\.00/s);
  await contest("admin", "archive", "--output", "archive.zip");
  const stored = "bucket/contests/files/task/test/results/b7f60c86019f23a1/archive.zip";
  expect(readFileSync(join(cwd, "archive.zip"))).toEqual(readFileSync(join(fixtureOf(2), stored)));
  expect(await contest("admin", "verify", "archive.zip")).toContain("Verified");
});
