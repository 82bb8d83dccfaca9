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

test.for([
  ["too few pairs with the label first", { entities: [["LOC", "Lund"]] }, "label-first"],
  ["answers of which none can be read", { response: '{"Lund": "LOC"}' }, "broken-answers"],
])("%s are refused, and do not score 0", async ([, record, code]) => {
  expect(await score("Lund B-LOC\n", jsonLines([record]))).toMatchObject({ status: "invalid", problems: [{ code }] });
});
