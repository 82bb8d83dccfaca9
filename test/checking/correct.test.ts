import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { localFiles } from "../../cli/local-files.js";
import { goldOf } from "../../shared/evaluation/audit/correct.js";
import { audit, correct, score } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { columns, dice, LABELS, noisy, sentences, WRITERS } from "./planted.js";

const textOf = ({ files }) => Buffer.from(files[0].bytes).toString();

/** The gold with every suspect of these runs accepted. */
async function accepting(gold, runs, options = {}) {
  const found = await audit(gold, runs, options);
  expect(found.problems.filter(({ severity }) => severity === "error")).toEqual([]);
  return correct(gold, found.suspects, options);
}

const roll = dice(7);
const truth = sentences(120, roll);
const flawed = noisy(truth, 2, roll);
const TAGS = ["O", ...LABELS.flatMap((label) => [`B-${label}`, `I-${label}`])];

test.for([
  ...["IOB2", "IOB1", "IOBES", "BILOU", "IOE2", "IOE1"].map((scheme) => [scheme, { scheme }]),
  ["tabs, a byte-order mark and CRLF", { row: (token, tag) => `${token}\t_\t${tag}`, end: "\r\n", head: "\ufeff" }],
  ["CR alone", { end: "\r" }],
  ["uneven spaces", { row: (token, tag) => `${token}   NN  ${tag} ` }],
  ["tokens with spaces", { row: (token, tag) => `${token.replace("x1y", " x1y")}\t${tag}` }],
  ["the tags first", { row: (token, tag) => `${tag}\t${token}`, head: "tag\ttoken\n" }],
  ["a spreadsheet's quotes", { row: (token, tag) => `"${token}","${tag}","a,""b"""`, head: "token,tag,note\n" }],
  ["suffixes", { row: (token, tag) => `${token} ${tag.replace(/^(.)-(.*)/, "$2-$1")}` }],
  ["numbers", { row: (token, tag) => `${token} ${TAGS.indexOf(tag)}` }, { labels: TAGS }],
  ["documents", { head: "-DOCSTART- O\n\n# a comment\n" }],
  ["strict decoding", { scheme: "IOBES" }, { decode: "strict" }],
])("columns with %s become the true file, byte for byte", async ([, layout, options]) => {
  const corrected = await accepting(columns(flawed, layout), [WRITERS.tags(truth)], options);
  expect(corrected).toMatchObject({ skipped: [], files: [{ isChanged: true, isConverted: false }] });
  expect(textOf(corrected)).toBe(columns(truth, layout));
});

test.for(["tokenOffsets", "characters", "strings"])(
  "a gold of %s becomes JSON Lines that every run scores 1 on",
  async (format) => {
    const corrected = await accepting(WRITERS[format](flawed), [WRITERS.tags(truth)]);
    expect(corrected).toMatchObject({ skipped: [], files: [{ name: "gold.jsonl", isConverted: true }] });
    for (const write of Object.values(WRITERS))
      expect((await score(goldOf(corrected), write(truth))).headline.value).toBe(1);
  },
);

const pairs = [...readFileSync("docs/formats.md", "utf8").matchAll(/`spantally score (\S+) (\S+)`/g)].map(
  ([, ...files]) => files,
);

test.for(
  [...new Set(pairs.flat())].filter((name) => !/^(FILE|answers|predictions|spans|coref\/(gum|scorch))/.test(name)),
)("%s with no correction is read as before", async (name) => {
  const gold = await localFiles(`examples/formats/${name}`);
  const run = await localFiles(`examples/formats/${name}`);
  const before = await score(gold, run);
  const corrected = await correct(gold, []);
  expect(corrected.valid).toBe(before.status === "scored");
  if (corrected.valid) expect((await score(goldOf(corrected), run, corrected.options)).total).toEqual(before.total);
});

const rows = (tags, words = "Bank of Lund met Ada") =>
  `${words
    .split(" ")
    .map((word, at) => `${word} ${tags.split(" ")[at].replaceAll(",", " ")}\n`)
    .join("")}`;

