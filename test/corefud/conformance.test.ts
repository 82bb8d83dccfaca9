import { describe, expect, test } from "vitest";
import { OFFICIAL_METRICS, officialOutput } from "../../shared/tasks/coref/corefud/official-output.js";
import { conformanceText, noConformance } from "../support/conformance.js";
import { CASES, expectOfficialScores, isCorpus, scoreCase } from "./cases.js";

describe.skipIf(noConformance)("CorefUD conformance", () => {
  test("the cases are all there", () => expect(CASES).toHaveLength(137));

  test.for(CASES.filter((name) => !isCorpus(name)))("%s", expectOfficialScores);

  test("the official layout is the same to the letter", async () => {
    const { total } = await scoreCase("synthetic-czech-faust-plain", {});
    const settings = { matching: "head", metrics: OFFICIAL_METRICS, keepSingletons: false, zeros: "dependent" };
    expect(officialOutput(total.head, settings)).toBe(conformanceText("corefud", "layout.txt").replace(/^\$.*\n/, ""));
  });
});
