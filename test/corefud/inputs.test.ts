import { describe, expect, test } from "vitest";
import { readConllu } from "../../shared/tasks/coref/formats/conllu/index.js";
import { runLimit } from "../../shared/tasks/coref/model/limits.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { Problems } from "../../shared/text/problems.js";
import { conllu, HEADER, problemsOf, score, sentences } from "./support.js";

const NODES = "Ana=(e1--1) vio un=(e2--2 faro=e2) / ∅1:nsubj=(e1--1) Lo=(e2--1) pintó";
const KEY = conllu(NODES);
const changed = (from, to) => KEY.replace(from, to);

describe("a file as people save it is the same file", () => {
  test.for([
    ["CRLF and a byte-order mark", `\ufeff${KEY.replaceAll("\n", "\r\n")}`],
    ["no blank line at the end", KEY.trimEnd()],
    ["more blank lines", KEY.replaceAll("\n\n", "\n \n\n")],
    ["no blank line above a sent_id", KEY.replaceAll("\n\n", "\n")],
    ["spaces for tabs", KEY.replaceAll("\t", "  ")],
    ["spaces at the ends of lines", KEY.replaceAll("\n", " \n")],
    ["empty cells", KEY.replaceAll("\t_\n", "\t\n").replaceAll("\t_\t_\t_\t", "\t\t\t\t")],
    [
      "spaces in a lemma and in MISC",
      changed("faro\t_", "faro\tel faro").replace("Entity=e2)", "Gloss=a b|Entity=e2)|X=y"),
    ],
    ["a range line", changed("3\tun", `3-4\tx${"\t_".repeat(8)}\n3\tun`)],
    ["an empty node out of its order", KEY.replace(/(0\.1\t.*\n)(1\tLo.*\n)/, "$2$1")],
    ["a bridge to an entity that does not exist", changed("Entity=e2)", "Bridge=e7<e2|Entity=e2)|SplitAnte=e8<e9")],
    ["the declaration at the very end", `${changed(/# global.*\n/, "")}# global.Entity = eid-etype-head\n`],
    [
      "a last part of one node without a head",
      changed("(e2--2", "(e2[1/2]--1)").replace("=e2)", "=(e2[2/2])"),
      "exact",
    ],
  ])("%s", async ([, response, matching = "head"]) => {
    const report = await score(KEY, response);
    expect(report.problems).toEqual([]);
    expect(report.total[matching]).toMatchObject({ conll: 1, mor: { f1: 1 }, zero: { f1: 1 } });
  });
});

