import { describe, expect, test } from "vitest";
import { score, show } from "../../shared/index.js";
import { counts, totalOf } from "./support.js";

const SENTENCES = [
  ["Ada B-PER", "Byron I-PER", "left O", "Lund B-LOC", ". O"],
  ["Oslo B-LOC", "is O", "#1 O", "now O"],
].map((rows) => rows.map((row) => row.split(" ")));

/** `row` is given the word, the tag, and the numbers of the token and the sentence, from 1. */
const write = (row, between = "\n") =>
  SENTENCES.map((rows, s) => rows.map(([word, tag], t) => `${row(word, tag, t + 1, s + 1)}\n`).join("")).join(between);
const GOLD = write((word, tag) => `${word} ${tag}`);
const conllu = (last) => write((word, tag, t) => `${t}\t${word}\t_\tX\t_\t_\t0\tdep\t_\t${last(tag)}`);
const firstProblem = async (...inputs) => (await score(...inputs)).problems[0];

test.for([
  ["the tag before the word", write((word, tag) => `${tag}\t${word}`), "column 2", "column 1"],
  ["a confidence after the tag", write((word, tag, t) => `${word} ${tag} 0.9${t}`), "column 1", "column 2"],
  ["a flag after the tag", write((word, tag, t) => `${word} ${tag} ${Number(t !== 3)}`), "column 1", "column 2"],
  ["offsets after the tag", write((word, tag, t) => `${word} ${tag} ${9 * t} ${9 * t + 4}`), "column 1", "column 2"],
  ["numbers first, and notes last", write((word, tag, t) => `${t}\t${word}\t${tag}\t-\t-`), "column 2", "column 3"],
  ["two columns of numbers", write((word, tag, t, s) => `${s} ${t} ${word} ${tag}`), "column 3", "column 4"],
  ["chunk tags before", write((word, tag) => `${word} NN B-NP ${tag}`), "column 1", "column 4"],
  ["an empty cell", write((word, tag, t) => `${word}\t${t > 1 ? "a b" : ""}\t${tag}`), "column 1", "column 3"],
  ["a tab after the last cell", write((word, tag) => `${word}\t${tag}\t`), "column 1", "column 2"],
  ["a tab, then a space", write((word, tag) => `${word}\t${tag} 0.9`), "column 1", "column 2"],
  ["commas and spaces", write((word, tag) => `"${word}", "${tag}"`), "column 1", "column 2"],
  ["semicolons and a decimal comma", write((word, tag) => `${word};${tag};0,9`), "column 1", "column 2"],
  [
    "sentences named on their first row",
    `Sentence #,Word,Tag\n${write((word, tag, t, s) => `${t === 1 ? `Sentence: ${s}` : ""},${word},${tag}`, "")}`,
    'column "Word"',
    'column "Tag"',
  ],
  [
    "sentence numbers that start again in each document",
    `doc_id\tsentence_number\ttoken\tner_label\n${write((word, tag, _, s) => `d ${s}\t0\t${word}\t${tag}`, "")}`,
    'column "token"',
    'column "ner_label"',
  ],
  [
    "sentence numbers, an empty row, and pandas' index last",
    `word,tag,sent_id,\n${write((word, tag, t, s) => `${word},${tag},${s},${t}`, "").replace("left", ",,,\nleft")}`,
    'column "word"',
    'column "tag"',
  ],
  ["CoNLL-U with name=", conllu((tag) => `SpaceAfter=No|name=${tag}`), "column 2", "name= in MISC"],
  ["CoNLL-U with NE= on entities only", conllu((tag) => (tag === "O" ? "_" : `NE=${tag}`)), "column 2", "NE= in MISC"],
  ["CoNLL-U with the tag for MISC", conllu((tag) => tag), "column 2", "column 10"],
  ["CoNLL-U with a column added", conllu((tag) => `_\t${tag}`), "column 2", "column 11"],
])("a file with %s is read on either side", async ([, text, tokens, tags]) => {
  for (const sides of [
    [GOLD, text],
    [text, GOLD],
  ]) {
    const { total, problems } = await score(...sides);
    expect(problems).toEqual([]);
    expect(total).toMatchObject({ sentences: 2, fine: { micro: counts(3, 3, 3) } });
  }
  expect((await show(text)).files[0].readAs).toMatchObject({ fields: { tokens, tags }, scheme: "IOB2" });
});

