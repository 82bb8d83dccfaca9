import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Stretches } from "../../shared/tasks/ner/reader/stretches.js";
import { anyOf, everythingRead, often, withoutKernels } from "./differential.js";

const word = often(
  anyOf("ada", "Öl", "a-rather-long-word-indeed"),
  anyOf("", "/", "and/or", "a/B-X", "#", "\uFEFFa", "a\u0001"),
);
const ending = often(anyOf("/O", "/O", "/B-X", "/I-X", "/B-Y"), anyOf("", "/", "/o", "/B-X/Y", "/Y", "/B-", "|O"));
const space = often(anyOf(" "), anyOf("  ", "\t", " \r "));
const line = fc
  .tuple(
    fc.array(fc.tuple(space, word, ending), { maxLength: 5 }),
    often(anyOf("\n"), anyOf("\r\n", " \n", "\n\n", "\n ")),
  )
  .map(([words, end]) => words.flat().slice(1).join("") + end);

test("the kernel reads words with /TAG as the general reader does", async () => {
  const taken = vi.spyOn(Stretches.prototype, "next");
  const start = "ada/B-X lund/I-X left/O\n".repeat(30);
  const property = fc.asyncProperty(fc.array(line, { maxLength: 30 }), anyOf(50, 2 ** 16), async (lines, chunk) => {
    const read = () => everythingRead("inline-tags", Buffer.from(start + lines.join("")), chunk, "gold", {});
    expect(await read()).toEqual(await withoutKernels(read));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
  expect(taken.mock.calls.length).toBeGreaterThan(300 * 30);
});
