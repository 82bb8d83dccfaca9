import { expect, test } from "vitest";
import { score, validate } from "../../shared/index.js";
import { columns, jsonLines, tags } from "./support.js";

const GOLD = "ada B-PER\nsaw O\nlund B-LOC\n\nit O\nrains O\nin O\noslo B-LOC\n\nbye O\n";
const TAGS = GOLD.replace(/^\S+ /gm, "");
const UNBROKEN = GOLD.replaceAll("\n\n", "\n");
const BLIND = GOLD.replace(/ \S+$/gm, "");
const spans = (...entities) => jsonLines([{ entities }, { entities: [] }, { entities: [] }]);
const language = (word, length) =>
  columns(Array(8).fill(["B-X", ...Array(length).fill("O")]), (tag) => `${word} ${tag}`);

test.for([
  ["a dropped token", GOLD, GOLD.replace("rains O\n", ""), "token-count", 6, '"in" here, "rains" in the gold'],
  ["an added token", GOLD, GOLD.replace("saw O\n", "saw O\nold O\n"), "token-count", 3, '"old" here'],
  ["a dropped tag", GOLD, TAGS.replace("O\nO\nO\n", "O\nO\n"), "token-count", 5, "3 tags, but the gold has 4"],
  ["a dropped sentence", GOLD, GOLD.replace(/it O.*?\n\n/s, ""), "token-count", 5, '"bye" here, "it" in the gold'],
  ["a file cut off", GOLD, GOLD.replace("\nbye O\n", ""), "sentence-count", 5, "2 sentences, but the gold has 3"],
  ["tags without sentence breaks", GOLD, TAGS.replaceAll("\n\n", "\n"), "no-sentence-breaks", 1, "blank line"],
  ["no sentence breaks and a dropped token", GOLD, UNBROKEN.replace("rains O\n", ""), "no-sentence-breaks", 1, "blank"],
  [
    "no sentence breaks and other tokens",
    GOLD,
    UNBROKEN.replace("rains", "rain O\ns"),
    "no-sentence-breaks",
    1,
    "--retokenize",
  ],
  [
    "no sentence break in an entity",
    GOLD,
    UNBROKEN.replace("it O", "it I-LOC"),
    "no-sentence-breaks",
    3,
    "--retokenize",
  ],
  ["one sentence cut short", GOLD, GOLD.replace("in O\noslo B-LOC\n", ""), "truncated", 6, "--pad"],
  ["sentences in another order", "a B-X\n\nb O\n", "b O\n\na B-X\n", "sentence-order", 1, "another order"],
  ["a tag without a prefix", GOLD, GOLD.replace("B-", ""), "no-prefix", 1, "Write B-"],
  ["numeric ids", GOLD, TAGS.replace(/^B.*/gm, "1").replaceAll("O", "0"), "numeric-tags", 1, "--labels"],
  ["[CLS]", GOLD, GOLD.replace(/^(ada|it|bye)/gm, "[CLS] O\n$1"), "model-symbol", 1, '"[CLS]"'],
  ["-100", GOLD, GOLD.replace("saw O", "saw -100"), "model-symbol", 2, '"-100"'],
  ["a token without its tag", GOLD, GOLD.replace("saw O", "e-mail"), "row-width", 2, "1 field"],
  ["a bad first tag", GOLD, TAGS.replace("B-PER", "B_PER"), "bad-tag", 1, "hyphen"],
  ["the blind file as gold", BLIND, GOLD, "blind-gold", 1, "blind test file"],
  ["the same with _ for its tags", GOLD.replace(/ \S+$/gm, " _ _"), GOLD, "blind-gold", 1, "blind test file"],
  ["the same with O", columns(Array(100).fill(["O"])), Array(100).fill(["O"]), "blind-gold", 1, "no entity"],
  ["the blind file as predictions", GOLD, BLIND, "no-tags", 1, "no tags"],
  ["a merged file as gold", GOLD.replace(/ \S+$/gm, "$&$&"), GOLD, "merged-file", 1, "spantally-conlleval"],
  ["another language's file", language("the", 3), language("der", 6), "wrong-file", 1, "another language"],
  ["UTF-16", GOLD, Buffer.from(`\ufeff${GOLD}`, "utf16le"), "utf-16", 1, "UTF-8"],
  ["an empty file", GOLD, "", "empty-file", undefined, "no sentences"],
  ["character offsets", GOLD, spans({ start: 8, end: 12, label: "LOC" }), "bad-span", 1, "not characters"],
  ["an end that is included", GOLD, spans({ start: 0, end: 0, label: "PER" }), "bad-span", 1, "excluded"],
  ["a broken line of JSON", GOLD, spans().replace(/\n./, "\n"), "bad-json", 2, "not valid JSON"],
  ["JSON in a code fence", GOLD, `\`\`\`json\n${spans()}`, "bad-json", 1, "not valid JSON"],
  ["a coreference file", GOLD, "#begin document (d)\nd 0 0 a -\n", "wrong-task", 1, "coreference"],
])("%s", async ([, gold, predictions, code, line, cause]) => {
  const report = await score(gold, predictions);
  expect(report).toMatchObject({ status: "invalid", total: null, headline: null });
  const [first] = report.problems;
  expect([first.code, first.line], first.message).toEqual([code, line]);
  expect(first.message).toContain(cause);
});

