import fc from "fast-check";
import { expect, test } from "vitest";
import { generatedSentences } from "../../bench/ner-sentences.js";
import { evaluateSentences } from "../../bench/simulation.js";
import { compare as compareRuns } from "../../shared/evaluation/compare.js";
import { decodeEvidence, encodeEvidence } from "../../shared/evaluation/evidence.js";
import { Resampler } from "../../shared/evaluation/statistics.js";
import { compare, score } from "../../shared/index.js";
import { drawnRows, weightedSums } from "../../shared/statistics/resampling.js";
import { RESAMPLES } from "../../shared/statistics/sizes.js";
import { conll as corefText } from "../coref/support.js";
import { comparisonOf, conll } from "../support/reports.js";

test("a run against itself has difference 0 and p = 1, in every row", async () => {
  const run = { name: "a", ...(await evaluateSentences(generatedSentences(100))) };
  const comparison = await compareRuns(run, run);
  for (const row of [comparison, ...comparison.metrics, ...comparison.classes, ...comparison.kinds]) {
    expect(row).toMatchObject({ difference: 0, interval: [0, 0], p: 1 });
  }
});

/** One entity in each sentence, of which those from `from` up to `to` are found. */
const found = (count, from, to) => Array.from({ length: count }, (_, at) => [from <= at && at < to ? "B-X" : "O"]);

test("the p-value is that of the exact sign test, where that applies", async () => {
  // Only a finds 2 entities and only b finds 8: P = 2 (1 + 10 + 45) / 1024.
  const { p, onlyA, onlyB } = await compare(found(40, 0, 40), found(40, 0, 20), found(40, 2, 28), {
    metric: "fine.micro.recall",
  });
  expect(Math.abs(p - 112 / 1024)).toBeLessThan(0.03);
  expect([onlyA.count, onlyB.count, onlyB.examples[0].where]).toEqual([2, 8, "sentence 21"]);
});

test.for([4000, 4001, 40_000])("pooled into blocks or not, %i sentences give the binomial interval", async (count) => {
  const { evidence } = await evaluateSentences(
    found(count, 0, 0.7 * count).map((predicted) => ({ gold: ["B-X"], predicted })),
  );
  const [low, high] = new Resampler().interval(evidence, { metric: "fine.micro.recall" });
  expect(Math.abs((high - low) / (2 * 1.96 * Math.sqrt(0.21 / count)) - 1)).toBeLessThan(0.1);
});

test.for([
  ["small", fc.nat(2)],
  ["the largest that a kernel takes", fc.integer({ min: 32760, max: 32767 })],
  ["large", fc.integer({ min: 32766, max: 32769 })],
  ["mixed", fc.oneof(fc.nat(3), fc.nat(1e7), fc.constant(0.25))],
])("the sums of resamples equal plain ones, for counts that are %s", ([, count]) => {
  // There are more sets of weights than the kernels hold.
  const sets = [0, 1, 2].map((stream) => drawnRows(stream, 50));
  const property = fc.property(fc.array(count, { minLength: 50, maxLength: 50 }), fc.nat(2), (column, set) => {
    const weights = sets[set];
    const plain = (_, at) => column.reduce((sum, value, row) => sum + value * weights.values[row * RESAMPLES + at], 0);
    expect([...weightedSums(Float64Array.from(column), weights)]).toEqual(Array.from({ length: RESAMPLES }, plain));
  });
  fc.assert(property, { seed: 6, numRuns: 12 });
});

test("stored counts give the very comparison that fresh ones do, and the report's own values", async () => {
  const [a, b] = await Promise.all([0, 1].map((system) => evaluateSentences(generatedSentences(4500, 1, system))));
  const named = (run, evidence = run.evidence) => ({ name: "run", ...run, evidence });
  const comparison = await compareRuns(named(a), named(b));
  const stored = (run) => named(run, decodeEvidence(encodeEvidence(run.evidence)));
  expect(await compareRuns(stored(a), stored(b))).toEqual(comparison);
  for (const row of [...comparison.metrics, ...comparison.classes, ...comparison.kinds]) {
    expect(new Resampler().value(a.evidence, row), row.metric).toBeCloseTo(row.a, 12);
  }
});

test("a comparison has a row for each part, class, slice and kind", async () => {
  const text = (rare) =>
    conll([...Array(10).fill("a/B-X"), ...Array(10).fill(rare)], (at) => `# id ${at} corrupt=${at > 9}`);
  const gold = { "de.conll": text("b/B-Y"), "en.conll": text("b/B-Y") };
  const comparison = await comparisonOf(gold, { ...gold, "en.conll": text("b") }, gold);
  const differences = (rows) => Object.fromEntries(rows.map(({ name, difference }) => [name, difference]));
  const third = expect.closeTo(1 / 3, 12);
  expect(comparison.difference).toBe(0.25);
  expect(comparison.p).toBeLessThan(0.01);
  expect(differences(comparison.parts)).toEqual({ de: 0, en: 0.5 });
  expect(differences(comparison.classes)).toEqual({ X: 0, Y: third });
  expect(differences(comparison.slices)).toEqual({ clean: 0, noisy: third });
  expect(differences(comparison.kinds)).toEqual({ "length=1": expect.closeTo(1 / 7, 12) });
});

test("coreference resamples documents", async () => {
  const documents = (broken) =>
    Array.from({ length: 12 }, (_, at) => corefText(at < broken ? "(1) (2)" : "(1) (1)", `d${at}`)).join("");
  const { difference, interval, p, onlyB } = await compare(documents(0), documents(9), documents(0), {
    metric: "exact.muc.recall",
  });
  expect([difference, onlyB.count]).toEqual([0.75, 9]);
  expect(interval).toEqual([expect.closeTo(0.5, 1), 1]);
  expect(p).toBeLessThan(0.02);
});

test.for([
  [9, { note: expect.stringContaining("No interval") }],
  [10, { interval: [expect.any(Number), expect.any(Number)] }],
])("it takes ten sentences to give an interval: %i", async ([count, fields]) => {
  const { headline } = await score(found(count, 0, count), found(count, 0, 5));
  expect(headline).toEqual({ metric: "macro-f1", value: expect.any(Number), ...fields });
});

test("two macro precisions of 100 have an interval only where a resample can lose a class's every hit", async () => {
  const labels = Array.from({ length: 60 }, (_, at) => (at < 4 ? "MISC" : ["PER", "LOC", "ORG"][at % 3]));
  const run = (finds) => labels.map((label, at) => [finds(at) ? `B-${label}` : "O"]);
  const compared = (...finders) =>
    compare(
      run(() => true),
      ...finders.map((finds) => ({ seeds: [run(finds), run(finds)] })),
      { metric: "fine.macro.precision" },
    );
  const rare = await compared(...[0, 1].map((hit) => (at) => at >= 4 || at === hit));
  // A plain bootstrap of 20,000 resamples, widened for the rare class, gives 0.40.
  expect([rare.difference, ...rare.interval]).toEqual([0, expect.closeTo(-0.4, 1), expect.closeTo(0.4, 1)]);
  const common = await compared(...[5, 7].map((gap) => (at) => at < 10 || at % gap > 0));
  expect(common.interval.map(Math.abs)).toEqual([0, 0]);
});
