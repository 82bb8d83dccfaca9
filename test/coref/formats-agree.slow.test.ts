import fc from "fast-check";
import { expect, test } from "vitest";
import { score as scoreAnything } from "../../shared/index.js";
import { setUp } from "../../shared/tasks/coref/scorer.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { Problems } from "../../shared/text/problems.js";
import { score } from "./support.js";
import { WRITERS } from "./writers.js";

const word = fc.constantFrom("Ada", "she", ",", "'s", "😀", "👩‍🔬", "北京", "他", "𠮷野", "1990", "café");

/** Mentions stay in their sentence, as PreCo needs, and do not cross within a chain, as brackets need. */
function clustersOver(sentences) {
  const places = sentences.flatMap((words, sentence) => words.map(() => sentence));
  const mention = fc.tuple(fc.nat(places.length - 1), fc.nat(2), fc.nat(2));
  return fc.uniqueArray(mention, { minLength: 2, maxLength: 8, selector: ([start]) => start }).map((mentions) => {
    const clusters = [[], [], []];
    for (const [start, length, chain] of mentions) {
      const end = Math.min(start + length, places.lastIndexOf(places[start]));
      if (clusters[chain].every(([a, b]) => b < start || end < a)) clusters[chain].push([start, end]);
    }
    return clusters.filter((cluster) => cluster.length > 0);
  });
}

const documentPair = fc
  .array(fc.array(word, { minLength: 3, maxLength: 6 }), { minLength: 1, maxLength: 3 })
  .chain((sentences) =>
    fc.tuple(fc.constant(sentences), fc.array(fc.nat(17)), clustersOver(sentences), clustersOver(sentences)),
  );
const corpus = fc.array(documentPair, { minLength: 2, maxLength: 3 }).map((pairs) =>
  [0, 1].map((side) =>
    pairs.map(([sentences, glued, ...clusters], at) => ({
      name: `d${at}`,
      sentences,
      glued,
      clusters: clusters[side],
    })),
  ),
);

const inText = (name) => ["fastcoref", "code points", "UTF-16 units"].includes(name);

test.for(Object.keys(WRITERS))("gold as %s gives the same scores against every format", (name) =>
  fc.assert(
    fc.asyncProperty(corpus, async ([gold, predicted]) => {
      const plain = WRITERS["CoNLL-2012"].write;
      const expected = await score(plain(gold), plain(predicted));
      expect(expected.total).toBeDefined();
      // Gold without tokens measures lengths and distances in words between white space.
      const key = WRITERS[name].write(inText(name) ? gold.map((document) => ({ ...document, glued: [] })) : gold);
      // So few random mentions may well match more under another reading.
      const options = {
        goldOffsets: WRITERS[name].offsets,
        trustOffsets: true,
        keys: { gold: "clusters_token_offsets" },
      };
      for (const [other, { write, offsets }] of Object.entries(WRITERS)) {
        const got = await score(key, write(predicted), { ...options, predOffsets: offsets });
        expect(got.codes, other).toEqual([]);
        expect(got.total, other).toEqual(expected.total);
      }
    }),
    { seed: 11, numRuns: 6 },
  ),
);

const [[GOLD, PREDICTED]] = fc.sample(corpus, { seed: 3, numRuns: 1 });

test.for(Object.keys(WRITERS))("blind gold from %s has no mentions, and takes every format", async (name) => {
  const scorer = await setUp({
    options: { goldOffsets: WRITERS[name].offsets, keys: { gold: "clusters_token_offsets" } },
  });
  const { text } = await scorer.blind(memoryFile("gold", WRITERS[name].write(GOLD)), new Problems());
  for (const [other, { write, offsets }] of Object.entries(WRITERS)) {
    const { codes } = await score(text, write(PREDICTED), { predOffsets: offsets });
    expect(codes, other).toEqual(["no-mentions"]);
  }
  const longer = PREDICTED.map((document) => ({ ...document, sentences: [...document.sentences, ["more"]] }));
  expect((await score(text, WRITERS["CoNLL-2012"].write(longer))).codes).not.toContain("no-mentions");
});

const junk = fc.constantFrom(
  ...'()[]{}|,:"#-_ \t\n\r0159\0é😀',
  "null",
  "-1",
  "1e99",
  "0.5",
  "[[",
  "[]",
  '{"toString":1}',
);
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), junk), { minLength: 1, maxLength: 3 });
const damaged = (text, changes) =>
  changes.reduce(
    (rest, [at, cut, put]) => rest.slice(0, at % rest.length) + put + rest.slice((at % rest.length) + cut),
    text,
  );

/** Puts other values in the place of a record's own, at any depth. */
function retyped(text, changes, values) {
  let count = 0;
  const replace = (_, value) => {
    count++;
    return changes.some(([at]) => at % 60 === count) ? values[count % values.length] : value;
  };
  return text.replace(/^\{.*\}$/gm, (line) => JSON.stringify(JSON.parse(line), replace));
}

test.for(Object.keys(WRITERS))("a damaged file of %s gives a report, with scores within bounds or an error", (name) => {
  const { write, offsets } = WRITERS[name];
  const values = fc.array(fc.jsonValue({ maxDepth: 3 }), { minLength: 1 });
  return fc.assert(
    fc.asyncProperty(edits, fc.option(values, { freq: 2 }), fc.boolean(), async (changes, others, inGold) => {
      const bad = others ? retyped(write(GOLD), changes, others) : damaged(write(GOLD), changes);
      const sides = inGold ? [bad, write(PREDICTED)] : [write(PREDICTED), bad];
      const report = await scoreAnything(...sides, { task: "coref", goldOffsets: offsets, predOffsets: offsets });
      if (report.status === "invalid") expect(report.problems[0].severity).toBe("error");
      else expect(report.headline.value).toSatisfy((value) => value >= 0 && value <= 1);
    }),
    { seed: 5, numRuns: 40 },
  );
});
