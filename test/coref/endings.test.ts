import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { evaluate } from "../../shared/evaluation/evaluate.js";
import { parseOptions } from "../../shared/evaluation/options.js";
import { conllu, filesOf, HEADER, sentences } from "../corefud/support.js";
import { conll, jsonLines } from "./support.js";

async function reportOn(gold, predictions, options, keepDoubts) {
  const named = (side, name) => filesOf(typeof side === "string" ? { [name]: side } : side);
  const inputs = { gold: named(gold, "gold"), predictions: named(predictions, "predictions") };
  return (await evaluate({ ...inputs, options, keepDoubts, skipInterval: true })).report;
}

const WORDS = ["Ada", "Byron", "fed", "her", "cat", "and", "it", "purred", "today"];
const inCells = (cells, words = WORDS, name = "(d); part 000") =>
  conll(
    cells
      .split(" ")
      .map((cell, at) => `${words[at]}=${cell}`)
      .join(" "),
    name,
  );
const CELLS = "(1 1) - (1)|(2 2) - (2) - -";
const GOLD = inCells(CELLS);
const OTHER = inCells(CELLS, WORDS.toReversed(), "(e); part 000");
const RIGHT = JSON.parse("[[[0, 1], [3, 3]], [[3, 4], [6, 6]]]");
const WRONG = JSON.parse("[[[0, 1], [6, 6]]]");
const TEXT = WORDS.join(" ");
const IN_CHARACTERS = JSON.parse("[[[0, 9], [14, 17]], [[14, 21], [26, 28]]]");
const moved = (start, end, clusters = RIGHT) => clusters.map((chain) => chain.map(([a, b]) => [a + start, b + end]));
const json = (fields) => jsonLines({ doc_key: "d", ...fields });
const KEY = conllu("Ana=(e1--1) vio un=(e2--2 faro=e2) / ∅1:nsubj=(e1--1) Lo=(e2--1) pintó ella=(e1--1)");
const pairsOf = (count) => Array.from({ length: count }, (_, at) => `(${at}) (${at})`).join(" ");
const empties = (count) => Array.from({ length: count }, (_, at) => ({ doc_key: `n${at}`, clusters: [] }));

/** Each warning, why the score is right all the same, and files that give it. */
const WARNINGS = [
  [
    "token-text",
    "the tokens around a word that is spelled otherwise line up",
    GOLD,
    inCells(CELLS, WORDS.with(2, "fde")),
  ],
  [
    "cut-token",
    "most mentions end where tokens do, so the others are the system's mistakes",
    GOLD,
    json({
      text: TEXT,
      clusters: [
        [
          [0, 7],
          [14, 17],
        ],
        IN_CHARACTERS[1],
      ],
    }),
    { predOffsets: "characters" },
  ],
  [
    "mention-text",
    "nine in ten texts bear the offsets out, so the others are the system's mistakes",
    conll(pairsOf(5)),
    json({
      clusters: [Array.from({ length: 10 }, (_, at) => [at, at])],
      clusters_strings: [Array.from({ length: 10 }, (_, at) => `w${at || "x"}`)],
    }),
  ],
  ["missing-document", "the user has asked for it to be scored as empty", GOLD + OTHER, GOLD, { pad: true }],
  ["extra-document", "every gold document has its own response", GOLD, GOLD + OTHER],
  ["document-name", "the two files pair, hold one document each, and name no other", GOLD, inCells(CELLS, WORDS, "x")],
  [
    "unread-file",
    "other files answer every gold document",
    { "a.conll": GOLD },
    { "a.conll": GOLD, "b.json": '{"clusters": 1}' },
  ],
  ["touching-pieces", "a mention is its set of tokens", GOLD, inCells("(1a) (1a) - (1)|(2 2) - (2) - -")],
  ["repeated-mention", "the system wrote it twice, and it counts once", GOLD, json({ clusters: [...RIGHT, [[0, 1]]] })],
  ["null-mention", "it has no place in the text", GOLD, json({ clusters: [[null]], clusters_strings: [[]] })],
  ["singletons", "the official scorers count them too", conll(`${pairsOf(50)} -`), conll(`${pairsOf(50)} (99)`)],
  [
    "many-documents",
    "only the list is cut",
    json({ clusters: RIGHT }) + jsonLines(...empties(10_000)),
    json({ clusters: RIGHT }) + jsonLines(...empties(10_000)),
  ],
  ["zeros-left-out", "the gold has only words, so a zero is neither right nor wrong", json({ clusters: RIGHT }), KEY],
  ["no-mentions", "the system found none, and wrote none elsewhere", KEY, KEY.replace(/Entity=.*/g, "_")],
  ["no-heads", "the official scorer takes the first node too", KEY, KEY.replace("-head-other", "")],
  ["bad-head", "the official scorer takes the first node too", KEY, KEY.replace("(e2--2", "(e2--0")],
  ["no-dependencies", "the system gave none, so only the position is left", KEY, KEY.replace("1:nsubj", "_")],
  ["unclosed-bracket", "the official scorer leaves such a mention out too", KEY, KEY.replace("Entity=e2)", "_")],
  ["missing-part", "the official scorer takes the parts that there are", KEY, KEY.replace("(e2--1)", "(e2[1/2]--1)")],
  ["stray-text", "it marks no mention", KEY, KEY.replace(/(vio.*)_\n/, "$1Entity=e5\n")],
  [
    "range-brackets",
    "the official scorer passes over them too",
    KEY,
    KEY.replace("3\tun", `3-4\tx${"\t_".repeat(7)}\tEntity=(e9--1)\n$&`),
  ],
];