describe("a broken response is refused, with its line", () => {
  test.for([
    ["no-declaration", 3, changed(/# global.*\n/, "")],
    ["bad-declaration", 2, changed("eid-", "id-")],
    ["column-count", 5, changed("vio\t_", "vio")],
    ["bad-id", 5, changed("2\tvio", "7\tvio")],
    ["bad-id", 11, changed(/0\.1\t.*\n/, "$&$&")],
    ["bad-id", 10, changed("0.1", "5.1")],
    ["bad-label", 4, changed("(e1--1)", "(--1)")],
    ["bad-head", 6, changed("(e2--2", "(e2--3")],
    ["bad-head", 6, changed("(e2--2", "(e2--faro")],
    ["unopened-bracket", 7, changed("Entity=(e2--2", "_")],
    ["unopened-bracket", 11, changed("Entity=e2)", "_").replace("(e2--1)", "e2)")],
    ["missing-part", 11, changed("(e2--1)", "(e2[2/2]--1)")],
    ["document-name", 1, changed("id = d", "id = other")],
    ["sentence-id", 9, changed("s2", "s3")],
    ["token-text", 12, changed("pintó", "pinta")],
    ["token-count", 11, changed(/2\tpintó.*\n/, "")],
    ["token-count", 13, conllu(`${NODES} .`)],
    ["sentence-count", 7, conllu(NODES.split(" / ")[0])],
    ["sentence-count", 14, conllu(`${NODES} / Fin`)],
    ["extra-document", 14, `${KEY}# newdoc id = e\n${sentences("Fin")}`],
  ])("%s on line %i", async ([code, line, response]) => {
    expect(problemsOf(await score(KEY, response))).toEqual([`error ${code} response.conllu:${line}`]);
  });

  test.for([
    ["no-documents", ""],
    ["column-count", "# newdoc id = d\n# sent_id = s1\n1\tAna\t(1)\n"],
  ])("%s gets the advice for CoNLL-U", async ([code, response]) => {
    expect((await score(KEY, response)).problems).toMatchObject([
      { code, message: expect.stringContaining("CoNLL-U") },
    ]);
  });

  test("a file that ends early names the document that it lacks", async () => {
    const { problems } = await score(`${KEY}# newdoc id = e\n${sentences("Fin")}`, KEY);
    expect(problems).toMatchObject([
      { code: "missing-document", line: 12, message: expect.stringContaining('(key.conllu:14): "e"') },
    ]);
  });
});

describe("what is scored with a warning", () => {
  test.for([
    ["unclosed-bracket", 6, changed("Entity=e2)", "_"), 2],
    ["stray-text", 5, changed(/(vio.*)_\n/, "$1Entity=e5\n"), 4],
    ["bad-head", 6, changed("(e2--2", "(e2--0"), 3],
    ["missing-part", 11, changed("(e2--1)", "(e2[1/2]--1)"), 4],
    ["no-heads", 2, changed("-head-other", ""), 3],
    ["no-mentions", undefined, KEY.replace(/Entity=.*/g, "_"), 0],
    ["range-brackets", 6, changed("3\tun", `3-4\tx${"\t_".repeat(7)}\tEntity=(e9--1)\n3\tun`), 4],
    ["no-dependencies", 10, changed("1:nsubj", "_"), 4],
  ])("%s", async ([code, line, response, found]) => {
    const report = await score(KEY, response);
    expect(problemsOf(report)).toEqual([`warning ${code} response.conllu${line ? `:${line}` : ""}`]);
    expect(report.total.head.mentions.recallCounts).toEqual([found, 4]);
  });
});

test.for([
  [
    "two declarations of the fields",
    `${KEY}# global.Entity = eid-head-etype\n`.replace(/--(\d)/g, "-$1"),
    "mixed-declarations",
    2,
  ],
  ["brackets under another name", KEY.replaceAll("Entity=", "coref_chains="), "unread-mentions", 4],
  ["CoNLL-2012's brackets in place of MISC", KEY.replace(/Entity=.*/g, "(1)"), "unread-mentions", 4],
])("a response with %s is refused", async ([, response, code, line]) => {
  expect(problemsOf(await score(KEY, response))).toEqual([`error ${code} response.conllu:${line}`]);
});

describe("where the official scorer goes wrong", () => {
  test("sentences above the first newdoc are a document", async () => {
    const file = changed("# newdoc id = d\n", "");
    expect(await score(file, file)).toMatchObject({ headline: { value: 1 }, documents: [{ name: "document 1" }] });
  });

  test("two documents with one name stay apart", async () => {
    const file = conllu("a=(e1--1)") + conllu("b=(e1--1)");
    const { total, documents } = await score(file, file, { keepSingletons: true });
    expect([documents.length, total.head.ceafe.recallCounts]).toEqual([2, [2, 2]]);
  });

  test("the empty node 1.10 is not 1.1", async () => {
    const key = conllu("a=(e1--1) ∅1:obj=(e1--1)");
    const { total } = await score(key, key.replace("1.1", "1.10"), { zeros: "linear" });
    expect(total.exact.mentions.recallCounts).toEqual([1, 2]);
  });
});

describe("limits", () => {
  const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));

  test("a mention may be in 100 entities", async () => {
    const file = (count) => conllu(`a=${many(count, (at) => `(e${at}--1)`).join("")}`);
    expect((await score(file(1), file(100), { keepSingletons: true })).status).toBe("scored");
    expect(problemsOf(await score(file(1), file(101), { keepSingletons: true }))).toEqual([
      "error too-many-overlaps response.conllu:1",
    ]);
  });

  test("in the service, a side may have a million mentions", async () => {
    const admit = runLimit(1);
    admit({ file: "earlier" }, 999_997, "mentions");
    const reading = readConllu(memoryFile("f", KEY), { problems: new Problems(), admit });
    await expect(reading).rejects.toMatchObject({ code: "too-many-mentions" });
  });

  test("a sentence of more than 500 zeros is matched only by position", async () => {
    const file = HEADER + sentences(`a ${many(501, () => "∅1:obj=(e1--1)").join(" ")}`);
    expect(problemsOf(await score(file, file))).toEqual(["error too-many-zeros key.conllu:505"]);
    expect((await score(file, file, { zeros: "linear" })).headline.value).toBe(1);
  });
});
