import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { evaluate } from "../../shared/evaluation/evaluate.js";
import { score } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { reportOf } from "../support/reports.js";

const TEXT = "ada B-PER\nleft O\n";
const files = (names) => Object.fromEntries(names.split(" ").map((name) => [name, TEXT]));
const zip = (texts) =>
  zipSync(Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, Buffer.from(text)])));
const DOWNLOAD = "EN-English/en_train.conll EN-English/en_test.conll DE-German/de_dev.conll DE-German/de_test.conll";

test.for([
  [
    "endings and letter case",
    "en_test.conll de-dev.conll",
    "EN.pred.conll de.txt.gz",
    {},
    ["EN.pred.conll", "de.txt.gz"],
  ],
  [
    "the nearest folder that is a part",
    "en.conll de.conll",
    "de/en/0/out.tsv de/out.tsv",
    {},
    ["de/en/0/out.tsv", "de/out.tsv"],
  ],
  ["one file on each side", "test.conll", "output.txt", {}, ["output.txt"]],
  ["a lone file that a folder would pass over", "licenses.conll", "readme.txt", {}, ["readme.txt"]],
  [
    "the task's download, with split",
    DOWNLOAD,
    "en.pred.conll de.pred.conll",
    { split: "test" },
    ["en.pred.conll", "de.pred.conll"],
  ],
  [
    "patterns",
    "en/x.conll de/x.conll en/y.conll",
    "en/0/p.tsv en/1/p.tsv de/0/p.tsv",
    { goldFiles: "{part}/x.conll", predFiles: "{part}/0/p.tsv" },
    ["en/0/p.tsv", "de/0/p.tsv"],
  ],
  [
    "files that are passed over",
    "en.conll de.conll README LICENSE.txt a.md",
    "en.conll de.conll .x __MACOSX/en.conll",
    {},
    ["en.conll", "de.conll"],
  ],
  [
    "the parts option",
    "en.conll de.conll fr.conll",
    "en.conll de.conll fr.conll",
    { parts: ["EN", "de"] },
    ["en.conll", "de.conll"],
  ],
  [
    "folders that name splits",
    "dev/en.conll test/en.conll test/de.conll",
    "en.conll de.conll",
    { split: "test" },
    ["en.conll", "de.conll"],
  ],
  [
    "the same among rival predictions",
    "en.conll de.conll",
    "dev/en.conll test/en.conll train/de/out.tsv",
    { split: "test" },
    ["test/en.conll", "train/de/out.tsv"],
  ],
  [
    "names that merely hold a part's",
    "en.conll de.conll",
    "en-train-kb.conll bert_DE_3.txt",
    {},
    ["en-train-kb.conll", "bert_DE_3.txt"],
  ],
])("files pair by %s", async ([, gold, predictions, options, [first, second]]) => {
  const report = await reportOf(files(gold), files(predictions), options);
  expect(report).toMatchObject({ status: "scored", problems: [] });
  const paired = Object.fromEntries(report.inputs.map(({ part, file }) => [part, file]));
  expect(second ? paired : Object.values(paired)).toEqual(second ? { en: first, de: second } : [first]);
});

test.for([
  ["a part that has a file of its own name", "en.conll de.conll", "en.conll en-old.conll", ["de"], ["en-old.conll"]],
  ["a name that holds two parts", "en.conll de.conll", "en.conll en-to-de.conll", ["de"], ["en-to-de.conll"]],
  ["a part inside a word", "en.conll de.conll", "en.conll model.conll", ["de"], ["model.conll"]],
  ["the shorter of two parts that a name holds", "en.conll en_gum.conll", "run-en-gum.conll", ["en"], []],
])("a name that holds a part's does not pair with %s", async ([, gold, predictions, missing, unmatched]) => {
  expect(await reportOf(files(gold), files(predictions))).toMatchObject({ missing, unmatched });
});

test("two files for one part are refused with the splits that leave one", async () => {
  const sides = [files("en_dev.conll en_test.conll"), files("en.conll")];
  const [{ fixes }] = (await reportOf(...sides)).problems;
  expect(fixes.map(({ options }) => options)).toEqual([{ split: "test" }, { split: "dev" }]);
  for (const { options } of fixes) expect((await reportOf(...sides, options)).status).toBe("scored");
  const [twins] = (await reportOf(files("en.conll en.txt"), sides[1])).problems;
  expect([twins.fixes, twins.message.includes("--split")]).toEqual([undefined, false]);
});

