import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { score, validate } from "../../shared/index.js";
import { conformanceFile, noConformance } from "../support/conformance.js";
import { reportOf } from "../support/reports.js";
import { conll, jsonLines } from "./support.js";

const KEY = conll("(32aaaaaaa) #=- (32aaaaaaa|(7) a|b=32aaaaaaa) / \u00a0=(32) it=(7) -");
const RESPONSE = conll("(1a) #=- (1a a|b=1a) / \u00a0=(1) it=(1) -");
const mentionsOf = ({ total }) => total.exact.mentions;

test.for([
  ["spaces", (text) => text.replaceAll("\t", "   ")],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte-order mark", (text) => `\ufeff${text}`],
  ["trailing tabs", (text) => text.replaceAll("\n", "\t\t\n")],
  ["no #end document", (text) => text.replace("\n\n#end document\n", "")],
  ["_ for no mention", (text) => text.replaceAll("\t-\n", "\t_\n")],
  ["no bar between brackets", (text) => text.replace("|(", "(")],
  ["a title and a comment", (text) => `Results (2019)\n${text.replace("\n\n", "\n\n# second sentence\n")}`],
  ["gzip", (text) => gzipSync(text)],
])("a file saved with %s scores as the clean one", async ([, save]) => {
  const clean = await score(KEY, RESPONSE);
  expect(mentionsOf(clean)).toMatchObject({ recallCounts: [3, 4], precisionCounts: [3, 3] });
  expect((await score(save(KEY), RESPONSE)).total).toEqual(clean.total);
  expect((await score(KEY, save(RESPONSE))).total).toEqual(clean.total);
});

const PAX = conll("Pax6=(1) binds=- it=(1)", "(x); part 000");
const RIGHT = [
  [
    [0, 0],
    [2, 2],
  ],
];
const json = (fields) => jsonLines({ doc_key: "x_0", ...fields });

test.for([
  ["clusters", { clusters: RIGHT }, 1],
  ["a doc_key without its part", { doc_key: "x", clusters: RIGHT }, 1],
  ["predicted_clusters, even empty, beside the gold", { clusters: RIGHT, predicted_clusters: [] }, 0],
  ["whole sentences under text", { text: ["Pax6 binds it"], clusters: RIGHT }, 1],
  ["Maverick's key", { clusters_token_offsets: RIGHT, clusters_char_offsets: [[[0, 3]]] }, 1],
  [
    "subwords",
    {
      sentences: [["[CLS]", "Pax", "##6", "binds", "it", "[SEP]"]],
      subtoken_map: [0, 0, 0, 1, 2, 2],
      clusters: [
        [
          [1, 2],
          [4, 4],
        ],
      ],
    },
    1,
  ],
])("JSON Lines with %s", async ([, fields, value]) => {
  expect(await score(PAX, json(fields))).toMatchObject({ problems: [], headline: { value } });
});

const WORDS = "Pax6 binds it and so does its twin here".split(" ");
const CHAIN = [
  [0, 0],
  [2, 2],
  [6, 7],
];
const moved = (start, end, chain = CHAIN) => [chain.map(([first, last]) => [first + start, last + end])];
const inWords = (clusters, key = "clusters") => json({ tokens: WORDS, [key]: clusters });
const BRACKETS = conll("Pax6=(1) binds=- it=(1) and=- so=- does=- its=(1 twin=1) here=-", "x");
const IN_CHARACTERS = json({
  text: WORDS.join(" "),
  clusters: JSON.parse("[[[0, 4], [11, 13], [26, 34]]]"),
  clusters_strings: [["Pax6", "it", "its twin"]],
});
const [INCLUDED, EXCLUDED] = [inWords(moved(0, 0)), inWords(moved(0, 1))];
const WL_COREF = inWords(moved(0, 1), "span_clusters");

