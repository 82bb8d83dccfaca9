import { describe, expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { counts, jsonLines, totalOf } from "../ner/support.js";

describe("a key that first shows after the sample", () => {
  const TEXT = "Ada left";
  const ADA = { start: 0, end: 3, label: "PER" };
  const file = (early, late, record = (entity) => ({ text: TEXT, entities: [entity] })) =>
    jsonLines(Array.from({ length: 700 }, (_, at) => record(at < 600 ? early : late, at)));
  const row = (span, doc_id) => ({ doc_id, ...span });
  const tagged = (more) => ({ tokens: ["Ada", "left"], tags: ["B-PER", "O"], ...more });

  test.for([
    ["by its name", ADA, { ...ADA, kb_id: "Ada_Lovelace" }],
    ["by its values", ADA, { ...ADA, target: "Q7259" }],
    ["that was empty", { ...ADA, kb_id: "" }, { ...ADA, kb_id: "Q7259" }],
    ["that is nested", { ...ADA, meta: {} }, { ...ADA, meta: { qid: "Q7259" } }],
    ["in a list", [0, 3, "PER", null], [0, 3, "PER", "Q7259"]],
    ["in a longer list", [0, 3, "PER"], [0, 3, "PER", "Q7259"]],
    ["beside tags", {}, { links: ["Q7259", "_"] }, tagged],
    ["in a table", ADA, { ...ADA, qid: "Q7259" }, row],
  ])("is a link, %s", async ([, early, late, record]) => {
    const side = file(early, late, record);
    expect((await totalOf(side, side)).links.inKb).toMatchObject(counts(100, 100, 100));
  });

  test.for([
    ["in the sample", 300, [300, 400]],
    ["after it", 600, [600]],
  ])("is refused if the links move to it %s", async ([, moved, correct]) => {
    const span = (at) => ({ ...ADA, text: "Ada", [at < moved ? "link" : "qid"]: "Q7259" });
    const run = jsonLines(Array.from({ length: 700 }, (_, at) => ({ text: TEXT, entities: [span(at)] })));
    const gold = file({ ...ADA, link: "Q7259" }, { ...ADA, link: "Q7259" });
    const [{ code, fixes }] = (await score(gold, run)).problems;
    expect(code).toBe("mixed-keys");
    const totals = await Promise.all(fixes.map(({ options }) => totalOf(gold, run, options)));
    expect(totals.map(({ links }) => links.inKb.correct)).toEqual(correct);
  });

  test("makes no link of a key that the sample had", async () => {
    const side = file({ ...ADA, norm: "2023" }, { ...ADA, norm: "Q3", note: "checked" });
    expect((await totalOf(side, side)).links).toBeUndefined();
  });

  test.for([
    ["by its name", { ...ADA, score: 0 }],
    ["by its values", { ...ADA, p: 0.25 }],
  ])("is a confidence, %s", async ([, late]) => {
    // The early spans, which have none, are left out.
    const predictions = file({ ...ADA, label: "X", score: null }, late);
    const kept = async (minScore) =>
      (await totalOf(file(ADA, ADA), predictions, { minScore, labelMap: { X: "O" } })).fine.micro.predicted;
    expect([await kept(-1), await kept(0.5)]).toEqual([100, 0]);
  });
});

describe("with pad", () => {
  const WORDS = [
    ["Ada", "left"],
    ["Bo", "slept", "well"],
    ["Cy", "ran", "far", "away"],
    ["Di", "sat"],
    ["Ed", "won"],
  ];
  const tagsOf = (words) => words.map((_, at) => (at === 0 ? "B-PER" : "O"));
  const GOLD = jsonLines(WORDS.map((tokens, id) => ({ id, tokens, tags: tagsOf(tokens) })));
  const SHAPES = {
    offsets: () => [[0, 1, "PER"]],
    strings: (words) => [[words[0], "PER"]],
    tags: (words) => ({ tags: tagsOf(words) }),
    "tokens and tags": (tokens) => ({ tokens, tags: tagsOf(tokens) }),
    "small letters": (words) => ({ tokens: words.map((word) => word.toLowerCase()), tags: tagsOf(words) }),
    "tokens with one respelt": (words) => ({
      tokens: words.map((word) => word.replace("left", "<unk>")),
      tags: tagsOf(words),
    }),
    ids: (words) => ({ id: WORDS.indexOf(words), entities: [[0, 1, "PER"]] }),
  };
  const run = (shape, kept, options) =>
    score(GOLD, jsonLines(kept.map((at) => SHAPES[shape](WORDS[at]))), { pad: true, ...options });

  test.for(["offsets", "strings", "tags", "tokens and tags", "small letters", "tokens with one respelt"])(
    "%s that lack a middle sentence are refused",
    async (shape) => {
      expect((await run(shape, [0, 1, 2, 4])).problems).toMatchObject([{ severity: "error", code: "sentence-order" }]);
    },
  );

  test.for([
    ["ids", [0, 2, 4]],
    ["ids", [0, 1, 2]],
    ["strings", [0, 1, 2]],
    ["tags", [0, 1, 2]],
    ["tokens and tags", [0, 1, 2]],
    ["small letters", [0, 1, 2]],
    ["tokens with one respelt", [0, 1, 2, 3]],
  ])("%s show which of the sentences %j are there", async ([shape, kept]) => {
    expect((await run(shape, kept)).total.fine.micro).toMatchObject(counts(5, kept.length, kept.length));
  });

  test("offsets alone need the option that says so", async () => {
    const { problems } = await run("offsets", [0, 1, 2]);
    expect((await run("offsets", [0, 1, 2], problems[0].fixes[0].options)).total.fine.micro).toMatchObject(
      counts(5, 3, 3),
    );
  });
});
