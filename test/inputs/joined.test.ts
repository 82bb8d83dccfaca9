import fc from "fast-check";
import { expect, test } from "vitest";
import { documentsIn, joined } from "../../shared/inputs/joined.js";
import { memoryFile } from "../../shared/text/input-file.js";

const sign = fc.constantFrom('"', "\\", "\n", "\t", "\r", "\u0001", "\u001f", "\u007f", "a", "u0041", "é", "😀", " ");
const texts = fc.array(
  fc.string({ unit: sign, maxLength: 30 }).map((text) => `a${text}`),
  { maxLength: 4 },
);

test("joined documents are their JSON, and come back whole from chunks of any size", async () => {
  const property = fc.asyncProperty(texts, fc.integer({ min: 1, max: 200 }), async (all, size) => {
    const file = joined(
      "folder",
      all.map((text) => ({ id: text, content: memoryFile("a.txt", text) })),
    );
    const lines = [];
    for await (const line of file.open()) lines.push(line);
    const bytes = Buffer.concat(lines);
    expect(String(bytes)).toBe(all.map((text) => `${JSON.stringify({ id: text, content: text })}\n`).join(""));

    async function* open() {
      for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
    }
    const read = [];
    for await (const { id, content } of documentsIn({ name: "folder", open })) read.push([`${id}`, `${content}`]);
    expect(read).toEqual(all.map((text) => [text, text]));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
