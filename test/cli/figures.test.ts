import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { runCommand, scratchFolder } from "../support/command.js";

const run = (...scores) =>
  JSON.stringify({
    text: "a b c d",
    entities: scores.map((score, at) => ({
      start: 2 * at,
      end: 2 * at + 1,
      label: ["X", "</text>&\uffff"][at % 2],
      score,
    })),
  });
const FILES = { "gold.jsonl": run(1, 1), "loose.jsonl": run(0.9, 0.6, 0.2, 0.1), "strict.jsonl": run(0.8) };
const spantally = (line, cwd = scratchFolder(FILES)) => runCommand("spantally", line.split(" "), { cwd });

/** It throws unless the file is well-formed. */
function textsOf(svg) {
  const [parser, texts] = [new SaxesParser({ xmlns: true }), []];
  parser.on("text", (text) => texts.push(text));
  parser.write(svg).close();
  return texts;
}

test.each([
  [
    "score gold.jsonl loose.jsonl",
    ["F1 by class", "Precision against recall", "Calibration", "loose", "66.67", "</text>&\ufffd"],
  ],
  ["compare gold.jsonl <a>=loose.jsonl strict.jsonl", ["Classes: F1", "<a>", "strict", "100.00"]],
  ["table gold.jsonl a=loose.jsonl a=strict.jsonl --metrics macro-f1", ["Macro-F1", "a", "58.33"]],
  ["thresholds gold.jsonl loose.jsonl", ["loose, Precision", "The ring marks the threshold 0.6."]],
])("%s draws its charts", async (line, texts) => {
  const { code, stdout } = await spantally(`${line} --format svg`);
  expect([code, textsOf(stdout)]).toEqual([0, expect.arrayContaining(texts)]);
});

test("--chart draws one, and names the others where it has none of that name", async () => {
  const texts = textsOf((await spantally("score gold.jsonl loose.jsonl --chart calibration")).stdout);
  expect(["Calibration", "F1 by class"].map((title) => texts.includes(title))).toEqual([true, false]);
  expect(await spantally("score gold.jsonl loose.jsonl --chart tracks")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Give classes, curve, calibration."),
  });
});

test("only a command that draws loads Plot", () => {
  const hasPlot = (bundle) => readFileSync(`dist/${bundle}`, "utf8").includes("--plot-background");
  expect(
    ["cli/svg-file.mjs", "cli/common-commands.js", "cli/all-commands.mjs", "functions/api/index.mjs"].map(hasPlot),
  ).toEqual([true, false, false, false]);
});

test("what thresholds prints is the file for --min-score", async () => {
  const folder = scratchFolder(FILES);
  const { stdout, stderr } = await spantally("thresholds gold.jsonl loose.jsonl --min-recall 100", folder);
  expect(stderr).toContain("Threshold 0.6: Micro precision 100.00");
  writeFileSync(join(folder, "chosen.json"), stdout);
  expect(await spantally("score gold.jsonl loose.jsonl --min-score chosen.json", folder)).toMatchObject({
    stdout: expect.stringContaining("Macro-F1 100.00"),
    stderr: expect.stringContaining("optimistic"),
  });
  expect(await spantally("thresholds gold.jsonl strict.jsonl --min-recall 100", folder)).toMatchObject({
    code: 1,
    stdout: "",
  });
});
