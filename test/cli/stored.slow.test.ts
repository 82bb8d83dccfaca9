import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { found } from "../service/harness.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { startServer } from "../support/server.js";

const server = await startServer({ token: "the-admin" });
afterAll(() => server.stop());

const FILES = {
  "gold/en.conll": found(4),
  "gold/de.conll": found(4),
  "notes.txt": "Remember to mend the German track.\n",
  "train.conll": found(4),
  "a/en.conll": found(1),
  "a/de.conll": found(1),
  "b/en.conll": found(3),
  "b/de.conll": found(3),
};

const spantally = (line) =>
  runCommand("spantally", line.split(" "), {
    cwd: scratchFolder(FILES),
    env: { SPANTALLY_URL: server.url, SPANTALLY_TOKEN: "the-admin" },
  });
const jsonOf = async (line) => JSON.parse((await spantally(`${line} --format json`)).stdout);

test("a dataset and a run are made, changed, listed and deleted", async () => {
  expect(await jsonOf("datasets create d gold --option decode=strict")).toMatchObject({
    status: "ready",
    partCount: 2,
  });
  expect(await spantally("datasets create d gold")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("already"),
  });
  const { options } = await jsonOf("datasets options d --option train=train.conll");
  expect(options).toEqual({ decode: "strict", train: "train.conll" });

  await spantally("submit d r a/en.conll --tag seed=1 --tag old=x");
  expect((await jsonOf("submit d r b/de.conll --add --wait")).total.fine.micro.recall).toBe(0.5);
  expect((await spantally("runs tag d r step=5 --unset old")).stdout).toBe("seed=1 step=5\n");
  await server.waitForRun("d", "r");
  expect((await spantally("runs d")).stdout).toMatch(/r +scored +62\.86 .* admin +seed=1 step=5/);
  expect((await spantally("datasets")).stdout).toMatch(/d +ready +ner +2 +1 +r +62\.86/);

  expect(await jsonOf("datasets replace d gold/en.conll --yes")).toMatchObject({ partCount: 1, options });
  expect(await spantally("datasets delete d")).toMatchObject({ code: 2, stderr: expect.stringContaining("1 run") });
  await spantally("runs delete d r");
  await spantally("datasets delete d");
  expect((await jsonOf("datasets list")).items).toEqual([]);
});

test("two submissions of one name at once each get their own score, or are refused", async () => {
  await spantally("datasets create e gold");
  const ends = await Promise.all(
    ["a", "b"].map((run) => spantally(`submit e r ${run} --tag from=${run} --wait --format json`)),
  );
  for (const [at, { code, stdout, stderr }] of ends.entries()) {
    const own = { tags: { from: "ab"[at] }, total: { fine: { micro: { recall: [0.25, 0.75][at] } } } };
    if (code === 0) expect(JSON.parse(stdout)).toMatchObject(own);
    else expect(stderr).toContain("Another submission has replaced");
  }
  expect(ends.map(({ code }) => code)).toContain(0);
});

test("replacing gold shows what changes, and loses nothing unasked", async () => {
  const entities = async () => (await jsonOf("datasets show f")).parts.map(({ items }) => items);
  await spantally("datasets create f gold");
  await server.request("/v1/contests/c", {
    method: "PUT",
    json: { title: "C", phases: [{ name: "test", dataset: "f" }] },
  });

  const lossy = await spantally("datasets replace f b/en.conll");
  expect(lossy).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/de +removed.*en +replaced +4 +4 → 3.*--keep/s),
  });
  expect(lossy.stderr).toContain("The phase test of the contest c uses this gold");
  for (const line of ["replace f notes.txt --yes", "options f --option metric=mirco-f1", "create g notes.txt"]) {
    expect(await spantally(`datasets ${line}`)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("would be invalid"),
    });
  }
  expect(await entities()).toEqual([4, 4]);

  await spantally("datasets replace f b/en.conll --keep");
  expect(await entities()).toEqual([4, 3]);
  await spantally("datasets remove-file f de.conll");
  expect(await entities()).toEqual([3]);
});

test("gold and a run are downloaded as they were sent, and over no file", async () => {
  const folder = scratchFolder();
  await spantally("datasets create h gold --option train=train.conll");
  await spantally("submit h r a/en.conll --tag step=10,000");
  await spantally(`datasets download h ${folder}`);
  await spantally(`runs download h r ${folder}/run`);
  const texts = ["en.conll", "extra/train.conll", "run/en.conll"].map((name) =>
    readFileSync(join(folder, name), "utf8"),
  );
  expect(texts).toEqual([found(4), found(4), found(1)]);
  expect(await spantally(`runs download h r ${folder}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("exists"),
  });
  expect((await spantally("runs tag h r")).stdout).toBe("step=10000\n");
});