test.for([
  ["a gold that excludes the end, against brackets", EXCLUDED, BRACKETS, {}, { goldOffsets: "tokens" }],
  ["the same against offsets", EXCLUDED, INCLUDED, {}, { goldOffsets: "tokens" }],
  ["the same against characters", EXCLUDED, IN_CHARACTERS, {}, { goldOffsets: "tokens" }],
  ["the same against wl-coref", EXCLUDED, WL_COREF, {}, { goldOffsets: "tokens" }],
  ["the same with endExclusive", EXCLUDED, EXCLUDED, { endExclusive: true }, { goldOffsets: "tokens" }],
  ["a gold that counts from 1", inWords(moved(1, 1)), BRACKETS, {}, { goldOffsets: "tokens-inclusive-from-1" }],
  ["predictions that exclude the end", BRACKETS, EXCLUDED, {}, { predOffsets: "tokens" }],
  ["the same against characters", IN_CHARACTERS, EXCLUDED, {}, { predOffsets: "tokens" }],
  ["a wrong predOffsets", INCLUDED, EXCLUDED, { predOffsets: "tokens-inclusive" }, { predOffsets: "tokens" }],
])("%s is refused, and the option that is proposed mends the score", async ([, gold, predictions, options, fix]) => {
  const { status, problems } = await score(gold, predictions, options);
  expect([status, problems]).toMatchObject(["invalid", [{ doubt: true }]]);
  expect(problems[0].fixes).toContainEqual({ label: expect.any(String), options: fix });
  const mended = await reportOf({ gold }, { predictions }, { ...options, ...fix });
  expect(mended).toMatchObject({ problems: [], headline: { value: 1 } });
});

test("endExclusive reads the predictions' offsets, and is in the signature", async () => {
  const { headline, signature } = await score(BRACKETS, EXCLUDED, { endExclusive: true });
  expect([headline.value, signature.includes("end:excluded")]).toEqual([1, true]);
});

test("a side with a mention of one token is not told that it excludes the end", async () => {
  const long = JSON.parse("[[0, 1], [3, 4], [6, 7]]");
  const [gold, predictions] = [inWords([[...long, [8, 8]]]), inWords([long], "span_clusters")];
  const fixes = [{ options: { predOffsets: "tokens-inclusive" } }, { options: { trustOffsets: true } }];
  expect((await score(gold, predictions)).problems).toMatchObject([{ code: "end-inclusive", fixes }]);
});

test("a gold without mentions is refused, but checks predictions", async () => {
  expect((await score(inWords([]), INCLUDED)).problems).toMatchObject([{ severity: "error", code: "no-mentions" }]);
  expect((await validate(INCLUDED, { gold: inWords([]) })).problems).toEqual([]);
});

const three = (cells) => conll(cells.replace(/(\S+) (\S+) (\S+)/, "Pax6=$1 binds=$2 it=$3"), "(x); part 000");

test.for([
  ["a bracket never closed", PAX, three("- (1 -"), "unclosed-bracket", 3, 'Add "1)"'],
  ["a bracket never opened", PAX, three("- - 1)"), "unopened-bracket", 4, 'Add "(1"'],
  ["letters before the number", PAX, three("(aaaaaa32) - -"), "bad-label", 2, "a chain number first"],
  ["digits in a suffix", PAX, three("(32abc123) - -"), "bad-label", 2, "no digit in a suffix"],
  ["a spreadsheet's negative number", PAX, three("-1 - -1"), "bad-label", 2, "spreadsheet"],
  ["a gold mention in two chains", three("- (1)|(2) -"), PAX, "mention-in-two-chains", 3, "Keep it in one"],
  ["a dropped token", PAX, PAX.replace(/.*binds.*\n/, ""), "token-count", 3, '"it" here and "binds" in the gold'],
  [
    "character offsets",
    PAX,
    json({
      clusters: [
        [
          [0, 3],
          [11, 12],
        ],
      ],
    }),
    "offset-range",
    1,
    "--pred-offsets characters-inclusive",
  ],
  ["a repeated document", PAX, PAX + PAX, "repeated-document", 7, "also on line 1"],
  ["no document of the gold", PAX + conll("-", "y"), conll("-", "z"), "no-document-pairs", 1, "as the gold does"],
])("%s is refused", async ([, gold, predictions, code, line, cause]) => {
  const { status, problems } = await score(gold, predictions);
  expect(status).toBe("invalid");
  expect(problems[0]).toMatchObject({ code, line, message: expect.stringContaining(cause) });
});

test.for([
  ["a repeated mention stays in its first chain", "(1)|(2) - (1)", "(1) - (1)", "repeated-mention"],
  ["pieces that touch merge", "(1a) (1a) (1)", "(1 1) (1)", "touching-pieces"],
])("%s", async ([, cells, gold, code]) => {
  expect(await score(three(gold), three(cells))).toMatchObject({ headline: { value: 1 }, problems: [{ code }] });
});

