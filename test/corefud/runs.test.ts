import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { blindGold } from "../../shared/evaluation/blind.js";
import { inspectGold } from "../../shared/evaluation/inspect.js";
import { reportSchema } from "../../shared/evaluation/schema.js";
import { compare, validate } from "../../shared/index.js";
import { corefudRecords, datasetsTable } from "../../shared/tasks/coref/corefud/tables.js";
import { metricsTable, shapesTable } from "../../shared/tasks/coref/tables.js";
import { conllu, filesOf, problemsOf, score, scoreFiles, sentences } from "./support.js";

const folder = (path) =>
  Object.fromEntries(
    readdirSync(`examples/corefud/${path}`).map((name) => [
      name,
      readFileSync(`examples/corefud/${path}/${name}`, "utf8"),
    ]),
  );
const [GOLD, RESOLVER, HEADS_ONLY] = ["gold", "runs/resolver", "runs/heads-only"].map(folder);
const [EN, ES] = Object.keys(GOLD);

describe("several datasets", () => {
  test("the headline is the mean of their head scores, in the report and its tables", async () => {
    const report = await scoreFiles(GOLD, RESOLVER);
    const [en, es] = Object.values(report.parts).map(({ head }) => head.conll);
    // The official scorer prints 89.80 for the Spanish files.
    expect(es).toBeCloseTo(0.898, 4);
    expect(report.headline).toMatchObject({ metric: "conll-f1", value: (en + es) / 2, interval: expect.any(Array) });
    expect(report.total.head.conll).not.toBe(report.headline.value);
    expect(report.signature).toContain("|rules:corefud|singletons:dropped|zeros:dependent|");
    expect(datasetsTable(report.total, report).footer[0]).toContain(report.headline.value);
    expect(corefudRecords(report).rows[0]).toEqual([
      "(mean)",
      "(total)",
      "head",
      "conll",
      "",
      "",
      report.headline.value,
    ]);
    expect(reportSchema.parse(report)).toEqual(report);
  });

  test("there is no mean while one is missing", async () => {
    const report = await scoreFiles(GOLD, { [ES]: RESOLVER[ES] });
    expect(report).toMatchObject({ status: "partial", headline: null, missing: ["en_tales-corefud"] });
    expect(datasetsTable(report.total, report)).toMatchObject({ rows: [expect.any(Array)], footer: [] });
  });

  describe("files that each hold one document", () => {
    const names = [..."abcdefghij"];
    const files = (nodesOf) => Object.fromEntries(names.map((name, at) => [`${name}.conllu`, conllu(nodesOf(at))]));
    const chain = (linked, length) => Array.from({ length }, (_, at) => (at < linked ? "w=(e1--1)" : "w")).join(" ");
    const [gold, response] = [files((at) => chain(at + 3, at + 3)), files((at) => chain(2, at + 3))];
    const joined = (texts) => Object.values(texts).join("");

    test("score as if they were joined into one dataset", async () => {
      const report = await scoreFiles(gold, response);
      expect(report).toMatchObject({ filesAre: "documents", problems: [] });
      expect(report.headline).toEqual((await score(joined(gold), joined(response))).headline);
      expect(report.headline.interval).toHaveLength(2);
      expect(datasetsTable(report.total, report).rows).toEqual([]);
      expect(reportSchema.parse(report)).toEqual(report);
    });

    test("are compared as documents", async () => {
      const [a, b] = [response, gold].map(filesOf);
      const { headline } = await scoreFiles(gold, response);
      expect(await compare(filesOf(gold), a, b)).toMatchObject({ filesAre: "documents", a: headline.value });
    });

    test("are known to a stored dataset as documents", async () => {
      expect(await inspectGold({ gold: filesOf(gold) })).toMatchObject({ filesAre: "documents" });
    });

    test("are datasets on request, and then have no interval", async () => {
      const report = await scoreFiles(gold, response, { filesAre: "tracks" });
      const scores = Object.values(report.parts).map(({ head }) => head.conll);
      expect(report.headline.value).toBeCloseTo(scores.reduce((a, b) => a + b) / names.length, 12);
      expect(report.headline.note).toContain("each has only 1");
      expect(report.signature).toContain("|files:tracks|");
    });
  });

  test("without zeros, no table has a score for them", async () => {
    const plain = conllu("a=(e1--1) b=(e1--1)");
    const files = { "a.conllu": plain + plain, "b.conllu": plain };
    const report = await scoreFiles(files, files);
    const { columns, rows, footer } = datasetsTable(report.total, report);
    const zero = columns.findIndex(({ title }) => title === "Zero");
    expect([...rows, ...footer].map((row) => row[zero])).toEqual([undefined, undefined, undefined]);
    expect(metricsTable(report.total).rows.map(([title]) => title)).not.toContain("Zero");
    expect(metricsTable((await scoreFiles(GOLD, RESOLVER)).total).rows.map(([title]) => title)).toContain("Zero");
  });

  test("are pooled on request", async () => {
    const report = await scoreFiles(GOLD, RESOLVER, { filesAre: "documents" });
    expect(report.headline.value).toBe(report.total.head.conll);
  });

  test("files with other names pair by their words, and a log beside them is passed over", async () => {
    const report = await scoreFiles(GOLD, {
      "a.15.conllu": RESOLVER[ES],
      "b.15.conllu": RESOLVER[EN],
      "train.log": "epoch 1",
    });
    expect(report).toMatchObject({ parts: (await scoreFiles(GOLD, RESOLVER)).parts, unmatched: ["train.log"] });
    const twice = await scoreFiles(GOLD, { "a.14.conllu": RESOLVER[ES], "a.15.conllu": RESOLVER[ES] });
    expect(problemsOf(twice)).toEqual(["error duplicate-part a.15.conllu"]);
  });

  test("a file with a wrong first word pairs by the start of its name, and is told of that word", async () => {
    const name = ES.replace(".conllu", ".15.conllu");
    const report = await scoreFiles(GOLD, { [EN]: RESOLVER[EN], [name]: RESOLVER[ES].replace("\tcuida", "\tcuidó") });
    expect(problemsOf(report)).toEqual([`error token-text ${name}:6`]);
  });

  test("a comparison has the datasets, every matching and the zeros", async () => {
    const comparison = await compare(filesOf(GOLD), filesOf(HEADS_ONLY), filesOf(RESOLVER));
    expect(comparison).toMatchObject({ rules: "corefud", metric: "conll-f1", parts: { length: 2 } });
    expect(comparison.metrics.find(({ metric }) => metric === "head.zero.f1")).toMatchObject({
      a: 0,
      b: expect.closeTo(14 / 17, 12),
    });
    expect(comparison.kinds.map(({ metric }) => metric)).toContain("head.shapes.zero.f1");
  });
});

