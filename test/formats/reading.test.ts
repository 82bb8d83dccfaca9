import { describe, expect, test } from "vitest";
import { score, validate } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { counts, jsonLines } from "../ner/support.js";

const GOLD = "Ada B-PER\nByron I-PER\nleft O\nLund B-LOC\n, O\nthen O\nLundberg B-PER\nleft O\nLund B-LOC\n";
const TEXT = "Ada Byron left Lund, then Lundberg left Lund";
const one = (record) => jsonLines([record]);
const files = (contents) => Object.entries(contents).map(([name, text]) => memoryFile(name, text));
const codes = ({ problems }) => problems.map(({ code }) => code);
const LUND = ["Lund", "LOC"];

test.for([
  ["the second listing takes the second occurrence, not Lundberg", one([LUND, LUND]), counts(4, 2, 2), []],
  ["a listing too many is spurious", one([LUND, LUND, LUND]), counts(4, 3, 2), ["unplaced-string"]],
  ["letter case counts", one({ LOC: ["lund"] }), counts(4, 1, 0), ["unplaced-string"]],
  ["every occurrence", one({ LOC: ["Lund", "Lund"] }), counts(4, 2, 2), [], { everyOccurrence: true }],
  ["an answer that is cut short", one({ output: '{"LOC": ["Lu' }), counts(4, 0, 0), ["broken-answers"], { pad: true }],
  [
    "an answer after prose",
    one({ response: 'Here:\n```json\n{"entities": [["Lund", "LOC"]]}\n```' }),
    counts(4, 1, 1),
    [],
  ],
  [
    "a span that cuts a token",
    one({
      text: TEXT,
      entities: [
        [0, 9, "PER"],
        [26, 30, "LOC"],
      ],
    }),
    counts(4, 2, 1),
    ["cut-token"],
  ],
  [
    "white space at a span's ends",
    one({
      text: TEXT,
      entities: [
        [0, 10, "PER"],
        [14, 19, "LOC"],
      ],
    }),
    counts(4, 2, 2),
    [],
  ],
  [
    "pieces with only white space between",
    one({
      text: TEXT,
      ents: [
        {
          spans: [
            [0, 3],
            [4, 9],
          ],
          label: "PER",
        },
      ],
    }),
    counts(4, 1, 1),
    [],
  ],
  ["a rewritten sentence", "<PER>Ada Byron</PER> quit <LOC>Lund</LOC>.\n", counts(4, 2, 2), ["rewritten-text"]],
  ["a class attribute", `${TEXT.replace(/Lund$/, '<span class="LOC">Lund</span>')}\n`, counts(4, 1, 1), []],
  [
    "a text that shows the end is included",
    one([{ start: 0, end: 1, label: "PER", text: "ada byron" }]),
    counts(4, 1, 1),
    [],
  ],
  ["an offset as text", one({ entities: [{ start: "0", end: 2, label: "PER" }] }), counts(4, 1, 1), []],
  [
    "pairs of a token and its tag",
    one(
      GOLD.trim()
        .split("\n")
        .map((row) => row.split(" ")),
    ),
    counts(4, 4, 4),
    [],
  ],
  [
    "a part of speech before each tag",
    `${GOLD.trim().replaceAll(" ", "|NN|").replaceAll("\n", " ")}\n`,
    counts(4, 4, 4),
    [],
  ],
])("%s", async ([, predictions, expected, warnings, options]) => {
  const report = await score(GOLD, predictions, options);
  expect(codes(report)).toEqual(warnings);
  expect(report.total.fine.micro).toMatchObject(expected);
});

