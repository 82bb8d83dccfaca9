import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { counts, jsonLines, totalOf } from "./support.js";

// Predictions are often saved beside their gold. Reading the gold for them would score 1.

const GOLD = "ada B-PER\nleft O\n";
const labels = ["O", "B-PER"];
const record = (fields) => jsonLines([{ tokens: ["ada", "left"], ...fields }]);
const ADA = { start: 0, end: 1, label: "PER" };

test.for([
  ["a column of ids", "token\tlabel\tbert\nada\t1\t0\nleft\t0\t0\n", "bert"],
  ["a column with nothing but O", "token gold bert\nada B-PER O\nleft O O\n", "bert"],
  ["a column with other labels", "token label bert\nada B-PER B-person\nleft O O\n", "bert"],
  ["the column before the last", "ada O B-PER\nleft B-PER O\n", "2"],
  ["a key of ids", record({ ner_tags: [1, 0], bert: [0, 0] }), "bert"],
  ["a key that is named like predictions", record({ ner_tags: [1, 0], token_preds: [0, 0] }), "token_preds"],
  ["a key of spans", record({ entities: [ADA], ents: [] }), "ents"],
])("%s that is not read is pointed out, and predColumn reads it", async ([, text, predColumn]) => {
  expect((await score(GOLD, text, { labels })).problems).toMatchObject([
    { code: "other-tags", message: expect.stringContaining(predColumn) },
  ]);
  expect((await totalOf(GOLD, text, { labels, predColumn })).fine.micro.correct).toBe(0);
});

test("one table serves both sides, and tagColumn alone is refused", async () => {
  const table = "token,gold,bert\nada,B-PER,O\nleft,O,B-PER\n";
  expect((await score(table, table)).problems[0].message).toContain("--pred-column");
  expect((await totalOf(table, table, { predColumn: "bert" })).fine.micro).toMatchObject(counts(1, 1, 0));
  expect((await score(table, table, { tagColumn: "bert" })).problems[0].code).toBe("other-tags");
  expect((await score(table, table, { predColumn: "brt" })).status).toBe("invalid");
});

test.for([
  ["null", { predictions: null }, "no-tags"],
  ["text", { predictions: "O O" }, "no-tags"],
  ["empty", { predictions: [] }, "no-tags"],
  ["absent", {}, "mixed-keys"],
])("a line whose predictions are %s is an error", async ([, fields, code]) => {
  const lines = [{ predictions: ["O", "O"] }, fields].map((own) => record({ ner_tags: ["B-PER", "O"], ...own }));
  expect((await score(`${GOLD}\n${GOLD}`, lines.join(""))).problems).toMatchObject([{ code, line: 2 }]);
});

test.for([
  { true_labels: ["B-PER", "O"], true_predictions: ["O", "O"] },
  { prediction: "raw text", predicted: true, ner_tags: ["B-PER", "O"], pred_tags: ["O", "O"] },
  { entities: [ADA], pred_entities: [] },
])("each side of %j reads its own key", async (fields) => {
  expect((await totalOf(record(fields), record(fields))).fine.micro).toMatchObject(counts(1, 0, 0));
});

test("CoNLL-2003 against itself gives no warning", async () => {
  const text = "EU NNP B-NP B-ORG\nvotes VBZ B-VP O\n";
  expect((await score(text, text)).problems).toEqual([]);
});

test("gold that is cut short and padded is pointed out too", async () => {
  const cut = jsonLines([{ labels: ["B-PER"], model_output: ["PER"] }]);
  const { problems } = await score("ada B-PER\nlund B-LOC\n", cut, { pad: true });
  expect(problems.map(({ code }) => code)).toEqual(["other-tags", "padded"]);
});

test("beside spans of text, the tags are read on every line", async () => {
  const lines = [[], ["PER: ada"]].map((spans) => record({ ner_tags: ["B-PER", "O"], spans }));
  expect((await totalOf(`ada O\nleft O\n\n${GOLD}`, lines.join(""))).fine.micro).toMatchObject(counts(1, 2, 1));
});
