import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { columns, dice, noisy, sentences } from "../checking/planted.js";
import { runCommand, scratchFolder } from "../support/command.js";

const sample = (path) => resolve("examples/checking", path);
const inFolder = (folder) => readdirSync(sample(folder)).map((name) => sample(`${folder}/${name}`));
const AUDIT = ["audit", sample("gold.conll"), ...inFolder("runs")];
const spantally = (args, settings) => runCommand("spantally", args, settings);
const rowsOf = ({ stdout }) => Papa.parse(stdout.trim(), { header: true }).data;

test("the rows that are left in a spreadsheet are corrected, and the gold is never written over", async () => {
  const listed = await spantally([...AUDIT, "--format", "csv"]);
  expect(rowsOf(listed)[2]).toMatchObject({
    votes: "2",
    runs: "names spans",
    kind: "spurious",
    predictedText: "Visby",
    line: "27",
  });
  const cwd = scratchFolder({ "kept.csv": Buffer.from(`\ufeff${listed.stdout.split("\n")[1]}\r\n`, "utf16le") });
  const correcting = [...AUDIT, "--accept", "kept.csv", "--output", "new.conll"];
  expect(await spantally(correcting, { cwd })).toMatchObject({ code: 0, stderr: "Wrote new.conll.\n" });
  expect(readFileSync(join(cwd, "new.conll"), "utf8")).toBe(
    readFileSync(sample("gold.conll"), "utf8").replace("Lund B-ORG", "Lund B-LOC"),
  );
  expect(await spantally(correcting, { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("is there already"),
  });
});

test("an id that no run has is named, and fails the command", async () => {
  const { code, stdout, stderr } = await spantally([...AUDIT, "--accept", "-"], {
    input: "u1-16ac328528 u2-0123456789",
  });
  expect([code, stdout, stderr]).toEqual([
    1,
    expect.stringContaining("1 of 2 accepted"),
    expect.stringMatching(/^u2-0123456789 is skipped/),
  ]);
});

test("a folder of brat's becomes one file, on which its run scores 1", async () => {
  const brat = (folder, label) => ({
    ...{ [`${folder}/a.txt`]: "Ada\r\nleft.", [`${folder}/a.ann`]: "T1\tPER 0 3\tAda\n" },
    ...{ [`${folder}/b.txt`]: "Bo left Lund.", [`${folder}/b.ann`]: `T1\t${label} 8 12\tLund\n` },
  });
  const cwd = scratchFolder({ ...brat("gold", "LOC"), ...brat("run", "PER") });
  const listed = await spantally(["audit", "gold", "run"], { cwd });
  expect(listed.stdout).toMatch(/^ +1 {2}b +Relabel "Lund"/m);
  await spantally(["audit", "gold", "run", "--accept", "-", "--output", "new.jsonl"], { cwd, input: listed.stdout });
  const { stdout } = await spantally(["score", "new.jsonl", "run", "--format", "json"], { cwd });
  expect(JSON.parse(stdout).headline.value).toBe(1);
});

test("a dataset's folder keeps its settings, its extra files and its own names of classes", async () => {
  const cwd = scratchFolder({
    "gold/dataset.json": '{"labelMap":{"PERSON":"PER"},"train":"t.conll","metric":"micro-f1"}',
    "gold/extra/t.conll": "Eve B-PERSON\n",
    "gold/en.conll": "Ada B-PERSON\nleft O\n",
    "gold/de.conll": "Bob O\nin O\nRom B-LOC\n",
    "run/en.conll": "B-PER\nO\n",
    "run/de.conll": "B-PER\nO\nB-LOC\n",
  });
  const listed = await spantally(["audit", "gold", "run"], { cwd });
  const accepting = ["audit", "gold", "run", "--accept", "-", "--output", "new"];
  expect((await spantally(accepting, { cwd, input: listed.stdout })).stdout).toMatch(/Micro-F1.*run +80.00 +100.00/s);
  expect((await spantally(["agree", "gold", "new"], { cwd })).stdout).toContain("Mean micro-F1 80.00");
  expect(readFileSync(join(cwd, "new/de.conll"), "utf8")).toBe("Bob B-PERSON\nin O\nRom B-LOC\n");
  const { stdout } = await spantally(["score", "new", "run", "--format", "json"], { cwd });
  expect(JSON.parse(stdout).headline.value).toBe(1);
});

test("worker threads find what one thread does, and a list that is cut says so", async () => {
  const roll = dice(5);
  const truth = sentences(2500, roll);
  const runs = Object.fromEntries(
    Array.from({ length: 30 }, (_, at) => [`run${at}.conll`, columns(noisy(truth, 20, roll))]),
  );
  const gold = columns(noisy(truth, 50, roll));
  const cwd = scratchFolder({ ...runs, gold });
  const args = [...Object.keys(runs), "--format", "csv"];
  // Standard input cannot be opened again by a worker.
  const [inThreads, alone] = [
    await spantally(["audit", "gold", ...args], { cwd }),
    await spantally(["audit", "-", ...args], { cwd, input: gold }),
  ];
  expect(inThreads.stderr).toMatch(/^The first 1,000 of [\d,]+\. For the rest, add --top all\.\n$/);
  expect(inThreads.stdout).toBe(alone.stdout.replaceAll(",stdin,", ",gold,"));
});

test.for([
  [[...AUDIT, "--list", "inconsistencies"], { text: "Visby", label: "LOC", count: "1", line: "12" }],
  [[...AUDIT, "--list", "training", "--train", sample("train.conll")], { line: "39", trainLine: "9" }],
  [["agree", ...inFolder("annotators")], { text: "Lund", a: "LOC", b: "ORG", c: "LOC" }],
  [["agree", ...inFolder("annotators"), "--list", "pairs"], { a: "a", b: "b", units: "6", f1: "0.75" }],
  [["agree", ...inFolder("annotators"), "--list", "labels"], { label: "LOC", spans: "12", "a and c": String(6 / 7) }],
  [["agree", ...inFolder("annotators"), "--list", "units"], { where: "sentence 5", annotators: "2", mean: "0.5" }],
])("CSV holds the list that is asked for (%#)", async ([args, first]) =>
  expect(rowsOf(await spantally([...args, "--format", "csv"]))[0]).toMatchObject(first),
);

test.for([
  [[...AUDIT, "--output", "new.conll"], 2, "needs --accept"],
  [[...AUDIT, "--accept", sample("gold.conll")], 2, "has no id"],
  [[...AUDIT, "--min-votes", "0"], 2, "whole number"],
  [[...AUDIT, "--list", "training"], 2, "needs --train"],
  [[...AUDIT, sample("train.conll")], 1, "train: train.conll"],
  [["agree", sample("gold.conll"), sample("gold.conll")], 2, "two annotators have the name"],
])("a call that cannot be carried out says why (%#)", async ([args, code, message]) =>
  expect(await spantally(args)).toEqual({ code, stdout: "", stderr: expect.stringContaining(message) }),
);
