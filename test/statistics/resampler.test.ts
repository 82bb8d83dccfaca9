import { expect, test } from "vitest";
import { randomAt } from "../../shared/statistics/random.js";
import { bootstrapped, resample } from "../../shared/statistics/resampler.js";
import { drawnRows, swappedRows } from "../../shared/statistics/resampling.js";
import { RESAMPLES } from "../../shared/statistics/sizes.js";
import { WeightStore } from "../../shared/statistics/sums.js";

const ROWS = 20;
const stratum = (stream) => ({
  stream,
  runs: [
    { units: ROWS, rows: ROWS, columns: new Map([["hits", Uint8Array.from({ length: ROWS }, (_, row) => row % 3)]]) },
  ],
});

test("weights are kept only while they fit the room", () => {
  const store = new WeightStore(2 * ROWS * RESAMPLES * Uint16Array.BYTES_PER_ELEMENT);
  const weightsOf = (stream) => store.get(drawnRows, stream, ROWS);
  const isKept = (stream) => Object.is(weightsOf(stream), weightsOf(stream));
  expect([0, 1, 2, 3].map(isKept)).toEqual([true, true, false, false]);
});

test("a mean of parts is done with each part before it draws the next, and a pooled score draws none twice", () => {
  const events = [];
  const store = { get: (weigh, stream, rows) => events.push(`draw ${stream}`) && weigh(stream, rows) };
  const termOf = (name, strata) => ({
    statistic: { columns: ["hits"], value: ([hits]) => (events.at(-1) === name || events.push(name)) && hits },
    strata,
  });
  const strata = [0, 1, 2].map(stratum);
  const mean = strata.map((each) => termOf(`score ${each.stream}`, [each]));
  const [[ofMean], [pooled]] = resample([mean, [termOf("pooled", strata)]], [bootstrapped(0)], store);
  expect(events).toEqual(["draw 0", "score 0", "draw 1", "score 1", "draw 2", "score 2", "pooled"]);
  expect([...ofMean].map((value) => Math.round(3 * value))).toEqual([...pooled]);
});

test("the weights are those of plain draws, also in memory that a larger part has used", () => {
  const store = new WeightStore(0);
  for (const [stream, rows] of [700, 1, 37].entries()) {
    const [drawn, swapped] = [new Uint16Array(rows * RESAMPLES), new Uint16Array(rows * RESAMPLES)];
    for (let at = 0; at < drawn.length; at++) {
      drawn[Math.floor(randomAt(2 * stream, at) * rows) * RESAMPLES + Math.floor(at / rows)]++;
      swapped[at] = randomAt(2 * stream + 1, at) < 0.5 ? 1 : 0;
    }
    const [ofDrawn, ofSwapped] = [drawnRows, swappedRows].map((weigh) => store.get(weigh, stream, rows));
    expect(drawn.findIndex((times, at) => times !== ofDrawn.values[at])).toBe(-1);
    expect(swapped.findIndex((times, at) => times !== ofSwapped.values[at])).toBe(-1);
  }
});
