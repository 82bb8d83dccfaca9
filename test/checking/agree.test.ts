import { expect, test } from "vitest";
import { agree, score } from "../../shared/index.js";
import { columns, dice, LABELS, noisy, sentences, tagsOf, WRITERS } from "./planted.js";

const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const pairsOf = (all) => all.flatMap((a, at) => all.slice(at + 1).map((b) => [a, b]));

/** An annotator has `undefined` for a sentence that they did not do. */
function naiveF1(a, b, label) {
  const keys = (own, other) =>
    own.flatMap((one, at) =>
      one && other[at] ? one.spans.filter((span) => !label || span[2] === label).map((span) => `${at} ${span}`) : [],
    );
  const [these, those] = [keys(a, b), keys(b, a)];
  return (2 * these.filter((key) => those.includes(key)).length) / (these.length + those.length);
}

/** From all pairs of values: within each token for the observed disagreement, and anywhere for the expected. */
function naiveAlpha(annotators, truth) {
  const items = truth.flatMap(({ tokens }, at) => {
    const tags = annotators.flatMap((own) => (own[at] ? [tagsOf(own[at]).map((tag) => tag.slice(2))] : []));
    return tags.length < 2 ? [] : tokens.map((_, token) => tags.map((each) => each[token]));
  });
  const differing = (values) =>
    values.reduce((count, a) => count + values.filter((b) => a !== b).length, 0) / (values.length - 1);
  return 1 - items.reduce((total, values) => total + differing(values), 0) / differing(items.flat());
}

const roll = dice(3);
const truth = sentences(60, roll);
const whole = Object.keys(WRITERS).map(() => noisy(truth, 2, roll));

test.for([
  ["all sentences", whole, Object.keys(WRITERS)],
  ["all sentences, the first without words", whole.slice(0, 3), ["tags", "characters", "columns"]],
  [
    "some sentences each",
    whole.slice(0, 4).map((own) => own.map((one) => (roll(3) ? one : undefined))),
    ["characters", "columns", "columns", "tokenOffsets"],
  ],
  [
    "as many sentences, but other ones",
    whole.slice(0, 3).map((own, at) => own.map((one, number) => (number % 3 === at ? undefined : one))),
    ["columns", "columns", "columns"],
  ],
])("annotators with %s, in several formats, agree as the definitions say", async ([, annotators, formats]) => {
  const found = await agree(annotators.map((own, at) => WRITERS[formats[at]](own.filter(Boolean))));
  const expected = pairsOf(annotators).map(([a, b]) => naiveF1(a, b));
  expect(found.pairs.map(({ f1 }) => f1)).toEqual(expected);
  expect(found.mean).toBeCloseTo(mean(expected), 12);
  expect(found.alpha).toBeCloseTo(naiveAlpha(annotators, truth), 12);
  for (const label of LABELS)
    expect(found.byLabel.find((row) => row.label === label).pairs).toEqual(
      pairsOf(annotators).map(([a, b]) => naiveF1(a, b, label)),
    );

  const shared = truth.map((_, at) => annotators.flatMap((own) => own[at] ?? [])).filter(({ length }) => length > 1);
  const byUnit = shared
    .map((all) =>
      pairsOf(all)
        .map(([a, b]) => naiveF1([a], [b]))
        .filter((f1) => !Number.isNaN(f1)),
    )
    .filter(({ length }) => length > 0)
    .map(mean);
  expect(found.byUnit.rows.map((row) => row.mean)).toEqual(
    byUnit.sort((a, b) => a - b).map((value) => expect.closeTo(value, 12)),
  );
  const disputed = shared.flatMap((all) => {
    const lone = all
      .flatMap(({ spans }) => spans)
      .filter((span) => !all.every(({ spans }) => spans.join(" ").split(" ").includes(`${span}`)));
    return [...new Set(lone.map(([start, end]) => `${start} ${end}`))];
  });
  expect(found.disagreements.total).toBe(disputed.length);
});

