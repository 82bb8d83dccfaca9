import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluate } from "../../shared/evaluation/evaluate.js";
import { Resampler } from "../../shared/evaluation/statistics.js";
import { score } from "../../shared/index.js";
import { randomAt } from "../../shared/statistics/random.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { counts, jsonLines, totalOf } from "./support.js";

// Each measure is held to a naive version on sets.

const check = (...args) => fc.assert(fc.asyncProperty(...args), { seed: 24, numRuns: 60 });
const AS_GIVEN = {
  goldOffsets: "characters",
  predOffsets: "characters",
  trustOffsets: true,
  exactLabels: true,
  links: "score",
};

const TEXT = [..."Åsa  bor i 東京\u3000och 𠮷田 på\u00a0Öland."];
const SOLID = [...TEXT.keys()].filter((at) => /\S/.test(TEXT[at]));

const span = fc
  .record({
    first: fc.nat(SOLID.length - 1),
    more: fc.constantFrom(0, 1, 5),
    label: fc.constantFrom("A", "B"),
    link: fc.constantFrom("Q1", "Q2", "Q3", "NIL"),
    score: fc.constantFrom(0.05, 0.3, 0.5, 0.75, 1),
  })
  .map(({ first, more, ...rest }) => ({
    start: SOLID[first],
    end: (SOLID[first + more] ?? SOLID.at(-1)) + 1,
    ...rest,
  }));
const spans = fc.uniqueArray(span, { maxLength: 5, selector: ({ start, end, label }) => [start, end, label].join() });

/** Predictions that keep some of the gold's boundaries. The first unit gives each side a span. */
const FIRST = { start: 0, end: 3, label: "A", link: "Q1", score: 0.5 };
const sides = fc.array(fc.tuple(spans, spans, spans), { maxLength: 6 }).map((units) => {
  const moved = (gold, others) =>
    others.flatMap((other, at) => (gold[at] ? { ...other, start: gold[at].start, end: gold[at].end } : []));
  const once = (all) => [...new Map(all.map((one) => [[one.start, one.end, one.label].join(), one])).values()];
  return [
    [[FIRST], ...units.map(([gold]) => gold)],
    [[FIRST], ...units.map(([gold, own, others]) => once([...own, ...moved(gold, others)]))],
  ];
});

const file = (units) => jsonLines(units.map((spans) => ({ text: TEXT.join(""), spans })));
const total = (gold, predicted, options) => totalOf(file(gold), file(predicted), { ...AS_GIVEN, ...options });

const setOf = (units, keysOf) =>
  new Set(units.flatMap((spans, unit) => spans.flatMap(keysOf).map((key) => `${unit} ${key}`)));
const shared = (a, b) => [...a].filter((key) => b.has(key)).length;
function naive(gold, predicted, keysOf) {
  const [a, b] = [setOf(gold, keysOf), setOf(predicted, keysOf)];
  return { gold: a.size, predicted: b.size, correct: shared(a, b) };
}

const bounds = ({ start, end }) => [`${start}:${end}`];
const labelled = (one) => [`${bounds(one)} ${one.label}`];
const inKb = (one) => (one.link === "NIL" ? [] : [`${bounds(one)} ${one.link}`]);
const characters = ({ start, end }) => SOLID.filter((at) => start <= at && at < end);
const withoutLabels = (units) =>
  units.map((spans) => [...new Map(spans.map(({ label, ...one }) => [bounds(one)[0], one])).values()]);

test("links in the knowledge base, and concepts", () =>
  check(sides, async ([gold, predicted]) => {
    const { links } = await total(gold, predicted);
    expect(links.inKb).toMatchObject(naive(gold, predicted, inKb));
    expect(links.concepts).toMatchObject(naive(gold, predicted, ({ link }) => (link === "NIL" ? [] : [link])));
  }));

test("without labels: disambiguation, wrong links and the curve of the headline", () =>
  check(sides, async (both) => {
    const [gold, predicted] = both.map(withoutLabels);
    const { links, errors, fine, confidence } = await total(gold, predicted);
    const linked = naive(gold, predicted, (one) => (one.link === "NIL" ? [] : bounds(one)));
    const sameLink = naive(gold, predicted, (one) => [`${bounds(one)} ${one.link}`]);
    const right = naive(gold, predicted, inKb);
    expect(fine).toBeUndefined();
    expect(links.disambiguation.accuracy).toBeCloseTo(right.correct / linked.correct, 12);
    expect(errors.link).toBe(naive(gold, predicted, bounds).correct - sameLink.correct);
    expect(confidence.curve.at(-1).f1).toBeCloseTo(links.inKb.f1, 12);
  }));

