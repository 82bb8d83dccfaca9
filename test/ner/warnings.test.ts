import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { columns, jsonLines, tags } from "./support.js";

const TEXT = "Ada Byron left Rome";
const GOLD = "# id a\nAda B-PER\nByron I-PER\nleft O\nRome B-LOC\n\n";
const ADA = [0, 9, "PER"];
const inText = (...entities) => jsonLines([{ text: TEXT, entities }]);
const withText = (text) => inText({ start: 0, end: 9, label: "PER", text });
const files = (...names) => names.map((name) => memoryFile(`${name}.conll`, GOLD));
const table = (...ids) => `document,start,end,label\n${ids.map((id) => `${id},${ADA}\n`).join("")}`;
const manyKeys = Array.from({ length: 21 }, (_, at) => `k${at}=v`).join(" ");
const answers = (...texts) => jsonLines(texts.map((response) => ({ response })));
const TWO = `${GOLD}${GOLD.replace("id a", "id b")}`;

/** Each warning, why the score is right all the same, the entities that are then correct, and files that give it. */
const WARNINGS = [
  ["ill-formed-tags", "the decode rule says what such tags mark", 2, GOLD, tags("B-PER I-PER O I-LOC")],
  ["unknown-label", "the system chose a label that the gold lacks", 1, GOLD, tags("B-PER I-PER O B-CITY")],
  ["no-shared-label", "too few spans show that its labels are other names for the gold's", 0, GOLD, tags("O O B-X O")],
  ["similar-labels", "the gold's labels count as they are written", 2, tags("B-PER B-Per"), tags("B-PER B-Per")],
  ["no-entities", "a small gold may have none", 0, tags("O O"), tags("O B-X")],
  ["token-text", "the tokens line up, however they are spelled", 2, GOLD, GOLD.replace("left", "lft")],
  ["tagged-docstart", "such a row is no token", 2, `-DOCSTART- O\n\n${GOLD}`, `-DOCSTART- B-ORG\n\n${GOLD}`],
  [
    "other-occurrence",
    "a string marks its first occurrence, whatever the gold has",
    0,
    "Rome O\nor O\nRome B-LOC\n",
    jsonLines([{ entities: [["Rome", "LOC"]] }]),
  ],
  ["padded", "the user has asked for what is missing to count as O", 1, GOLD, tags("B-PER I-PER"), { pad: true }],
  [
    "cut-token",
    "no other reading of the offsets fits, so the boundary is the system's",
    1,
    GOLD,
    inText(ADA, [15, 17, "LOC"]),
  ],
  ["repeated-span", "the system wrote it twice, and it counts once", 1, GOLD, inText(ADA, ADA)],
  [
    "span-text",
    "nine in ten texts bear the offsets out",
    10,
    inText(ADA).repeat(10),
    withText("Ada Byron").repeat(9) + withText("Eve"),
  ],
  ["unplaced-string", "the system invented it", 1, GOLD, inText(["Rome", "LOC"], ["Eve", "PER"])],
  [
    "rewritten-text",
    "the tagged phrases are looked for in the gold's text",
    1,
    GOLD,
    "<PER>Ada Byron</PER> leaves Rome\n",
  ],
  ["unpaired-tags", "a tag without a partner marks no entity", 1, GOLD, "<PER>Ada Byron</PER> left <LOC>Rome\n"],
  ["broken-answers", "the model failed to answer", 1, TWO, answers('[["Rome", "LOC"]]', '[["Rome", "L')],
  ["other-documents", "a table of spans has no row for a document without entities", 1, table("a"), table("a", "b")],
  [
    "crossing-span",
    "no gold entity lies in two sentences",
    1,
    "Ada B-PER\n\nleft O\n\nRome B-LOC\n",
    "Ada B-PER\nleft B-LOC\nRome I-LOC\n",
    { retokenize: true },
  ],
  ["too-many-keys", "only slices are left out", 2, GOLD.replace("id a", `id a ${manyKeys}`), GOLD],
  ["noisy-unmatched", "the ids that do match are the noisy sentences", 4, TWO, TWO, { noisy: "a\nz\n" }],
  [
    "one-training-file",
    "the user has given one file, and no count depends on it",
    4,
    files("de", "en"),
    files("de", "en"),
    { train: GOLD },
  ],
  ["unmatched-file", "the gold has no such part", 4, files("de", "en"), files("de", "en", "fr")],
  ["unused-option", "the option is another task's", 2, GOLD, GOLD, { keepSingletons: true }],
];

/** The counts are right at the thresholds that the user gave. */
const TESTED_ELSEWHERE = ["optimistic"];

describe("warnings", () => {
  test.for(WARNINGS)("%s: the score is right, as %s", async ([code, , correct, gold, predictions, options]) => {
    const { total, problems } = await score(gold, predictions, options);
    expect(problems).toContainEqual(expect.objectContaining({ code, severity: "warning" }));
    expect(total.fine.micro.correct).toBe(correct);
    expect(problems.map(({ message }) => message).join(" ")).not.toMatch(/\bcheck\b|may be|might|if that/i);
  });

  test("there are no others", () => {
    const sources = readdirSync("shared", { recursive: true }).filter(
      (name) => name.endsWith(".ts") && !/^(tasks\/coref|service|evaluation\/(audit|agree))\b/.test(name),
    );
    const code = sources.map((name) => readFileSync(`shared/${name}`, "utf8")).join("");
    const warned = [...code.matchAll(/\bwarn\(\s*"([\w-]+)"/g)].map(([, name]) => name);
    expect(new Set(warned)).toEqual(new Set([...WARNINGS.map(([name]) => name), ...TESTED_ELSEWHERE]));
  });
});

test("one training file that is named after a language is refused for several", async () => {
  const { problems } = await score(files("de", "en"), files("de", "en"), { train: files("en_train") });
  expect(problems).toMatchObject([{ severity: "error", code: "missing-file" }]);
});

test.for(["conlleval", "strict", "baseline"])("IOB1 is read without a warning under the %s rule", async (decode) => {
  const [iob1, iob2] = ["I-PER I-PER B-PER I-LOC O I-LOC", "B-PER I-PER B-PER B-LOC O B-LOC"].map((row) =>
    columns(tags(row)).repeat(5),
  );
  for (const sides of [
    [iob1, iob2],
    [iob2, iob1],
  ]) {
    const { total, problems } = await score(...sides, { decode });
    expect([total.fine.micro, problems]).toMatchObject([{ gold: 20, predicted: 20, correct: 20 }, []]);
  }
});
