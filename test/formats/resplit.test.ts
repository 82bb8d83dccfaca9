import fc from "fast-check";
import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { counts, totalOf } from "../ner/support.js";

/** `Ada:B-PER left / Rain` is two sentences. */
const file = (text) =>
  text
    .split(" / ")
    .map((sentence) => sentence.replace(/([^ :]+)(?::(\S+))? ?/g, (_, word, tag = "O") => `${word} ${tag}\n`))
    .join("\n");

const GOLD = file('Ada:B-PER left . / New:B-LOC York:I-LOC / Bo:B-PER said " no "');

test.for([
  ["joined", 'Ada:B-PER left . New:B-LOC York:I-LOC Bo:B-PER said " no "', counts(3, 3, 3)],
  ["split, with other tokens", "Ada:B-PER / left. / New:B-LOC York:I-LOC / Bo:B-PER said `` / no ''", counts(3, 3, 3)],
  ["split inside an entity", 'Ada:B-PER left . New:B-LOC / York:B-LOC / Bo:B-PER said " no "', counts(3, 4, 2)],
  ["joined by an entity", 'Ada:B-PER left . / New:B-LOC York:I-LOC Bo:I-LOC said " no "', counts(3, 2, 1)],
  ["joined by a token", 'Ada:B-PER left . / New YorkBo:B-PER said " no "', counts(3, 2, 1)],
])("sentences that are %s are scored as the gold's", async ([, text, micro]) => {
  expect(await totalOf(GOLD, file(text), { retokenize: true })).toMatchObject({ sentences: 3, fine: { micro } });
});

test.for([
  ["another word", 'Ada left . New York Bob said " no "', "other-text"],
  ["a word too many", 'Ada left . New York Bo said " no " too', "sentence-count"],
  ["a sentence too few", "Ada left . New York", "sentence-count"],
])("%s is still refused", async ([, text, code]) => {
  const { problems } = await score(GOLD, file(text), { retokenize: true });
  expect(problems[0]).toMatchObject({ severity: "error", code });
});

test("the refusal proposes the option", async () => {
  const { problems } = await score(GOLD, file('Ada:B-PER left . New York / Bo said " no "'));
  expect(problems.flatMap(({ fixes = [] }) => fixes.map(({ options }) => options))).toContainEqual({
    retokenize: true,
  });
});

test("in a long file, the counts are those of the entities' places in the whole text", async () => {
  const side = fc.tuple(fc.constantFrom("O", "O", "B-X", "I-X"), fc.nat(2));
  const tokens = fc.sample(fc.tuple(side, side), { seed: 3, numRuns: 20_000 });
  const [gold, predicted] = [0, 1].map((own) => {
    const entities = [];
    const rows = tokens.map((token, at) => {
      const [tag, isFirst] = [token[own][0], token[own][1] === 0];
      const goesOn = tag === "I-X" && !isFirst && entities.at(-1)?.[1] === at;
      if (goesOn) entities.at(-1)[1]++;
      else if (tag !== "O") entities.push([at, at + 1]);
      return `${isFirst ? "\n" : ""}w${at} ${tag === "O" || goesOn ? tag : "B-X"}\n`;
    });
    return { text: rows.join(""), entities: new Set(entities.map(String)) };
  });
  const correct = [...gold.entities].filter((one) => predicted.entities.has(one)).length;
  expect((await totalOf(gold.text, predicted.text, { retokenize: true })).fine.micro).toMatchObject(
    counts(gold.entities.size, predicted.entities.size, correct),
  );
});

test("sentences that are all joined in pairs are not taken for another file's", async () => {
  const sentences = (...breaks) =>
    file(`${[..."abcdefghij"].map((word, at) => word + breaks[at % breaks.length]).join("")}k`);
  const { problems } = await score(sentences(":B-X / "), sentences(":B-X ", ":B-X / "));
  expect(problems.map(({ code }) => code)).toEqual(["token-count", "sentence-count"]);
});
