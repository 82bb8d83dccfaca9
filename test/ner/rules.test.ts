import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { score, show } from "../../shared/index.js";
import { joinFiles } from "../../shared/inputs/documents.js";
import { OFFSET_THRESHOLDS } from "../../shared/spans/offset-clues.js";
import { NER_FORMATS } from "../../shared/tasks/ner/formats/index.js";
import { THRESHOLDS } from "../../shared/tasks/ner/plan/thresholds.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { parquet, WRITERS } from "../formats/writers.js";
import { jsonLines } from "./support.js";

const TEXT = "Ada Byron left Rome";
const WORDS = TEXT.split(" ");
const TAGS = ["B-PER", "I-PER", "O", "O"];
const SENTENCE = { words: WORDS, gaps: ["", " ", " ", " "], entities: [[0, 2, "PER"]] };
const PREDICTIONS = { side: "predictions" };

const times = (count, item) => Array.from({ length: count }, (_, at) => (typeof item === "function" ? item(at) : item));
const rows = (row) => WORDS.map((word, at) => `${row(word, TAGS[at], at)}\n`).join("");
const written = (name) => WRITERS.find(([own]) => own === name)[1]([SENTENCE]);
const record = (fields) => jsonLines([fields]);
const [ADA, ROME] = [
  [0, 9, "PER"],
  [15, 19, "LOC"],
];
const oneSpan = (span) => record({ text: TEXT, entities: [span] });
const labelFirst = (count, label) => record({ entities: times(count, (at) => [label, `Ada Byron${at || ""}`]) });
const inSections = (...names) =>
  record({ one: TEXT, two: TEXT, entities: names.map((where) => ({ start: 0, end: 9, label: "PER", where })) });
const conllu = (last) => rows((word, tag, at) => `${at + 1}\t${word}${"\t_".repeat(7)}\t${last(tag)}`);
const TWO_SIDES = rows((word, tag) => `${word} O ${tag}`);
const NAMED = `token\tone\ttwo\n${rows((word, tag) => `${word}\tO\t${tag}`)}`;
const AS_PREDICTIONS = { ...PREDICTIONS, merged: true };