test.for([
  [
    "another text",
    one({ text: TEXT.replace("then", "and"), ents: [{ start: 0, end: 9, label: "PER" }] }),
    "other-text",
    '"and Lundberg',
  ],
  ["offsets in an unknown text", one([{ entity_group: "LOC", word: "Lund", start: 2, end: 6 }]), "span-text", '"text"'],
  [
    "word pieces",
    one([{ entity: "B-PER", index: 1, word: "Ada", start: 0, end: 3 }]),
    "unread-format",
    "aggregation_strategy",
  ],
  ["an end past the text", one({ text: TEXT, entities: [[40, 45, "LOC"]] }), "bad-span", "44 characters"],
  [
    "texts that fit no unit",
    one([{ start: 0, end: 2, label: "PER", text: "Oslo" }]),
    "span-text",
    "--pred-offsets none",
  ],
  [
    "an offset that is no number",
    one({ entities: [{ start: "0.5", end: 2, label: "PER" }] }),
    "bad-span",
    "whole numbers",
  ],
  ["Python's NaN", '[{"word": "Ada", "score": NaN}]\n', "bad-json", "Python writes NaN"],
  ["a number for the entities", one({ entities: 5 }), "no-tags", "not a list"],
  [
    "an object for a link",
    one({ entities: [{ start: 0, end: 2, label: "PER", link: { toString: 1 } }] }),
    "bad-value",
    "link",
  ],
  ["deep nesting", `{"entities": ${"[".repeat(9000)}${"]".repeat(9000)}}\n`, "bad-json", "nested"],
  ["other tokens", GOLD.replace("Lund B-LOC\n, O", "Lund, B-LOC"), "token-count", "--retokenize"],
])("%s is refused", async ([, predictions, code, cause]) => {
  const { problems } = await score(GOLD, predictions);
  expect(problems[0]).toMatchObject({ severity: "error", code, message: expect.stringContaining(cause) });
  expect(problems[0].line).toBeGreaterThan(0);
});

test("names and labels that look like tags are still strings", async () => {
  for (const [gold, answer] of [
    ["the O\nS-Bahn B-ORG\nruns O\n", { ORG: ["S-Bahn"], PER: [] }],
    ["write O\nada@example.org B-E-mail\n", [["ada@example.org", "E-mail"]]],
  ]) {
    expect(await score(gold, one(answer))).toMatchObject({ headline: { value: 1 }, problems: [] });
  }
});

test("lists under unknown keys are never taken for a model's strings, or for no entities", async () => {
  const gold = "Ada B-PER\n\nfine O\n";
  const spans = [[0, 3, "PER"]];
  const unknown = jsonLines([
    { text: "Ada", mentions: spans },
    { text: "fine", mentions: [] },
  ]);
  expect(await score(gold, unknown)).toMatchObject({ headline: { value: 1 }, problems: [] });
  const classes = jsonLines([
    { text: "Ada", entities: spans },
    { text: "fine", cats: ["positive"] },
  ]);
  expect(await score(gold, classes)).toMatchObject({ headline: { value: 1 }, problems: [] });
});

test("ents that predColumn names, in records without a text, count tokens", async () => {
  const { total } = await score(GOLD, one({ ents: [{ start: 0, end: 2, label: "PER" }] }), { predColumn: "ents" });
  expect(total.fine.micro).toMatchObject(counts(4, 1, 1));
});

test("a token that the gold cuts too gives no warning", async () => {
  const record = one({ text: "luxS mutants", ents: [{ start: 0, end: 3, label: "Gene" }] });
  expect(await score(record, record)).toMatchObject({ headline: { value: 1 }, problems: [] });
});

test("without tokens, a string may end before an apostrophe, and anywhere in Chinese", async () => {
  const gold = one({
    text: "Lundberg saw Lund's 北京大学",
    entities: [
      [13, 17, "LOC"],
      [20, 22, "LOC"],
    ],
  });
  const { total } = await score(gold, one({ LOC: ["Lund", "北京"] }));
  expect([total.fine.micro, total.entities["length=1"]]).toMatchObject([counts(2, 2, 2), counts(2, 2, 2)]);
});

