import { expect, test } from "vitest";
import { evaluate } from "../../shared/evaluation/evaluate.js";
import { Resampler } from "../../shared/evaluation/statistics.js";
import { measuresOf } from "../../shared/evaluation/strata.js";
import { differenceOf, tradesOf } from "../../shared/statistics/all-pairs.js";
import { randomisationP } from "../../shared/statistics/p-values.js";
import { WeightStore } from "../../shared/statistics/sums.js";
import { memoryFile } from "../../shared/text/input-file.js";

const SCOPE = { metric: "fine.micro.recall" };

const tags = (count, isFound) =>
  Array.from({ length: count }, (_, at) => `w ${isFound(at) ? "B-X" : "O"}\n\n`).join("");

async function bothTests(count, ...finders) {
  const gold = [
    memoryFile(
      "en.conll",
      tags(count, () => true),
    ),
  ];
  const runs = [];
  for (const isFound of finders)
    runs.push((await evaluate({ gold, predictions: [memoryFile("en.conll", tags(count, isFound))] })).evidence);
  const terms = runs.map((run) => measuresOf([run], [SCOPE])[0][0]);
  const trades = terms.map(({ strata, statistic }) => tradesOf(strata, statistic.columns, new WeightStore(0)));
  const { traded, observed } = differenceOf(terms[0].statistic, ...trades);
  return [randomisationP(traded, observed).bounded, new Resampler().pValue(...runs, SCOPE)];
}

test("where a trial is as extreme, the p-value is that of a comparison", async () => {
  const [ofAllPairs, ofComparison] = await bothTests(
    40,
    (at) => at > 3,
    (at) => at < 30,
  );
  expect(ofAllPairs).toBe(ofComparison);
  expect(ofAllPairs).toBeGreaterThan(0.05);
});

test.for([20, 40, 80])(
  "beyond the trials it falls below 1/1001, but not below the sign test's exact value (%d)",
  async (count) => {
    const [p] = await bothTests(
      count,
      () => true,
      () => false,
    );
    expect(p).toBeLessThan(1 / 1001);
    expect(p).toBeGreaterThan(2 / 2 ** count);
  },
);
