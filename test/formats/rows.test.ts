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

test.for([
  ["digits as zeros", "Tunisia 1 0 1 0 1 1 0", (text) => text.replace(/\d/g, "0")],
  ["small letters", "Ada A a A a", (text) => text.toLowerCase()],
])("tokens that equal their neighbours by having %s are not taken for shifted", async ([, text, respell]) => {
  const rows = (words) => `${words.replace(" ", " B-X\n").replaceAll(/ (?!B-X)/g, " O\n")} O\n`;
  expect((await totalOf(rows(text), rows(respell(text)))).fine.micro).toMatchObject(counts(1, 1, 1));
});

test("a zero among tags is O", async () => {
  const total = await totalOf("Ada x S-PER\nleft x 0\nLund x S-LOC\nso x 0\n", "Ada S-PER\nleft 0\nLund 0\nso 0\n");
  expect(total.fine.micro).toMatchObject(counts(2, 1, 1));
});

test("tags on -DOCSTART- are left out, and a warning counts them", async () => {
  const file = (tag) => `-DOCSTART- ${tag}\n\nAda B-PER\n\n`.repeat(2);
  const { total, problems } = await score(file("O"), file("B-ORG"));
  expect(total.fine.micro).toMatchObject(counts(2, 2, 2));
  expect(problems).toMatchObject([{ code: "tagged-docstart", line: 1, message: expect.stringMatching(/^2 -DOC/) }]);
});

test.for([
  ["alone between blank lines", "<HEADLINE>\t\n\t\nAda\tB-PER\nleft\tO\n\t\n<BODY>\t\n\t\nLund\tB-LOC\n<\tO\n"],
  ["around each sentence", '<doc id="7">\n<s>\nAda B-PER\nleft O\n</s>\n<s>\nLund B-LOC\n< O\n</s>\n</doc>\n'],
])("lines of markup are no tokens: %s", async ([, gold]) => {
  const total = await totalOf(gold, "Ada B-PER\nleft O\n\nLund O\n< O\n");
  expect(total.fine.micro).toMatchObject(counts(2, 1, 1));
});

test("markup inside a sentence is a token without its tag", async () => {
  const file = "Ada B-PER\n<unk>\nleft O\nLund B-LOC\n";
  expect((await score(file, file)).problems[0]).toMatchObject({ code: "row-width", line: 2 });
});
