import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { blindGold } from "../../shared/evaluation/blind.js";
import { validate } from "../../shared/index.js";
import { filesOf } from "../corefud/support.js";
import { conformanceText, noConformance } from "../support/conformance.js";
import { reportOf } from "../support/reports.js";
import { conll } from "./support.js";

const [XML, TEXT, CONLL] = ["knowtator/cat.xml", "knowtator/cat.txt", "gold.conll"].map((name) =>
  readFileSync(`examples/formats/coref/${name}`, "utf8"),
);
const BRACKETS = { "cat.conll": CONLL };
const folder = (xml = XML, text = TEXT) => ({ "cat.xml": xml, "cat.txt": text });
const crlf = (text) => text.replaceAll("\n", "\r\n");
const withTriple = (subject, property, object) =>
  XML.replace("</graph-space>", `<triple subject="node_${subject}" property="${property}" object="node_${object}"/>$&`);
const REPOSITORY = {
  "CRAFT/coreference-annotation/knowtator-2/cat.xml": XML,
  "CRAFT/articles/txt/cat.txt": TEXT,
  "CRAFT/articles/txt/cat.copyright": "Written for these tests",
  "CRAFT/articles/ids/cat.txt": "cat",
  "CRAFT/concept-annotation/MONDO/knowtator-2/cat.xml": "<knowtator-project/>",
  "CRAFT/concept-annotation/CL/CL.obo.zip": "no zip at all",
};
const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));

test.for([
  ["its text beside it", folder()],
  [
    "its text in another folder, among others",
    { "a/cat.xml": XML, "b/cat.txt": TEXT, "b/dog.txt": "Woof.", "b/cat.references": "None" },
  ],
  ["all of CRAFT's repository around it", REPOSITORY],
  ["the same in a zip", { "craft.zip": zip(REPOSITORY) }],
  ["gzip", { "cat.xml.gz": gzipSync(XML), "cat.txt.gz": gzipSync(TEXT) }],
  ["Windows' line ends and byte-order marks", folder(`\ufeff${crlf(XML)}`, `\ufeff${crlf(TEXT)}`)],
  ["a text that has lost the line ends that were annotated", folder(XML.replace('"25" end="27"', '"26" end="28"'))],
  ["a blank line on top, and no other line end", folder(`\n${XML.replaceAll("\n", "")}`)],
  ["no texts in its spans", folder(XML.replace(/>[^<]*<\/span>/g, "/>"))],
  ["escapes and CDATA", folder(XML.replaceAll("'s", "&apos;s").replace(">her<", "><![CDATA[h]]>&#101;r<"))],
  ["a mention twice in its chain", folder(withTriple("c1", "Coreferring strings", "m3"))],
  ["an apposition", folder(withTriple("m1", "APPOS Head", "m4"))],
])("a Knowtator file with %s is read, as gold and as a response", async ([, files]) => {
  for (const sides of [
    [BRACKETS, files],
    [files, BRACKETS],
  ]) {
    expect(await reportOf(...sides)).toMatchObject({ task: "coref", problems: [], headline: { value: 1 } });
  }
});

test("several spans are a discontinuous mention, in any order, and count UTF-16 units", async () => {
  const xml = XML.replace(/<span .*/g, '<span start="3" end="6">Ada</span>')
    .replace(
      /(id="m3".*?)<span .*?span>/s,
      '$1<span start="15" end="19">cats</span><span start="7" end="10">big</span>',
    )
    .replace(/.*subject="node_c2".*/g, "");
  const gold = { "cat.conll": conll("😀=- Ada=(1) big=(1a) old=- cats=(1a)", "cat") };
  const { total } = await reportOf(gold, folder(xml, "😀 Ada big old cats"));
  expect([total.exact.conll, total.exact.shapes.discontinuous.recallCounts]).toEqual([1, [1, 1]]);
});

test("the signature covers the text, and the blind files check a response", async () => {
  const signatures = await Promise.all(
    [TEXT, `${TEXT}\n`].map(async (text) => (await reportOf(folder(XML, text), BRACKETS)).signature),
  );
  expect(signatures[0]).not.toBe(signatures[1]);
  const { files, options } = await blindGold({ gold: filesOf(folder()) });
  const isValid = async (run) => (await validate(filesOf(run), { ...options, gold: files })).valid;
  expect(await Promise.all([folder(), BRACKETS, { "cat.conll": CONLL.replace("ran", "sat") }].map(isValid))).toEqual([
    true,
    true,
    false,
  ]);
});

test.for([
  ["no text", { "cat.xml": XML }, "no-text", 3],
  ["two texts", { "a/cat.xml": XML, "b/cat.txt": TEXT, "c/cat.txt": TEXT }, "ambiguous-text", undefined],
  ["another text", folder(XML, `Once, ${TEXT}`), "span-text", 6],
  ["a text that was changed near its end", folder(XML, TEXT.replace("her.", "her. ")), "span-text", 26],
  ["an end that is cut off", folder(XML.slice(0, XML.indexOf("</graph-space>"))), "bad-xml", 39],
  ["an offset that is no number", folder(XML.replace('end="9"', 'end="nine"')), "bad-annotation", 6],
  ["an id twice", folder(XML.replace('id="m2"', 'id="m1"')), "bad-annotation", 16],
  ["a triple without its vertex", folder(withTriple("c1", "Coreferring strings", "m9")), "bad-annotation", 39],
  ["two documents", folder(XML.replace("</knowtator-project>", '<document id="dog"/>$&')), "bad-annotation", 41],
])("one with %s is refused", async ([, files, code, line]) => {
  const { status, problems } = await reportOf(BRACKETS, files);
  expect([status, problems[0].code, problems[0].line]).toEqual(["invalid", code, line]);
});

test("a damaged one gives a score within bounds, or an error", () => {
  const junk = fc.constantFrom(
    ...`<>/"&;= \n\0é😀019-`,
    "<a>",
    "</span>",
    "<!--",
    "<?x",
    "&x;",
    "999999999",
    "__proto__",
  );
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(XML.length)), fc.nat(4), junk), { minLength: 1, maxLength: 2 });
  return fc.assert(
    fc.asyncProperty(edits, fc.boolean(), async (changes, isGold) => {
      const files = folder(changes.reduce((xml, [at, cut, put]) => xml.slice(0, at) + put + xml.slice(at + cut), XML));
      const report = await reportOf(...(isGold ? [files, BRACKETS] : [BRACKETS, files]), { task: "coref" });
      if (report.status === "invalid") expect(report.problems[0].severity).toBe("error");
      else expect(report.headline.value).toSatisfy((value) => value >= 0 && value <= 1);
    }),
    { seed: 23, numRuns: Number(process.env.FUZZ_RUNS ?? 150) },
  );
});

describe.skipIf(noConformance)("CRAFT's own files", () => {
  test("have the chains of the shared task's CoNLL file, whose quotes are the Treebank's", async () => {
    const text = (name) => conformanceText("tools", "craft-knowtator", name);
    const shipped = { "15018652.xml": text("pred/15018652.xml"), "15018652.txt": text("pred/15018652.txt") };
    const converted = { "15018652.conll": text("15018652.conll") };
    for (const sides of [
      [converted, shipped],
      [shipped, converted],
    ]) {
      expect(await reportOf(...sides)).toMatchObject({ problems: [], headline: { value: 1 } });
    }
  });
});
