import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { runCommand, scratchFolder } from "../support/command.js";
import { conformancePath, noConformance } from "../support/conformance.js";
import { conll } from "../support/reports.js";
import { expectEnding, HALF, jsonOf, spantally } from "./small-runs.js";

test.for([
  ["an unknown metric", "compare gold base kb-seed1 --metric f1", 2, "", "fine.micro.f1"],
  ["two runs that are given names", "compare gold old=base new=kb-seed1", 0, "A: old\nB: new", ""],
  ["worse, perhaps by chance", "compare gold kb-seed1 base --fail-if-worse", 0, "may be chance", ""],
  ["three systems", "compare gold a=base b=base c=base", 2, "", "3 systems (a, b, c)"],
  ["an unknown baseline", "table gold base kb-seed1 --baseline kb-seed1", 2, "", '"base", "kb"'],
])("%s: its exit code and streams", expectEnding);

test.for([
  ["a=good a=good b=poor b=poor", 3],
  ["good poor", 3],
  ["poor good", 0],
])("compare %s --fail-if-worse exits with %i", async ([runs, code]) => {
  const [good, poor] = ["a/B-X", "a"].map((last) => conll(["a/B-X", ...Array(20).fill(last)]));
  expect((await spantally(`compare good ${runs} --fail-if-worse`, { files: { good, poor } })).code).toBe(code);
});

test("the docs' GitHub Actions step fails a worse model, and writes the comparison to its summary", () => {
  const [, step] = /- run: npx spantally (.*GITHUB_STEP_SUMMARY.*)/.exec(readFileSync("docs/analysis.md", "utf8"));
  const [good, poor] = ["a/B-X", "a"].map((last) => conll(["a/B-X", ...Array(20).fill(last)]));
  const cwd = scratchFolder({ "gold/en.conll": good, "baseline/en.conll": good, "predictions/en.conll": poor });
  const env = { ...process.env, GITHUB_STEP_SUMMARY: "summary.md" };
  const { status } = spawnSync("sh", ["-c", `node "$0" ${step}`, resolve("dist/cli/spantally.js")], { cwd, env });
  expect([status, readFileSync(join(cwd, "summary.md"), "utf8")]).toEqual([3, expect.stringContaining("A is better")]);
});

test("one command compares two runs on rare entities and under noise", async () => {
  const files = { "train.conll": HALF, "noisy.txt": "s1\n" };
  const { runs, kinds, slices } = await jsonOf("compare gold base kb-seed1 --train train.conll --noisy noisy.txt", {
    files,
  });
  expect(runs).toEqual({ a: "base", b: "kb-seed1" });
  expect(kinds).toContainEqual(expect.objectContaining({ name: "seen=never", difference: 1 }));
  expect(slices).toMatchObject([
    { name: "clean", difference: 0 },
    { name: "noisy", difference: 1 },
  ]);
});

test.for([
  ["compare gold base kb-seed1", /Macro-F1, mean of the tracks: .*Metrics, pooled/s],
  ["table gold base --metrics macro-f1,fine.macro.f1", /de +en +Mean +Pooled/],
])("%s tells pooled figures from means", async ([line, pattern]) => {
  expect((await spantally(line)).stdout).toMatch(pattern);
});

test("table joins the seeds of a system", async () => {
  const { stdout } = await spantally("table gold base kb-seed1 kb-seed2 --format markdown");
  expect(stdout).toMatch(/kb +\| +2 \| .*100\.00 ± 0\.00.*83\.33 ± 23\.57.*\*\*91\.67 ± 11\.79\*\*/);
});

test("table counts a seed once, at its last step", async () => {
  const files = { "base.tags.json": '{"group": "kb", "seed": 1, "step": 500}', "kb-seed1.tags.json": '{"seed": 1}' };
  const { stdout, stderr } = await spantally("table gold base kb-seed1 kb-seed2 --format json", { files });
  expect(JSON.parse(stdout).systems).toMatchObject([{ system: "kb", runs: ["kb-seed1", "kb-seed2"] }]);
  expect(stderr).toContain("leaves out base");
});

test.skipIf(availableParallelism() < 2)(
  "parts that are large enough are counted in a thread, and score as they do alone",
  async () => {
    const sentences = (tag) => `${"word".repeat(100)} B-X\nb ${tag}\n\n`.repeat(25_000);
    const files = {
      "g/en.conll": sentences("O"),
      "g/de.conll": sentences("B-X"),
      "p/en.conll": sentences("B-X"),
      "p/de.conll": sentences("B-X"),
    };
    const { stdout, stderr } = await runCommand("spantally", ["score", "g", "p", "--format", "json"], {
      cwd: scratchFolder(files),
      env: { NODE_DEBUG: "worker" },
    });
    expect(stderr).toMatch(/starts worker script .*piscina/);
    const { parts } = JSON.parse(stdout);
    expect([parts.en.fine.micro.precision, parts.de.fine.micro.correct]).toEqual([0.5, 50_000]);
  },
);

describe.skipIf(noConformance)("real files", () => {
  test("real-en-mconer has its macro-F1", async () => {
    const paths = ["gold", "pred"].map((side) => conformancePath("ner", "real-en-mconer", `${side}.conll`));
    const { stdout } = await runCommand("spantally", ["score", ...paths, "--format", "json"]);
    expect(JSON.parse(stdout).headline.value).toBeCloseTo(0.5775814590972028, 9);
  });
});

test("runs that share the threads each get their own scores, and their problems in order", async () => {
  const tracks = Array.from({ length: 200 }, (_, at) => `t${at}.conll`);
  const folder = (name, textOf) => tracks.map((track, at) => [`${name}/${track}`, textOf(at)]);
  const [right, wrong] = [conll(["a/B-X"]), conll(["a"])];
  const files = Object.fromEntries([
    ...folder("many", () => right),
    ...[10, 25, 40].flatMap((hits) => folder(`r${hits}`, (at) => (at < 4 * hits ? right : wrong))),
    ...[10, 25, 40].map((hits) => [`r${hits}/stray.conll`, right]),
  ]);
  const { stdout, stderr } = await spantally("table many r10 r25 r40 --metrics fine.micro.recall --format json", {
    files,
  });
  expect(JSON.parse(stdout).systems.map(({ scores }) => scores[0].mean)).toEqual([0.2, 0.5, 0.8]);
  expect(stderr.match(/^r\d+(?=: stray)/gm)).toEqual(["r10", "r25", "r40"]);
});
