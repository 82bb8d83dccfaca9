import { describe, expect, test } from "vitest";
import { score, show } from "../../shared/index.js";
import { reportOf } from "../support/reports.js";
import { conll, jsonLines } from "./support.js";

const TOKENS = ["Ada", "Byron", "'s", "😀", "cat", "bit", "her"];
const TEXT = "Ada Byron's 😀 cat bit her";
const GOLD = conll("Ada=(1 Byron=1) 's=- 😀=- cat=- bit=- her=(1)", "(x); part 000");
const chain = (...offsets) => [offsets.flatMap((start, at) => (at % 2 ? [] : [[start, offsets[at + 1]]]))];
const RIGHT = chain(0, 1, 6, 6);
const CHARACTERS = chain(0, 9, 22, 25);
const STRINGS = [["Ada Byron", "her"]];

test.for([
  ["a bare list of clusters", RIGHT, {}, "tokens-inclusive"],
  ["clusters keyed by name", { x: RIGHT }, {}, "tokens-inclusive"],
  ["code points, by their strings", { text: TEXT, clusters: CHARACTERS, clusters_strings: STRINGS }, {}, "characters"],
  [
    "UTF-16 units, by their strings",
    { text: TEXT, clusters: chain(0, 9, 23, 26), clusters_strings: STRINGS },
    {},
    "utf16",
  ],
  ["tokens, by their strings", { text: TEXT, clusters: RIGHT, clusters_strings: STRINGS }, {}, "tokens-inclusive"],
  [
    "white space at a mention's ends",
    { text: TEXT, clusters: chain(0, 9, 21, 25) },
    { predOffsets: "characters" },
    "characters",
  ],
  [
    "characters in the gold's joined tokens",
    { clusters: chain(0, 9, 23, 26), clusters_strings: STRINGS },
    {},
    "characters",
  ],
  ["characters that only the word boundaries show", { text: TEXT, clusters: CHARACTERS }, {}, "characters"],
  ["bytes, by their strings", { text: TEXT, clusters: chain(0, 9, 25, 28), clusters_strings: STRINGS }, {}, "utf8"],
  [
    "offsets from 1, by their strings",
    { clusters: chain(1, 2, 7, 7), clusters_strings: STRINGS },
    {},
    "tokens-inclusive-from-1",
  ],
  ["offsets that are written as strings", { clusters: chain("0", "1", "6", "6") }, {}, "tokens-inclusive"],
  ["a key of its own", { n: 1, links: RIGHT }, {}, "tokens-inclusive"],
  ["a key of its own, and texts", { links: CHARACTERS, link_texts: STRINGS, text: TEXT }, {}, "characters"],
  [
    "a key whose name says so, beside the gold",
    { clusters: chain(2, 2), result: { preds: RIGHT } },
    {},
    "tokens-inclusive",
  ],
  ["the gold under a key whose name says so", { n: 1, gold: chain(2, 2), links: RIGHT }, {}, "tokens-inclusive"],
  ["chains keyed by their ids", { n: 1, entities: { e1: RIGHT[0] } }, {}, "tokens-inclusive"],
  [
    "objects for chains and mentions",
    {
      corefs: [
        {
          id: 1,
          mentions: [
            { start: 0, end: 2 },
            { start: 6, end: 7 },
          ],
        },
      ],
    },
    {},
    "tokens",
  ],
  [
    "a model's answer, with prose around it",
    { clusters: chain(2, 2), choices: [{ message: { content: "Sure: [[(0, 1), (6, 6)]]. Done [1]." } }] },
    {},
    "tokens-inclusive",
  ],
  [
    "sentences of the gold",
    {
      mention_clusters: [
        [
          [0, 0, 2],
          [0, 6, 7],
        ],
      ],
    },
    {},
    "tokens",
  ],
  [
    "Maverick's own tokens",
    { tokens: TEXT.split(/ |(?=yron)|(?=')/), clusters_token_offsets: chain(0, 2, 7, 7) },
    {},
    "tokens-inclusive",
  ],
  [
    "other tokens, on request",
    { tokens: ["Ada Byron", ...TOKENS.slice(2)], clusters: chain(0, 0, 5, 5) },
    { retokenize: true },
    "tokens-inclusive",
  ],
  [
    "keys that an option names",
    { name: "x", clusters: [], out: RIGHT },
    { keys: { clusters: "out", id: "name" } },
    "tokens-inclusive",
  ],
])("predictions with %s", async ([, record, options, offsets]) => {
  for (const indent of [0, 2]) {
    const report = await score(GOLD, JSON.stringify(record, null, indent), options);
    expect(report).toMatchObject({ problems: [], headline: { value: 1 } });
    expect(report.readAs[1]).toMatchObject({ side: "predictions", format: "json", offsets });
  }
});

test("fastcoref's null for a mention on a special token is left out, as its strings leave it out", async () => {
  const record = { text: TEXT, clusters: [[null, ...CHARACTERS[0]]], clusters_strings: STRINGS };
  const report = await score(GOLD, jsonLines(record));
  expect(report).toMatchObject({ problems: [{ code: "null-mention" }], headline: { value: 1 } });
});

test("a mention that cuts a gold token is wrong, is counted, and moves no distance", async () => {
  const gold = conll("Adaline=(1) a=- b=- c=- d=- e=- f=- g=- h=- she=(1)");
  const record = { text: "Adaline a b c d e f g h she", clusters: chain(0, 3, 24, 27) };
  const { total, problems } = await score(gold, jsonLines(record), { predOffsets: "characters" });
  expect([total.exact.mentions.recall, total.overlap.mentions.recall]).toEqual([0.5, 1]);
  expect(total.overlap.distances["0-9"].recallCounts).toEqual([1, 1]);
  expect(problems).toMatchObject([{ code: "cut-token", message: expect.stringContaining("1 mention") }]);
});

const two = GOLD + GOLD.replace("(x)", "(y)");
const inCharacters = { predOffsets: "characters" };

test.for([
  [
    "another text",
    GOLD,
    [{ text: TEXT.replace("cat", "dog"), clusters: [] }],
    inCharacters,
    "text-differs",
    "dog bit her",
  ],
  [
    "characters past the text",
    GOLD,
    [{ text: TEXT, clusters: chain(22, 26) }],
    inCharacters,
    "offset-range",
    "25 characters",
  ],
  ["only white space", GOLD, [{ text: TEXT, clusters: chain(3, 4) }], inCharacters, "offset-range", "white space"],
  [
    "strings that fit no text",
    GOLD,
    [{ clusters: chain(0, 9, 17, 20), clusters_strings: STRINGS }],
    inCharacters,
    "offset-unit",
    '"text"',
  ],
  ["other tokens", GOLD, [{ tokens: TEXT.split(" "), clusters: [] }], {}, "token-count", "--retokenize"],
  ["a mention outside its sentence", GOLD, [{ mention_clusters: [[[1, 0, 1]]] }], {}, "offset-range", "its sentence"],
  ["too few documents without names", two, [{ clusters: RIGHT }], {}, "document-count", "by position"],
  ["a name on one record only", two, [{ doc_key: "x", clusters: [] }, { clusters: [] }], {}, "no-doc-key", "only one"],
  [
    "a key for what coreference lacks",
    GOLD,
    [{ clusters: [] }],
    { keys: { label: "kind" } },
    "unknown-key",
    "clusters",
  ],
  ["no offsets to go by", GOLD, [{ clusters: RIGHT }], { predOffsets: "none" }, "bad-option", "pronouns"],
  ["an unknown format", GOLD, [{ clusters: [] }], { predFormat: "xml" }, "unknown-format", "json"],
])("predictions with %s are refused", async ([, gold, records, options, code, cause]) => {
  const { status, problems } = await score(gold, jsonLines(...records), options);
  expect([status, problems[0]]).toMatchObject(["invalid", { code, message: expect.stringContaining(cause) }]);
});

test("the option keys does not make the gold's record its own predictions", async () => {
  const both = jsonLines({ doc_key: "x", clusters: RIGHT, out: [] });
  expect((await score(both, both, { keys: { clusters: "out" } })).headline.value).toBe(0);
});

test("indented gold is coreference, although its clusters come late", async () => {
  const text = JSON.stringify({ tokens: Array(3000).fill("word"), clusters: RIGHT }, null, 2);
  expect(await score(text, text)).toMatchObject({ task: "coref", headline: { value: 1 } });
});

describe("documents without names", () => {
  const gold = { "a.conll": GOLD, "b.conll": GOLD.replace("(x)", "(y)") };
  const [right, none] = [RIGHT, []].map((clusters) => jsonLines({ clusters }));
  const scoresOf = ({ documents }) => documents.map(({ scores }) => scores.exact.conll);

  test("are refused across the gold's files, where no words show the order", async () => {
    expect((await reportOf(gold, { "out.jsonl": none + right })).problems).toMatchObject([{ code: "document-order" }]);
  });

  test("pair by their words, in any order", async () => {
    const other = GOLD.replace("(x)", "(y)").replace("cat", "dog");
    const records = [
      { tokens: TOKENS.with(4, "dog"), clusters: RIGHT },
      { tokens: TOKENS, clusters: [] },
    ];
    const report = await reportOf({ "a.conll": GOLD, "b.conll": other }, { "out.jsonl": jsonLines(...records) });
    expect([scoresOf(report), report.problems]).toEqual([[0, 1], []]);
  });

  test.for(["guid", "doc_name"])("pair by %s, if it names each gold document", async (key) => {
    const records = [
      { [key]: "y", clusters: RIGHT },
      { [key]: "x", clusters: [] },
    ];
    const report = await score(two, jsonLines(...records));
    expect([scoresOf(report), report.problems]).toEqual([[0, 1], []]);
  });

  test("pair by the names of their files", async () => {
    const report = await reportOf({ "all.conll": two }, { "y.json": right, "x.json": none });
    expect([scoresOf(report), report.problems]).toEqual([[0, 1], []]);
  });

  test("pair by files whose names merely hold the gold's", async () => {
    const report = await reportOf(gold, { "run-b-1.json": right, "run-a-1.json": none });
    expect([scoresOf(report), report.problems]).toEqual([[0, 1], []]);
  });

  test("may be the gold's, and keep their order", async () => {
    const unnamed = conll("(1) (1)", "").repeat(11);
    const report = await score(
      unnamed,
      Array.from({ length: 11 }, (_, at) => conll(at === 9 ? "- -" : "(1) (1)", `n${at}`)).join(""),
    );
    expect(scoresOf(report).indexOf(0)).toBe(9);
  });
});

test.for([
  ["outside any mention", "(1) 1 (1)"],
  ["inside another chain's mention", "(1 2 1)"],
])("a bare chain number %s is refused, as it may be meant as a mention", async ([, cells]) => {
  expect((await score(conll("- - -"), conll(cells))).problems).toMatchObject([{ code: "bad-label", line: 3 }]);
});

test("a comment that ends like a label is no token", async () => {
  const commented = conll("(1 1 1) (1)").replace("\nd\t0\t1", "\n# sent_id = 1\n# text = (COVID-19)$&");
  expect(await score(conll("(1 - 1) (1)"), commented)).toMatchObject({ problems: [], headline: { value: 1 } });
});

test("repairGold keeps a mention in the chain that appears first, and is in the signature", async () => {
  const report = await score(conll("(7) (2)|(7) (2) (2)"), conll("(1) (1) (2) (2)"), { repairGold: true });
  expect([report.headline.value, report.signature]).toEqual([1, expect.stringContaining("two-chains:first")]);
});

test("the warning of singletons gives the count of the file that it names", async () => {
  const chains = Array.from({ length: 25 }, (_, at) => `(${at}) (${at})`).join(" ");
  const files = (...tails) =>
    Object.fromEntries(tails.map((tail, at) => [`${at}.conll`, conll(`${chains} ${tail}`, `d${at}`)]));
  const { problems } = await reportOf(files("- -", "- -", "- -"), files("- -", "(90) -", "(90) (91)"));
  expect(problems).toMatchObject([{ file: "1.conll", message: expect.stringMatching(/has 1 chain .* have 2 more/) }]);
});

test("show gives the first chains with their text", async () => {
  const shown = await show(jsonLines({ text: TEXT, clusters: CHARACTERS, clusters_strings: STRINGS }));
  expect(JSON.stringify(shown)).toContain('"texts":["Ada Byron","her"]');
});

test("tokens and a text are found by what they hold", async () => {
  const tags = TOKENS.map(() => "NN");
  const fieldsOf = async (record) => (await score(GOLD, jsonLines(record))).readAs[1].fields;
  expect(await fieldsOf({ n: 1, a: tags, b: [TOKENS], c: STRINGS, d: RIGHT })).toEqual({ clusters: "d", tokens: "b" });
  expect(await fieldsOf({ a: "Find the chains in this short text, please.", b: TEXT, d: CHARACTERS })).toEqual({
    clusters: "d",
    text: "b",
  });
  const { problems } = await score(GOLD, jsonLines({ n: 1, b: ["So", ...TOKENS], d: RIGHT }));
  expect(problems).toMatchObject([{ code: "token-count" }]);
});

test("a key that is empty in the first records is found in a later one", async () => {
  const records = [
    { doc_key: "x", links: [] },
    { doc_key: "y", links: RIGHT },
  ];
  const { documents } = await score(two, jsonLines(...records));
  expect(documents.map(({ scores }) => scores.exact.conll)).toEqual([0, 1]);
});

test("one file may hold both sides, under keys whose names tell them apart", async () => {
  const both = jsonLines({ tokens: TOKENS, gold_chains: RIGHT, model_chains: chain(0, 1, 4, 4) });
  expect((await score(both, both)).total.exact.mentions.recallCounts).toEqual([1, 2]);
});

test("ends are excluded on both sides, where no mention would otherwise be one token", async () => {
  const clusters = (length) => [Array.from({ length: 60 }, (_, at) => [3 * at, 3 * at + (at < 30 ? 1 : length)])];
  const [gold, predictions] = [1, 2].map((length) => jsonLines({ clusters: clusters(length) }));
  const { readAs } = await score(gold, predictions);
  expect(readAs).toMatchObject(Array(2).fill({ offsets: "tokens", notes: [expect.stringContaining("excluded")] }));
});

test("the Treebank's escapes and another normal form are the same text", async () => {
  const gold = conll("``=- Zoë=(1) ''=- -LRB-=- she=(1) -RRB-=-");
  const inText = { text: '"Zoe\u0308" (she)', clusters: chain(1, 5, 8, 11), clusters_strings: [["Zoë", "she"]] };
  const inTokens = { tokens: ["“", "Zoe\u0308", "”", "(", "she", ")"], clusters: chain(1, 1, 4, 4) };
  for (const record of [inText, inTokens]) {
    expect(await score(gold, jsonLines(record))).toMatchObject({ problems: [], headline: { value: 1 } });
  }
});

test.for([
  ["plain text", "Ada|[e1 Byron|e1] 's 😀 cat bit her|[e1]\n", "text2conllu"],
  [
    "JSON",
    JSON.stringify([{ doc_id: "x", tokens: TOKENS, clusters_token_offsets: RIGHT, clusters_text_mentions: STRINGS }]),
    "json2conllu",
  ],
])("CRAC's %s is named, with its converter", async ([, text, command]) => {
  const message = expect.stringContaining(command);
  for (const sides of [
    [GOLD, text],
    [text, GOLD],
  ]) {
    expect((await score(...sides)).problems).toMatchObject([{ code: "unread-format", message }]);
  }
});
