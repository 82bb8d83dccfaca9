import fc from "fast-check";
import { expect, test } from "vitest";
import { NER_WRITERS } from "../../bench/ner-formats.js";
import { wordedSentences } from "../../bench/ner-sentences.js";
import { score } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { jsonLines } from "../ner/support.js";
import { sentencePair } from "./sentences.js";
import { WRITERS } from "./writers.js";

/** Scores two sides, and gives the most times that any of their files was opened. */
async function mostOpenings(sides, options) {
  const openings = new Map();
  const counted = (file) => ({
    ...file,
    async *open() {
      openings.set(file, (openings.get(file) ?? 0) + 1);
      // As from a disk, so that a file of over 1 MB is not all in its head.
      for await (const bytes of file.open())
        for (let at = 0; at < bytes.length; at += 2 ** 16) yield bytes.subarray(at, at + 2 ** 16);
    },
  });
  const [gold, predicted] = sides.map((side) => (Array.isArray(side) ? side : [memoryFile("en", side)]).map(counted));
  const { status, problems, headline } = await score(gold, predicted, options);
  expect(status, JSON.stringify(problems)).toBe("scored");
  expect(headline.value).toBeGreaterThan(0);
  return Math.max(...openings.values());
}

const pairs = fc.sample(sentencePair, { seed: 4, numRuns: 20 });

test.for(WRITERS)("a valid file of %s is opened at most three times", async ([, write, offsets]) => {
  const sides = [0, 1].map((side) => write(pairs.map((pair) => pair[side])));
  expect(await mostOpenings(sides, { goldOffsets: offsets, predOffsets: offsets })).toBeLessThanOrEqual(3);
});

const records = (change = {}) =>
  Array.from({ length: 12_000 }, (_, at) => ({
    id: `s${at}`,
    text: `🎉 Ada Byron left Lund on day ${at}, and did not say when she would be back`,
    entities: [{ start: 2, end: 11, label: "PER", ...change }],
  }));

test("a file whose first 500 records have no entities is opened at most three times", async () => {
  const late = (change) => records(change).map((record, at) => (at < 11_000 ? { ...record, entities: [] } : record));
  expect(await mostOpenings([late(), late({ label: "per" })].map(jsonLines))).toBeLessThanOrEqual(3);
});

/** In any format that has all in one line, that line is longer than the head that is kept. */
const many = wordedSentences(22_000);

test.for(NER_WRITERS)("a large file in the format $name is opened at most three times", async ({ files }) => {
  const sides = [0, 1].map((side) =>
    Object.entries(files(many, side)).map(([name, content]) => memoryFile(name, content)),
  );
  expect(await mostOpenings(sides)).toBeLessThanOrEqual(3);
});

test.for([
  ["in order", records()],
  ["that pair by id", records().reverse()],
  ["in UTF-16", records({ start: 3, end: 12 })],
  ["with labels in another letter case", records({ label: "per" })],
  ["with all three", records({ start: 3, end: 12, label: "per" }).reverse()],
])("large files %s are opened at most three times", async ([, predicted]) => {
  expect(await mostOpenings([records(), predicted].map(jsonLines))).toBeLessThanOrEqual(3);
});
