import { expect, test } from "vitest";
import { writeSides } from "../bench/inputs.js";
import { NER_WRITERS } from "../bench/ner-formats.js";
import { wordedSentences } from "../bench/ner-sentences.js";
import { withRow } from "../bench/table.js";
import { localFiles } from "../cli/local-files.js";
import { score } from "../shared/index.js";
import { scratchFolder } from "./support/command.js";

test.for(NER_WRITERS)("the benchmark's $title are read as the entities that were written", async ({ files }) => {
  const sentences = wordedSentences(150);
  const sides = writeSides(scratchFolder(), files, sentences);
  const report = await score(await localFiles(sides[0]), await localFiles(sides[1]));
  const expected = await score(...["gold", "predicted"].map((side) => sentences.map((one) => one[side])));
  // Each file of i2b2 is a part, which lacks some of the labels.
  expect(report.problems.filter(({ code }) => code !== "unknown-label")).toEqual([]);
  expect(report.total.fine).toEqual(expected.total.fine);
});

test("a measured row replaces its own, or ends its table", () => {
  const page = (...rows) =>
    ["| C | D |", "| a | 0 |", "", "| A | B |", "| --- | --- |", ...rows, "", "Text"].join("\n");
  expect(withRow(page("| a | 1 |", "| b | 2 |"), ["A", "B"], ["a", "3"])).toBe(page("| a | 3 |", "| b | 2 |"));
  expect(withRow(page("| ab | 1 |"), ["A", "B"], ["a", "3"])).toBe(page("| ab | 1 |", "| a | 3 |"));
});