test.for([
  ["a token with a space, on the first row", "New York\tB-LOC\nis\tO\n", "B-LOC\nO\n"],
  ["a label with a space", "Ada\tB-First Name\nis\tO\n", "x,B-First Name\ny,O\n"],
  ["a token with # and a space", "on\tO\n#Black Friday\tB-DAY\n", "O\nB-DAY\n"],
  ["a blank token", "Ada B-PER\n  O\nis O\n", "B-PER\nO\nO\n"],
  ["a blank token on the first row", " O\nAda B-PER\nis O\n", "O\nB-PER\nO\n"],
  ["an empty token between tabs", "Ada\tB-PER\n\tO\nis\tO\n", "B-PER\nO\nO\n"],
  ["a comma that is not in quotes", "id,word,tag\n1,Ada,B-PER\n2,,,O\n3,is,O\n", "B-PER\nO\nO\n"],
  ["a label with a comma", "Ada\tB-Arts,Media\nis\tO\n", "B-Arts,Media\nO\n"],
  ["a label with a bar", "Ada\tB-A|B\nis\tO\n", "B-A|B\nO\n"],
  ["a comment among IO tags", "Ada PER\n# Chapter\nis O\nin O\n", "B-PER\nO\nO\n"],
])("gold with %s has one entity", async ([, gold, predicted]) => {
  expect((await totalOf(gold, predicted)).fine.micro).toMatchObject(counts(1, 1, 1));
});

test("a hashtag among IO tags is a token", async () => {
  const { fine } = await totalOf("on O\n#friday DAY\nin O\nLund LOC\n", "O\nB-DAY\nO\nB-LOC\n");
  expect(fine.micro).toMatchObject(counts(2, 2, 2));
});

test.for([
  ["BMES", "B-X M-X E-X S-X O", "B-X I-X I-X B-X O"],
  ["BILOU", "B-X I-X L-X U-X O", "B-X I-X I-X B-X O"],
  ["IOB2 without labels", "B I B O O", "B-entity I-entity B-entity O O"],
  ["IO", "O person-actor person-actor LOC O O", "O B-person-actor I-person-actor B-LOC O O"],
])("%s tags are read, under the strict rule too", async ([scheme, written, iob2]) => {
  const [gold, predicted] = [written, iob2].map((tags) => tags.replace(/(\S+) ?/g, "word $1\n"));
  for (const decode of ["conlleval", "strict"]) {
    const { total, problems } = await score(gold, predicted, { decode });
    expect([total.fine.micro, problems]).toMatchObject([counts(2, 2, 2), []]);
  }
  expect((await show(gold)).files[0].readAs.scheme).toBe(scheme);
  expect((await totalOf([written.split(" ")], predicted)).fine.micro.f1).toBe(1);
});

test.for([
  ["a bare label among prefixed tags", "O B-X Y O", "no-prefix", 3, '"Y"'],
  ["a bare label before them", "O Y B-X O", "no-prefix", 2, '"Y"'],
  ["bare labels that outnumber O", "Y Y Y O", "no-prefix", 1, '"Y"'],
  ["a bare prefix among labelled ones", "B-X I O O", "bad-tag", 2, "no label"],
  ["an underscore for the hyphen", "O B_X O O", "bad-tag", 2, "hyphen"],
  ["the prefix last, and elsewhere first", "O X-B I-X O", "bad-tag", 2, "B-PER"],
  ["a model's default labels", "O LABEL_1 O O", "bad-tag", 2, "id2label"],
  ["tags joined by commas", "O O,B-X,B-Y O O", "several-tags", 2, '"O,B-X,B-Y"'],
  ["tags joined by commas on every row", "O,O B-X,B-Y O,O O,O", "several-tags", 1, '"O,O"'],
  ["tags joined by semicolons", "O B-X;B-Y O O", "several-tags", 2, '"B-X;B-Y"'],
])("%s is refused", async ([, tags, code, line, words]) => {
  const gold = tags.replace(/(\S+) ?/g, "word $1\n");
  expect(await firstProblem(gold, "O\nO\nO\nO\n")).toMatchObject({
    code,
    line,
    message: expect.stringContaining(words),
  });
});

