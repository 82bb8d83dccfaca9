import fc from "fast-check";
import { expect, test } from "vitest";
import { copyWords, fieldEnd, hashWords, haveSameWords, viewOf } from "../../shared/text/words.js";

const PADDING = "\n".padEnd(8);
const byte = fc.oneof(fc.nat(255), fc.constantFrom(0x1f, 0x20, 0x21, 0x22, 0x5c, 0x61, 0x80, 0xa0, 0xa2, 0xdc));
const texts = fc
  .sample(fc.array(byte, { maxLength: 20 }), { seed: 16, numRuns: 2000 })
  .map((text) => Buffer.from(text));

test("the end of a field is where a search byte by byte finds it", () => {
  const lines = texts.map((text) => Buffer.concat([text, Buffer.from(PADDING)]));
  expect(lines.map((line) => fieldEnd(viewOf(line), 0))).toEqual(
    lines.map((line) => line.findIndex((at) => at <= 0x20)),
  );
});

test("bytes that are copied by words are the same, and differ once any of them is changed", () => {
  for (const text of texts.slice(0, 200)) {
    const [source, target] = [Buffer.concat([text, Buffer.from(PADDING)]), Buffer.alloc(40)];
    const areSame = () => haveSameWords(viewOf(source), 0, viewOf(target), 3, text.length);
    copyWords(viewOf(source), 0, viewOf(target), 3, text.length);
    target.fill(1, 3 + text.length);
    expect([target.subarray(3, 3 + text.length), areSame()]).toEqual([text, true]);
    for (const at of text.keys()) {
      target[3 + at] ^= 0x80;
      expect(areSame()).toBe(false);
      target[3 + at] ^= 0x80;
    }
  }
});

test("a hash depends on the bytes alone, and not on those around them or on the buffer's end", () => {
  const hash = (bytes, start, length) => hashWords(bytes, viewOf(bytes), start, start + length, 0);
  const alone = texts.map((text) => hash(text, 0, text.length));
  const inside = (text) => hash(Buffer.concat([Buffer.from("x"), text, Buffer.from(PADDING)]), 1, text.length);
  expect(texts.map(inside)).toEqual(alone);
  expect(new Set(alone).size).toBe(new Set(texts.map((text) => text.toString("hex"))).size);
});