/** What is decided, the rule, a file that it decides, and options. The file's first entity must then be found. */
const RULES = [
  ["format", "option", written("columns"), { goldFormat: "columns" }],
  ["format", "documents", joinFiles([memoryFile("a.json", oneSpan(ADA))])],
  ["format", "parquet", parquet([SENTENCE])],
  ["format", "list-table", `tokens\ttags\n${JSON.stringify(WORDS)}\t${JSON.stringify(TAGS)}\n`],
  ["format", "span-table", `document,start,end,label\na,0,2,PER\n`],
  ["format", "pubtator", written("PubTator")],
  ["format", "bioc", written("BioC")],
  ["format", "bioc-json", written("BioC as JSON")],
  [
    "format",
    "i2b2",
    `<deIdi2b2>\n<TEXT>${TEXT}</TEXT>\n<TAGS>\n<NAME start="0" end="9" TYPE="PER"/>\n</TAGS>\n</deIdi2b2>\n`,
  ],
  ["format", "brat", written("brat")],
  ["format", "json", written("tags in JSON Lines")],
  ["format", "conllu", written("CoNLL-U")],
  ["format", "inline-tags", written("word/TAG")],
  ["format", "inline-xml", written("inline XML")],
  ["format", "tag-lines", `${TAGS.join(" ")}\n`],
  ["format", "columns", written("columns")],

  ["separator", "tabs", "Ada Byron\tB-PER\nleft\tO\n"],
  ["separator", "commas", rows((word, tag) => `${word},${tag}`)],
  ["separator", "semicolons", rows((word, tag) => `${word};${tag}`)],
  ["separator", "quoted-tabs", rows((word, tag) => `"${word}"\t"${tag}"`)],
  ["separator", "white-space", rows((word, tag) => `${word} ${tag}`)],

  ["tags", "both-sides", TWO_SIDES, AS_PREDICTIONS],
  ["tags", "both-sides", `token\tgold\tpred\n${rows((word, tag) => `${word}\tO\t${tag}`)}`, AS_PREDICTIONS],
  ["tags", "both-sides", conllu((tag) => `O\t${tag}`), AS_PREDICTIONS],
  ["tags", "option", rows((word, tag) => `${word} ${tag} O`), { tagColumn: "2" }],
  ["tags", "option", NAMED, { tagColumn: "two" }],
  ["tags", "option", conllu((tag) => `${tag}\tO`), { tagColumn: "10" }],
  ["tags", "column-name", `token\tpred\tgold\n${rows((word, tag) => `${word}\t${tag}\tO`)}`, PREDICTIONS],
  ["tags", "last-tags", rows((word, tag) => `${word} ${tag} 0.9`)],
  ["tags", "last-tags", conllu(String)],
  ["tags", "misc", conllu((tag) => `NER=${tag}`)],

  ["entities", "option", record({ text: TEXT, a: [ADA], b: [ROME] }), { keys: { spans: "a" } }],
  ["entities", "named-for-side", record({ text: TEXT, gold: [ROME], predictions: [ADA] }), PREDICTIONS],
  ["entities", "tool-habit", record({ text: TEXT, labels: [ROME], entity_mentions: [ADA] }), PREDICTIONS],
  ["entities", "usual-name", record({ text: TEXT, entities: [ADA] })],
  ["entities", "whole-record", jsonLines([[{ start: 0, end: 9, label: "PER", text: "Ada Byron" }]]), PREDICTIONS],
  ["entities", "only-entities", record({ text: TEXT, found: [ADA] })],
  ["entities", "other-side", record({ text: TEXT, gold: [ADA] }), PREDICTIONS],
  ["text", "option", record({ body: TEXT, entities: [ADA] }), { keys: { text: "body" } }],
  ["text", "name", record({ text: TEXT, entities: [ADA] })],
  ["text", "under-spans", record({ satz: TEXT, entities: [ADA] })],
  ["tokens", "option", record({ mots: WORDS, tags: TAGS }), { keys: { tokens: "mots" } }],
  ["tokens", "beside-tags", record({ entities: WORDS.map((word, at) => [word, TAGS[at]]) })],
  ["tokens", "name", record({ tokens: WORDS, tags: TAGS })],
  ["tokens", "as-long-as-tags", record({ mots: WORDS, tags: TAGS })],
  ["tokens", "under-spans", record({ mots: WORDS, entities: [{ start: 0, end: 2, label: "PER", text: "Ada Byron" }] })],
  ["id", "option", record({ name: "a", text: TEXT, entities: [ADA] }), { keys: { id: "name" } }],
  ["id", "name", record({ id: "a", text: TEXT, entities: [ADA] })],
  ["id", "differs-in-each", jsonLines([[ADA], []].map((entities, at) => ({ row_no: at, text: TEXT, entities })))],
  [
    "id",
    "batch-output",
    record({
      id: "r",
      custom_id: "a",
      response: { body: { choices: [{ message: { content: '[["Ada Byron", "PER"]]' } }] } },
    }),
    PREDICTIONS,
  ],
  ["sections", "option", inSections("one", "two"), { keys: { section: "where" } }],
  ["sections", "names-a-text", inSections("one", "two")],
  ["a span's offsets", "name", oneSpan({ start: 0, end: 9, label: "PER" })],
  ["a span's offsets", "in-a-list", oneSpan(ADA)],
  [
    "a span's offsets",
    "borne-out",
    record({ text: `So ${TEXT}`, entities: [{ von: 3, bis: 12, label: "PER", text: "Ada Byron" }] }),
  ],
  ["a span's offsets", "start-and-text", oneSpan({ start: 0, text: "Ada Byron", label: "PER" })],
  ["a span's text", "option", oneSpan({ x: "Ada Byron", label: "PER" }), { keys: { text: "x" } }],
  ["a span's text", "name", oneSpan({ text: "Ada Byron", label: "PER" })],
  ["a span's text", "stands-in-text", oneSpan({ start: 0, end: 9, x: "Ada Byron", label: "PER" })],
  ["a span's text", "after-label", labelFirst(1, "PER"), PREDICTIONS],
  ["a span's text", "first-string", record({ entities: [["Ada Byron", "PER"]] }), PREDICTIONS],
  ["a span's text", "most-varied", record({ entities: [{ x: "Ada Byron", label: "PER" }] }), PREDICTIONS],
  ["a span's label", "option", oneSpan({ start: 0, end: 9, x: "PER", y: "z" }), { keys: { label: "x" } }],
  ["a span's label", "name", oneSpan({ start: 0, end: 9, label: "PER" })],
  ["a span's label", "in-a-list", oneSpan(ADA)],
  [
    "a span's label",
    "few-values",
    jsonLines(times(4, (at) => ({ text: TEXT, entities: [{ start: 0, end: 9, x: at < 2 ? "PER" : "LOC", y: "z" }] }))),
  ],
  ["a span's label", "only-string", oneSpan({ start: 0, end: 9, x: "PER" })],
  ["a span's link", "option", oneSpan({ start: 0, end: 9, label: "PER", x: "Ada" }), { keys: { link: "x" } }],
  ["a span's link", "name", oneSpan({ start: 0, end: 9, label: "PER", link: "Ada" })],
  ["a span's link", "like-ids", oneSpan({ start: 0, end: 9, label: "PER", x: "Q7259" })],
  ["this side's label", "own-name", oneSpan({ start: 0, end: 9, label: "LOC", pred: "LOC", gold_label: "PER" })],
  ["this side's link", "plain-name", oneSpan({ start: 0, end: 9, label: "PER", pred_qid: "Q1", qid: "Q2" })],
  ["this side's link", "other-side", oneSpan({ start: 0, end: 9, gold_label: "PER", pred_qid: "Q1" })],
  ["a span's confidence", "option", oneSpan({ start: 0, end: 9, label: "PER", x: 1 }), { keys: { confidence: "x" } }],
  ["a span's confidence", "name", oneSpan({ start: 0, end: 9, label: "PER", score: 1 })],
  ["a span's confidence", "fractions", oneSpan({ start: 0, end: 9, label: "PER", x: 0.5 })],

  ["offsets", "format", written("inline XML")],
  ["offsets", "option", record({ text: TEXT, entities: [[0, 8, "PER"]] }), { goldOffsets: "characters-inclusive" }],
  ["offsets", "only-strings", written("strings")],
  ["offsets", "tool-habit", written("GLiNER")],
  ["offsets", "beside-tokens", written("tokens")],
  ["offsets", "beside-text", written("code points")],
  ["offsets", "as-the-gold", record({ entities: [[0, 2, "PER"]] }), PREDICTIONS],
  ["offsets", "span-texts", record({ text: TEXT, entities: [{ start: 1, end: 9, label: "PER", text: "Ada Byron" }] })],
  ["offsets", "word-boundaries", record({ text: `🎉 ${TEXT}`, entities: [[3, 12, "PER"]] })],
];

