import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { conll, reportOf } from "../support/reports.js";
import { counts, tags, totalOf } from "./support.js";

test("boundaries, classification and coarse groups come apart", async () => {
  const total = await totalOf(tags("B-Artist B-Food B-Drink B-Drink"), tags("B-Athlete B-Disease B-Drink O"));
  expect(total).toMatchObject({
    fine: { micro: counts(4, 3, 1) },
    coarse: { micro: counts(4, 3, 2) },
    boundaries: counts(4, 3, 3),
    classification: { accuracy: 1 / 3 },
  });
});

test("other labels have no coarse scores, until an option groups them", async () => {
  const sides = [tags("B-cat B-oak"), tags("B-dog B-oak")];
  expect((await totalOf(...sides)).coarse).toBeUndefined();
  const { coarse } = await totalOf(...sides, { groups: { animal: ["cat", "dog"] } });
  expect(coarse.classes).toMatchObject({ animal: { f1: 1 }, oak: { f1: 1 } });
});

test("labelMap renames labels, and enters the signature", async () => {
  const { headline, signature } = await score(tags("B-Corp"), tags("B-CORP"), { labelMap: { CORP: "Corp" } });
  expect([headline.value, signature.includes("|map:")]).toEqual([1, true]);
});

test("a label that is renamed to O is left out, in tags and in spans", async () => {
  const spans = '{"entities": [{"start": 0, "end": 1, "label": "PER"}, {"start": 2, "end": 3, "label": "MISC"}]}';
  const { fine } = await totalOf(tags("B-PER B-MISC O"), spans, { labelMap: { MISC: "O" } });
  expect([Object.keys(fine.classes), fine.macro.f1]).toEqual([["PER"], 1]);
});

const THREE = ["a/B-X", "b/B-X", "c/B-X"];
const LAST_MISSED = conll(["a/B-X", "b/B-X", "c"]);

test("a header's fields give slices, but for `changed` and those with one value", async () => {
  const header = (at) => `# id s${at}\tdomain=${at ? "en" : "two words"} corrupt=${at === 2} changed=${at} set=test`;
  const { slices } = await totalOf(conll(THREE, header), LAST_MISSED);
  expect(Object.entries(slices).map(([name, { fine }]) => [name, fine.micro.recall])).toEqual([
    ["clean", 1],
    ["noisy", 0],
    ["domain=en", 0.5],
    ["domain=two words", 1],
  ]);
});

test("a list of ids gives clean and noisy, and one that matches nothing is an error", async () => {
  const { means } = await score(conll(THREE), LAST_MISSED, { noisy: "s1\r\ns2\r\n" });
  expect(means.noise).toEqual({ clean: 1, noisy: 2 / 3, drop: 1 - 2 / 3 });
  expect((await score(conll(THREE), LAST_MISSED, { noisy: "s9\n" })).problems[0].code).toBe("noisy-unmatched");
});

test("the headline is the mean of the tracks without multi, and the total pools the same", async () => {
  const gold = { "de.conll": conll(["a/B-X"]), "en.conll": conll(THREE), "multi.conll": conll(THREE) };
  const report = await reportOf(gold, { ...gold, "en.conll": LAST_MISSED, "multi.conll": conll(["a", "b", "c"]) });
  expect(report.headline.value).toBeCloseTo((1 + 0.8) / 2, 12);
  expect(report.total.fine.micro).toMatchObject(counts(4, 3, 3));
  expect(report.parts.multi.fine.macro.f1).toBe(0);
});

test("entities are scored by how often training saw their text, and with how many labels", async () => {
  const train = conll([...Array(5).fill("a/B-X"), "b/B-X", "b/B-Y"]);
  const { entities } = await totalOf(conll(THREE), conll(["a/B-X", "b/B-Y", "c"]), { train });
  expect(entities).toMatchObject({
    "seen=often": counts(1, 1, 1),
    "seen=rarely": counts(1, 1, 0),
    "seen=never": counts(1, 0, 0),
    "labels=one": counts(1, 1, 1),
    "labels=several": counts(1, 1, 0),
  });
});

test("each error has one kind, a place in the confusion, and an example in its sentence", async () => {
  const { total, analysis } = await score(
    conll(["a/B-X", "a/B-X", "b/B-X|c/I-X", "d/B-X|e/I-X", "f/B-Y", "g"]),
    conll(["a/B-Y", "a/B-Y", "b/B-X|c", "d|e/B-Y", "f", "g/B-X"]),
  );
  expect(total.errors).toEqual({ label: 2, boundary: 1, both: 1, missed: 1, spurious: 1 });
  expect(analysis.confusion).toContainEqual({ gold: "X", predicted: "Y", count: 2 });
  expect(analysis.frequent[0]).toMatchObject({ kind: "label", text: "a", count: 2 });
  expect(analysis.examples.find(({ kind }) => kind === "both")).toMatchObject({
    where: "s3",
    tokens: ["d", "e"],
    gold: [{ pieces: [[0, 2]], label: "X" }],
    predicted: [{ pieces: [[1, 2]], label: "Y" }],
  });
});

test("a report stays small, however many errors and however long the sentences", async () => {
  const sentences = (label) =>
    Array(20).fill(Array.from({ length: 2000 }, (_, at) => `word${at}/B-${label}`).join("|"));
  const report = await score(conll(sentences("X")), conll(sentences("Y")), { exactLabels: true });
  expect(report.total.errors.label).toBe(40_000);
  expect(JSON.stringify(report).length).toBeLessThan(20_000);
});