test("a run with only some tracks shows those, and lists what is missing and unmatched", async () => {
  const report = await reportOf(files("en.conll de.conll"), files("en.conll log.txt"));
  expect(report).toMatchObject({ status: "partial", headline: null, missing: ["de"], unmatched: ["log.txt"] });
  expect(report.parts.en.fine.macro.f1).toBe(1);
});

test("zips and gzip leave scores and signature as they are, and other gold changes the signature", async () => {
  const both = files("en.conll de.conll");
  const plain = await reportOf(both, both);
  const packed = await reportOf(
    { "gold.zip": zip({ "a/en.conll.gz": gzipSync(TEXT), "de.conll": TEXT }) },
    { upload: zip(both) },
  );
  expect([packed.signature, packed.parts]).toEqual([plain.signature, plain.parts]);
  expect((await reportOf({ ...both, "de.conll": `${TEXT}\n` }, both)).signature).not.toBe(plain.signature);
});

test.for([
  ["two files for one part", files(DOWNLOAD), files("en.conll"), "duplicate-part", /de_dev.*de_test.*--split/],
  ["nothing that pairs", files("en.conll de.conll"), files("a.txt b.txt"), "nothing-pairs", /de, en/],
  ["a zip that is cut short", files("en.conll"), { "a.zip": zip(files("en.conll")).slice(0, 60) }, "bad-zip", /zip/],
  ["gzip that is cut short", files("en.conll"), { "a.gz": gzipSync(TEXT).subarray(0, -6) }, "bad-gzip", /cut short/],
  ["a workbook", files("en.conll"), { "a.xlsx": zip(files("[Content_Types].xml")) }, "not-text", /workbook/],
])("%s is an error", async ([, gold, predictions, code, message]) => {
  const { status, problems } = await reportOf(gold, predictions);
  expect([status, problems[0].code, problems[0].message]).toEqual(["invalid", code, expect.stringMatching(message)]);
});

const WITH_OPTIONS = { ...files("en.conll"), "dataset.json": '{"metric": "micro-f1"}' };

test.for([
  ["in a zip", { "gold.zip": zip(WITH_OPTIONS) }],
  ["in a folder below the gold's", { ...files("en.conll"), "en/dataset.json": WITH_OPTIONS["dataset.json"] }],
  ["among the files that the library is given", WITH_OPTIONS],
])("a dataset.json %s is refused, unless its options are given", async ([, gold]) => {
  const { status, problems } = await reportOf(gold, files("en.conll"));
  expect([status, problems]).toMatchObject(["invalid", [{ code: "unread-options" }]]);
  expect(await reportOf(gold, files("en.conll"), { metric: "micro-f1" })).toMatchObject({ status: "scored" });
});

test("one track's training data does not stand in for another's", async () => {
  const [gold, train] = ["en de", "en_train.txt en_dev.txt de_dev.txt"].map((names) =>
    names.split(" ").map((name) => memoryFile(name, TEXT)),
  );
  expect((await score(gold, gold, { train })).problems[0].message).toContain("no file for the part de");
});

const BOMB = `${TEXT}\n`.repeat(500_000);

/** The same zip, with a directory that claims its file is small. */
function understated(bytes) {
  const copy = Buffer.from(bytes);
  copy.writeUInt32LE(10, copy.lastIndexOf("PK\x01\x02") + 24);
  return copy;
}

test.for([
  ["gzip", "en.gz", () => gzipSync(BOMB)],
  ["a zip", "en.zip", () => zip({ en: BOMB })],
  ["a zip that lies about its size", "en.zip", () => understated(zip({ en: BOMB }))],
])("%s that unpacks past the limit is refused there", async ([, name, bytes]) => {
  let read = 0;
  const onProgress = (bytesRead) => (read = bytesRead);
  const inputs = { gold: [memoryFile("en", TEXT)], predictions: [memoryFile(name, bytes())] };
  const { report } = await evaluate({ ...inputs, maxBytes: 2 ** 21, onProgress });
  expect(report.problems[0].code).toBe("too-large");
  expect(read).toBeLessThanOrEqual(2 ** 21);
});

test("the library throws on a wrong option or input, and names it", async () => {
  await expect(score(TEXT, TEXT, { decod: "strict" })).rejects.toThrow("unknown option decod");
  await expect(score(["B-X", "O"], TEXT)).rejects.toThrow("a list of tags for each sentence");
});
