import { describe, expect, test } from "vitest";
import { compare } from "../../shared/index.js";
import { startService } from "../service/harness.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { conll, corefDocument } from "../support/reports.js";
import { rowsOf } from "./error-rows.js";

const header = (at) => `# id s${at}\tcorrupt=${at === 1}`;
const GOLD = conll(["Ada/B-PER|met|Bo/B-PER|Ek/I-PER", "=Lund/B-LOC|and|Oslo/B-LOC", "so|Kiel/B-LOC"], header);
const RUN = conll(["Ada/B-PER|met|Bo/B-PER|Ek", "=Lund/B-PER|and/B-LOC|Oslo", "so|Kiel/B-LOC"], header);
const WORDS = "Ada met the poet and she liked him";
const KEY = corefDocument("d", WORDS, "(1) - (2 2) - (1) - (2)");
const RESPONSE = corefDocument(
  "d",
  WORDS,
  "(a) - - (b) (c) (b) - (a)".replace(/[abc]/g, (chain) => "abc".indexOf(chain)),
);

test("the command gives one row for each error of NER", async () => {
  const cwd = scratchFolder({ "en.conll": GOLD, run: RUN, short: "Ada O\n" });
  expect(await rowsOf(["en.conll", "run"], cwd)).toMatchObject([
    {
      kind: "boundary",
      part: "en",
      where: "s0",
      line: 4,
      goldText: "Bo Ek",
      predictedTokens: "2:3",
      context: "Ada met Bo Ek",
    },
    { kind: "label", where: "s1", gold: "LOC", predicted: "PER", slices: "noisy", shape: "flat" },
    { kind: "spurious", gold: null, predictedText: "and" },
    { kind: "missed", goldText: "Oslo", predicted: null },
  ]);
  const { stdout } = await runCommand("spantally", ["errors", "en.conll", "run", "--format", "csv"], { cwd });
  expect(stdout).toContain("\nlabel,en,s1,8,LOC,PER,'=Lund,'=Lund,0:1,0:1,,flat,noisy,'=Lund and Oslo,,\n");
  expect(await runCommand("spantally", ["errors", "en.conll", "short"], { cwd })).toMatchObject({
    code: 1,
    stdout: "",
  });
});

test("and for each error of coreference, those of links too", async () => {
  const rows = await rowsOf(["key", "response"], scratchFolder({ key: KEY, response: RESPONSE }));
  expect(
    rows.map(({ kind, goldText, predictedText, linkedText }) => [kind, goldText, predictedText, linkedText]),
  ).toEqual([
    ["near-miss", "the poet", "poet", null],
    ["spurious", null, "and", null],
    ["missed-link", "she", "she", "Ada"],
    ["missed-link", "him", "him", "the poet"],
    ["wrong-link", "him", "him", "Ada"],
  ]);
});

test("the API filters and pages a run's errors, and marks a sentence's other spans", async () => {
  const service = await startService();
  await service.settle({
    "gold/d/en.conll": GOLD,
    "gold/d/de.conll": GOLD,
    "runs/d/r/en.conll": RUN,
    "runs/d/r/de.conll": RUN,
  });
  const list = (query) => service.get(`/v1/datasets/d/runs/r/errors?${query}`);
  const totals = {
    "": 8,
    "part=EN": 4,
    "label=PER": 4,
    "slice=noisy": 6,
    "text=OSL": 2,
    "gold=LOC&kind=boundary,both,missed": 2,
    "shape=nested": 0,
  };
  for (const [query, total] of Object.entries(totals)) expect((await list(query)).total, query).toBe(total);
  const page = await list("offset=3&limit=2&label=PER");
  expect(page.items).toMatchObject([{ part: "en", kind: "label" }]);
  expect(page.choices).toEqual({ kind: { boundary: 2, label: 2 }, label: { LOC: 6, PER: 4 }, shape: { flat: 4 } });
  expect((await list("offset=3&limit=2")).items.map(({ part, kind }) => `${part} ${kind}`)).toEqual([
    "de missed",
    "en boundary",
  ]);
  expect(page.items[0].gold).toEqual([
    { pieces: [[0, 1]], label: "LOC" },
    { pieces: [[2, 3]], label: "LOC", aside: true },
  ]);

  await service.drop({ "runs/d/r/en.conll": GOLD });
  await service.settle();
  expect((await list("")).total).toBe(4);
});

test("the API gives a document with both sides' chains", async () => {
  const service = await startService();
  await service.settle({ "gold/d/a.conll": KEY, "runs/d/r/a.conll": RESPONSE });
  const { where } = (await service.get("/v1/datasets/d/runs/r/errors")).items[0];
  const document = await service.get(`/v1/datasets/d/runs/r/document?part=a&where=${encodeURIComponent(where)}`);
  expect([document.tokens.join(" "), document.gold.length, document.predicted.length]).toEqual([WORDS, 4, 5]);
  expect((await service.request("GET", "/v1/datasets/d/runs/r/document?part=a&where=x")).status).toBe(404);
});

describe("two runs that differ only late in the file have examples", () => {
  const tagged = (right) =>
    conll(Array.from({ length: 500 }, (_, at) => `w${at}${at >= 500 - right ? "/B-X" : ""}|a/B-X`));
  const [gold, a, b] = [tagged(500), tagged(0), tagged(30)];
  const late = { count: 30, examples: expect.arrayContaining([expect.objectContaining({ tokens: ["w470", "a"] })]) };

  test("in the library", async () => expect((await compare(gold, a, b)).onlyB).toEqual(late));

  test("in the API", async () => {
    const service = await startService();
    await service.settle({ "gold/d/en.conll": gold, "runs/d/a.conll": a, "runs/d/b.conll": b });
    expect((await service.get("/v1/datasets/d/compare?a=a&b=b")).onlyB).toEqual(late);
  });

  test("for coreference too", async () => {
    const mentions = (found) =>
      Array.from({ length: 2000 }, (_, at) => [[at, at]]).filter((_, at) => at === 0 || found(at));
    const { onlyB } = await compare(
      mentions(() => true),
      mentions(() => false),
      mentions((at) => at === 1998),
    );
    expect(onlyB).toMatchObject({ count: 1, examples: [{ kind: "missed", tokens: expect.arrayContaining(["1998"]) }] });
  });
});
