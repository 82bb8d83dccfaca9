import { describe, expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { prf, ratio } from "../../shared/statistics/ratios.js";
import { conformanceJson, noConformance } from "../support/conformance.js";
import { CASES, close, counted, equalsPeer, isQuick, PEER_CASES, scoreCase, TAGGED } from "./peers.js";

describe.skipIf(noConformance)("NER conformance", () => {
  test("the cases are all there", () => expect(CASES.length).toBe(36));

  test.for(PEER_CASES.filter(isQuick))("%s under %s equals %s", equalsPeer);

  // Its release 1.1.0 does not prefer the same label, and loses the half credit when it sums documents (MantisAI/nervaluate#109).
  test.for(TAGGED.filter((name) => !name.includes("bioes")))(
    "%s has nervaluate's partial counts, and at least its type score",
    async (name) => {
      const { schemes } = conformanceJson("ner", name, "expected.json").peers.nervaluate.typed;
      const { relaxed } = (await scoreCase(name)).total;
      const { correct, partial, actual, possible } = schemes.partial;
      const credit = correct + partial / 2;
      expect(relaxed.type.f1).toBeGreaterThanOrEqual(schemes.ent_type.f1 - 1e-9);
      expect(relaxed.partial).toEqual(close(prf(ratio(credit, actual), ratio(credit, possible))));
    },
  );

  test.for(CASES.filter((name) => name.includes("bioes")))("the baseline rule refuses %s", async (name) => {
    expect((await scoreCase(name, { decode: "baseline" })).problems[0].code).toBe("baseline-scheme");
  });

  test.for(CASES.filter((name) => name.includes("links")))("%s equals the HIPE scorer", async (name) => {
    const { ner_coarse, linking } = conformanceJson("ner", name, "expected.json").peers.hipe_scorer;
    const { total } = await scoreCase(name);
    expect(total.fine.micro).toEqual(counted(ner_coarse.strict));
    for (const cutoff of [1, 3, 5]) {
      const { strict, fuzzy } = linking[`at_${cutoff}`];
      expect(total.links[`at${cutoff}`]).toEqual({ strict: counted(strict), fuzzy: counted(fuzzy) });
    }
  });

  test("the built-in groups are the task's", async () => {
    const file = conformanceJson("ner", "labels.json");
    const groups = Object.entries(file.groups ?? file);
    const sentences = groups.flatMap(([, labels]) => labels.map((label) => [`B-${label}`]));
    const { coarse } = (await score(sentences, sentences)).total;
    expect(Object.entries(coarse.classes).map(([group, { gold }]) => [group, gold])).toEqual(
      groups.map(([group, labels]) => [group, labels.length]).sort(),
    );
  });
});