test("coverage of characters and of whole entities", () =>
  check(sides, async ([gold, predicted]) => {
    const { coverage } = await total(gold, predicted);
    const masked = setOf(predicted, characters);
    const whole = gold.flatMap((spans, unit) =>
      spans.filter((one) => characters(one).every((at) => masked.has(`${unit} ${at}`))),
    );
    expect(coverage.characters).toMatchObject(naive(gold, predicted, characters));
    expect(coverage.entities).toMatchObject({ gold: gold.flat().length, covered: whole.length });
    expect(coverage.entities.classes.A.covered).toBe(whole.filter(({ label }) => label === "A").length);
    expect(coverage.tokens).toBeUndefined();
  }));

test("coverage of tokens, by spans with gaps too", () => {
  const tokens = ["Åsa", "bor", "i", "New York", "東京", "."];
  const pieces = fc.uniqueArray(fc.nat(tokens.length - 1), { minLength: 1, maxLength: 3 }).map((all) => all.sort());
  const unit = fc.uniqueArray(pieces, { minLength: 1, maxLength: 3, selector: String });
  return check(fc.array(fc.tuple(unit, unit), { minLength: 1, maxLength: 4 }), async (units) => {
    const [gold, predicted] = [0, 1].map((side) => units.map((both) => both[side]));
    const files = [gold, predicted].map((side) =>
      jsonLines(side.map((own) => ({ tokens, ner: own.map((index) => ({ index, type: "A" })) }))),
    );
    const { coverage } = await totalOf(...files, { trustOffsets: true });
    const letters = (own) =>
      own.flatMap((token) => [...tokens[token].replace(" ", "")].map((_, at) => `${token}.${at}`));
    expect(coverage.tokens).toMatchObject(naive(gold, predicted, (own) => own));
    expect(coverage.characters).toMatchObject(naive(gold, predicted, letters));
    const whole = gold.flatMap((own, at) =>
      own.filter((one) => one.every((token) => predicted[at].flat().includes(token))),
    );
    expect(coverage.entities.covered).toBe(whole.length);
  });
});

test("a token is covered by a span that touches it", async () => {
  const predictions = jsonLines([
    {
      text: "Ada Lovelace left",
      spans: [
        { start: 1, end: 6, label: "A" },
        { start: 9, end: 14, label: "A" },
      ],
    },
  ]);
  const { coverage } = await totalOf("Ada O\nLovelace B-A\nleft O\n", predictions, {
    predOffsets: "characters",
    trustOffsets: true,
  });
  expect(coverage).toMatchObject({ tokens: counts(1, 3, 1), characters: counts(8, 8, 5), entities: { covered: 0 } });
});

const atLeast = (units, least) => units.map((spans) => spans.filter(({ score }) => score >= least));

test("average precision, the curve and calibration", () =>
  check(sides, async ([gold, predicted]) => {
    const { averagePrecision, curve, calibration } = (await total(gold, predicted)).confidence;
    const thresholds = [...new Set(predicted.flat().map(({ score }) => score))].sort((a, b) => b - a);
    const points = thresholds.map((least) => naive(gold, atLeast(predicted, least), labelled));
    const gains = points.map(
      (one, at) => ((one.correct - (points[at - 1]?.correct ?? 0)) / one.gold) * (one.correct / one.predicted),
    );
    expect(averagePrecision).toBeCloseTo(
      gains.reduce((a, b) => a + b),
      12,
    );
    expect(curve).toMatchObject(points.map(({ gold, ...counts }, at) => ({ threshold: thresholds[at], ...counts })));
    const { predicted: all, correct } = naive(
      gold,
      predicted.map((own) => own.filter(({ score }) => score === 0.5)),
      labelled,
    );
    expect(calibration.find(({ from }) => from === 0.5)).toMatchObject({ predicted: all, correct, confidence: 0.5 });
  }));

test("minScore gives what filtering the file gives", () =>
  check(sides, fc.constantFrom(0, 0.3, 0.4, 0.5), async ([gold, predicted], minScore) => {
    expect(await total(gold, predicted, { minScore })).toEqual(await total(gold, atLeast(predicted, minScore)));
  }));

