import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer, request as httpRequest } from "node:http";
import { delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { needsNoToken, ROUTES } from "../../functions/api/route-list.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { startServer, until } from "../support/server.js";

let server;
beforeAll(async () => {
  server = await startServer({ samples: true, token: "admin" });
});
afterAll(() => server?.stop());

const blocks = (page, kind) =>
  [...readFileSync(page, "utf8").matchAll(new RegExp(`^\`{3}sh ${kind}\n(.*?)^\`{3}`, "gms"))].map(([, text]) => text);

test("the docs take an organiser from nothing to a verified archive, and a team to its submission", async () => {
  const folder = scratchFolder();
  symlinkSync(resolve("dist/cli/spantally.js"), join(folder, "spantally"));
  symlinkSync(resolve("examples"), join(folder, "examples"));
  const organiser = blocks("docs/contests.md", "contest");
  const participant = `(unset SPANTALLY_CONTEST SPANTALLY_TOKEN\n${blocks("docs/participants.md", "participant").join("")})\n`;
  const publishing = organiser.findIndex((block) => block.includes("contest publish"));
  const env = {
    ...process.env,
    PATH: folder + delimiter + process.env.PATH,
    SPANTALLY_URL: server.url,
    SPANTALLY_TOKEN: "admin",
  };
  const script = organiser.toSpliced(publishing, 0, participant).join("");
  const { stdout } = await promisify(execFile)("sh", ["-ec", script], { cwd: folder, env });

  for (const line of [
    "Valid, for de, en.",
    "en: 5 in all",
    "disqualify  Team Ada",
    "3 submissions, scored again",
    "Phase post-evaluation: open",
  ]) {
    expect(stdout).toContain(line);
  }
  expect(readFileSync(join(folder, "results.tex"), "utf8")).toMatch(
    /1 & Team Ada & .*Example.*\n1 & Team Bea.*\n-- & XLM-R \(baseline\)/,
  );
});

test("a team's commands, on the sample contest", async () => {
  const { items } = await until(
    () => server.get("/v1/contests/sample-contest/phases/practice/leaderboard"),
    (board) => board.items?.length === 2,
  );
  expect(items).toMatchObject([
    { participant: "with-kb", rank: 1 },
    { participant: "baseline", rank: null },
  ]);

  const { definition } = await server.get("/v1/contests/sample-contest");
  definition.phases[0].counts = "chosen";
  await server.request("/v1/contests/sample-contest", { method: "PUT", json: definition });
  const { token } = await (
    await server.request("/v1/contests/sample-contest/participants", { json: { name: "Ada" } })
  ).json();
  const cwd = scratchFolder({ "en.conll": "O\n" });
  const contest = (...args) =>
    runCommand("spantally", ["contest", ...args], { cwd, env: { SPANTALLY_URL: server.url, SPANTALLY_TOKEN: token } });

  const [checked, invalid] = [await contest("check", "en.conll"), await contest("submit", "en.conll")];
  expect([checked.code, invalid.code, checked.stderr]).toEqual([1, 1, expect.stringMatching(/^en\.conll:1: error/)]);
  expect(invalid.stderr).toContain(checked.stderr);
  const [id] = (await contest("submit", resolve("examples/ner/runs/baseline"))).stdout.split(" ");
  await contest("submit", resolve("examples/ner/runs/with-kb"));
  expect((await contest("choose", id, "en")).stdout).toContain("counts for en");
  expect((await contest("submissions", id)).stdout).toContain("Scientist");
  expect((await contest("withdraw", id)).stdout).toContain("withdrawn");
  expect((await contest("board", "--format", "csv")).stdout).toContain(`1,Ada,${items[0].value}`);
  const elsewhere = { title: "Other", invite: "a-long-code", phases: [{ name: "test", dataset: "sample-coref" }] };
  await server.request("/v1/contests/other", { method: "PUT", json: elsewhere });
  expect((await contest("join", "Ada", "--contest", "other", "--invite", "a-long-code")).stdout).toMatch(/^spantally_/);
  expect(await contest("publish")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/opens only its own contest/),
  });
  expect(await contest("verify", "en.conll")).toMatchObject({ code: 1, stdout: expect.stringMatching(/not verified/) });
});

test("a definition's file can be edited and sent again, but does not undo another's change", async () => {
  const cwd = scratchFolder();
  const env = { SPANTALLY_URL: server.url, SPANTALLY_TOKEN: "admin", SPANTALLY_CONTEST: "edited" };
  const contest = (...args) => runCommand("spantally", ["contest", ...args], { cwd, env });
  const create = () => contest("create", "edited", "--dataset", "sample-coref", "--title", "One");
  expect([(await create()).code, (await contest("create", "edited", "--dataset", "sample-coref")).code]).toEqual([
    0, 2,
  ]);
  const { stdout } = await contest("show", "--definition");
  for (const file of ["mine.json", "theirs.json"]) writeFileSync(join(cwd, file), stdout);
  const define = (file, title) => {
    const path = join(cwd, file);
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), title }));
    return contest("define", "edited", file);
  };
  expect([(await define("mine.json", "Two")).code, (await define("mine.json", "Three")).code]).toEqual([0, 0]);
  expect(await define("theirs.json", "Four")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Fetch it again"),
  });
});

test("a team's commands call no route that has the public's rate", async () => {
  const { token } = await (
    await server.request("/v1/contests/sample-contest/participants", { json: { name: "Cy" } })
  ).json();
  const called = [];
  const proxy = createServer((request, response) => {
    called.push([request.method, request.url.split("?")[0]]);
    const { method, headers } = request;
    const passOn = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    request.pipe(httpRequest(server.url + request.url, { method, headers }, passOn));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close());
  const env = { SPANTALLY_URL: `http://127.0.0.1:${proxy.address().port}`, SPANTALLY_TOKEN: token };
  for (const args of [
    ["submit", resolve("examples/ner/runs/baseline")],
    ["board", "--contest", "sample-contest"],
  ])
    expect((await runCommand("spantally", ["contest", ...args], { env })).code).toBe(0);
  const isPublic = ([method, path]) =>
    ROUTES.filter(needsNoToken).some(
      (route) => route.method === method && new RegExp(`^${route.path.replace(/{\w+}/g, "[^/]+")}$`).test(path),
    );
  expect([called.length > 5, called.filter(isPublic)]).toEqual([true, []]);
});