describe("warnings", () => {
  test.for(WARNINGS)("%s: the score is right, as %s", async ([code, , gold, predictions, options]) => {
    const { status, problems } = await reportOn(gold, predictions, options);
    expect([status, problems.find((problem) => problem.code === code)?.severity]).toEqual(["scored", "warning"]);
    expect(problems.map(({ message }) => message).join(" ")).not.toMatch(/\bcheck\b|may be|might/i);
  });

  test("there are no others", () => {
    const sources = readdirSync("shared/tasks/coref", { recursive: true }).filter((name) => name.endsWith(".ts"));
    const code = sources.map((name) => readFileSync(`shared/tasks/coref/${name}`, "utf8")).join("");
    const warned = [...code.matchAll(/\bwarn\(\s*"([\w-]+)"/g)].map(([, name]) => name);
    expect(new Set(warned)).toEqual(new Set(WARNINGS.map(([name]) => name)));
  });
});

const shifted = ["Ada", "Byron", "her", "cat", "and", "so", "it", "purred", "today"];
const chainAt = (start) => [[0, 2, 4, 6].map((at) => [start + at, start + at])];
const manyZeros = HEADER + sentences(`a ${Array(501).fill("∅1:obj=(e1--1)").join(" ")}`);
const cutWords = [[0, 5, 11, 15, 19].map((start) => [start, start + 1])];
const SECOND = KEY.replace("id = d", "id = e");

/** Each refusal that proposes options, and the headline under each of those. */
const REFUSALS = [
  ["missing-document", GOLD + OTHER, GOLD, {}, [2 / 3]],
  ["missing-document", KEY + SECOND, SECOND, {}, [2 / 3]],
  ["mention-in-two-chains", json({ clusters: [...RIGHT, [[0, 1]]] }), GOLD, {}, [1]],
  [
    "token-count",
    GOLD,
    json({
      tokens: ["Ada Byron", ...WORDS.slice(2)],
      clusters: [
        [
          [0, 0],
          [2, 2],
        ],
        moved(-1, -1)[1],
      ],
    }),
    {},
    [1],
  ],
  ["token-text", GOLD, json({ tokens: WORDS.with(0, "Ad").with(1, "aByron"), clusters: RIGHT }), {}, [1]],
  ["token-text", GOLD, json({ tokens: WORDS.map(() => "_"), clusters: RIGHT }), {}, [1]],
  ["token-text", GOLD, json({ tokens: shifted, clusters: RIGHT }), {}, [1]],
  [
    "text-differs",
    GOLD,
    json({ text: TEXT.replace(/\S/g, "_"), clusters: IN_CHARACTERS }),
    { predOffsets: "characters" },
    [1],
  ],
  [
    "offset-unit",
    GOLD,
    json({
      clusters: RIGHT,
      clusters_strings: [
        ["a", "b"],
        ["c", "d"],
      ],
    }),
    {},
    [1],
  ],
  [
    "offset-unit",
    GOLD,
    json({
      clusters: RIGHT,
      clusters_strings: [
        ["Ada Byron", "her"],
        ["her cat", "it"],
      ],
    }),
    { endExclusive: true },
    [1],
  ],
  ["offset-range", GOLD, json({ clusters: IN_CHARACTERS }), {}, [1]],
  ["offset-range", GOLD, json({ span_clusters: RIGHT }), {}, [1]],
  [
    "offset-range",
    json({
      clusters: [
        [
          [0, 1],
          [8, 9],
        ],
      ],
    }),
    inCells("(1) - - - - - - - (1)"),
    {},
    [1],
  ],
  ["cut-token", GOLD, json({ text: TEXT, clusters: cutWords }), { predOffsets: "characters" }, [0]],
  ["end-exclusive", GOLD, json({ clusters: moved(0, 1) }), {}, [1, 0.125]],
  ["offsets-moved", GOLD, json({ span_clusters: moved(0, 2) }), {}, [0.125]],
  [
    "end-exclusive",
    conllu("a=(e1--1) b c=(e1--1) d"),
    json({
      clusters: [
        [
          [0, 1],
          [2, 3],
        ],
      ],
    }),
    {},
    [1, 0],
  ],
  ["offsets-from-one", GOLD, json({ clusters: moved(1, 1) }), {}, [1, 0]],
  [
    "document-order",
    jsonLines({ clusters: chainAt(0) }, { clusters: chainAt(21) }),
    jsonLines({ clusters: chainAt(21) }, { clusters: chainAt(0) }),
    {},
    [0],
  ],
  ["other-clusters", GOLD, json({ clusters: RIGHT, mine: [[[8, 8]]] }), {}, [1, 0]],
  ["other-clusters", GOLD, json({ clusters: RIGHT, out: [] }), {}, [0, 1]],
  ["other-clusters", GOLD, json({ predicted_clusters: [], mine: RIGHT }), {}, [1, 0]],
  ["other-clusters", json({ chains: RIGHT, links: [[[8, 8]]] }), GOLD, {}, [1, 0]],
  ["unknown-cluster-key", GOLD, json({ clusters: RIGHT, predictions: [["Ada Byron", "her"]] }), {}, [1]],
  ["other-clusters", json({ clusters: RIGHT, span_clusters: [[[8, 9]]] }), GOLD, {}, [1, 0]],
  ["other-clusters", GOLD, json({ predicted_clusters: [], mine: RIGHT }), { keys: { clusters: "mien" } }, [0, 1]],
  ["other-clusters", json({ clusters: [[[8, 8]]], mine: RIGHT }), GOLD, { keys: { gold: "mien" } }, [0, 1]],
  ["no-clusters", json({ predicted_clusters: RIGHT }), GOLD, {}, [1]],
  ["no-clusters", GOLD, json({ gold_clusters: RIGHT }), {}, [1]],
  ["gold-has-predictions", json({ clusters: RIGHT, predicted_clusters: WRONG }), GOLD, {}, [1]],
  ["too-many-zeros", manyZeros, manyZeros, { keepSingletons: true }, [1]],
];

describe("refusals", () => {
  test.for(REFUSALS)(
    "%s (%#): each option that it proposes works",
    async ([code, gold, predictions, options, values]) => {
      const { status, problems } = await reportOn(gold, predictions, options);
      expect([status, problems[0].code]).toEqual(["invalid", code]);
      const mended = [];
      for (const fix of problems[0].fixes) {
        const parsed = parseOptions({ ...options, ...fix.options });
        expect(parsed).toHaveProperty("options");
        mended.push((await reportOn(gold, predictions, parsed.options)).headline?.value);
      }
      expect(mended).toEqual(values.map((value) => expect.closeTo(value, 9)));
    },
  );

  test.for([
    ["empty", "-"],
    ["a copy of the gold", undefined],
  ])("a last column that is %s, beside another with brackets, is refused", async ([, last]) => {
    const both = GOLD.replace(/\t(\S+)$/gm, (_, cell) => `\tNN\t(7)\t${last ?? cell}`);
    expect((await reportOn(GOLD, both)).problems).toMatchObject([{ severity: "error", code: "other-column", line: 2 }]);
  });

  test("a contest keeps a doubt as a marked warning, and scores the file as it was read", async () => {
    const report = await reportOn(GOLD, json({ clusters: moved(0, 1) }), {}, true);
    expect(report).toMatchObject({ headline: { value: 0.125 }, problems: [{ severity: "warning", doubt: true }] });
  });
});