test("two annotators have the score and the interval that scoring gives", async () => {
  const [a, b] = whole.map((own) => columns(own));
  const { value, interval } = (await score(a, b, { metric: "micro-f1" })).headline;
  const found = await agree([a, b]);
  expect([found.mean, ...found.interval]).toEqual([value, ...interval].map((figure) => expect.closeTo(figure, 12)));
});

// The first two are in NLTK's nltk/test/unit/test_disagreement.py. The last is Wikipedia's worked example, with the data
// of the Python package krippendorff's sample, and the value that github.com/dallascard/krippendorff_alpha gives for it.
test.for([
  ["less agreement than by chance", ["yy.", "nn.", "n.."], -0.3333333, 7],
  [
    "four observers with missing values",
    ["123321412...", "1233224125..", ".33323422513", "12332441251."],
    0.743421052632,
    12,
  ],
  ["three coders with missing values", [".....34121133.3", "1.213343.......", "..21344.21133.4"], 0.691, 3],
])("alpha for %s is the published one", async ([, observers, alpha, digits]) => {
  const file = (values) =>
    [...values].map((value, unit) => (value === "." ? "" : `unit${unit} B-V${value}\n\n`)).join("");
  expect((await agree(observers.map(file), { exactLabels: true })).alpha).toBeCloseTo(alpha, digits);
});

test("a disagreement has each annotator's choice, whatever their tokens", async () => {
  const found = await agree({
    anna: "Ada B-PER\nleft O\nLund B-LOC\n. O\n",
    ben: "Ada B-per\nleft O\nLund. O\n",
    cleo: [
      {
        text: "Ada left Lund.",
        entities: [
          [0, 3, "LOC"],
          [9, 13, "LOC"],
        ],
      },
    ],
  });
  const rows = found.disagreements.rows.map(({ kind, text, line, choices }) => [
    kind,
    text,
    line,
    ...choices.map(({ choice }) => choice),
  ]);
  expect(rows).toEqual([
    ["label", "Ada", 1, "PER", "PER", "LOC"],
    ["span", "Lund", 3, "LOC", null, "LOC"],
  ]);
});

test("a sentence that an annotator has declined is not theirs, in whichever order they are given", async () => {
  const declining = (skipped) =>
    ["Ada", "Bob", "Cyd"].map((name) => ({
      text: `${name} left`,
      ...(name === skipped ? { answer: "ignore", spans: [] } : { spans: [{ start: 0, end: 3, label: "PER" }] }),
    }));
  for (const order of [
    ["", "Ada", "Bob"],
    ["Ada", "Bob", ""],
  ]) {
    const { mean, alpha, units, pairs } = await agree(order.map(declining));
    expect([mean, alpha, units, pairs.map((pair) => pair.units).sort()]).toEqual([1, 1, 3, [1, 2, 2]]);
  }
});

test("a string that is not in the text agrees with nothing, not even with itself", async () => {
  const invented = [{ entities: ["Ada", "Oslo"].map((text) => ({ text, label: "PER" })) }];
  const found = await agree(["Ada B-PER\nleft O\n", invented, invented]);
  expect(found.pairs.map(({ f1 }) => f1)).toEqual([2 / 3, 2 / 3, 1 / 2]);
  expect(found.disagreements.rows.map(({ text }) => text)).toEqual(["[not in the text]", "[not in the text]"]);
});

test.for([
  ["other names for the same classes", columns(whole[1]).replaceAll("-PER", "-PERSON"), "other-labels"],
  [
    "another text",
    columns(sentences(5, dice(9)).map((one) => ({ ...one, tokens: one.tokens.map((token) => `${token}z`) }))),
    expect.any(String),
  ],
  ["tags alone for fewer sentences", WRITERS.tags(whole[1].slice(1)), expect.any(String)],
])("an annotator with %s is refused", async ([, other, code]) =>
  expect(await agree({ a: columns(whole[0]), b: other })).toMatchObject({
    status: "invalid",
    mean: null,
    problems: expect.arrayContaining([
      expect.objectContaining({ severity: "error", code, file: expect.stringMatching(/^b: /) }),
    ]),
  }),
);