test.for([
  ["two labels for one span", ["B-LOC I-LOC I-LOC O B-PER", "B-PER I-PER I-PER O B-PER"]],
  ["a removal and a new label", ["O O O O B-PER", "B-PER I-PER I-PER O B-PER"]],
  ["two spans that overlap", ["B-ORG I-ORG O O B-PER", "O B-ORG I-ORG O B-PER"]],
])("%s are both skipped, and others are made", async ([, runs]) => {
  const corrected = await accepting(
    rows("B-ORG I-ORG I-ORG O B-LOC"),
    runs.map((tags) => rows(tags)),
    { exactLabels: true },
  );
  expect(corrected.skipped.map(({ reason }) => reason)).toEqual(
    corrected.skipped.toReversed().map(({ id }) => expect.stringContaining(`contradicts ${id}`)),
  );
  expect([corrected.skipped.length, textOf(corrected)]).toEqual([2, rows("B-ORG I-ORG I-ORG O B-PER")]);
});

test.for([
  ["a span is split in two", "B-ORG I-ORG I-ORG O B-LOC", "B-ORG O B-LOC O B-LOC", "B-ORG O B-LOC O B-LOC"],
  ["an ill-formed tag elsewhere stays", "B-ORG O B-LOC O I-ORG", "B-ORG O B-ORG O B-ORG", "B-ORG O B-ORG O I-ORG"],
  [
    "an ill-formed tag that would now continue an entity opens its own",
    "B-ORG O B-LOC O I-ORG",
    "B-ORG O B-LOC B-ORG B-ORG",
    "B-ORG O B-LOC B-ORG B-ORG",
  ],
  [
    "stacked tags keep their other layers",
    "B-ORG I-ORG I-ORG|B-ORG O B-LOC",
    "B-ORG I-ORG I-ORG|B-LOC O B-LOC|B-ORG",
    "B-ORG I-ORG I-ORG|B-LOC O B-LOC|B-ORG",
  ],
  [
    "layers take a span where there is room",
    "B-ORG,O I-ORG,O I-ORG,O O,O B-LOC,O",
    "B-ORG,O I-ORG,O I-ORG,B-LOC O,O B-LOC,O",
    "B-ORG,O I-ORG,O I-ORG,B-LOC O,O B-LOC,O",
    { tagColumn: "2,3" },
  ],
  [
    "labels that an option renames or leaves out stay as written",
    "B-CORP O B-DATE O B-CITY",
    "B-ORG O O O B-ORG",
    "B-CORP O B-DATE O B-CORP",
    { labelMap: { CORP: "ORG", CITY: "LOC", DATE: "O" } },
  ],
])("%s", async ([, gold, run, expected, options]) => {
  const corrected = await accepting(rows(gold), [rows(run)], options);
  expect([corrected.skipped, textOf(corrected)]).toEqual([[], rows(expected)]);
});

test.for([
  ["would nest in flat tags", "B-ORG I-ORG I-ORG O O", rows("B-ORG I-ORG I-ORG|B-ORG O O"), /cannot nest/],
  [
    "cuts a token",
    "B-ORG O O O O",
    [
      {
        text: "Bank of Lund met Ada",
        entities: [
          [0, 4, "ORG"],
          [8, 11, "ORG"],
        ],
      },
    ],
    /cuts one/,
  ],
  ["IO tags would join to its neighbour", "ORG O O O O", rows("B-ORG B-ORG O O O"), /cannot hold/],
  [
    "has a label that stands for two",
    "B-A O B-B O O",
    rows("B-X O B-X O B-X"),
    /"A", "B"/,
    { labelMap: { A: "X", B: "X" } },
  ],
  [
    "covers an entity that an option leaves out",
    "B-A O B-DATE O O",
    rows("B-A O B-A O O"),
    /cannot nest/,
    { labelMap: { DATE: "O" } },
  ],
])("a span that %s is skipped", async ([, gold, run, reason, options]) => {
  const corrected = await accepting(rows(gold), [run], options);
  expect(corrected).toMatchObject({
    applied: [],
    skipped: [{ reason: expect.stringMatching(reason) }],
    files: [{ isChanged: false }],
  });
  expect(textOf(corrected)).toBe(rows(gold));
});

