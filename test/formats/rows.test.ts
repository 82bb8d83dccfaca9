import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { counts, totalOf } from "../ner/support.js";

test.for(["\t", " "])("a # with a label that has not been seen is a token on both sides, apart by %j", async (gap) => {
  const rows = `${"bolt PART PART\nthe O O\n".repeat(300)}# ID O\nof O O\nnut PART PART\nand O O\n# O SIZE\n`;
  const file = rows.replaceAll(" ", gap);
  expect((await totalOf(file, file, { merged: true })).fine.micro).toMatchObject(counts(302, 302, 301));
});

test("a token too many and one too few are refused, though the sentence keeps its length", async () => {
  const gold = "So O\nAda B-PER\nleft O\nLund B-LOC\nagain O\n";
  const { problems } = await score(gold, "Ada B-PER\nleft O\nLund B-LOC\n, O\nagain O\n");
  expect(problems).toMatchObject([{ severity: "error", code: "token-count" }]);
});

test("a zero among tags is O", async () => {
  const total = await totalOf("Ada x S-PER\nleft x 0\nLund x S-LOC\nso x 0\n", "Ada S-PER\nleft 0\nLund 0\nso 0\n");
  expect(total.fine.micro).toMatchObject(counts(2, 1, 1));
});

test("a tag on -DOCSTART- is left out, which the report says", async () => {
  const { total, readAs } = await score("-DOCSTART- O\n\nAda B-PER\n", "-DOCSTART- B-ORG\n\nAda B-PER\n");
  expect([total.fine.micro.predicted, readAs[1].notes]).toEqual([1, ["without the tags on 1 -DOCSTART- row"]]);
});
