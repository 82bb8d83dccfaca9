import { afterAll, expect, test, vi } from "vitest";
import { columns } from "./support.js";

// One more line in each list is all that the rest of the code learns of the toys. Test files share their modules, so
// these are loaded afresh, and dropped at the end.
const MEASURES = "../../shared/tasks/ner/measures/index.js";
const FORMATS = "../../shared/tasks/ner/formats/index.js";
vi.resetModules();
const { acronyms } = await import("./toy-measure.js");
const { bars } = await import("./toy-format.js");
vi.doMock(MEASURES, async (own) => ({ MEASURES: { ...(await own()).MEASURES, acronyms } }));
vi.doMock(FORMATS, async (own) => ({ NER_FORMATS: [bars, ...(await own()).NER_FORMATS] }));
const { compare, score } = await import("../../shared/index.js");
const { renderComparison, renderReport } = await import("../../shared/render/index.js");
const { nerFieldsSchema } = await import("../../shared/tasks/ner/schema.js");
afterAll(() => {
  vi.doUnmock(MEASURES);
  vi.doUnmock(FORMATS);
  vi.resetModules();
});

const NUMBERS = [...Array(100).keys()];
const gold = NUMBERS.map(
  (at) =>
    `# id s${at}\n${columns([["B-PER", "O", "B-ORG", "O"]], (tag, word) => `${["Ada", "joined", "CERN", at][word]} ${tag}`)}`,
).join("");
/** In the reverse order, with the acronym in the first `found` sentences. */
const run = (found) =>
  NUMBERS.map((at) => `@s${at} | Ada joined CERN ${at} | 0 3 PER${at < found ? " | 11 15 ORG" : ""}\n`)
    .reverse()
    .join("");
const options = { metric: "acronyms.recall" };

test("a new format pairs by id, and a new measure gets its report, interval and CSV", async () => {
  const report = await score(gold, run(50), options);
  expect(report.problems).toEqual([]);
  expect(report.total.fine.micro).toMatchObject({ gold: 200, predicted: 150, correct: 150 });
  expect(nerFieldsSchema.parse(report).total.acronyms).toMatchObject({ precision: 1, recall: 0.5, gold: 100 });
  const { value, interval } = report.headline;
  // The normal approximation: 1.96 × √(0.25/100).
  expect(value - interval[0]).toBeCloseTo(0.098, 1);
  expect(interval[1] - value).toBeCloseTo(0.098, 1);
  expect(renderReport(report, "text")).toMatch(
    /^Acronyms recall 50\.00 [\s\S]*read as bars[\s\S]*100\.00 +50\.00 +66\.67/,
  );
  expect(renderReport(report, "csv")).toMatch(/,all,acronyms,,1,0\.5,0\.66\d+,100,50,50/);
});

test("two runs can be compared by the new measure", async () => {
  const comparison = await compare(gold, run(50), run(90), options);
  expect(comparison.difference).toBeCloseTo(0.4, 12);
  expect(comparison.p).toBeLessThan(0.01);
  expect(renderComparison(await compare(gold, run(50), run(90)), "text")).toMatch(/acronyms F1.* 66\.67 +94\.74/i);
});
