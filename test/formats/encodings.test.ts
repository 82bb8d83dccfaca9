import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { counts, jsonLines, totalOf } from "../ner/support.js";

const ROWS = "Italië B-LOC\nen O\nCuraçao B-LOC\n\nÉén O\nzoé\u00b0 O\nin O\nOslo B-LOC\n";
const latin1 = (text) => memoryFile("nl.conll", Buffer.from(text, "latin1"));

test.for([
  ["the same tokens", ROWS, {}],
  ["no sentence breaks", ROWS.replace("\n\n", "\n"), { retokenize: true }],
  ["other tokens", ROWS.replace("Italië B-LOC", "Ita B-LOC\nlië I-LOC").replace("\n\n", "\n"), { retokenize: true }],
])("files in Latin-1 with %s are scored", async ([, predicted, options]) => {
  expect((await totalOf(latin1(ROWS), latin1(predicted), options)).fine.micro).toMatchObject(counts(3, 3, 3));
});

test.for([
  ["strings", [{ LOC: ["Italië", "Curaçao"] }, { LOC: ["Oslo"] }], {}],
  ["characters", [{ entities: [[10, 17, "LOC"]] }, { entities: [] }], { predOffsets: "characters" }],
])("%s are not placed on a gold in Latin-1", async ([, records, options]) => {
  const { problems } = await score(latin1(ROWS), jsonLines(records), options);
  expect(problems[0]).toMatchObject({ severity: "error", code: "not-utf8", line: 1 });
  expect((await totalOf(ROWS, jsonLines(records), options)).fine.micro.precision).toBe(1);
});
