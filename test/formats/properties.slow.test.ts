import fc from "fast-check";
import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { jsonLines } from "../ner/support.js";
import { sentencePair, WORDS } from "./sentences.js";
import { BARE_WRITERS, PIECE_WRITERS, WRITERS } from "./writers.js";

function expectedCounts(pairs) {
  const [gold, predicted] = [0, 1].map((side) =>
    pairs.flatMap((pair, at) => pair[side].entities.map((one) => `${at} ${one}`)),
  );
  return {
    gold: gold.length,
    predicted: predicted.length,
    correct: gold.filter((one) => predicted.includes(one)).length,
  };
}

/** The scores that a gold in this format must give. Only one with tokens has their coverage. */
const expectedOf = (name, total) =>
  /Studio|code points|UTF-16|training|strings|brat|PubTator|BioC|XML/.test(name)
    ? { ...total, coverage: { ...total.coverage, tokens: undefined } }
    : total;

test.for(WRITERS)(
  "gold as %s gives the same scores with predictions in every format",
  async ([name, write, goldOffsets]) => {
    const seed = WRITERS.findIndex(([other]) => other === name);
    for (const pairs of fc.sample(fc.array(sentencePair, { minLength: 3, maxLength: 5 }), { seed, numRuns: 2 })) {
      const [gold, predicted] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
      const reference = (await score(WRITERS[0][1](gold), WRITERS[0][1](predicted))).total;
      expect(reference.fine.micro).toMatchObject(expectedCounts(pairs));
      const hasText = /text|code points|UTF-16|spaCy|strings|brat|XML|columns|Studio/.test(name);
      for (const [other, writeOther, predOffsets] of [...WRITERS, ...BARE_WRITERS.slice(hasText ? 0 : 1)]) {
        const { total, problems } = await score(write(gold), writeOther(predicted), { goldOffsets, predOffsets });
        expect(total, `${other}: ${JSON.stringify(problems)}`).toEqual(expectedOf(name, reference));
      }
    }
  },
  300_000,
);

test("nested and discontinuous entities get the same scores in every format that can hold them", async () => {
  const words = WORDS.slice(3, 10);
  const entity = fc.tuple(fc.subarray([...words.keys()], { minLength: 1, maxLength: 4 }), fc.constantFrom("X", "Y"));
  const entities = fc.uniqueArray(entity, { minLength: 2, maxLength: 5, selector: String });
  for (const [own, shared] of fc.sample(fc.tuple(fc.tuple(entities, entities), entities), { seed: 2, numRuns: 4 })) {
    const [gold, predicted] = own.map((side) => [
      ...new Map([...shared, ...side].map((one) => [`${one}`, one])).values(),
    ]);
    const correct = gold.filter((one) => predicted.map(String).includes(`${one}`)).length;
    let reference;
    for (const [name, write, goldOffsets] of PIECE_WRITERS) {
      for (const [other, writeOther, predOffsets] of PIECE_WRITERS) {
        const { total } = await score(write(words, gold), writeOther(words, predicted), { goldOffsets, predOffsets });
        reference ??= total;
        expect(total, `${name} against ${other}`).toEqual(expectedOf(name, reference));
      }
    }
    expect(reference.fine.micro).toMatchObject({ gold: gold.length, predicted: predicted.length, correct });
  }
});

test("long JSON Lines of tags, which are read from their bytes, score as the same records in an array", async () => {
  const token = fc.constantFrom(...WORDS, '"', "\\", "-", "", "a b", 7);
  const row = fc.tuple(token, fc.constantFrom("O", "O", "B-X", "I-X", "B-Ö", 0, 1), fc.constantFrom("O", "B-X", 1));
  const sentence = fc.tuple(fc.array(row, { minLength: 1, maxLength: 4 }), fc.nat(9));
  const sentences = fc.sample(sentence, { seed: 2, numRuns: 1500 });
  const spellings = [
    (line) => line.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
    (line) => `${line.replaceAll("],", "], ").replaceAll(":", ": ")}\r`,
    (line) => ` ${line}\n`,
  ];
  const sides = [1, 2].map((side) =>
    sentences.map(([rows, kind], id) => ({
      id,
      tokens: rows.map(([word]) => word),
      ner_tags: rows.map((cells) => cells[side]),
      ...(kind === 9 && { domain: `d${id % 2}` }),
    })),
  );
  const asLines = (records) =>
    records.map((record, at) => `${(spellings[sentences[at][1]] ?? String)(JSON.stringify(record))}\n`).join("");
  const options = { labels: ["O", "B-Y"] };
  const [fast, general] = [
    await score(...sides.map(asLines), options),
    await score(...sides.map((side) => JSON.stringify(side)), options),
  ];
  expect(fast.total.sentences).toBe(1500);
  expect([fast.total, fast.analysis.frequent]).toEqual([general.total, general.analysis.frequent]);

  const broken = `${jsonLines(sides[1].slice(0, -1))}{"id":01,"tokens":["a"],"ner_tags":["O"]}\n`;
  expect((await score(jsonLines(sides[0]), broken, options)).problems[0]).toMatchObject({
    code: "bad-json",
    line: 1500,
  });
}, 60_000);
