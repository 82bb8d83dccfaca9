import { existsSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { localFiles } from "../../cli/local-files.js";
import { score } from "../../shared/index.js";
import { conformanceJson, conformancePath, noConformance } from "../support/conformance.js";

const cases = (noConformance ? [] : ["formats", "reports", "misreads", "measures", "tools"]).flatMap((folder) =>
  readdirSync(conformancePath(folder))
    .map((name) => `${folder}/${name}`)
    .filter((path) => existsSync(conformancePath(path, "case.json"))),
);

/** A case's command line, for the library: `score GOLD PREDICTIONS --some-option VALUE --some-flag`. */
async function run(folder, [, ...args]) {
  const firstOption = args.findIndex((arg) => arg.startsWith("--"));
  const paths = firstOption < 0 ? args : args.slice(0, firstOption);
  const options = paths.length === 1 ? { merged: true } : {};
  args.forEach((arg, at) => {
    if (!arg.startsWith("--")) return;
    const name = arg.slice(2).replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    options[name] = args[at + 1]?.startsWith("--") === false ? args[at + 1] : true;
  });
  const [gold, predictions = gold] = await Promise.all(paths.map((path) => localFiles(conformancePath(folder, path))));
  return score(gold, predictions, options);
}

describe.skipIf(noConformance)("what people's tools write", () => {
  test.for(cases)("%s", async (folder) => {
    const { args, expect: expected } = conformanceJson(folder, "case.json");
    const report = await run(folder, args);
    const errors = report.problems.filter(({ severity }) => severity === "error").map(({ message }) => message);
    if (expected.orRefused && report.status === "invalid")
      return expect(errors.join("\n")).toContain(expected.orRefused);
    expect(report.status, errors.join("\n")).toBe(expected.status);
    if (expected.mentions) expect(errors.join("\n")).toContain(expected.mentions);
    for (const [path, value] of Object.entries(expected.values ?? {})) {
      expect(
        path.split(".").reduce((part, key) => part?.[key], report),
        path,
      ).toBeCloseTo(value, 9);
    }
  });
});
