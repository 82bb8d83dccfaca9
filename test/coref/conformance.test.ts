import { describe, expect, test } from "vitest";
import { conformanceJson, conformanceText, noConformance } from "../support/conformance.js";
import { expectScores, score } from "./support.js";

const casesOf = (folder) => (noConformance ? [] : conformanceJson("coref", folder, "expected.json").cases);

const REFUSALS = {
  "repeated-in-key": "mention-in-two-chains",
  "unclosed-bracket": "unclosed-bracket",
  "unclosed-bracket-no-end-line": "unclosed-bracket",
  "unopened-bracket": "unopened-bracket",
  "token-count": "token-count",
  "label-digit-in-suffix": "bad-label",
  "label-letters-first": "bad-label",
};

describe.skipIf(noConformance)("coreference conformance", () => {
  test("the cases are all there", () => {
    expect([casesOf("reference").length, casesOf("quirks").length]).toEqual([123, 40]);
  });

  for (const folder of ["reference", "quirks", "craft/blank-tokens"]) {
    test.for(casesOf(folder))(`${folder}: $name`, async ({ name, key, response, expected }) => {
      const sides = [key, response].map((file) => conformanceText("coref", folder, file));
      const result = await score(...sides, { pad: name === "missing-document" });
      const errors = result.problems.filter(({ severity }) => severity === "error");
      if (expected.reject) expect(errors[0]).toMatchObject({ code: REFUSALS[name], line: expect.any(Number) });
      else {
        expect(errors).toEqual([]);
        expectScores(result.total, expected);
      }
    });
  }
});
