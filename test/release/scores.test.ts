// The conformance cases that the last release was built on keep their figures, but for those that the changelog says move.
import { execFile } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { conformanceFile, conformanceJson, conformancePath, noConformance } from "../support/conformance.js";
import { CURRENT, RELEASED } from "./release.js";

const BUILDS = [RELEASED, CURRENT];
const libraries = await Promise.all(BUILDS.map((build) => import(`${build}/dist/library/index.js`)));

const casesIn = (folder, file) =>
  noConformance
    ? []
    : readdirSync(conformancePath(folder)).filter((name) => existsSync(conformancePath(folder, name, file)));

const figuresOf = (value, path = "") =>
  typeof value === "object" && value !== null
    ? Object.entries(value).flatMap(([key, member]) => figuresOf(member, `${path}.${key}`))
    : [[path, value]];

function expectSameFigures(reports) {
  const [before, now] = reports.map(
    ({ status, headline, total, parts, means }) =>
      new Map(figuresOf({ status, value: headline?.value, total, parts, means })),
  );
  if (before.get(".status") === "scored") expect(before.size).toBeGreaterThan(20);
  const isKept = ([path, value]) => {
    if (typeof value !== "number") return now.get(path) === value;
    // Relaxed scores pair equal boundaries first.
    return path.includes(".relaxed.") ? now.get(path) > value - 1e-9 : Math.abs(now.get(path) - value) < 1e-9;
  };
  const moved = [...before].filter((figure) => !isKept(figure));
  expect(moved.map(([path, value]) => `${path}: ${value} is now ${now.get(path)}`)).toEqual([]);
}

/** `options` are the changelog's upgrade steps. */
async function expectSameScores(folder, names, options) {
  const files = names.map((name) => conformanceFile(...folder, name));
  expectSameFigures([await libraries[0].score(...files), await libraries[1].score(...files, options)]);
}

const commandReport = (build, args, cwd) =>
  new Promise((resolve) => {
    const all = [`${build}/dist/cli/spantally.js`, ...args, "--format", "json"];
    execFile(process.execPath, all, { cwd, maxBuffer: 2 ** 28 }, (_, stdout) => resolve(stdout));
  }).then(JSON.parse);

describe.skipIf(noConformance)("the figures of the last release", () => {
  test.for(casesIn("ner", "expected.json"))("NER: %s", (name) => {
    const ending = name.includes("links") ? "tsv" : "conll";
    const options = { exactLabels: name === "small-label-spelling" };
    return expectSameScores(["ner", name], [`gold.${ending}`, `pred.${ending}`], options);
  });

  test.for(casesIn("formats", "case.json"))("formats: %s", async (name) => {
    const { args } = conformanceJson("formats", name, "case.json");
    expectSameFigures(
      await Promise.all(BUILDS.map((build) => commandReport(build, args, conformancePath("formats", name)))),
    );
  });

  test.for(["reference", "quirks", "craft/synthetic-perturbed", "craft/synthetic-stringmatch"])(
    "coreference: %s",
    async (folder) => {
      for (const { name, key, response } of conformanceJson("coref", folder, "expected.json").cases)
        await expectSameScores(["coref", folder], [key, response], { pad: name === "missing-document" });
    },
  );

  test.for(casesIn("corefud", "expected.json"))("CorefUD: %s", (name) => {
    const files = readdirSync(conformancePath("corefud", name)).filter((file) => /^(key|response)\.conllu/.test(file));
    return expectSameScores(["corefud", name], files.sort());
  });
});
