import { expect, test } from "vitest";
import { renderComparison } from "../../shared/render/index.js";
import { comparisonOf, conll, corefDocument } from "../support/reports.js";

const goldOf = (rows) => Object.fromEntries(rows.map(({ name, gold }) => [name, gold]));

const flagged = (sentences) => conll(sentences, (at) => `# id s${at}\tcorrupt=${at === 0}`);
const EN = flagged(["Ada/B-P.1|Ek/I-P.1|Lund/B-LOC", "Kiel/B-LOC|so"]);
const DE = flagged(["so", "Ulm/B-LOC"]);
const GOLD = { "en.conll": EN, "de.conll": DE, "multi.conll": DE };
const ner = () =>
  comparisonOf(GOLD, GOLD, { ...GOLD, "en.conll": flagged(["Ada|Ek|Lund/B-LOC", "Kiel/B-LOC|so/B-NEW"]) });

test("each row of a comparison of NER has its number of gold entities", async () => {
  const { gold, parts, metrics, classes, slices, kinds } = await ner();
  expect(gold).toBe(4);
  expect(goldOf(parts)).toEqual({ de: 1, en: 3, multi: 1 });
  const { "coverage.characters.f1": characters, ...ofEntities } = goldOf(metrics);
  expect([characters, new Set(Object.values(ofEntities))]).toEqual(["AdaEkLundKielUlm".length, new Set([4])]);
  expect(goldOf(classes)).toEqual({ LOC: 3, NEW: 0, "P.1": 1 });
  expect(goldOf(slices)).toEqual({ clean: 2, noisy: 2 });
  expect(goldOf(kinds)).toMatchObject({ "length=1": 3, "length=2": 1 });
});

test("a row of coreference counts mentions, whatever its metric's recall counts", async () => {
  const file = (cells) => ({ "d.conll": corefDocument("d", "a b c", cells) });
  const { gold, metrics, kinds } = await comparisonOf(file("(1) (1) (1)"), file("(1) (1) (1)"), file("(1) (1) -"));
  expect(new Set([gold, ...Object.values(goldOf(metrics))])).toEqual(new Set([3]));
  expect(kinds.map((row) => row.gold).filter(Boolean)).toEqual([3, 2]);
});

test.each([
  ["markdown", "| LOC | 3 | 100.00 |", "Only A has 1 entity right", "leave out multi"],
  ["latex", "LOC & 3 & 100.00 &", "Only A has 1 entity right", "leave out multi"],
  ["csv", "\nclasses,LOC,fine.classes.LOC.f1,1,1,0,,,1,3\n", "\nonly right,A,,,,,,,,1\n", "parts,multi"],
])("%s has those numbers, what only one run has right, and the track that is left out", async (format, ...texts) => {
  const written = renderComparison(await ner(), format);
  for (const text of texts) expect(written).toContain(text);
});
