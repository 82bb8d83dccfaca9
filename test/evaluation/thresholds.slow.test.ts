import fc from "fast-check";
import { expect, test } from "vitest";
import { score, thresholds } from "../../shared/index.js";
import { randomAt } from "../../shared/statistics/random.js";
import { memoryFile } from "../../shared/text/input-file.js";

const WORDS = 6;
/** A sentence is a list of `[word, label, confidence]`. */
const records = (sentences) =>
  sentences.map((spans, id) => ({
    id: `s${id}`,
    text: "a b c d e f",
    entities: spans.map(([at, label, score]) => ({ start: 2 * at, end: 2 * at + 1, label, score })),
  }));

/** Few confidences, so that many tie. The first sentence makes sure that something is right. */
const word = fc.record({
  gold: fc.constantFrom("A", "B", undefined),
  predicted: fc.constantFrom("A", "B", undefined),
  confidence: fc.integer({ min: 1, max: 9 }).map((tenths) => tenths / 10),
});
const runs = fc.array(fc.array(word, { minLength: WORDS, maxLength: WORDS }), { maxLength: 5 }).map((sentences) => {
  const all = [["A", "B"].map((label) => ({ gold: label, predicted: label, confidence: 0.5 })), ...sentences];
  const side = (of, keeps = () => true) =>
    records(all.map((words) => words.flatMap((w, at) => (w[of] && keeps(w) ? [[at, w[of], w.confidence]] : []))));
  return { words: all.flat(), gold: side("gold"), predictions: (keeps) => side("predicted", keeps) };
});

function naiveScore(words, threshold, label) {
  const counts = (of) => of !== undefined && (label === undefined || of === label);
  const kept = words.filter((w) => counts(w.predicted) && w.confidence >= threshold);
  const [right, gold] = [kept.filter((w) => w.gold === w.predicted).length, words.filter((w) => counts(w.gold)).length];
  return { precision: right / kept.length, recall: right / gold, f1: (2 * right) / (kept.length + gold) };
}

/** The highest of the confidences at which `value` is greatest. */
function naiveBest(words, value, label) {
  const candidates = words.filter((w) => w.predicted && (!label || w.predicted === label)).map((w) => w.confidence);
  const top = Math.max(...candidates.map(value));
  return Math.max(...candidates.filter((threshold) => value(threshold) > top - 1e-9));
}

const holds = (check, numRuns = 40) => fc.assert(fc.asyncProperty(runs, check), { seed: 24, numRuns });

test("the threshold is the highest with the best F1, for all classes and for each", () =>
  holds(async ({ words, gold, predictions }) => {
    const chosen = await thresholds(gold, predictions(), { perClass: true });
    for (const [label, own] of [[undefined, chosen], ...["A", "B"].map((each) => [each, chosen.classes[each]])]) {
      expect(own.threshold).toBe(naiveBest(words, (least) => naiveScore(words, least, label).f1, label));
      expect(own.f1).toBeCloseTo(naiveScore(words, own.threshold, label).f1, 12);
    }
    for (const point of chosen.curve) expect(point.recall).toBeCloseTo(naiveScore(words, point.threshold).recall, 12);
  }));

test.each([
  ["minRecall", "recall", "precision"],
  ["minPrecision", "precision", "recall"],
])("%s gives the best of the other figure, or says that nothing reaches it", (option, floored, other) =>
  holds(async ({ words, gold, predictions }) => {
    const value = (least) => (naiveScore(words, least)[floored] >= 0.5 ? naiveScore(words, least)[other] : -1);
    const best = naiveBest(words, value);
    const choosing = thresholds(gold, predictions(), { [option]: 0.5 });
    if (value(best) < 0) await expect(choosing).rejects.toThrow("No threshold reaches that");
    else expect((await choosing).threshold).toBe(best);
  }),
);

test("another metric gets its own best threshold", () =>
  holds(async ({ words, gold, predictions }) => {
    const macro = (least) => (naiveScore(words, least, "A").f1 + naiveScore(words, least, "B").f1) / 2;
    const chosen = await thresholds(gold, predictions(), { metric: "macro-f1" });
    expect(chosen).toMatchObject({
      threshold: naiveBest(words, macro),
      value: expect.closeTo(macro(chosen.threshold), 12),
    });
  }, 12));

test.each(["macro-f1", "fine.macro.f1", "mean.micro-f1", "mean.fine.macro.precision"])(
  "%s has its true peak among the many confidences of two tracks",
  async (metric) => {
    const isMean = metric !== "fine.macro.f1";
    const mean = (values) => values.reduce((a, b) => a + b) / values.length;
    for (let seed = 0; seed < 6; seed++) {
      let drawn = 0;
      const draw = (values) => values[Math.floor(values.length * randomAt(seed, drawn++))];
      // The gold lacks the class D, and C is rare.
      const tracks = [150, 40].map((length) =>
        Array.from({ length }, () => {
          const gold = draw([..."AAAABBBC", undefined]);
          return { gold, predicted: draw([gold, gold, ..."ABCD"]), confidence: randomAt(seed, drawn++) };
        }),
      );
      const [gold, predictions] = ["gold", "predicted"].map((side) =>
        tracks.map((words, at) => {
          const sentences = words.map((w) => (w[side] ? [[0, w[side], w.confidence]] : []));
          return memoryFile(["de.json", "en.json"][at], JSON.stringify(records(sentences)));
        }),
      );
      function valueIn(words, least) {
        if (metric === "mean.micro-f1") return naiveScore(words, least).f1;
        const labels = [..."ABCD"].filter((label) =>
          words.some((w) => w.gold === label || (w.predicted === label && w.confidence >= least)),
        );
        return mean(labels.map((label) => naiveScore(words, least, label)[metric.split(/[.-]/).at(-1)] || 0));
      }
      const value = (least) => mean((isMean ? tracks : [tracks.flat()]).map((words) => valueIn(words, least)));
      const best = naiveBest(tracks.flat(), value);
      const chosen = await thresholds(gold, predictions, { metric });
      expect(chosen).toMatchObject({ threshold: best, value: expect.closeTo(value(best), 12) });
    }
  },
);

