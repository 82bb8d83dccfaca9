import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { counts, jsonLines, totalOf } from "../ner/support.js";

const GOLD = "Ada B-PER\nleft O\nLund B-LOC\n\nBo B-PER\nsaw O\nOslo B-LOC\n\nCy B-PER\nslept O\n";
const LISTED = ["Ada:PER Lund:LOC", "Bo:PER Oslo:LOC", "Cy:LOC"].map((line) =>
  line.split(" ").map((entity) => entity.split(":")),
);

test.for([
  ["its text first", (pairs) => ({ entities: pairs })],
  ["its label first", (pairs) => ({ entities: pairs.map((pair) => pair.toReversed()) })],
  ["its label first, in an answer", (pairs) => ({ response: JSON.stringify(pairs.map((pair) => pair.toReversed())) })],
])("a pair of strings may have %s", async ([, record]) => {
  expect((await totalOf(GOLD, jsonLines(LISTED.map(record)))).fine.micro).toMatchObject(counts(5, 5, 4));
});

test("one text with two labels is still the text", async () => {
  const entities = ["PER", "LOC"].map((label) => ["Lund", label]);
  expect((await totalOf("Lund B-LOC\n", jsonLines([{ entities }]))).fine.micro).toMatchObject(counts(1, 2, 1));
});

test("the tokens are the list that is as long as the tags, though the entities' texts stand under text", async () => {
  const records = [
    { text: ["Ada", "Lund"], split: ["Ada", "left", "Lund"], tags: ["B-PER", "O", "B-LOC"] },
    { text: ["Bo"], split: ["Bo", "saw", "Oslo"], tags: ["B-PER", "O", "O"] },
    { text: ["Cy"], split: ["Cy", "slept"], tags: ["B-PER", "O"] },
  ];
  expect((await totalOf(GOLD, jsonLines(records))).fine.micro).toMatchObject(counts(5, 4, 4));
});

test("where an option makes both sides of one file read the same key, the other key is proposed", async () => {
  const file = jsonLines([{ tokens: ["Ada", "left"], mine: ["B-PER", "O"], theirs: ["O", "B-PER"] }]);
  const { problems } = await score(file, file, { merged: true, keys: { spans: "mine" } });
  expect(problems).toMatchObject([{ code: "not-merged", fixes: [{ options: { predColumn: "theirs" } }] }]);
});

const times = (count, record) => jsonLines(Array.from({ length: count }, () => record));

test.for([1, 12, 40])("%i pairs that start with a well-known label are read so", async (count) => {
  const total = await totalOf("Lund B-LOC\n\n".repeat(count), times(count, { entities: [["LOC", "Lund"]] }));
  expect(total.fine.micro).toMatchObject(counts(count, count, count));
});

test.for([1, 9, 12, 40])(
  "%i pairs that start with another label are refused, with an option that works",
  async (count) => {
    const sides = [{ text: "Lund", entities: [[0, 4, "town"]] }, { entities: [["town", "Lund"]] }].map((side) =>
      times(count, side),
    );
    for (const options of [{}, { pairBy: "position" }]) {
      const { problems } = await score(...sides, options);
      expect(problems).toMatchObject([{ code: "label-first", fixes: [{}] }]);
      expect((await totalOf(...sides, problems[0].fixes[0].options)).fine.micro).toMatchObject(
        counts(count, count, count),
      );
    }
  },
);

test.for([3, 12])("%i such pairs are refused alike where most strings are invented", async (count) => {
  const gold = times(count, { text: "Lund", entities: [[0, 4, "town"]] });
  const predictions = times(count - 1, { entities: [["town", "Oslo"]] }) + times(1, { entities: [["town", "Lund"]] });
  const { problems } = await score(gold, predictions);
  expect(problems[0]).toMatchObject({ code: "label-first", fixes: [{}] });
  const options = { ...problems[0].fixes[0].options, pairBy: "position" };
  expect((await totalOf(gold, predictions, options)).fine.micro).toMatchObject(counts(count, count, 1));
});

test("the option is not proposed where it would turn the gold's pairs round too", async () => {
  const sides = [{ text: "Lund", entities: [["Lund", "town"]] }, { entities: [["town", "Lund"]] }];
  const { problems } = await score(...sides.map((side) => times(3, side)));
  expect([problems[0].code, problems[0].fixes]).toEqual(["label-first", undefined]);
});

const keyed = (pairs) => Object.fromEntries(pairs);

test.for([
  ["under a usual key", (pairs) => ({ entities: keyed(pairs) })],
  ["as a whole record", keyed],
  ["in a list", (pairs) => ({ entities: pairs.map((pair) => keyed([pair])) })],
  ["in an answer", (pairs) => ({ response: `Here: ${JSON.stringify(keyed(pairs))}` })],
  ["in a list in an answer", (pairs) => ({ response: JSON.stringify(pairs.map((pair) => keyed([pair]))) })],
  ["with fields", (pairs) => ({ entities: keyed(pairs.map(([text, type]) => [text, { type, note: "x" }])) })],
  ["the other way round", (pairs) => ({ entities: keyed(pairs.map((pair) => pair.toReversed())) })],
  [
    "under any key beside the text",
    (pairs) => ({ body: pairs.map(([text]) => text).join(" and "), found: keyed(pairs) }),
  ],
])("entities may be keyed by their texts, %s", async ([, record]) => {
  expect((await totalOf(GOLD, jsonLines(LISTED.map(record)))).fine.micro).toMatchObject(counts(5, 5, 4));
});