test("of two level mentions, the one whose first piece ends sooner wins a tie, wherever the document stands", async () => {
  const key = conllu("a=(e1--1 b c d=e1) e=(e1--1) f");
  const response = conllu(
    "a=(e1[1/2]--1)(e2[1/2]--1 b=e2[1/2]) c=(e1[2/2]--1 d=e1[2/2])(e2[2/2]--1) e=(e1--1) f=(e2--1)",
  );
  for (const count of [1, 2, 3, 4]) {
    const before = `# newdoc id = before\n${sentences(Array(count).fill("x").join(" / "), "t")}`;
    expect((await score(before + key, before + response)).total.head.muc.recall).toBe(1);
  }
});

describe("blind files", () => {
  test("hold no annotation, and check the predictions' text", async () => {
    const { files } = await blindGold({ gold: filesOf(GOLD) });
    for await (const chunk of files[1].open()) expect(String(chunk)).not.toMatch(/Entity|^\d+\.\d/m);
    expect(await validate(filesOf(RESOLVER), { gold: files })).toMatchObject({
      valid: true,
      rules: "corefud",
      problems: [],
    });
    const edited = filesOf({ ...RESOLVER, [ES]: RESOLVER[ES].replace("\tcuida", "\tcuidó") });
    expect(problemsOf(await validate(edited, { gold: files }))).toEqual([`error token-text ${ES}:6`]);
  });

  test("pair with files that CorPipe has named, as the gold does", async () => {
    const blind = (text) => text.replace(/^# global\.Entity.*\n/gm, "").replace(/\t[^\t]*Entity=.*/g, "\t_");
    const gold = { [EN]: blind(GOLD[EN]), [ES]: blind(GOLD[ES]) };
    const run = Object.fromEntries([EN, ES].map((name) => [name.replace(".conllu", ".15.conllu"), RESOLVER[name]]));
    expect(await validate(filesOf(run), { gold: filesOf(gold) })).toMatchObject({ valid: true, missing: [] });
    const report = await scoreFiles(gold, run);
    expect(report).toMatchObject({ rules: "corefud", missing: [], unmatched: [] });
    expect(problemsOf(report)).toEqual([`error no-mentions ${EN}:1`, `error no-mentions ${ES}:1`]);
  });

  test("are not to be confused with NER gold in CoNLL-U", async () => {
    const report = await score(sentences("Ana vio").replace(/_\n/, "NE=B-PER\n"), conllu("Ana=(e1--1) vio=(e1--1)"));
    expect(report).toMatchObject({ task: "ner", status: "invalid", problems: [{ code: "wrong-task" }] });
  });

  test("are no gold to score against", async () => {
    expect(problemsOf(await score(conllu("a b"), conllu("a=(e1--1) b=(e1--1)")))).toEqual([
      "error no-mentions key.conllu:1",
    ]);
  });
});

describe("a response in a format without heads", () => {
  const KEY = conllu("Ana=(e1--1) vio un=(e2--2 faro=e2) / ∅1:nsubj=(e1--1) Lo=(e2--1) pintó ella=(e1--1)");
  const json = (record) => `${JSON.stringify({ doc_key: "d", ...record })}\n`;
  const RESPONSE = json({
    clusters: [
      [
        [0, 0],
        [6, 6],
      ],
      [
        [3, 3],
        [4, 4],
      ],
    ],
  });

  test("counts words alone, has no head scores, and is ranked by exact", async () => {
    const report = await score(KEY, RESPONSE);
    expect(Object.keys(report.total)).toEqual(["partial", "exact"]);
    expect([report.total.exact, report.total.partial].map(({ mentions }) => mentions.recallCounts)).toEqual([
      [3, 5],
      [4, 5],
    ]);
    expect(report.headline).toMatchObject({ metric: "exact-conll-f1", value: report.total.exact.conll });
  });

  test("is compared with CoNLL-U by what both have", async () => {
    const comparison = await compare(KEY, RESPONSE, KEY);
    expect(comparison).toMatchObject({ metric: "exact-conll-f1", b: 1 });
    expect(comparison.metrics.filter(({ metric }) => metric.startsWith("head"))).toEqual([]);
    await expect(compare(KEY, RESPONSE, KEY, { metric: "conll-f1" })).rejects.toThrow("has no score");
  });

  test("may count characters, and a mention that cuts a word has a wrong boundary", async () => {
    const text = "Ana vio un faro Lo pintó ella";
    const clusters = [
      [
        [0, 3],
        [25, 28],
      ],
      [
        [8, 15],
        [16, 18],
      ],
    ];
    const report = await score(KEY, json({ text, clusters }), { predOffsets: "characters" });
    expect(report.problems.map(({ code }) => code)).toEqual(["cut-token"]);
    expect(report.total.exact.mentions).toMatchObject({ recallCounts: [3, 5], precisionCounts: [3, 4] });
  });
});

test("a CoNLL-U response to other gold needs no heads", async () => {
  const response = conllu("a=(e1) b=(e1)").replace("-etype-head-other", "");
  const report = await scoreFiles({ "d.jsonl": '{"clusters": [[[0, 0], [1, 1]]]}' }, { "d.conllu": response });
  expect(report).toMatchObject({ problems: [], headline: { value: 1 } });
});

test("examples show empty nodes and heads, at the gold's line", async () => {
  const key = conllu("un=(e1--2 faro=e1) / ∅1:nsubj=(e1--1) brilla solo=(e1--1)");
  const { analysis, total } = await score(key, conllu("un=(e1--1 faro=e1) / brilla solo=(e1--1)"));
  const tokens = ["un", "faro", "∅", "brilla", "solo"];
  expect(analysis.examples).toMatchObject([
    { kind: "missed", line: 8, tokens, gold: [{ pieces: [[2, 3]], head: 2 }] },
    { kind: "near-miss", line: 4, tokens, gold: [{ head: 1 }], predicted: [{ head: 0 }] },
  ]);
  expect(total.exact.shapes).toMatchObject({ contiguous: { recallCounts: [2, 2] }, zero: { recallCounts: [0, 1] } });
});

test("a shape that the response lacks has a precision of 0/0, and the table says so", async () => {
  const key = conllu("a=(e1[1/2]--1) b c=(e1[2/2]--1) d=(e1--1)");
  const { total } = await score(key, conllu("a=(e1--1) b c d=(e1--1)"));
  const { rows, note } = shapesTable(total);
  expect(rows[1].slice(0, 5)).toEqual(["discontinuous", 1, 0, 1, 0]);
  expect(note).toBe("No predicted mention is discontinuous, so its P is 0/0, and counts as 0.");
});

test("a node that only the other file has makes no mention discontinuous", async () => {
  const { total } = await score(conllu("a=(e1--1 b=e1) c=(e1--1)"), conllu("a=(e1--1 ∅1:obj b=e1) c=(e1--1)"));
  expect(total.head.shapes).toMatchObject({
    contiguous: { recallCounts: [2, 2] },
    discontinuous: { recallCounts: [0, 0] },
  });
  expect(total.exact.mentions.recallCounts).toEqual([1, 2]);
});
