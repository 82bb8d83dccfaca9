import { expect, test } from "vitest";
import { corefShapes } from "../../bench/coref-shapes.js";
import { evaluate } from "../../shared/evaluation/evaluate.js";
import { score } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { reportOf } from "../support/reports.js";
import { conll, jsonLines } from "./support.js";

const GOLD = conll("(1) (1)");

test("the limit on documents holds for all files of a side together", async () => {
  const half = "#begin document\n".repeat(64_001);
  const { problems } = await reportOf({ "a.conll": half, "b.conll": half }, { "a.conll": GOLD });
  expect(problems).toMatchObject([{ code: "too-many-documents", file: "b.conll", line: 64_000 }]);
});

test.for([
  ["mentions in JSON", `{"clusters": [[${"[0,0],".repeat(5e5)}[0,0]]]}\n`.repeat(2), "too-many-mentions"],
  ["mentions in CoNLL", conll(Array(11).fill("(1)".repeat(1e5)).join(" ")), "too-many-mentions"],
  ["text", jsonLines({ text: "a ".repeat(3e6), clusters: [] }), "text-too-long"],
])("the service's limit on %s is a refusal", async ([, predictions, code]) => {
  const inputs = { gold: [memoryFile("a", GOLD)], predictions: [memoryFile("b", predictions)], room: 1 };
  expect((await evaluate(inputs)).report.problems).toMatchObject([{ code }]);
});

test.for(corefShapes)("$name are scored", async ({ key, response }) => {
  expect((await score(key, response)).total.overlap.mentions.f1).toBe(1);
});

test("past 10,000 documents all count, and the rest are not listed", async () => {
  const text = jsonLines(
    ...Array.from({ length: 10_001 }, (_, doc_key) => ({
      doc_key,
      clusters: [
        [
          [0, 0],
          [1, 1],
        ],
      ],
    })),
  );
  const report = await score(text, text);
  expect([report.documents.length, report.total.exact.mentions.recallCounts[0]]).toEqual([10_000, 20_002]);
  expect(report.problems).toMatchObject([{ code: "many-documents" }]);
});