test("the search among many confidences ends on the very peak", async () => {
  const sentences = Array.from({ length: 130 }, (_, at) => [[0, "A", 1 - at / 256]]);
  const gold = records(sentences.map((spans, at) => (at <= 57 ? spans : [])));
  expect(await thresholds(gold, records(sentences), { metric: "boundaries.f1" })).toMatchObject({
    threshold: 1 - 57 / 256,
    value: 1,
  });
});

test("a narrow peak is found, far from a broad one", async () => {
  const isRight = (at) => at === 1 || at === 2 || (at > 100 && at % 4 > 0);
  const sentences = Array.from({ length: 200 }, (_, at) => [[0, "A", 1 - at / 256]]);
  const gold = records(sentences.map((spans, at) => (isRight(at) ? spans : [])));
  const chosen = await thresholds(gold, records(sentences), { metric: "fine.classes.A.precision" });
  expect(chosen).toMatchObject({ threshold: 1 - 2 / 256, value: 2 / 3 });
});

test.each([1, 2, 3])(
  "overlapping spans give each metric the peak that scoring every threshold does (%i)",
  async (seed) => {
    let drawn = 0;
    const below = (limit) => Math.floor(limit * randomAt(seed, drawn++));
    const span = () => {
      const [first, label] = [below(5), "AAB"[below(3)]];
      return {
        start: 2 * first,
        end: 2 * (first + below(2)) + 1,
        label,
        link: `Q${below(2)}`,
        score: below(1e6) / 1e6,
      };
    };
    const [gold, predictions] = [2, 4].map((length) =>
      Array.from({ length: 15 }, (_, at) => ({
        text: "a b c d e f",
        domain: "xy"[at % 2],
        entities: Array.from({ length }, span),
      })),
    );
    const candidates = predictions.flatMap(({ entities }) => entities.map(({ score }) => score)).sort((a, b) => b - a);
    const totals = [];
    for (const minScore of candidates) totals.push((await score(gold, predictions, { beta: 2, minScore })).total);
    const metrics =
      "fine.macro.fBeta fine.classes.B.f1 boundaries.precision classification.accuracy relaxed.type.f1 relaxed.partial.f1 links.at1.fuzzy.recall slices.domain=x.links.at1.fuzzy.f1 coverage.characters.precision";
    for (const metric of metrics.split(" ")) {
      const values = totals.map((total) => metric.split(".").reduce((own, key) => own?.[key], total) ?? -1);
      const best = values.findIndex((value) => value > Math.max(...values) - 1e-12);
      expect([metric, (await thresholds(gold, predictions, { beta: 2, metric })).threshold]).toEqual([
        metric,
        candidates[best],
      ]);
    }
  },
);

test("minScore gives what filtering the file gives, and knows the gold that it was chosen on", () =>
  holds(async ({ gold, predictions }) => {
    const chosen = await thresholds(gold, predictions(), { perClass: true });
    const filtered = predictions((w) => w.confidence >= chosen.classes[w.predicted].threshold);
    const report = await score(gold, predictions(), { minScore: JSON.stringify(chosen) });
    expect(report.total).toEqual((await score(gold, filtered)).total);
    expect(report.problems.map(({ code }) => code)).toContain("optimistic");
  }, 20));

test("a class that is never right has no threshold of its own, and one that falls short has the nearest", async () => {
  const gold = records([[0, 1, 2, 3].map((at) => [at, at < 2 ? "A" : "B"])]);
  const predictions = records([
    [
      [0, "A", 0.9],
      [1, "A", 0.4],
      [2, "B", 0.7],
      [4, "B", 0.2],
      [5, "C", 0.1],
    ],
  ]);
  const chosen = await thresholds(gold, predictions, { perClass: true, minRecall: 0.75 });
  expect(Object.entries(chosen.classes)).toMatchObject([
    ["A", { threshold: 0.4, reached: true }],
    ["B", { threshold: 0.7, reached: false }],
  ]);
  expect((await score(gold, predictions, { minScore: chosen })).total.fine.micro).toMatchObject({
    predicted: 3,
    correct: 3,
  });
});

test.each([
  ["spans without confidences", [[0, "A"]], {}, "has a confidence"],
  ["a percentage for a fraction", [[0, "A", 1]], { minRecall: 95 }, "fraction of 1"],
  ["a misspelt metric", [[0, "A", 1]], { metric: "micro_f1" }, "Did you mean micro-f1?"],
  ["a metric that classes lack", [[0, "A", 1]], { metric: "boundaries.f1", perClass: true }, "Leave out the metric"],
])("it refuses %s", (_, spans, options, message) =>
  expect(thresholds(records([[[0, "A"]]]), records([spans]), options)).rejects.toThrow(message),
);

test("spans without labels get the threshold of their boundaries, and have no classes", async () => {
  const [gold, predictions] = [
    [[0]],
    [
      [0, undefined, 0.8],
      [1, undefined, 0.3],
    ],
  ].map((spans) => records([spans]));
  expect(await thresholds(gold, predictions)).toMatchObject({ threshold: 0.8, metric: "boundaries.f1", value: 1 });
  await expect(thresholds(gold, predictions, { perClass: true })).rejects.toThrow("no labels");
});