test.for([
  ["ids", (tag) => (tag === "O" ? 0 : 1), "numeric-tags"],
  ["a model's default labels", (tag) => `LABEL_${Number(tag !== "O")}`, "bad-tag"],
])("predictions as %s after the gold are refused, and not passed over", async ([, predict, code]) => {
  expect(
    await firstProblem(
      GOLD,
      write((word, tag) => `${word} ${tag} ${predict(tag)}`),
    ),
  ).toMatchObject({ code });
});

test.for([
  ["a title in a cell", "Results\t\nAda\tB-PER\nis\tO\nin\tO\n", "bad-first-row"],
  ["an unknown name above IO tags", "word kind\nAda PER\nis O\nin O\n", "bad-first-row"],
  ["an empty cell for the tag", "Ada\tPER\nNew York\t\nis\tO\nin\tO\nit\tO\nso\tO\n", "row-width"],
  ["a space in a sentence's name, between spaces", "sent_id word tag\nSentence 1 Ada B-PER\n", "row-width"],
])("%s is refused", async ([, text, code]) => expect(await firstProblem(text, text)).toMatchObject({ code }));

describe("layers", () => {
  const LAYERS = "Lund\tB-ORG\tB-LOC\tO\t\nUniversity\tI-ORG\tO\tO\t\nin\tO\tO\tO\t\nLund\tB-LOC\tO\tO\t\n";

  test.for([
    ["with an empty last layer", LAYERS, "2,3,4"],
    ["with the same labels", LAYERS.replaceAll("\tO\t\n", "\n"), "2,3"],
    ["whose second starts far down", `${"Lund B-LOC O\n\n".repeat(2000)}Lund B-LOC B-LOC\n`, "2,3"],
    ["whose first row has only one", "Lund B-LOC\nOslo B-LOC B-ORG\n", "2,3"],
    ["with phrases after its entities", "Lund B-LOC B-NP\ngrew O B-VP\n", "2,3"],
    ["below names", `word\ttag\tinner\n${LAYERS.replaceAll("\tO\t\n", "\n")}`, "tag,inner"],
  ])("gold %s is refused, with both ways on", async ([, gold, option]) => {
    const { code, message } = await firstProblem(gold, GOLD);
    expect(code).toBe("merged-file");
    expect(message).toContain(`--tag-column ${option}`);
    expect(message).toContain("spantally score FILE");
  });

  test.for([
    ["the layers in another order", "Lund B-LOC B-ORG\nUniversity O I-ORG\nin O O\nLund O B-LOC\n", 3],
    ["an entity in two layers", "Lund B-ORG B-ORG\nUniversity I-ORG I-ORG\nin O O\nLund O O\n", 1],
    ["missing and empty cells", "Lund\tB-ORG\tB-LOC\nUniversity\tI-ORG\nin\tO\t_\nLund\t\tB-LOC\n", 3],
    ["one layer", "Lund B-ORG\nUniversity I-ORG\nin O\nLund B-LOC\n", 2],
    ["tags alone", "B-ORG\nI-ORG\nO\nB-LOC\n", 2],
    ["tags joined by |", "Lund B-ORG|S-LOC\nUniversity E-ORG\nin O\nLund S-LOC\n", 3],
  ])("their union is scored against %s", async ([, predicted, found]) => {
    const { fine, entities } = await totalOf(LAYERS, predicted, { tagColumn: "2,3,4" });
    expect(fine.micro).toMatchObject(counts(3, found, found));
    expect([entities["shape=nested"].gold, entities["shape=flat"].gold]).toEqual([2, 1]);
  });
});