/** These keep a column from being passed over, so that the file is refused for what is wrong with it. */
const REFUSING_RULES = [
  ["tags", "blind", rows((word) => `${word} _ _`), "no-tags"],
  ["tags", "broken-tags", rows((word, tag) => `${word} ${tag} ${tag.replace("-", "_")}`), "bad-tag"],
  ["tags", "tag-ids", rows((word, tag) => `${word} ${tag} ${TAGS.indexOf(tag)}`), "numeric-tags"],
];

describe("rules", () => {
  test.for(RULES)("%s: %s (%#)", async ([decides, rule, file, options]) => {
    const { files, problems } = await show(file, { side: "gold", ...options });
    expect(problems).toEqual([]);
    expect(files[0].rules).toContainEqual(expect.objectContaining({ decides, rule }));
    expect(files[0].samples[0]).toMatchObject({
      label: "PER",
      texts: [expect.stringMatching(/^(Ada Byron|\[0, 2\])$/)],
    });
  });

  test.for(REFUSING_RULES)("%s: %s", async ([decides, rule, file, code]) => {
    const { files, problems } = await show(file, PREDICTIONS);
    expect(problems[0].code).toBe(code);
    expect(files[0].rules).toContainEqual(expect.objectContaining({ decides, rule }));
  });

  test("entities: none-found", async () => {
    const { files, problems } = await show(record({ text: TEXT, found: [] }), PREDICTIONS);
    expect(problems).toEqual([]);
    expect(files[0].rules).toContainEqual(expect.objectContaining({ decides: "entities", rule: "none-found" }));
  });

  test("sections: as-the-gold, where the predictions have spans in only one", async () => {
    expect(await outcome(inSections("one", "two"), inSections("two"))).toBe(1);
  });

  test("format: folder", async () => {
    const { files } = await show([memoryFile("a.txt", written("inline XML")), memoryFile("b.txt", TEXT)], PREDICTIONS);
    expect(files[1]).toMatchObject({ readAs: { format: "inline-xml" }, rules: [{ rule: "folder" }] });
  });

  test("there are no others", () => {
    const sources = readdirSync("shared/tasks/ner", { recursive: true }).filter((name) => name.endsWith(".ts"));
    const code = sources.map((name) => readFileSync(`shared/tasks/ner/${name}`, "utf8")).join("");
    const named = [...code.matchAll(/name: "([\w-]+)",\s+reason:/g)].map(([, name]) => name);
    const tested = ["folder", "none-found", ...[...RULES, ...REFUSING_RULES].map(([, rule]) => rule)];
    expect([...named, ...NER_FORMATS.map(({ name }) => name)].filter((name) => !tested.includes(name))).toEqual([]);
  });
});

