import { describe, expect, test } from "vitest";
import { shownText, textPattern } from "../../shared/evaluation/errors/shown-text.js";
import { startService } from "../service/harness.js";
import { exampleFiles } from "../support/examples.js";
import { conll } from "../support/reports.js";

describe("the search for a span's text", () => {
  test.each([
    ["a Chinese name as the page shows it", "北 京 大学", "北京大学", true],
    ["the same as the file has it", "北 京 大学", "北 京", true],
    ["Latin letters beside Chinese ones, with no space", "iphone 手 机", "iPhone手机", true],
    ["a long vowel of Japanese", "コ ー ヒ ー", "コーヒー", true],
    ["Farsi without the direction marks that the page drops", "\u200fتهران\u200f بزرگ", "تهران بزرگ", true],
    ["two spaces for one", "new york", " New  York ", true],
    ["no Latin word across a space", "san antonio", "nan", false],
    ["nothing across the gold's and the predicted span", "北\n京", "北京", false],
    ["signs as themselves", "c++ (lang)", "++ (l", true],
    ["a full stop as no other sign", "axb", "a.b", false],
  ])("finds %s", (_, tokens, typed, isFound) => {
    expect(textPattern(typed).test(tokens)).toBe(isFound);
    if (isFound) expect(textPattern(shownText(tokens.split(" "))).test(tokens)).toBe(true);
  });
});

describe("the errors at items that another run has right", () => {
  test.each([
    ["ner", "baseline", "with-kb"],
    ["coref", "string-match", "resolver"],
    ["corefud", "heads-only", "resolver"],
  ])("of the %s example are as many as the comparison counts", async (task, a, b) => {
    const service = await startService();
    await service.settle(exampleFiles(task, "d"));
    const { onlyA, onlyB } = await service.get(`/v1/datasets/d/compare?a=${a}&b=${b}`);
    const listed = async (run, other) =>
      (await service.get(`/v1/datasets/d/runs/${run}/errors?rightIn=${other}`)).total;
    expect(onlyA.count + onlyB.count).toBeGreaterThan(0);
    expect([await listed(b, a), await listed(a, b)]).toEqual([onlyA.count, onlyB.count]);
  });

  test("take several runs on each side, and refuse a run that cannot be compared", async () => {
    const finding = (...towns) => conll([0, 1, 2, 3].map((at) => `town${at}${towns.includes(at) ? "/B-LOC" : ""}`));
    const runs = { a1: finding(0, 1, 2), a2: finding(1, 2, 3), b1: finding(), b2: finding(2), broken: "O\n" };
    const service = await startService();
    await service.settle({
      "gold/d/en.conll": finding(0, 1, 2, 3),
      ...Object.fromEntries(Object.entries(runs).map(([run, text]) => [`runs/d/${run}.conll`, text])),
    });
    const errors = (query) => service.get(`/v1/datasets/d/runs/b1/errors?${query}`);
    const towns = async (query) => (await errors(query)).items.map(({ tokens }) => tokens[0]);
    expect(await towns("rightIn=a1/a2")).toEqual(["town1", "town2"]);
    expect(await towns("rightIn=a1/a2&wrongIn=b2")).toEqual(["town1"]);
    expect(await errors("rightIn=broken")).toMatchObject({ status: 409 });
    expect(await errors("rightIn=absent")).toMatchObject({ status: 404 });
  });
});

describe("a CorefUD document with empty nodes keeps its sentences", () => {
  async function sentencesOf(files, run, where) {
    const service = await startService();
    await service.settle(files);
    const { documents } = await service.get(`/v1/datasets/d/runs/${run}`);
    const { part } = documents.find(({ name }) => name === where);
    const { tokens, sentences } = await service.get(`/v1/datasets/d/runs/${run}/document?part=${part}&where=${where}`);
    return sentences.map((start, at) => tokens.slice(start, sentences[at + 1]));
  }

  test("in the example", async () => {
    const files = exampleFiles("corefud", "d");
    const gold = Object.entries(files).find(([key, text]) => key.startsWith("gold/") && text.includes("id = faro"))[1];
    const faro = gold.split("# newdoc").find((document) => document.includes("id = faro"));
    const lastWords = faro
      .trim()
      .split("\n\n")
      .map((sentence) => sentence.split("\n").at(-1).split("\t")[1]);
    const sentences = await sentencesOf(files, "heads-only", "faro");
    expect(sentences.flat().some((token) => token.startsWith("∅"))).toBe(true);
    expect(sentences.map((tokens) => tokens.at(-1))).toEqual(lastWords);
  });

  test("where one ends and the next starts with an empty node, which only the run has", async () => {
    const row = (id, form, entity) =>
      `${id}\t${form}\t_\t_\t_\t_\t${form === "_" ? "_\t_\t1:dep" : "0\troot\t_"}\t${entity ? "Entity=(e1-x-1)" : "_"}\n`;
    const file = (zero) =>
      `# newdoc id = n\n# global.Entity = eid-etype-head\n# sent_id = 1\n${row(1, "Ana", true)}${row("1.1", "_")}\n` +
      `# sent_id = 2\n${zero}${row(1, "ella", true)}\n`;
    const files = { "gold/d/es.conllu": file(""), "runs/d/r.conllu": file(row("0.1", "_")) };
    expect(await sentencesOf(files, "r", "n")).toEqual([
      ["Ana", "∅"],
      ["∅", "ella"],
    ]);
  });
});
