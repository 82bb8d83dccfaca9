import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { reportSchema } from "../../shared/evaluation/schema.js";
import { compare, score, validate } from "../../shared/index.js";
import { renderReport } from "../../shared/render/index.js";
import { isSameLink, parseCompositeLink, parseLink } from "../../shared/tasks/ner/links.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { startServer } from "../support/server.js";
import { counts, jsonLines } from "./support.js";

const sample = (folder, ending = "jsonl") =>
  ["gold", "predictions"].map((side) => readFileSync(`examples/measures/${folder}/${side}.${ending}`, "utf8"));
const without = (key, text) => text.replace(new RegExp(`, "${key}": [^,}]+`, "g"), "");
const codesOf = ({ problems }) => problems.map(({ severity, code }) => `${severity} ${code}`);

describe("links", () => {
  const [gold, predictions] = sample("linking");

  test.for(["-1", "<NIL>", "<NO_MAPPING>", "--NME--", "CUI-less", "", "MESH:-1"])("%j is NIL", (written) =>
    expect(parseLink([written])).toEqual(["NIL"]),
  );

  test.for([
    ["MESH:D1", "D1", true],
    ["mesh:D1", "MESH:D1", true],
    ["MESH:D2|OMIM:1", "OMIM:1|D2|-1", true],
    ["OMIM:1", "NCBIGene:1", false],
    ["D1|D2", "D1", false],
    ["CSI:Miami", "Miami", false],
  ])("%s and %s are the same: %s", ([a, b, isSame]) => {
    const [[one], [other]] = [a, b].map(parseCompositeLink);
    expect([isSameLink(one, other), isSameLink(other, one)]).toEqual([isSame, isSame]);
  });

  test("a repeated span's other id is a concept too", async () => {
    const document = (...ids) =>
      `1|t|Gout.\n1|a|None.\n${ids.map((id) => `1\t0\t4\tGout\tDisease\t${id}\n`).join("")}\n`;
    expect((await score(document("D1|D2"), document("D1", "D2"))).total.links.concepts).toMatchObject(counts(2, 2, 2));
  });

  const labelled = gold.replaceAll('"link"', '"label": "X", "link"');
  test.for([
    ["neither side has labels", gold, predictions, "links.inKb.f1"],
    ["only the gold has labels", labelled, predictions, "links.inKb.f1"],
    ["only the predictions have labels", predictions, labelled, "links.inKb.f1"],
    ["the predictions have no links either", labelled, without("link", predictions), "boundaries.f1"],
  ])("the headline where %s", async ([, gold, predictions, metric]) => {
    const report = await score(gold, predictions);
    expect(report).toMatchObject({ headline: { metric }, problems: [], total: { errors: { label: 0, both: 0 } } });
    expect(Object.keys(report.total)).not.toContain("fine");
    expect(reportSchema.parse(report)).toEqual(report);
    for (const format of ["text", "csv", "markdown", "latex"])
      expect(renderReport(report, format)).not.toMatch(/NaN|undefined|Macro/);
  });

  test("a comparison shows wrong links with both ids, and only the metrics that both runs have", async () => {
    const { metric, metrics, classes, onlyA } = await compare(labelled, labelled, predictions);
    expect([metric, classes, onlyA.count]).toEqual(["links.inKb.f1", [], 3]);
    expect(metrics.filter(({ metric }) => metric.startsWith("fine"))).toEqual([]);
    expect(onlyA.examples[0]).toMatchObject({
      kind: "link",
      gold: [{ link: "Paris_(mythology)" }],
      predicted: [{ link: "Paris" }],
    });
  });

  test("sides with different kinds of id are refused, and each option that is proposed works", async () => {
    const ids = predictions.replace(/"link": "[^"]+"/g, (found) => `"link": "Q${found.length}"`);
    const refused = await score(gold, ids);
    expect(codesOf(refused)).toEqual(["error no-shared-link"]);
    const reports = await Promise.all(refused.problems[0].fixes.map(({ options }) => score(gold, ids, options)));
    expect(reports).toMatchObject([
      { headline: { metric: "boundaries.f1" }, problems: [] },
      { headline: { metric: "links.inKb.f1", value: 0 }, problems: [] },
    ]);
  });

  test("a few ids that are all wrong are the linker's own mistake", async () => {
    const linked = (id) => `token tag link\nLund B-LOC ${id}\n`;
    expect(await score(linked("Q1"), linked("Q2"))).toMatchObject({ problems: [], total: { errors: { link: 1 } } });
  });
});