/** The first problem's code, or else the correct entities. */
async function outcome(...inputs) {
  const { total, problems } = await score(...inputs);
  return total === null ? problems[0].code : total.fine.micro.correct;
}

const readAs = async (file, options) => (await show(file, { side: "gold", ...options })).files[0].readAs;
const decider = async (decides, file) =>
  (await show(file, { side: "gold" })).files[0].rules.find((each) => each.decides === decides).rule;

const inTokens = (...groups) =>
  jsonLines(groups.flatMap(([count, span]) => times(count, { tokens: WORDS, entities: [span] })));
const inText = (...groups) =>
  jsonLines(groups.flatMap(([count, span, text = TEXT]) => times(count, { text, entities: [span] })));
const [RIGHT, SHORT] = [2, 1].map((end) => [0, end, "PER"]);
const withText = (text) => ({ start: 0, end: 9, label: "PER", text });
const shifted = (count, spurious, right = 0) =>
  outcome(
    [...times(right + count, TAGS), ...times(spurious, ["O"])],
    [...times(right, TAGS), ...times(count, ["O", ...TAGS.slice(0, -1)]), ...times(spurious, ["B-PER"])],
  );
const numbered = (ids) => ids.map((id) => `w${id} B-PER\n\n`).join("");

/** Each figure, an input that depends on a number, the last number on one side, and what that and the next one give. */
const FIGURES = [
  [
    "most",
    async (count) => (await readAs(times(200, (at) => [at < count ? "I-PER" : "B-PER"]))).scheme,
    100,
    ["IOB2", "IOB1"],
  ],
  [
    "nearlyAll",
    (count) => decider("separator", times(200, (at) => `w${at < count ? "\t" : " "}B-PER\n`).join("")),
    159,
    ["white-space", "tabs"],
  ],
  [
    "titleRows",
    (count) => outcome(`${"A title\n".repeat(count)}token\ttag\n${"w\tB-PER\n".repeat(20)}`, [times(20, "B-PER")]),
    5,
    [20, "no-prefix"],
  ],
  [
    "foreignRows",
    (count) => outcome(times(count, (at) => `w ${at}!\n`).join(""), "w O\n"),
    4,
    ["bad-tag", "unread-format"],
  ],
  [
    "iob1Entities",
    (count) => outcome(times(count, ["B-PER"]), times(count, ["I-PER"]), { decode: "strict" }),
    9,
    [0, 10],
  ],
  ["otherOffsetsSpans", (count) => outcome(times(count, TAGS), inTokens([count, SHORT])), 2, [0, "other-offsets"]],
  [
    "otherOffsetsFactor",
    (count) => outcome(times(10 + count, TAGS), inTokens([count, SHORT], [10, RIGHT])),
    39,
    [10, "other-offsets"],
  ],
  ["shiftedFactor", (count) => shifted(count, 0, 20), 49, [20, "shifted-tags"]],
  ["shiftedSpans", (count) => shifted(count, 5), 9, [0, "shifted-tags"]],
  ["allShiftedSpans", (count) => shifted(count, 0), 4, [0, "shifted-tags"]],
  ["otherLabelSpans", (count) => outcome(times(count, ["B-PER"]), times(count, ["B-Person"])), 9, [0, "other-labels"]],
  [
    "copyPrecision",
    (count) =>
      outcome(times(200, ["B-PER"]), times(200, (at) => `w B-PER B-${at < count ? "PER" : "LOC"}\n\n`).join("")),
    197,
    [197, "other-tags"],
  ],
  [
    "movedSentences",
    (count) => outcome(numbered([0, 1, 2]), numbered([[], [1, 9, 2], [1, 0, 2]][count])),
    1,
    [3, "sentence-order"],
  ],
  [
    "unplacedStrings",
    (count) => outcome(inText([count, [0, 9, "PER"]]), jsonLines(times(count, { entities: [["Eve", "PER"]] }))),
    9,
    [0, "sentence-order"],
  ],
  [
    "givenMentions",
    (count) => {
      const entity = { text: "Ada", label: "PER", kb_id: "Q1" };
      const gold = Array.from({ length: count }, (_, at) => {
        const start = at === 0 ? 4 : 0;
        return { text: "Ada Ada", entities: [{ ...entity, start, end: start + 3 }] };
      });
      return outcome(jsonLines(gold), jsonLines(times(count, { entities: [entity] })));
    },
    19,
    [18, "given-mentions"],
  ],
  [
    "spansOfRecord",
    async (count) => {
      const entities = [
        ...times(count, (at) => ({ start: at, end: at + 1, label: "X" })),
        { start: 0, end: 1, label: "Y", score: 0.5 },
      ];
      const { files } = await show(record({ tokens: times(60, "w"), entities }), PREDICTIONS);
      return files[0].rules.some(({ decides }) => decides === "a span's confidence");
    },
    49,
    [true, false],
  ],
  [
    "variedTexts",
    async (count) =>
      (await show(labelFirst(count, "NAME"), PREDICTIONS)).files[0].rules.some(({ rule }) => rule === "after-label"),
    4,
    [false, true],
  ],
  [
    "unorderedRecords",
    (count) => outcome(times(count, ["B-PER"]), jsonLines(times(count, (at) => ({ x: count - at, tags: ["B-PER"] })))),
    2,
    [2, "sentence-order"],
  ],
  [
    "brokenAnswers",
    (count) =>
      outcome(inText([count + 1, ADA]), jsonLines([...times(count, { response: '[["Ada' }), { response: "[]" }])),
    4,
    [0, "broken-answers"],
  ],
  ["blindSentences", (count) => outcome(times(count, ["O"]), times(count, ["O"])), 99, [0, "blind-gold"]],
  [
    "fittingTexts",
    (count) =>
      outcome(inText([200, [0, 9, "PER"]]), inText([200 - count, withText("Ada Byron")], [count, withText("Eve")])),
    20,
    [200, "span-text"],
  ],
  [
    "farBetter",
    async (count) =>
      (await readAs(inText([count, [7, 12, "PER"], `🎉 ${TEXT}`], [10, [6, 11, "PER"], `🎉 ${TEXT}`]))).offsets,
    40,
    ["characters", "utf16"],
  ],
  [
    "leastMended",
    async (count) => (await readAs(inText([count, [0, 8, "PER"]]))).offsets,
    4,
    ["characters", "characters-inclusive"],
  ],
  ["SAMPLE_SIZE", (count) => decider("tags", `${"w _\n".repeat(count)}w B-PER\n`), 499, ["last-tags", "blind"]],
];

describe("figures", () => {
  test.for(FIGURES)("%s lies between two inputs", async ([, run, last, outcomes]) => {
    expect([await run(last), await run(last + 1)]).toEqual(outcomes);
  });

  test("there are no others", () => {
    const names = [...Object.keys({ ...THRESHOLDS, ...OFFSET_THRESHOLDS }), "SAMPLE_SIZE"];
    expect(FIGURES.map(([name]) => name).sort()).toEqual(names.sort());
  });
});