test("F-beta weighs recall, and its macro average is the mean over the classes", () =>
  check(sides, fc.constantFrom(0.5, 1, 2), async ([gold, predicted], beta) => {
    const { fine, coverage, links } = await total(gold, predicted, { beta });
    const fBeta = (keysOf) => {
      const counts = naive(gold, predicted, keysOf);
      return ((1 + beta ** 2) * counts.correct) / (beta ** 2 * counts.gold + counts.predicted);
    };
    const ofClasses = Object.keys(fine.classes).map((label) =>
      fBeta((one) => (one.label === label ? labelled(one) : [])),
    );
    const expected = [labelled, characters, inKb]
      .map(fBeta)
      .concat(ofClasses.reduce((a, b) => a + b) / ofClasses.length);
    expect([fine.micro, coverage.characters, links.inKb, fine.macro].map((own) => own.fBeta)).toEqual(
      expected.map((value) => expect.closeTo(value, 12)),
    );
  }));

test("a slice has the scores of its records alone", () =>
  check(sides, fc.nat(6), async ([gold, predicted], cut) => {
    const sliced = jsonLines(gold.map((spans, at) => ({ text: TEXT.join(""), spans, source: at <= cut ? "a" : "b" })));
    const { slices } = await totalOf(sliced, file(predicted), { ...AS_GIVEN, sliceBy: ["source"] });
    const { confidence, ...alone } = await total(gold.slice(0, cut + 1), predicted.slice(0, cut + 1));
    for (const name of ["fine", "links", "coverage", "errors", "sentences"])
      expect(slices["source=a"][name]).toEqual(alone[name]);
  }));

/** Every count of a report, by its path. */
function countsIn(scores, path = "") {
  return Object.entries(scores).flatMap(([key, value]) => {
    if (typeof value === "object") return countsIn(value, `${path}${key}.`);
    const isCount = ["gold", "predicted", "correct", "covered", "sentences"].includes(key) || path.endsWith("errors.");
    return isCount ? [[path + key, value]] : [];
  });
}

test("a file so long that it is counted in blocks has the sums of its sentences, in each slice too", async () => {
  const samples = fc.sample(sides, { seed: 26, numRuns: 12 });
  const [gold, predicted] = [0, 1].map((side) => samples.flatMap((both) => both[side]));
  const sliced = jsonLines(gold.map((spans, at) => ({ text: TEXT.join(""), spans, domain: `d${at % 2}` })));
  const countsOf = async (times) => {
    const { confidence, ...scores } = await totalOf(sliced.repeat(times), file(predicted).repeat(times), AS_GIVEN);
    return countsIn(scores);
  };
  const [once, times] = [await countsOf(1), Math.ceil(9000 / gold.length)];
  expect(once.map(([path]) => path)).toContain("slices.domain=d1.coverage.characters.correct");
  expect(await countsOf(times)).toEqual(once.map(([path, count]) => [path, times * count]));
});

test("the average precision that is resampled is the exact one, over tracks with many confidences", async () => {
  const track = (stream) =>
    Array.from({ length: 4500 }, (_, at) => {
      const score = randomAt(stream, 2 * at) ** 0.2;
      return [{ start: 0, end: 3, label: randomAt(stream, 2 * at + 1) < score ** 3 ? "A" : "B", score }];
    });
  const tracks = (unitsOf) => ["de", "en"].map((name, at) => memoryFile(`${name}.jsonl`, file(unitsOf(at))));
  const metric = "confidence.averagePrecision";
  const gold = tracks((at) => track(at).map(() => [{ start: 0, end: 3, label: "A" }]));
  const { report, evidence } = await evaluate({
    gold,
    predictions: tracks(track),
    options: { metric, exactLabels: true },
  });
  const { value, interval } = report.headline;
  expect(new Resampler().value(evidence, { metric })).toBeCloseTo(value, 4);
  expect([interval[0] < value, value < interval[1], report.total.confidence.curve.length]).toEqual([true, true, 102]);
});

test("a plain tagger's report has nothing that its files cannot give", async () => {
  const { total } = await score([["B-X", "I-X"]], [["B-X", "O"]]);
  expect(Object.keys(total).filter((name) => ["links", "confidence", "beta"].includes(name))).toEqual([]);
  expect(Object.keys(total.coverage)).toEqual(["tokens", "entities"]);
  expect([total.errors.link, total.fine.micro.fBeta]).toEqual([undefined, undefined]);
});
