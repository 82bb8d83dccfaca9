import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

const SCORE = "dist/cli/spantally.js score examples/ner/gold examples/ner/runs/baseline --format json";
const COMPARE = "dist/cli/spantally.js compare examples/coref/gold examples/coref/runs/* --format json";
const run = (command) => execFileSync("sh", ["-c", command], { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });

test.for([
  ["a report", SCORE],
  ["a comparison with fractional counts", COMPARE],
])("%s is the same without WebAssembly", ([, args]) => {
  expect(run(`"${process.execPath}" --jitless ${args}`)).toBe(run(`"${process.execPath}" ${args}`));
});

test.runIf(process.platform === "linux")("the report is the same where a cluster limits the addresses", () => {
  expect(run(`ulimit -v 4000000; "${process.execPath}" ${SCORE}`)).toBe(run(`"${process.execPath}" ${SCORE}`));
});
