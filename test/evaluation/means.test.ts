import { expect, test } from "vitest";
import { compare } from "../../shared/evaluation/compare.js";
import { lacksScoreText } from "../../shared/evaluation/metric-advice.js";
import { metricValue } from "../../shared/evaluation/metrics.js";
import { renderResults } from "../../shared/render/index.js";
import { scoreOf } from "../../shared/service/contests/results/figures.js";
import { conll, evaluated } from "../support/reports.js";

/** Precision, recall and F1 are all `right / size`. */
const track = (right, size, label = "X") =>
  conll(Array.from({ length: size }, (_, at) => (at < right ? `a/B-${label}|b|c|d` : `a|b|c|d/B-${label}`)));
const GOLD = { "big.conll": track(90, 90), "small.conll": track(10, 10, "Y") };

async function run(name, big, small, options) {
  const predictions = { "big.conll": track(big, 90), "small.conll": track(small, 10, "Y") };
  return { name, group: name, ...(await evaluated(GOLD, predictions, options)) };
}

test.each(["mean.fine.micro.f1", "mean.micro-f1", "mean.boundaries.recall", "mean.macro-f1"])(
  "%s weighs the tracks equally, as a headline and in a contest",
  async (metric) => {
    const { report } = await run("a", 81, 1, { metric });
    expect(report.headline.value).toBeCloseTo(0.5, 12);
    // The pooled figure, 0.82, lies far outside.
    expect(report.headline.interval).toEqual([expect.closeTo(0.45, 0.8), expect.closeTo(0.6, 0.8)]);
    expect(scoreOf(report, { metric }).figures.map(({ value }) => value)).toEqual(
      [0.5, 0.9, 0.1].map((value) => expect.closeTo(value, 12)),
    );
  },
);

test("the mean and the pooled figure may put two systems in opposite orders, and a table shows both", async () => {
  const [a, b] = [await run("a", 81, 1), await run("b", 63, 9)];
  expect(await compare(a, b, { metric: "mean.micro-f1" })).toMatchObject({
    difference: expect.closeTo(0.3, 12),
    p: expect.closeTo(0, 1),
  });
  expect((await compare(a, b, { metric: "micro-f1" })).difference).toBeCloseTo(-0.1, 12);
  for (const metric of ["micro-f1", "mean.fine.micro.f1"]) {
    expect(renderResults([a, b], "markdown", [metric])).toContain(
      "| a | **90.00** | 10.00 | 50.00 | **82.00** |\n| b | 70.00 | **90.00** | **80.00** | 72.00 |",
    );
  }
});

test.each([
  ["a class that one track lacks", "mean.fine.classes.X.f1", {}, "in every track"],
  ["files that count as documents", "mean.micro-f1", { filesAre: "documents" }, "--files-are tracks"],
  ["a misspelt name", "mean-micro-f1", {}, "Did you mean mean.micro-f1?"],
])("there is no mean of %s", async (_, metric, options, advice) => {
  const { report } = await run("a", 81, 1, options);
  expect(metricValue(report, { metric })).toBeUndefined();
  expect(lacksScoreText(report, metric)).toContain(advice);
});