describe("documents", () => {
  const [a, b, c] = ["a", "b", "c"].map((name) => conll("(1) (1)", `(${name}); part 000`));

  test("one file answers many parts, and many files one", async () => {
    const [apart, together] = [{ "1.conll": a, "2.conll": b }, { "all.conll": b + a }];
    for (const sides of [
      [apart, together],
      [together, apart],
    ]) {
      expect(await reportOf(...sides)).toMatchObject({ problems: [], headline: { value: 1 } });
    }
  });

  test("one without a response counts as empty on request, and an extra one is ignored", async () => {
    const report = await score(a + b, a + c, { pad: true });
    expect(report.signature).toContain("|pad:empty|");
    expect(mentionsOf(report)).toMatchObject({ recallCounts: [2, 4], precisionCounts: [2, 2] });
    expect(report.problems.map(({ code }) => code).sort()).toEqual(["extra-document", "missing-document"]);
    expect(report.documents.map(({ scores }) => scores.exact.conll)).toEqual([1, 0]);
  });

  test("pad is not proposed where the missing one may only have another name", async () => {
    const [refusal] = (await score(a + b, a + c)).problems;
    expect(refusal).toMatchObject({ code: "missing-document", message: expect.stringContaining("(c)") });
    expect(refusal.fixes).toBeUndefined();
  });

  test("two files whose documents have each other's names are refused", async () => {
    const files = {
      "1.jsonl": jsonLines({ doc_key: "b", clusters: [] }),
      "2.jsonl": jsonLines({ doc_key: "a", clusters: [] }),
    };
    const { problems } = await reportOf({ "1.conll": a, "2.conll": b }, files);
    expect(problems[0]).toMatchObject({ severity: "error", code: "document-name" });
  });

  test("a doc_key may be the gold file's name", async () => {
    const predictions = {
      "out.jsonl": jsonLines({
        doc_key: "2",
        clusters: [
          [
            [0, 0],
            [1, 1],
          ],
        ],
      }),
    };
    expect(await reportOf({ "1.conll": a, "2.conll": b }, predictions)).toMatchObject({ missing: ["1"], problems: [] });
  });
});

test("singletons are left out on request", async () => {
  const { headline, signature } = await score(conll("(1) (1) (2) -"), conll("(1) (1) - (3)"), { dropSingletons: true });
  expect([headline.value, signature.includes("singletons:dropped")]).toEqual([1, true]);
});

test("mentions are scored by shape, and links by distance", async () => {
  const gap = "- ".repeat(10);
  const { total } = await score(conll(`(1a) - (1a) (2) (2) ${gap}(2)`), conll(`(1 - 1) (2) (2) ${gap}(3)`));
  expect(total.exact).toMatchObject({
    shapes: { discontinuous: { recallCounts: [0, 1] }, contiguous: { recallCounts: [3, 3], precisionCounts: [3, 4] } },
    distances: { "0-9": { recallCounts: [1, 1] }, "10-49": { recallCounts: [0, 1] } },
  });
});

test("the analysis finds missed, spurious and near mentions, and split and merged chains", async () => {
  const { analysis } = await score(conll("(1) (1) (1) (2) (3 3) (4) -"), conll("(1) (1) (2) (2) (3) - - (4)"));
  expect(analysis.mentions).toEqual({ correct: 4, nearMiss: 1, missed: 1, spurious: 1 });
  expect(analysis.worstChains).toMatchObject([
    { kind: "split", chain: "1", groups: [{ size: 2 }, { size: 1 }] },
    { kind: "merged", chain: "2", groupCount: 2 },
  ]);
  const near = analysis.examples.find(({ kind }) => kind === "near-miss");
  expect(near.tokens.slice(...near.gold[0].pieces[0])).toEqual(["w4", "w5"]);
});

test("more than 500 unmatched mentions on one token are refused", async () => {
  const clusters = Array.from({ length: 501 }, (_, at) => [[0, at + 1]]);
  const { problems } = await score(json({ clusters: [[[0, 0]]] }), json({ clusters }));
  expect(problems).toMatchObject([{ code: "too-many-overlaps", message: expect.stringContaining("500") }]);
});

test.skipIf(noConformance)("a response is checked against CRAFT's blank tokens", async () => {
  const file = (folder, name) => conformanceFile("coref", "craft", folder, `${name}.conll`);
  const gold = file("blank-tokens", "15018652");
  expect((await validate(file("synthetic-perturbed", "15018652"), { gold })).valid).toBe(true);
  expect((await validate(file("synthetic-perturbed", "11319941"), { gold })).problems[0].code).toBe("token-count");
});