describe("confidence", () => {
  const [gold, predictions] = sample("zero-shot/test");

  test("a repeated span keeps its highest", async () => {
    const record = (...scores) =>
      jsonLines([{ text: "Lund", spans: scores.map((score) => ({ start: 0, end: 4, label: "X", score })) }]);
    expect((await score(record(1), record(0.2, 0.9, 0.4))).total.confidence.curve).toMatchObject([{ threshold: 0.9 }]);
  });

  test("minScore is refused for spans without a confidence", async () => {
    expect((await score(gold, without("score", predictions), { minScore: 0.5 })).problems).toMatchObject([
      { code: "no-confidence", line: 1 },
    ]);
    expect(codesOf(await score([["B-X"]], [["B-X"]], { minScore: 0.5 }))).toEqual(["error no-confidence"]);
  });

  test("a file of thresholds may have one for a class, and is optimistic on its own gold", async () => {
    const [, hash] = /\|gold:(\w+)/.exec((await score(gold, predictions)).signature);
    const withFile = (more) =>
      score(gold, predictions, {
        minScore: JSON.stringify({ threshold: 0.6, classes: { work: { threshold: 0.58 }, planet: null }, ...more }),
      });
    const [elsewhere, fitted] = [await withFile({ gold: "other" }), await withFile({ gold: hash })];
    expect(elsewhere.total.fine.classes).toMatchObject({
      work: counts(2, 2, 2),
      planet: counts(2, 0, 0),
      place: counts(3, 3, 3),
    });
    expect([codesOf(elsewhere), codesOf(fitted)]).toEqual([[], ["warning optimistic"]]);
    expect(codesOf(await withFile({ threshold: "high" }))).toEqual(["error bad-thresholds"]);
  });

  test("a track without predicted spans counts by its gold", async () => {
    const tracks = (...texts) => texts.map((text, at) => memoryFile(`${["de", "en"][at]}.jsonl`, text));
    const empty = predictions.replace(/"spans": \[.*\]/g, '"spans": []');
    const [one, two] = [await score(gold, predictions), await score(tracks(gold, gold), tracks(predictions, empty))];
    expect(two.total.confidence.averagePrecision).toBeCloseTo(one.total.confidence.averagePrecision / 2, 12);
    expect(reportSchema.parse(two)).toEqual(two);
  });

  test("sliceBy refuses a field that no record has, and one with too many values", async () => {
    expect(codesOf(await score(gold, predictions, { sliceBy: ["datset"] }))).toEqual(["error no-slice-key"]);
    const many = jsonLines(Array.from({ length: 501 }, (_, row) => ({ row, tokens: ["a"], tags: ["B-X"] })));
    expect(codesOf(await score(many, many, { sliceBy: ["row"] }))).toEqual(["error too-many-slices"]);
  });
});

describe("redact", () => {
  const [gold, predictions] = sample("masking");
  const key = (tag) => `#begin document (d); part 000\nd 0 0 Jane (1)\nd 0 1 Roe ${tag}\n\n#end document\n`;
  const [linked, links] = sample("linking");
  const files = {
    ...{ gold, predictions, linked, links, key: key("(1)"), response: key("(2)") },
    otherText: predictions.replace("Jane Roe on", "Jane Doe at"),
    broken: predictions.replace('"Call Jane', "Call Jane"),
    "other/gold.jsonl": gold,
  };
  const TEXT = /Jane|Roe|Doe|Example|0142|Paris|Mercury/;

  test.for([
    "score gold predictions --format json",
    "score gold predictions",
    "score gold otherText --format json",
    "score gold broken --format json",
    "score key response --format json",
    "errors gold predictions",
    "errors linked links",
    "errors key response",
    "compare gold other/gold.jsonl predictions --format json",
    "show gold",
  ])("%s shows text only without it", async (line) => {
    const cwd = scratchFolder(files);
    const printed = async (...flags) =>
      Object.values(await runCommand("spantally", [...line.split(" "), ...flags], { cwd })).join("\n");
    const [plain, redacted] = await Promise.all([printed(), printed("--redact")]);
    expect(plain).toMatch(TEXT);
    expect(redacted).not.toMatch(TEXT);
  });

  test("it changes no score, and a refusal keeps its code and line", async () => {
    const [plain, redacted] = [await score(gold, predictions), await score(gold, predictions, { redact: true })];
    expect([redacted.total, redacted.signature]).toEqual([plain.total, plain.signature]);
    const { problems } = await validate(`${predictions}{"text": Jane}\n`, { redact: true });
    expect(problems).toMatchObject([{ code: "bad-json", line: 4, message: expect.stringContaining("--redact") }]);
  });
});

test("the API takes numbers in a form and in JSON, and thresholds as a file", async () => {
  const server = await startServer({ token: "t" });
  onTestFinished(() => server.stop());
  const [gold, predictions] = sample("zero-shot/test");
  const form = (fields) => {
    const body = new FormData();
    for (const [name, value] of Object.entries({
      gold: new Blob([gold]),
      predictions: new Blob([predictions]),
      ...fields,
    }))
      body.append(name, value);
    return { body };
  };
  const json = {
    body: JSON.stringify({ gold, predictions, minScore: 0.58, beta: 2 }),
    type: { "content-type": "application/json" },
  };
  const { total } = await score(gold, predictions, { minScore: 0.58, beta: 2 });
  for (const { body, type } of [
    json,
    form({ minScore: "0.58", beta: "2" }),
    form({ minScore: new Blob(['{"threshold": 0.58}']), beta: "2" }),
  ]) {
    const reply = await fetch(`${server.url}/v1/score`, {
      method: "POST",
      body,
      headers: { authorization: "Bearer t", ...type },
    });
    expect((await reply.json()).total).toEqual(total);
  }
});
