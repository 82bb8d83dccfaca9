import { describe, expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { columns, counts, jsonLines, totalOf } from "../ner/support.js";

const TEXT = "Ada left Lund for Rome";
const PLACES = [
  [0, 3],
  [9, 13],
  [18, 22],
];
const LINKS = { gold: ["Q1", "Q2", "Q3"], predicted: ["Q1", "Q8", "Q9"] };
const LABELS = { gold: ["PER", "LOC", "LOC"], predicted: ["PER", "LOC", "PER"] };

/** `fields` has a value for each of the three spans. */
const spansOf = (fields) =>
  PLACES.map(([start, end], at) => ({
    start,
    end,
    ...Object.fromEntries(Object.entries(fields).map(([name, values]) => [name, values[at]])),
  }));

/** Both write `copies` documents. */
const asJson = (fields, copies = 1) => jsonLines(Array(copies).fill({ text: TEXT, entities: spansOf(fields) }));
function asTable(fields, copies = 1) {
  const rows = Array.from({ length: copies }, (_, doc) => spansOf(fields).map((span) => ({ doc, ...span }))).flat();
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join(",")}\n`).join("");
}

const firstProblem = async (...inputs) => (await score(...inputs)).problems[0];

describe.for([
  ["JSON", asJson],
  ["a table", asTable],
])("spans with both sides' answers, in %s", ([, write]) => {
  test.for([
    ["qid", "pred_qid", 1],
    ["gold_qid", "pred_qid", 1],
    ["QID_gold", "qid", 1],
    ["link", "prediction", 1],
    ["cui", "predicted_id", 1],
    ["qid", "pred", 700],
    ["qid", "pred_qid", 700],
    ["gold_qid", "pred_qid", 700],
  ])("links under %s and %s, in %i documents", async ([gold, predicted, copies]) => {
    const both = write({ [gold]: LINKS.gold, [predicted]: LINKS.predicted }, copies);
    const runs = [
      [write({ link: LINKS.gold }, copies), both],
      [both, write({ link: LINKS.predicted }, copies)],
      [both, both, { merged: true }],
    ];
    for (const run of runs)
      expect((await totalOf(...run)).links.inKb).toMatchObject(counts(3 * copies, 3 * copies, copies));
  });

  test.for([
    ["label", "pred"],
    ["gold_label", "prediction"],
  ])("labels under %s and %s", async ([gold, predicted]) => {
    const both = write({ [gold]: LABELS.gold, [predicted]: LABELS.predicted });
    expect((await totalOf(write({ label: LABELS.gold }), both)).fine.micro).toMatchObject(counts(3, 3, 2));
    expect((await totalOf(both, both, { merged: true })).fine.micro).toMatchObject(counts(3, 3, 2));
  });

  test("an option for both sides gives neither the other's labels", async () => {
    const both = write({ true_label: LABELS.gold, pred_label: LABELS.predicted });
    for (const label of ["true_label", "pred_label"])
      expect((await totalOf(both, both, { keys: { label } })).fine.micro).toMatchObject(counts(3, 3, 2));
  });

  test("a span without a predicted link does not get the gold's", async () => {
    const both = write({ qid: LINKS.gold, pred_qid: ["Q1", "Q8", null] });
    expect((await totalOf(write({ qid: LINKS.gold }), both)).links.inKb).toMatchObject(counts(3, 2, 1));
  });

  test.for([[null], ["O"]])("a span with %s for its predicted label is refused", async ([label]) => {
    const both = write({ label: LABELS.gold, pred: ["PER", "LOC", label] });
    expect(await firstProblem(write({ label: LABELS.gold }), both)).toMatchObject({ code: "bad-span" });
  });

  test("two systems' links are refused, with an option for each", async () => {
    const gold = write({ qid: LINKS.gold });
    const both = write({ qid: LINKS.gold, pred_a: LINKS.predicted, pred_b: ["Q1", "Q2", "Q9"] });
    const { fixes } = await firstProblem(gold, both);
    const totals = await Promise.all(fixes.map(({ options }) => totalOf(gold, both, options)));
    expect(totals.map(({ links }) => links.inKb.correct)).toEqual([1, 2]);
  });

  test("predictions that share no value with the links beside them are refused, with the option", async () => {
    const [gold, both] = [write({ qid: LINKS.gold }), write({ qid: LINKS.gold, prediction: ["Q7", "Q8", "Q9"] })];
    const { fixes } = await firstProblem(gold, both);
    expect((await totalOf(gold, both, fixes[0].options)).links.inKb).toMatchObject(counts(3, 3, 0));
  });

  test("a predicted text that equals a title is no link", async () => {
    const file = write({ link: ["Ada", "Lund", "Roma"], pred_text: ["Ada", "Lund", "Rome"] });
    const gold = write({ link: ["Ada", "Lund_(city)", "Roma"] });
    expect((await totalOf(gold, file)).links.inKb).toMatchObject(counts(3, 3, 2));
  });
});

test("in a table without offsets, neither side's links are taken for the sentences' ids", async () => {
  const both = "sentence,mention,gold_qid,pred_qid\nAda left,Ada,Q1,Q1\nin Lund,Lund,Q2,Q8\n";
  const { total, problems } = await score(both, both, { merged: true });
  expect(problems).toEqual([]);
  expect([total.boundaries, total.links.inKb]).toMatchObject([counts(2, 2, 2), counts(2, 2, 1)]);
});

describe("links in columns without names", () => {
  const file = (links) =>
    columns([links], (link, at) => `w${at}\tB-${LABELS.gold[at]}\t${link}\tNOUN`) + "so\tO\t_\tADV\n".repeat(5);

  test("are read by their column's number", async () => {
    const { links } = await totalOf(file(LINKS.gold), file(LINKS.predicted), { linkColumn: "3" });
    expect(links.inKb).toMatchObject(counts(3, 3, 1));
  });

  test.for(["1", "2", "5"])("are not in column %s", async (linkColumn) => {
    expect(await firstProblem(file(LINKS.gold), file(LINKS.gold), { linkColumn })).toMatchObject({ code: "no-column" });
  });

  test("may hold spaces, which make no further columns of tags", async () => {
    const { fine } = await totalOf(file(["Ada", "Lund in Scania", "Rome"]), file(LINKS.gold));
    expect(fine.micro).toMatchObject(counts(3, 3, 3));
  });
});

/** The counts that each option of the first problem gives. */
async function withEachFix(pick, gold, predictions) {
  const { fixes = [] } = await firstProblem(gold, predictions);
  return Promise.all(fixes.map(async ({ options }) => pick(await totalOf(gold, predictions, options))));
}
const inKb = ({ links }) => links.inKb;

describe.for([
  ["JSON", asJson],
  ["a table", asTable],
])("a system's field whose name does not say so, in %s", ([, write]) => {
  test.for(["system_qid", "top1", "output"])("links under %s are refused, with the option for each", async (name) => {
    const found = await withEachFix(
      inKb,
      write({ qid: LINKS.gold }),
      write({ qid: LINKS.gold, [name]: LINKS.predicted }),
    );
    expect(found).toMatchObject([counts(3, 3, 1), counts(3, 3, 3)]);
  });

  test("and so are labels", async () => {
    const [gold, both] = [write({ label: LABELS.gold }), write({ label: LABELS.gold, bert: LABELS.predicted })];
    expect(await withEachFix(({ fine }) => fine.micro, gold, both)).toMatchObject([counts(3, 3, 2), counts(3, 3, 3)]);
  });

  test("no option is offered that would give the gold that field too", async () => {
    const both = write({ qid: LINKS.gold, top1: LINKS.predicted });
    const { fixes, message } = await firstProblem(both, both);
    expect(fixes.map(({ options }) => options)).toEqual([{ keys: { link: "qid" } }]);
    expect(message).toContain('name it "pred_qid"');
  });

  test("links that are no copy of the gold are scored", async () => {
    const run = write({ qid: LINKS.predicted, runner_up: LINKS.gold });
    expect(inKb(await totalOf(write({ qid: LINKS.gold }), run))).toMatchObject(counts(3, 3, 1));
  });

  test.for([{ link: "pred_qdi" }, { link: "top_1" }, { label: "kind" }])("the misspelt %o is refused", async (keys) => {
    const file = write({ label: LABELS.gold, qid: LINKS.gold });
    expect(await firstProblem(file, file, { keys })).toMatchObject({ code: "no-column" });
  });
});

describe("a system's links that first show after the sample", () => {
  const gold = asJson({ label: LABELS.gold, link: LINKS.gold }, 601);
  const late = (early, name) =>
    asJson({ label: LABELS.gold, ...early }, 600) +
    asJson({ label: LABELS.gold, qid: LINKS.gold, [name]: LINKS.predicted });
  const NULLS = [null, null, null];

  test.for([
    ["null", { qid: LINKS.gold, pred_qid: NULLS }],
    ["absent, like the gold's", {}],
  ])("are read if they were %s", async ([, early]) => {
    expect(inKb(await totalOf(gold, late(early, "pred_qid")))).toMatchObject(counts(1803, 3, 1));
  });

  test.for([
    ["pred_qid", {}],
    ["prediction", {}],
    ["prediction", { prediction: NULLS }],
  ])("are refused under %s after %o, with the option", async ([name, early]) => {
    const run = late({ qid: LINKS.gold, ...early }, name);
    const [{ options }] = (await firstProblem(gold, run)).fixes;
    expect(inKb(await totalOf(gold, run, options))).toMatchObject(counts(1803, 3, 1));
  });

  test("are read under the name that an option gives", async () => {
    const run = asJson({ label: LABELS.gold }, 600) + asJson({ label: LABELS.gold, page: ["Q1", "Lund", "Rome"] });
    const named = asJson({ label: LABELS.gold, page: ["Ada", "Lund", "Roma"] });
    const total = await totalOf(asJson({ label: LABELS.gold }, 600) + named, run, { keys: { link: "page" } });
    expect(inKb(total)).toMatchObject(counts(3, 3, 1));
  });

  test("are read in JSON with a span on each row", async () => {
    const rows = (last) =>
      jsonLines(
        Array.from({ length: 601 }, (_, doc) =>
          spansOf({ qid: LINKS.gold, ...(doc === 600 && last) }).map((span) => ({ doc, ...span })),
        ).flat(),
      );
    expect(inKb(await totalOf(rows(), rows({ pred_qid: LINKS.predicted })))).toMatchObject(counts(1803, 3, 1));
  });
});

describe("tagged tokens with both sides' links", () => {
  const tags = LABELS.gold.map((label) => `B-${label}`);
  const inColumns = (gold, predicted) =>
    `token\tgold\tpred\t${gold}\t${predicted}\n${tags.map((tag, at) => `w\t${tag}\t${tag}\t${LINKS.gold[at]}\t${LINKS.predicted[at]}\n`).join("")}`;
  const inLists = (gold, predicted) =>
    jsonLines([{ tokens: ["a", "b", "c"], gold: tags, pred: tags, [gold]: LINKS.gold, [predicted]: LINKS.predicted }]);

  test.for([
    ["qid", "pred_qid"],
    ["gold_link", "link"],
    ["links", "predicted_links"],
    ["gold_page", "pred_page", "gold_page"],
  ])("under %s and %s", async ([gold, predicted, linkColumn]) => {
    for (const both of [inColumns(gold, predicted), inLists(gold, predicted)])
      expect(inKb(await totalOf(both, both, { merged: true, linkColumn }))).toMatchObject(counts(3, 3, 1));
  });
});

describe.for([
  ["JSON", asJson],
  ["a table", asTable],
])("a list of both sides' spans, in %s", ([, write]) => {
  const plain = write({ label: LABELS.gold });
  const marked = (status) => write({ label: LABELS.gold, status });

  test.for([
    ["TP", "FP", "FN"],
    ["correct", "spurious", "missed"],
    ["pred", "pred", "gold"],
  ])("is refused as predictions, with %s, %s and %s", async (status) => {
    expect(await firstProblem(plain, marked(status))).toMatchObject({ code: "bad-span" });
  });

  test("is refused as gold", async () => {
    expect(await firstProblem(marked(["TP", "FP", "FN"]), plain)).toMatchObject({ code: "bad-span" });
  });

  test("is read once each side has only its own", async () => {
    const { fine } = await totalOf(marked(["TP", "FN", "prediction"]), marked(["TP", "FP", "FP"]));
    expect(fine.micro).toMatchObject(counts(3, 3, 3));
  });
});

test("spans with both sides' offsets are refused", async () => {
  const both = asJson({ label: LABELS.gold, pred_start: [0, 4, 14], pred_end: [3, 13, 22] });
  expect(await firstProblem(asJson({ label: LABELS.gold }), both)).toMatchObject({ code: "bad-span" });
});

test("a table with two models' spans is refused, unless they are one run", async () => {
  const gold = asTable({ label: LABELS.gold });
  const parts = asTable({ label: LABELS.gold, model: ["a", "a", "b"] });
  expect((await totalOf(gold, parts)).fine.micro).toMatchObject(counts(3, 3, 3));
  expect(await withEachFix(({ fine }) => fine.micro, gold, `${parts}0,0,3,PER,b\n`)).toMatchObject([counts(3, 3, 3)]);
});

test.for(["None", "nan", "null", "N/A"])("a script's %s is no link", async (missing) => {
  const total = await totalOf(asJson({ link: LINKS.gold }), asJson({ link: ["Q1", missing, "Q9"] }));
  expect(inKb(total)).toMatchObject(counts(3, 2, 1));
});

describe("a span that is listed twice", () => {
  const listed = (...links) => jsonLines([{ text: TEXT, entities: links.map((link) => ({ start: 0, end: 3, link })) }]);

  test("keeps its link if only the second has one", async () => {
    expect(inKb(await totalOf(listed("Q1"), listed(null, "Q1")))).toMatchObject(counts(1, 1, 1));
  });

  test("has each of its links in the KB, in any order", async () => {
    expect(inKb(await totalOf(listed("Q1", "Q2"), listed("Q2")))).toMatchObject(counts(2, 1, 1));
    expect(inKb(await totalOf(listed("Q2"), listed("Q1", "Q2", "Q2")))).toMatchObject(counts(1, 2, 1));
  });

  test("with different links has a warning that says so", async () => {
    expect((await firstProblem(listed("Q1"), listed("Q1", "Q2"))).message).toContain("differ in their links");
    expect((await firstProblem(listed("Q1"), listed("Q1", "Q1"))).message).not.toContain("links");
  });
});

describe("a file with named columns of tags, given alone", () => {
  const TAGS = { gold: ["B-PER", "B-LOC", "B-LOC"], run: ["B-PER", "O", "O"], other: ["O", "B-PER", "B-LOC"] };

  test.for([
    [{ Predicted: "run", Actual: "gold" }],
    [{ pred_ner: "run", gt_ner: "gold" }],
    [{ bert: "run", gold: "gold" }],
    [{ system: "run", annotation: "gold" }],
    [{ gold: "gold", crf: "other", bert: "run" }],
    [{ label: "gold", bert: "run", crf: "other" }, "bert"],
    [{ gold: "gold", pred: "other", bert: "run" }, "bert"],
  ])("has its sides in %o", async ([sides, predColumn]) => {
    const rows = [0, 1, 2].map((at) => [`w${at}`, ...Object.values(sides).map((side) => TAGS[side][at])]);
    const file = [["word", ...Object.keys(sides)], ...rows].map((cells) => `${cells.join("\t")}\n`).join("");
    expect((await totalOf(file, file, { merged: true, predColumn })).fine.micro).toMatchObject(counts(3, 1, 1));
  });
});

test("tagged tokens with a copy of the gold's links beside others are refused, with the option for each", async () => {
  const tags = LABELS.gold.map((label) => `B-${label}`);
  const gold = jsonLines([{ tokens: ["a", "b", "c"], tags, qid: LINKS.gold }]);
  const rows = tags.map((tag, at) => `${"abc"[at]}\t${tag}\t${LINKS.gold[at]}\t${LINKS.predicted[at]}\n`);
  const runs = [
    jsonLines([{ tokens: ["a", "b", "c"], tags, qid: LINKS.gold, top1: LINKS.predicted }]),
    `token\ttag\tqid\ttop1\n${rows.join("")}`,
  ];
  for (const run of runs) expect(await withEachFix(inKb, gold, run)).toMatchObject([counts(3, 3, 1), counts(3, 3, 3)]);
});

describe("a table of spans", () => {
  const micro = ({ fine }) => fine.micro;

  test("whose offsets start again in each paragraph is refused, with the option for each reading", async () => {
    const head = "doc,paragraph,start,end,label\n";
    const [gold, run] = [`${head}a,1,0,3,PER\na,1,5,9,LOC\na,2,0,3,PER\n`, `${head}a,1,0,3,PER\na,2,5,9,LOC\n`];
    expect(await withEachFix(micro, gold, run)).toMatchObject([counts(3, 2, 1), counts(2, 2, 2)]);
  });

  test("may number a span and its repeat", async () => {
    const file = "doc,mark,start,end,label\na,T1,0,3,PER\na,T2,0,3,PER\nb,T1,0,3,PER\n";
    expect(micro(await totalOf(file, file))).toMatchObject(counts(2, 2, 2));
  });

  test("has its links under any name, if they look like ids", async () => {
    const [gold, run] = [
      asTable({ label: LABELS.gold, link: LINKS.gold }),
      asTable({ label: LABELS.gold, entity_id: LINKS.predicted }),
    ];
    expect(inKb(await totalOf(gold, run))).toMatchObject(counts(3, 3, 1));
  });

  test("with a ranking in each cell is refused", async () => {
    const run = asTable({ link: LINKS.predicted.map((id) => `${id}|Q7`) });
    expect(await firstProblem(asTable({ link: LINKS.gold }), run)).toMatchObject({ code: "bad-value" });
  });

  test("with a list for a link after the sample is refused", async () => {
    const gold = asTable({ link: LINKS.gold }, 600);
    expect(await firstProblem(gold, `${gold}599,4,8,['Q1']\n`)).toMatchObject({ code: "bad-value", line: 1802 });
  });

  test("with a row for each candidate needs a confidence to rank them", async () => {
    const gold = "doc,start,end,link\na,0,3,Q1\n";
    const run = (name) => `doc,start,end,link,rank,${name}\na,0,3,Q2,2,0.1\na,0,3,Q1,1,0.8\n`;
    expect(inKb(await totalOf(gold, run("score")))).toMatchObject(counts(1, 1, 1));
    expect(await firstProblem(gold, run("other"))).toMatchObject({ code: "bad-span" });
  });
});

test("predicted spans with the label O are refused, unless the gold has it", async () => {
  const run = asJson({ label: ["PER", "O", "LOC"] });
  expect(await withEachFix(({ fine }) => fine.micro, asJson({ label: LABELS.gold }), run)).toMatchObject([
    counts(3, 3, 2),
  ]);
  expect((await totalOf(run, run)).fine.micro).toMatchObject(counts(3, 3, 3));
});

test.for(["7", "7.0"])("a table's document 007 is not taken for another than %s", async (written) => {
  const table = (id) => `doc,start,end,label\n12,0,3,PER\n${id},0,3,PER\n`;
  const { problems } = await score(table("007"), table(written));
  expect(problems).toContainEqual(expect.objectContaining({ severity: "error", code: "other-ids", line: 3 }));
});

describe.for([
  ["JSON", asJson],
  ["a table", asTable],
])("a span's other fields, in %s", ([, write]) => {
  const thrice = (value) => [value, value, value];

  test.for([
    { source: thrice("gold") },
    { predicted_by: thrice("bert") },
    { fine: ["PER", "CITY", "CITY"] },
    { original: ["PER", "LOC", "PER"] },
  ])("%o do not keep a file from being scored against itself", async (fields) => {
    const file = write({ label: LABELS.gold, ...fields });
    expect((await totalOf(file, file)).fine.micro).toMatchObject(counts(3, 3, 3));
  });

  test("an expected type does not replace the gold's label unasked", async () => {
    const gold = write({ label: LABELS.gold, expected_type: LABELS.predicted });
    const found = await withEachFix(({ fine }) => fine.micro.correct, gold, write({ label: LABELS.predicted }));
    expect(found.sort()).toEqual([2, 3]);
  });

  test("a second prediction does not replace the label unasked", async () => {
    const run = write({ label: LABELS.predicted, second_prediction: thrice("PER") });
    const found = await withEachFix(({ fine }) => fine.micro, write({ label: LABELS.gold }), run);
    expect(found).toMatchObject([counts(3, 3, 1), counts(3, 3, 2)]);
  });
});

test("a table's annotators are no links, though they look like ids", async () => {
  const file = asTable({ label: LABELS.gold, annotator_id: ["A000001", "A000002", "A000001"] });
  expect((await totalOf(file, file)).links).toBeUndefined();
});

test("the part of a record that a span was predicted from is no offset", async () => {
  const run = asJson({ label: LABELS.predicted, predicted_from: ["title", "title", "title"] });
  expect((await totalOf(asJson({ label: LABELS.gold }), run)).fine.micro).toMatchObject(counts(3, 3, 2));
});

test("scispaCy's candidates, each with its score, are a ranked link", async () => {
  const kb_ents = LINKS.predicted.map((id, at) => [
    [id, 0.9],
    [LINKS.gold[at], 0.8],
  ]);
  const gold = asJson({ label: LABELS.gold, link: LINKS.gold });
  const ranked = asJson({ label: LABELS.gold, link: kb_ents.map((pairs) => pairs.map(([id]) => id)) });
  const { links } = await totalOf(gold, asJson({ label: LABELS.gold, kb_ents }));
  expect(links.inKb).toMatchObject(counts(3, 3, 1));
  expect(links).toEqual((await totalOf(gold, ranked)).links);
});
