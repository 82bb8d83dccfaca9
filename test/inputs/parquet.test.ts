import { text } from "node:stream/consumers";
import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { parquetAsLines } from "../../shared/inputs/parquet.js";
import { memoryFile } from "../../shared/text/input-file.js";

const word = fc.oneof(fc.constantFrom("", "O", 'a"\\b', "\n\u0001", "Öl😀"), fc.string({ unit: "grapheme" }));
const listsOf = (value, hasNulls) => {
  const orNull = (each) => (hasNulls ? fc.option(each) : each);
  return orNull(fc.array(orNull(value), { maxLength: 12 }));
};

const linesOf = (bytes) => text(parquetAsLines(memoryFile("a.parquet", new Uint8Array(bytes))));

function schemaOf(name, leaf, hasNulls) {
  const repetition_type = hasNulls ? "OPTIONAL" : "REQUIRED";
  return [
    { name, converted_type: "LIST", num_children: 1, repetition_type },
    { name: "list", num_children: 1, repetition_type: "REPEATED" },
    { name: "element", ...leaf, repetition_type },
  ];
}

test.each([
  ["PLAIN", false],
  ["PLAIN", true],
  ["RLE_DICTIONARY", false],
  ["RLE_DICTIONARY", true],
])("lists in the encoding %s are the rows that were written (with nulls: %s)", async (encoding, hasNulls) => {
  const row = fc.record({ tokens: listsOf(word, hasNulls), tags: listsOf(fc.nat(8), hasNulls) });
  const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 30 }), async (rows) => {
    const bytes = parquetWriteBuffer({
      schema: [
        { name: "root", num_children: 2 },
        ...schemaOf("tokens", { type: "BYTE_ARRAY", converted_type: "UTF8" }, hasNulls),
        ...schemaOf("tags", { type: "INT32" }, hasNulls),
      ],
      columnData: ["tokens", "tags"].map((name) => ({ name, encoding, data: rows.map((each) => each[name]) })),
      rowGroupSize: 7,
      pageSize: 40,
    });
    expect(await linesOf(bytes)).toBe(rows.map((each) => `${JSON.stringify(each)}\n`).join(""));
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("a page of LZ4 may have nothing in it", async () => {
  const bytes = parquetWriteBuffer({
    schema: [
      { name: "root", num_children: 1 },
      ...schemaOf("tokens", { type: "BYTE_ARRAY", converted_type: "UTF8" }, true),
    ],
    columnData: [{ name: "tokens", encoding: "RLE_DICTIONARY", data: [[], []] }],
    codec: "LZ4_RAW",
    // Under 15 bytes, a block is their number in half a byte, and then the bytes.
    compressors: { LZ4_RAW: (page) => Uint8Array.of(page.length << 4, ...page) },
  });
  expect(await linesOf(bytes)).toBe('{"tokens":[]}\n'.repeat(2));
});
