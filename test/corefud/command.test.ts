import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { officialOutput } from "../../shared/tasks/coref/corefud/official-output.js";
import { runCommand, scratchFolder } from "../support/command.js";

const FILES = ["gold", "runs/resolver"].map((folder) => `examples/corefud/${folder}/es_cuentos-corefud-dev.conllu`);

// The figures are those that the official scorer prints for these files.
test.for([
  [[], "using head match", "CoNLL score: 89.80"],
  [
    ["-a", "partial", "-s", "-z", "linear"],
    "singletons, zeros (using linear match method) using partial-corefud",
    "CoNLL score: 83.35",
  ],
  [["--match=partial", "-x", "-m", "zero", "muc"], "using exact match", "evaluated: zero, muc\n\nzero\n"],
])("spantally-corefud takes %j", async ([flags, settings, figures]) => {
  const { code, stdout } = await runCommand("corefud", [...FILES, ...flags]);
  expect([code, stdout.split("\n")[0], stdout]).toEqual([
    0,
    expect.stringContaining(settings),
    expect.stringContaining(figures),
  ]);
  expect(stdout.includes("CoNLL")).toBe(!flags.includes("-m"));
});

test("spantally-corefud prints no score for a bad file, several datasets or another format", async () => {
  const folder = scratchFolder({ "cut.conllu": readFileSync(FILES[1], "utf8").split("# newdoc id = mapa")[0] });
  const refusals = [
    [[FILES[0], `${folder}/cut.conllu`], /cut\.conllu:\d+: error missing-document/],
    [["examples/corefud/gold", "examples/corefud/runs/resolver"], /several datasets/],
    [["examples/coref/gold/mice.conll", "examples/coref/gold/mice.conll"], /not CoNLL-U/],
  ];
  for (const [paths, message] of refusals) {
    expect(await runCommand("corefud", paths)).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(message) });
  }
});

test("an exact half is rounded to the even digit, as Python does", () => {
  const muc = { recall: 1 / 32, precision: 3 / 32, f1: 5 / 32 };
  const text = officialOutput({ muc }, { matching: "head", metrics: ["muc"], keepSingletons: false, zeros: "linear" });
  expect(text).toContain("Recall: 3.12  Precision: 9.38  F1: 15.62\n");
});
