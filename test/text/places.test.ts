import fc from "fast-check";
import { expect, test } from "vitest";
import { NO_PLACE, Text } from "../../shared/spans/text.js";

const texts = fc
  .array(fc.constantFrom("a", "ab ", "é", "北", "😀", "😀😀😀"), { size: "medium" })
  .map((all) => all.join(""));

test("an offset's place is the number of bytes before it, and half an emoji stands for all of it", () =>
  fc.assert(
    fc.property(texts, (written) => {
      const text = Text.of(written);
      for (const [counted, units] of Object.entries({ characters: [...written], utf16: written.split("") })) {
        const places = [...units, ""].map((unit, at) =>
          Buffer.byteLength(units.slice(0, /^[\udc00-\udfff]$/.test(unit) ? at + 1 : at).join("")),
        );
        expect([...places, NO_PLACE].map((_, offset) => text.placeOf(offset, counted))).toEqual([...places, NO_PLACE]);
      }
    }),
    { seed: 26, numRuns: 150 },
  ));