test("inline tags are read with or without XML's escapes, as the gold has them", async () => {
  for (const and of ["&", "&amp;"]) {
    const report = await score(`R B-ORG\n${and} I-ORG\nD I-ORG\n`, "<ORG>R &amp; D</ORG>\n");
    expect([report.headline.value, report.problems]).toEqual([1, []]);
  }
});

describe("order", () => {
  const record = (id, word, start) => ({ id, tokens: [word, word], entities: [[start, start + 1, "X"]] });
  const [a, b] = [record(1, "a", 0), record(2, "b", 1)];

  test.for([
    ["the same ids in another order pair by id", [b, a]],
    [
      "new ids on sentences in the right order do not",
      [
        { ...a, id: 2 },
        { ...b, id: 1 },
      ],
    ],
  ])("%s", async ([, predictions]) => {
    expect((await score(jsonLines([a, b]), jsonLines(predictions))).headline.value).toBe(1);
  });

  test("texts in another order are refused, and tokens that differ in their last byte are not", async () => {
    const texts = ["Ada left", "Lund fell"].map((text) => ({
      text,
      ents: [{ start: 0, end: text.indexOf(" "), label: "X" }],
    }));
    expect(codes(await score(jsonLines(texts), jsonLines(texts.toReversed())))).toEqual(["sentence-order"]);
    expect(codes(await score("a B-X\n“ O\n\nb O\n” O\n", "a B-X\n” O\n\nb O\n“ O\n"))).toEqual(["token-text"]);
  });
});

describe("brat", () => {
  const gold = {
    "a.txt": "left and\nright knee",
    "a.ann": "T1\tPart 0 4;15 19\tleft knee\n",
    "b.txt": "",
    "b.ann": "",
  };

  test.for([
    ["line ends that Git changed", { "a.txt": "left and\r\nright knee" }],
    ["a byte-order mark that an editor added", { "a.txt": "\ufeffleft and\nright knee" }],
    ["brat's own configuration", { "annotation.conf": "[entities]\nPart\n" }],
  ])("a folder with %s is one part", async ([, changes]) => {
    const report = await score(files({ ...gold, ...changes }), files({ "a.ann": gold["a.ann"], "b.ann": "" }));
    expect([report.problems, report.total.entities["shape=discontinuous"]]).toMatchObject([[], counts(1, 1, 1)]);
  });

  test.for([
    ["a missing document", gold, { "a.ann": "", "c.ann": "" }, { code: "document-names" }],
    [
      "a broken line",
      gold,
      { "a.ann": `${gold["a.ann"]}T2\tPart 4\n`, "b.ann": "" },
      { code: "bad-span", file: "a.ann", line: 2 },
    ],
  ])("%s is refused", async ([, ownGold, predictions, problem]) => {
    expect((await score(files(ownGold), files(predictions))).problems[0]).toMatchObject(problem);
  });

  test("columns in a file named .ann stay columns", async () => {
    expect((await score(files({ "en.ann": GOLD }), GOLD)).headline.value).toBe(1);
  });
});

test("predictions that need the gold's text are valid on their own", async () => {
  expect(await validate(one([LUND]))).toMatchObject({ valid: true, files: [{ units: 1, items: 1 }] });
});

test("a file with one set of entities is not scored against itself", async () => {
  const record = { tokens: ["a"], entities: [[0, 1, "X"]] };
  expect(codes(await score(one(record), one(record), { merged: true }))).toEqual(["not-merged"]);
  const both = one({ ...record, pred_entities: [] });
  expect((await score(both, both, { merged: true })).total.fine.micro).toMatchObject(counts(1, 0, 0));
});

test("options that can move a figure enter the signature", async () => {
  const options = [
    {},
    { retokenize: true },
    { everyOccurrence: true },
    { predOffsets: "utf16" },
    { keys: { id: "n" } },
  ];
  const signatures = await Promise.all(options.map(async (own) => (await score(GOLD, GOLD, own)).signature));
  expect(new Set(signatures).size).toBe(options.length);
});