test("a hundred problems are listed, and the rest are counted", async () => {
  const { problems } = await score(Array(130).fill(["B-X"]), Array(130).fill(["X?"]));
  expect(problems).toHaveLength(101);
  expect(problems[100].message).toContain("30 more problems");
});

test.for([
  ["no shared label", "B-X O B-Y", "B-ENTITY O B-ENTITY", "no-shared-label", "boundaries stands"],
  ["a stray label", "B-X O", "B-X B-Y", "unknown-label", "from 1.000 to 0.500"],
  ["ill-formed tags", "B-X O B-X", "B-X O I-X", "ill-formed-tags", "1 ill-formed tag"],
])("%s is scored, with a warning", async ([, gold, predicted, code, cause]) => {
  const { status, problems, total } = await score(tags(gold), tags(predicted));
  expect([status, total.boundaries.recall]).toEqual(["scored", 1]);
  expect(problems).toMatchObject([{ severity: "warning", code, message: expect.stringContaining(cause) }]);
});

test("the gold's very tokens need no sentence breaks", async () => {
  const { total, problems } = await score(GOLD, UNBROKEN.replace("bye O", "bye B-PER"));
  expect(total.fine.micro).toMatchObject({ precision: 3 / 4, recall: 1 });
  expect(problems).toEqual([]);
});

test("a token in another spelling is a warning", async () => {
  const { headline, problems } = await score(GOLD, GOLD.replace("oslo", "Oslo"));
  expect(headline.value).toBe(1);
  expect(problems).toMatchObject([{ code: "token-text", line: 8 }]);
});

test("a file is checked alone, or against the blind tokens", async () => {
  const short = GOLD.replace("rains O\n", "");
  expect(await validate(short)).toMatchObject({ valid: true, files: [{ units: 3, tokens: 7, items: 3 }] });
  expect(await validate(GOLD.replace("B-LOC", "LOC"))).toMatchObject({ valid: false, problems: [{ line: 3 }] });
  expect(await validate(TAGS, { gold: BLIND })).toMatchObject({ valid: true, problems: [] });
  expect(await validate(short, { gold: BLIND })).toMatchObject({ valid: false, problems: [{ line: 6 }] });
});

test.for([
  ["entities", '{"tags": ["B-X"]}\n'],
  ["coreference", '{"sentences": [["a", "b"]], "clusters": [[[0, 0], [1, 1]]]}\n'],
])("a file of %s is read no further once it has too many errors", async ([, record]) => {
  const { problems } = await score(record, record.repeat(3) + `${record.slice(0, -3).padEnd(100)}]\n`.repeat(50_000));
  const [, count] = /^at least (\d+) more problems/.exec(problems.at(-1).message);
  expect(Number(count)).toBeLessThan(15_000);
});

test.for([
  ["is left out", "a O\nb O\n\ne O\n", []],
  ["is joined to the next", "a O\nb O\n\nc B-X\nd O\ne O\n", [{ retokenize: true }]],
])("where a sentence %s, comparing the texts is proposed only if it helps", async ([, predictions, options]) => {
  const { problems } = await score("a O\nb O\n\nc B-X\nd O\n\ne O\n", predictions);
  const { fixes = [] } = problems.find(({ code }) => code === "sentence-count");
  expect(fixes.map((fix) => fix.options)).toEqual(options);
});