test.for([
  ["is relabelled", "O B-ORG I-ORG O", ["the O -", "New B-ORG wd:Q60", "York I-ORG -", "now O -"]],
  ["grows", "B-LOC I-LOC I-LOC O", ["the B-LOC wd:Q60", "New I-LOC wd:Q60", "York I-LOC -", "now O -"]],
  ["shrinks", "O O B-LOC O", ["the O -", "New O -", "York B-LOC wd:Q60", "now O -"]],
  ["goes", "O O O O", ["the O -", "New O -", "York O -", "now O -"]],
])("links keep their spelling when an entity %s by a run that has none", async ([, tags, expected]) => {
  const file = (lines) => `token tag link\n${lines.join("\n")}\n\nAda B-PER wd:Q7\n`.replaceAll(" ", "\t");
  const gold = file(["the O -", "New B-LOC wd:Q60", "York I-LOC -", "now O -"]);
  expect(textOf(await accepting(gold, [[tags.split(" "), ["B-PER"]]]))).toBe(file(expected));
});

test("an entity that the gold repeats with another link keeps both", async () => {
  const entity = (start, end, link) => ({ start, end, label: "LOC", link });
  const record = (...more) => [{ text: "Lund or Oslo", entities: [entity(0, 4, "Q1"), entity(0, 4, "Q2"), ...more] }];
  const { entities } = JSON.parse(textOf(await accepting(record(), [record(entity(8, 12, "Q3"))])));
  expect(entities.map(({ link }) => link)).toEqual(["Q1", "Q2", "Q3"]);
});

test("a link changes in its column, and a relabelled entity keeps its own", async () => {
  const file = (...lines) => `token\ttag\tlink\n${lines.map((line) => `${line.replaceAll(" ", "\t")}\n`).join("")}`;
  const gold = file("Ada B-LOC Q1", "in O _", "Lund B-LOC Q2", "now B-PER Q3");
  const run = file("Ada B-PER Q1", "in O _", "Lund B-LOC Q9", "now O _");
  expect(textOf(await accepting(gold, [run]))).toBe(run);
});

test("a correction counts as made where the gold has it already, and is skipped where the gold is another", async () => {
  const [gold, run] = ["B-ORG O B-LOC O O", "B-ORG O B-ORG O O"].map((tags) => rows(tags));
  const { suspects } = await audit(gold, [run]);
  expect(await correct(run, suspects)).toMatchObject({ applied: [suspects[0].id], skipped: [] });
  for (const other of [rows("B-ORG O B-PER O O"), rows("B-ORG O B-LOC O O", "Bank of Oslo met Ada")]) {
    const corrected = await correct(other, suspects);
    expect([corrected.skipped[0].reason, textOf(corrected)]).toEqual([expect.stringContaining("has changed"), other]);
  }
});

test("bytes that are not UTF-8 stay, and files come out of their archives", async () => {
  const latin = (tag) => Buffer.from(`Malm\xf6 ${tag}\nAda B-PER\n`, "latin1");
  const gold = [
    memoryFile("all.zip", zipSync({ "x/de_test.conll": latin("B-PER") })),
    memoryFile("en_test.conll.gz", gzipSync("Bo B-PER\n")),
  ];
  const { files } = await accepting(gold, [[memoryFile("de.conll", "O\nB-PER\n"), memoryFile("en.conll", "B-PER\n")]]);
  expect(files).toMatchObject([
    { name: "x/de_test.conll", isChanged: true },
    { name: "en_test.conll", isChanged: false },
  ]);
  expect(Buffer.from(files[0].bytes)).toEqual(latin("O"));
});