const ANN = jsonLines([{ text: "Ann met Bob and Ann", entities: [0, 8, 16].map((at) => [at, at + 3, "PER"]) }]);

test.for([
  ["a label", '{"PER": "Ann", "PER": "Bob", "PER": "Ann"}'],
  ["a text", '{"Ann": "PER", "Bob": "PER", "Ann" : "PER"}'],
  ["a label with lists", '{"PER": ["Ann", "Bob"], "LOC": [], "PER": ["Ann"]}'],
  ["a label, in Python among prose", "Here: [{'PER': 'Ann', 'PER': 'Bob'}, {'PER': 'Ann'}]. Done."],
  [
    "the key of the list",
    '{"note": "a", "entities": [["Ann", "PER"]], "note": "b", "entities": [["Bob", "PER"], ["Ann", "PER"]]}',
  ],
  ["a span's text", '[{"type": "PER", "text": "Ann", "text": "Bob"}, {"text": "Ann", "type": "PER", "type": "PER"}]'],
  ["a label, in an object on each line", '- {"PER": "Ann"}\n- {"PER": ["Bob", "Ann"]}'],
  ["itself after some words", '{"PER": ["Ann", "Bob", "Ann"]} So: {"PER": ["Ann", "Bob", "Ann"]}'],
  ["itself on the next line", '{"PER": ["Ann", "Bob", "Ann"]}\n{"PER": ["Ann", "Bob", "Ann"]}'],
  ["a key beside its type", '{"type": "news", "by": "a", "by": "b", "entities": {"PER": ["Ann", "Bob", "Ann"]}}'],
  ["a span's fields", `{${["Ann", "Bob", "Ann"].map((name) => `"text": "${name}", "label": "PER"`)}}`],
  ["nothing, but has a key in a string", '{"note": "\\"PER\\": 1", "entities": {"PER": ["Ann", "Bob", "Ann"]}}'],
])("an answer that repeats %s loses no entity", async ([, response]) => {
  expect((await totalOf(ANN, jsonLines([{ response }]))).fine.micro).toMatchObject(counts(3, 3, 3));
});

test.for([1, 4])("%i answers with a string under a label are read beside two with lists", async (count) => {
  const answers = times(count, { response: '{"PER": "Ann"}' }) + times(2, { response: '{"PER": ["Bob"]}' });
  const { fine } = await totalOf(ANN.repeat(count + 2), answers);
  expect(fine.micro).toMatchObject(counts(3 * (count + 2), count + 2, count + 2));
});

test.for([
  ["lines", (one) => `${one}\n`.repeat(600)],
  ["lines under a key", (one) => `{"entities": ${one}}\n`.repeat(600)],
  ["lines with lists", (one) => `{"entities": [${one.replaceAll(/: ("\w+")/g, ": [$1]")}]}\n`.repeat(600)],
  ["an array", (one) => `[${Array(600).fill(`{"response": ${one}}`).join(",\n")}]`],
  ["an object", (one) => `{${Array.from({ length: 600 }, (_, at) => `"s${at}": {"entities": ${one}}`)}}`],
  ["indented records", (one) => `{\n  "entities": ${one}\n}\n`.repeat(600)],
  ["a table", (one) => `id\tentities\n${Array.from({ length: 600 }, (_, at) => `${at}\t${one}\n`).join("")}`],
])("a repeated key loses no entity in %s", async ([, file]) => {
  const total = await totalOf(ANN.repeat(600), file('{"PER": "Ann", "PER": "Bob", "PER": "Ann"}'));
  expect(total.fine.micro).toMatchObject(counts(1800, 1800, 1800));
});

test.for([
  ["another key", '"by": "a", "by": "b", "entities": {"PER": ["Ann", "Bob", "Ann"]}'],
  ["the key of its entities", '"entities": {"PER": ["Ann"]}, "entities": {"PER": ["Bob", "Ann"]}'],
])("a record with a type of its own that repeats %s is no span", async ([, members]) => {
  const records = `{"type": "news", ${members}}\n{"type": "news", "by": "a", "by": "b", "entities": {}}\n`;
  expect((await totalOf(ANN.repeat(2), records)).fine.micro).toMatchObject(counts(6, 3, 3));
});

test("an answer whose repeated texts and labels do not pair cannot be read", async () => {
  const response = '{"label": "PER", "text": "Ann", "text": "Bob", "label": "LOC", "text": "Ann"}';
  expect((await score(ANN, jsonLines([{ response }]))).problems).toMatchObject([{ code: "broken-answers" }]);
});

test("answers may be keyed by their sentences", async () => {
  const answers = keyed(LISTED.map((pairs, at) => [`s${at}`, JSON.stringify(pairs)]));
  expect((await totalOf(GOLD, JSON.stringify(answers, null, 2))).fine.micro).toMatchObject(counts(5, 5, 4));
});

test.for([
  ["no entities", '{"error": "rate limit"}'],
  ["one string or two", '{"LOC": "Lund, Oslo"}'],
])("an answer with %s is refused, and does not score 0", async ([, response]) => {
  expect((await score("Lund B-LOC\n", jsonLines([{ response }]))).problems).toMatchObject([{ code: "broken-answers" }]);
});
