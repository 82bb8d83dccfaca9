import { afterAll, expect, test, vi } from "vitest";
import { TASKS } from "../../shared/tasks/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { sentiment } from "./toy-task.js";

// One more line in the list of tasks is all that the rest of the code learns of it. Test files share their modules, so
// these are loaded afresh, and dropped at the end.
const LIST = "../../shared/tasks/index.js";
vi.resetModules();
vi.doMock(LIST, () => ({ TASKS: [...TASKS, sentiment] }));
const { decodeEvidence, encodeEvidence } = await import("../../shared/evaluation/evidence.js");
const { compare, score } = await import("../../shared/index.js");
const { renderComparison, renderReport, renderResults } = await import("../../shared/render/index.js");
const { evaluated } = await import("../support/reports.js");
afterAll(() => {
  vi.doUnmock(LIST);
  vi.resetModules();
});

/** `size` reviews, of which the first `wrong` are bad. The gold has none wrong. */
const labels = (size, wrong) =>
  `# sentiment\n${Array.from({ length: size }, (_, at) => (at < wrong ? "bad" : "good")).join("\n")}\n`;
const run = (books, films) => [
  memoryFile("books.txt", labels(100, books)),
  memoryFile("films.txt", labels(300, films)),
];
const gold = run(0, 0);

test("a third task gets its report, with an interval around the mean of its parts", async () => {
  const report = await score(gold, run(50, 30));
  expect(report).toMatchObject({ task: "sentiment", status: "scored", total: { accuracy: 0.8 } });
  expect(report.signature).toMatch(/\|task:sentiment\|case:exact\|gold:/);
  const { metric, value, interval } = report.headline;
  expect([metric, value]).toEqual(["mean-accuracy", 0.7]);
  // The normal approximation: 1.96 × √(0.25/100 + 0.09/300) / 2.
  expect(value - interval[0]).toBeCloseTo(0.052, 2);
  expect(interval[1] - value).toBeCloseTo(0.052, 2);
  expect(renderReport(report, "text")).toMatch(/^Accuracy 70\.00 .*, mean of 2 shops[\s\S]*Gold read as labels/);
  expect(renderReport(report, "csv")).toBe("shop,accuracy\nbooks,0.5\nfilms,0.9\n");
  expect(renderResults([{ name: "a", group: "a", report }], "csv")).toBe(
    "system,runs,books,films,(mean),(pooled)\na,1,0.5,0.9,0.7,0.8\n",
  );
});

test("two of its runs can be compared", async () => {
  const comparison = await compare(gold, run(50, 30), run(10, 30));
  expect(comparison.difference).toBeCloseTo(0.2, 12);
  expect(comparison.p).toBeLessThan(0.01);
  expect(comparison.parts.map(({ name, p }) => [name, p < 0.01])).toEqual([
    ["books", true],
    ["films", false],
  ]);
  expect([comparison.onlyA.count, comparison.onlyB.count]).toEqual([0, 40]);
  expect(renderComparison(comparison, "text")).toMatch(/Accuracy, mean of the shops[\s\S]*Shops\n +Shop /);
});

test("its options, its errors and its stored evidence work as the other tasks' do", async () => {
  const shouted = labels(20, 0).replaceAll("good", "GOOD");
  expect((await score(labels(20, 0), shouted)).headline.value).toBe(0);
  expect((await score(labels(20, 0), shouted, { anyCase: true })).headline.value).toBe(1);
  expect(await score(labels(20, 0), labels(19, 0))).toMatchObject({
    status: "invalid",
    problems: [{ code: "line-count" }],
  });
  const { evidence } = await evaluated({ a: labels(20, 0) }, { a: labels(20, 5) });
  expect(decodeEvidence(encodeEvidence(evidence))).toEqual(evidence);
});
