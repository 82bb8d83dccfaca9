import { expect, test } from "vitest";
import { testOverSeeds } from "../../shared/statistics/seeds.js";

const A = [0.6, 0.62, 0.67];
const B = [0.7, 0.71, 0.69, 0.74];

// The p-values and margins are SciPy's.
test.for([
  ["without noise of the units, it is Welch's test", A, 0, 0.040592, 0.073637],
  ["the noise of the units widens it", A, 0.0004, 0.056062, 0.083421],
  ["a lone run varies as the other system's seeds do", [0.6], 0, 0.019838, 0.076863],
])("%s", ([, a, unitVariance, p, margin]) => {
  const found = testOverSeeds(a, B, unitVariance);
  expect(found.p.counted).toBeCloseTo(p, 5);
  expect((found.interval[1] - found.interval[0]) / 2).toBeCloseTo(margin, 5);
});

test("seeds that all score the same leave the normal test of the units", () => {
  expect(testOverSeeds([0.5, 0.5], [0.5196, 0.5196], 0.0001).p.counted).toBeCloseTo(0.05, 4);
});

test("without any noise, equal systems tie and others differ", () => {
  expect(testOverSeeds([0.5, 0.5], [0.5, 0.5], 0)).toMatchObject({ interval: [0, 0], p: { counted: 1 } });
  expect(testOverSeeds([0.5, 0.5], [0.75, 0.75], 0).p).toEqual({ counted: 1 / 1001, bounded: 1e-9 });
});