describe("one file with both sides", () => {
  const predict = (tag) => tag.replace("B-LOC", "O");
  const merged = (text, options) => score(text, text, { merged: true, ...options });

  test.for([
    ["Flair's columns", write((word, tag) => `${word} ${tag} ${predict(tag)}`)],
    ["chunk tags before, and a confidence after", write((word, tag) => `${word} B-NP ${tag} ${predict(tag)} 0.9`)],
    ["no words", write((_, tag) => `${tag} ${predict(tag)}`)],
    ["names, the predictions first", `token,pred,gold\n${write((word, tag) => `${word},${predict(tag)},${tag}`)}`],
    ["names that say nothing", `token,tag,bert\n${write((word, tag) => `${word},${tag},${predict(tag)}`)}`],
    ["the gold last, by option", write((word, tag) => `${word} ${predict(tag)} ${tag}`), { tagColumn: "3" }],
    ["the predictions first, by option", write((word, tag) => `${word} ${predict(tag)} ${tag}`), { predColumn: "2" }],
  ])("%s", async ([, text, options]) => {
    const { total, signature } = await merged(text, options);
    expect(total.fine.micro).toMatchObject(counts(3, 1, 1));
    expect(signature).toContain("|merged:yes|");
  });

  test.for([GOLD, `token tag\n${GOLD}`, conllu((tag) => `name=${tag}`), "B-X O O\nO B-X\nO\n"])(
    "a file with one side is never scored against itself: %#",
    async (text) => expect((await merged(text)).status).toBe("invalid"),
  );
});

const split = (separator) => write((word, tag) => [word, tag[0], tag.slice(2)].join(separator));

test.for([
  ["tags before a column of only O", GOLD, write((word, tag) => `${word} ${tag} O`), "other-tags", "--pred-column 2"],
  ["a prefix and a label in two columns", GOLD, split("\t"), "bad-tag", "prefixes in column 2"],
  [
    "the same below spaCy's names",
    GOLD,
    `text,ent_iob_,ent_type_\n${split(",").repeat(3)}`,
    "bad-tag",
    "prefixes in column 2",
  ],
  [
    "an empty cell for O",
    GOLD,
    `word,tag\n${write((word, tag) => `${word},${tag.replace(/^O/, "")}`)}`,
    "row-width",
    "Write O",
  ],
  ["one gold label in two spellings", GOLD.replace("B-LOC", "B-loc"), GOLD, "similar-labels", '"LOC" and "loc"'],
  ["a gold label with a full stop", GOLD.replace("B-LOC", "B-LOC."), GOLD, "similar-labels", '"LOC" and "LOC."'],
  ["a gold label in wide letters", GOLD.replace("B-LOC", "B-ＬＯＣ"), GOLD, "similar-labels", '"LOC" and "ＬＯＣ"'],
])("%s: the first problem names the cause", async ([, gold, predictions, code, words]) => {
  expect(await firstProblem(gold, predictions)).toMatchObject({ code, message: expect.stringContaining(words) });
});

describe("CoNLL-U", () => {
  const row = (id, word, misc) => `${id}\t${word}\t_\t_\t_\t_\t_\t_\t_\t${misc}\n`;

  test("multiword tokens and empty nodes are no words, and a multiword token's tag is its words'", async () => {
    const text = [row("1-2", "du", "ner=S-LOC"), row(1, "de", "_"), row(2, "le", "_"), row("2.1", "x", "_")].join("");
    expect((await totalOf(text + row(3, "nord", "ner=O"), "B-LOC\nI-LOC\nO\n")).fine.micro).toMatchObject(
      counts(1, 1, 1),
    );
  });

  test("NameTag's numbered entities may touch and nest", async () => {
    const values = ["NE=ORG_1", "NE=ORG_1-LOC_2", "_", "NE=PER_3", "NE=PER_3", "NE=PER_4"];
    const text = values.map((misc, at) => row(at + 1, "a", misc)).join("");
    const multiword = ["7-8", 7, 8].map((id) => row(id, "a", "NE=PER_5")).join("");
    const total = await totalOf(text + multiword, "B-ORG\nI-ORG|B-LOC\nO\nB-PER\nI-PER\nB-PER\nB-PER\nI-PER\n");
    expect(total.fine.micro).toMatchObject(counts(5, 5, 5));
  });

  test.for([
    ["no tags", "SpaceAfter=No", "no-tags"],
    ["coreference", "Entity=(e1-person-1)", "wrong-task"],
  ])("predictions with %s are refused", async ([, misc, code]) => {
    expect(await firstProblem("Ada B-PER\n", row(1, "Ada", misc))).toMatchObject({ code });
  });
});
