import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { jsonLines } from "../ner/support.js";

const TEXT = "张三去北京大学看李四了";
const TOKENS = [...TEXT];
const TAGS = [["B-PER", "I-PER", "O", "B-ORG", "I-ORG", "I-ORG", "I-ORG", "O", "B-PER", "I-PER", "O"]];
const spans = (step) => [
  [0, 2 + step, "PER"],
  [3, 7 + step, "ORG"],
  [8, 10 + step, "PER"],
];
const inTokens = (step) => jsonLines([{ tokens: TOKENS, entities: spans(step) }]);
const asGliner = (step) => jsonLines([{ tokenized_text: TOKENS, ner: spans(step) }]);
const inCharacters = (step) => jsonLines([{ text: TEXT, entities: spans(step) }]);
const COLUMNS = TOKENS.map((token, at) => `${token} ${TAGS[0][at]}\n`).join("");

test.for([
  ["predictions that include the end", COLUMNS, inTokens(-1), "predOffsets", "tokens-inclusive"],
  ["a gold that includes it", inTokens(-1), TAGS, "goldOffsets", "tokens-inclusive"],
  ["the same against characters", inTokens(-1), inCharacters(0), "goldOffsets", "tokens-inclusive"],
  ["GLiNER's keys with the end excluded", inTokens(0), asGliner(0), "predOffsets", "tokens"],
  ["the same in the gold", asGliner(0), inTokens(0), "goldOffsets", "tokens"],
])("%s: the option that the refusal names mends the score", async ([, gold, predictions, option, unit]) => {
  const { problems } = await score(gold, predictions);
  expect(problems).toMatchObject([
    { severity: "error", code: "other-offsets", fixes: [{ options: { [option]: unit } }, {}] },
  ]);
  expect(await score(gold, predictions, { [option]: unit })).toMatchObject({ headline: { value: 1 }, problems: [] });
});

test.for([
  ["predicted", COLUMNS, inCharacters(-1)],
  ["predicted", inCharacters(0), inCharacters(-1)],
  ["gold's", inCharacters(-1), inCharacters(0)],
  ["gold's", inCharacters(-1), COLUMNS],
])(
  "the %s offsets in Chinese characters are refused, with the option for ends that are included",
  async ([whose, gold, predictions]) => {
    const options = { [whose === "predicted" ? "predOffsets" : "goldOffsets"]: "characters-inclusive" };
    expect((await score(gold, predictions)).problems).toMatchObject([
      { code: "other-offsets", fixes: [{ options }, {}] },
    ]);
    expect((await score(gold, predictions, options)).headline.value).toBe(1);
  },
);

const withTexts = spans(-1).map(([start, end, label]) => ({ start, end, label, text: TEXT.slice(start, end) }));

test.for([
  ["tags that stop short", COLUMNS, [["B-PER", "O", "O", "B-ORG", "I-ORG", "I-ORG", "O", "O", "B-PER", "O", "O"]]],
  ["short spans whose texts bear them out", COLUMNS, jsonLines([{ text: TEXT, entities: withTexts }])],
  ["a gold whose texts bear it out", jsonLines([{ text: TEXT, entities: withTexts }]), COLUMNS],
  ["short spans beside as many right ones", `${COLUMNS}\n${COLUMNS}`, inTokens(-1) + inTokens(0)],
  ["spans that are two characters short", inCharacters(1), inCharacters(-1)],
])("%s get no warning", async ([, gold, predictions]) => {
  expect((await score(gold, predictions)).problems).toEqual([]);
});

test("token offsets beside a text without spaces are refused, with the option that reads them", async () => {
  const words = (at) => ["我们", `${"今".repeat(1 + (at % 3))}天`, "访问", "复旦", "大学", "的", "张三"];
  const numbers = [...Array(12).keys()];
  const gold = numbers.map((at) =>
    JSON.stringify({ tokens: words(at), tags: ["O", "O", "O", "B-ORG", "I-ORG", "O", "B-PER"] }),
  );
  const predicted = numbers.map((at) =>
    JSON.stringify({
      text: words(at).join(""),
      entities: [
        [3, 5, "ORG"],
        [6, 7, "PER"],
      ],
    }),
  );
  const sides = [gold, predicted].map((lines) => `${lines.join("\n")}\n`);
  const { status, problems } = await score(...sides);
  const { fixes } = problems.find(({ code }) => code === "other-offsets");
  expect([status, fixes[0].options]).toEqual(["invalid", { predOffsets: "tokens" }]);
  expect((await score(...sides, fixes[0].options)).total.fine.micro.f1).toBe(1);
});
