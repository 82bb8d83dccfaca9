import fc from "fast-check";
import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { MAX_ENTRIES, ROW_ENDING, WINDOW_BYTES } from "../../shared/kernels/layout.js";
import { StretchReader } from "../../shared/kernels/stretches.js";
import { everythingRead, withoutKernels } from "../ner/differential.js";

/** The tag that a kernel finds for a row without a token. */
function tagOf(reader, row) {
  reader.moveTo(row, 0, row.length);
  return reader.kernels.readColumns(0, row.length, -1, 0, false, -1) === 1 ? reader.taggedRows[1] : undefined;
}

test.for([0, 13, 30, 62, 250])("a full table tells apart endings that share their first %i bytes", (shared) => {
  const reader = StretchReader.create();
  const rows = Array.from({ length: 3 * MAX_ENTRIES }, (_, at) =>
    Buffer.from(`${"x".repeat(shared)}${at.toString(36)}\n`),
  );
  const tags = rows.map((row, at) => (at % 2 === 1 && reader.learn(ROW_ENDING, row, at) ? at : undefined));
  expect(tags.filter(Boolean)).toHaveLength(MAX_ENTRIES);
  expect(rows.map((row) => tagOf(reader, row))).toEqual(tags);
});

test("files that take turns each keep what they have learnt", () => {
  const [first, second] = [StretchReader.create(), StretchReader.create()];
  const [both, one] = [Buffer.from("B-X\n"), Buffer.from("B-Y\n")];
  first.learn(ROW_ENDING, both, 1);
  second.learn(ROW_ENDING, both, 2);
  first.learn(ROW_ENDING, one, 3);
  expect([tagOf(second, both), tagOf(second, one), tagOf(first, one), tagOf(first, both)]).toEqual([
    2,
    undefined,
    3,
    1,
  ]);
});

test("escapes in JSON are decoded as JSON.parse decodes them", async () => {
  const tokens = fc.sample(fc.string({ unit: "binary", maxLength: 5 }), { seed: 16, numRuns: 3000 });
  const escaped = (token, at) =>
    JSON.stringify(`${token}\t/"\\`).replace(/[^ -~]/g, (unit) => {
      const digits = unit.charCodeAt(0).toString(16).padStart(4, "0");
      return `\\u${at % 2 === 0 ? digits : digits.toUpperCase()}`;
    });
  const bytes = Buffer.from(tokens.map((token, at) => `{"tokens":[${escaped(token, at)}],"tags":["O"]}\n`).join(""));
  const read = () => everythingRead("json", bytes, 2 ** 18, "gold", {});
  expect(await read()).toBe(await withoutKernels(read));
});

test.for([
  ["rows of two bytes", "O\n".repeat(WINDOW_BYTES).concat("B-X\n"), 1],
  ["tags of two bytes", "B\n".repeat(WINDOW_BYTES), WINDOW_BYTES],
  ["sentences of three bytes", "B\n\n".repeat(WINDOW_BYTES / 2), WINDOW_BYTES / 2],
  ["a line longer than the window", `${"a B-X\n".repeat(600)}${"a".repeat(WINDOW_BYTES)} B-X\nb B-X\n`, 602],
])("nothing is lost of %s", async ([, text, entities]) => {
  const { total } = await score(text, text);
  expect(total.fine.micro).toMatchObject({ gold: entities, predicted: entities, f1: 1 });
});
