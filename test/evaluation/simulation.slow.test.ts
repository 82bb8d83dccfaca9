import { expect, test } from "vitest";
import { generatedSentences } from "../../bench/ner-sentences.js";
import { coverage, evaluateSentences, verdicts, verdictsOverSeeds } from "../../bench/simulation.js";

/** Within three standard errors of so many trials. They must be enough to tell `wanted` from always and from never. */
function expectShare(share, wanted, trials) {
  const tolerance = 3 * Math.sqrt((wanted * (1 - wanted)) / trials);
  expect(tolerance, "too few trials").toBeLessThan(Math.min(wanted, 1 - wanted) - 0.01);
  expect(share).toBeGreaterThan(wanted - tolerance);
  expect(share).toBeLessThan(wanted + tolerance);
}

test("on one large track, intervals cover the truth about 95% of the time", async () => {
  const design = { tracks: 1, sentences: 5000, trials: 300 };
  expectShare(await coverage(generatedSentences(20_000), design), 0.95, design.trials);
});

test("on twelve small tracks they cover it nine times in ten, and are narrower than one track's", async () => {
  expect(await coverage(generatedSentences(20_000), { tracks: 12, sentences: 100, trials: 150 })).toBeGreaterThan(0.9);
  const tracks = Array.from({ length: 12 }, (_, seed) => generatedSentences(200, seed));
  const widthOf = async (...some) => {
    const [low, high] = (await evaluateSentences(...some)).report.headline.interval;
    return high - low;
  };
  expect(await widthOf(...tracks)).toBeLessThan(0.75 * (await widthOf(tracks[0])));
});

test("on one small track with rare classes, they cover it at least 92% of the time", async () => {
  expect(await coverage(generatedSentences(20_000), { tracks: 1, sentences: 50, trials: 400 })).toBeGreaterThan(0.92);
});

test("seeds that vary much raise few false alarms, however few they are, and a large difference is found", async () => {
  const seeds = [
    [1, 3],
    [2, 2],
    [4, 4],
  ];
  const [equal, better] = await verdictsOverSeeds({ sentences: 300, trials: 150, spread: 0.08, seeds }, [0, 0.3]);
  expect(Math.max(...equal)).toBeLessThan(0.09);
  expect(better.at(-1)).toBeGreaterThan(0.8);
});

test("two equally good systems are called different about 5% of the time", async () => {
  const [{ test }] = await verdicts({ tracks: 1, sentences: 300, trials: 300 }, [0]);
  expectShare(test, 0.05, 300);
});

test("on small tracks, the interval of their difference seldom leaves out 0", async () => {
  const [{ interval }] = await verdicts({ tracks: 4, sentences: 50, trials: 200 }, [0]);
  expect(interval).toBeLessThan(0.07);
});
