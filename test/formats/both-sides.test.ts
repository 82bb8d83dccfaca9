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
