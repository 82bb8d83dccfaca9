import { describe, expect, test } from "vitest";
import { show } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { conllu } from "../corefud/support.js";
import { seeded } from "../ner/slip-corpus.js";
import { conll, jsonLines, score, scoreFiles } from "./support.js";

const KEY = conll("Ada=(0 Byron=0) fed=- her=(0)|(1 cat=1) and=- it=(1) saw=- her=(0)");
const TEXT = "Ada Byron fed her cat and it saw her";
const GOLD = JSON.parse("[[[0, 1], [3, 3], [8, 8]], [[3, 4], [6, 6]]]");
/** The system has found one of the three links. */
const FOUND = JSON.parse("[[[0, 1], [3, 3]]]");
const IN_CHARACTERS = JSON.parse("[[[0, 9], [14, 17]]]");
const json = (fields) => jsonLines({ doc_key: "d", ...fields });
const each = (clusters, change) => clusters.map((chain) => chain.map(change));
const excluded = (clusters) => each(clusters, ([start, end]) => [start, end + 1]);
const linksOf = ({ total }) => total?.exact.muc.recallCounts;
const refusalOf = ({ total, codes }) => total ?? codes[0];

describe("a record that still has the gold in clusters", () => {
  test.for([
    ["a name that only holds the letters of str", { mistral_prediction: FOUND }],
    ["a name that holds those of reference", { coreference_output: FOUND }],
    ["characters", { text: TEXT, pred_clusters_char: IN_CHARACTERS }],
    ["both units", { text: TEXT, pred_clusters: FOUND, predClustersChar: IN_CHARACTERS }],
    ["an answer after a draft", { response: `<think>${JSON.stringify(GOLD)}</think> ${JSON.stringify(FOUND)}` }],
    ["an answer that is repeated", { response: `${JSON.stringify(FOUND)}, so: ${JSON.stringify(FOUND)}` }],
    ["an answer without singletons", { response: `Chains: ${JSON.stringify(FOUND)}\nSingletons: []` }],
    ["PreCo's triples", { predicted_clusters: each(excluded(FOUND), (pair) => [0, ...pair]) }],
  ])("is scored by its predictions, with %s", async ([, fields]) => {
    expect(linksOf(await score(KEY, json({ clusters: GOLD, ...fields })))).toEqual([1, 3]);
  });

  test.for([
    ["a tool's name", { mistral_clusters: FOUND }, "other-clusters"],
    ["a tool's name, in characters", { text: TEXT, fastcoref_char_clusters: IN_CHARACTERS }, "other-clusters"],
    ["only the mentions' texts", { llm_clusters: [["Ada Byron", "her"]] }, "other-clusters"],
    ["a marked text", { response: "[Ada Byron](1) fed [her](1) cat" }, "other-clusters"],
    ["chains of an unknown shape", { output: [{ at: FOUND[0], words: ["Ada Byron", "her"] }, {}] }, "other-clusters"],
    ["a generated text", { generated_text: "<m> Ada Byron | 1 </m> fed" }, "other-clusters"],
    ["mentions of an unknown shape", { llm_chains: each(FOUND, (span) => ({ span })) }, "other-clusters"],
    ["two answers", { response: `As in [[[0, 1], [8, 8]]]: ${JSON.stringify(FOUND)}` }, "bad-clusters"],
    ["an example and an empty answer", { response: "As in [[[0, 1], [8, 8]]], it is []" }, "bad-clusters"],
    ["an answer that is taken back", { response: `${JSON.stringify(FOUND)}. Without singletons: []` }, "bad-clusters"],
    ["only a draft", { response: `<think>${JSON.stringify(FOUND)} or` }, "bad-clusters"],
  ])("is refused, with %s", async ([, fields, code]) => {
    expect(refusalOf(await score(KEY, json({ clusters: GOLD, ...fields })))).toBe(code);
  });

  test("is refused if it lacks the key that an option names", async () => {
    expect(refusalOf(await score(KEY, json({ clusters: GOLD }), { keys: { clusters: "mine" } }))).toBe(
      "other-clusters",
    );
  });
});

test.for([
  ["the model's name", { model: "spanbert-large" }],
  ["the mentions' texts", { cluster_words: each(GOLD, () => "w") }],
  ["their heads", { word_clusters: [[1, 3, 8]] }],
])("a perfect run is scored beside %s", async ([, fields]) => {
  expect(linksOf(await score(KEY, json({ clusters: GOLD, ...fields }), { trustOffsets: true }))).toEqual([3, 3]);
});

test.for([
  [
    "wl-coref's",
    { document_id: "d", cased_words: TEXT.split(" "), clusters: excluded(GOLD), span_clusters: excluded(FOUND) },
    "clusters",
    "span_clusters",
  ],
  ["a script's", { clusters: FOUND, original: GOLD }, "original", "clusters"],
])("%s file of both sides needs both keys named", async ([, record, gold, clusters]) => {
  const both = jsonLines(record);
  for (const keys of [{}, { clusters }]) expect(refusalOf(await score(both, both, { keys }))).toBe("other-clusters");
  expect(linksOf(await score(both, both, { keys: { gold, clusters } }))).toEqual([1, 3]);
});

test.for([
  ["links beside the chains", { clusters: FOUND, predicted_links: GOLD }, "other-clusters"],
  ["each sentence's mentions beside the chains", { clusters: FOUND, pred_mentions: GOLD }, "other-clusters"],
  ["links alone", { clusters: [0, 2, 4, 6].map((at) => [at, at + 2].map((token) => [token, token])) }, "bad-clusters"],
  ["padded lists", { clusters: GOLD.map((chain) => [...chain, [0, 0], [0, 0]].slice(0, 4)) }, "bad-clusters"],
  ["the documents of a batch", { clusters: [GOLD] }, "nested-clusters"],
])("%s are not scored as chains", async ([, fields, code]) => {
  expect(refusalOf(await score(KEY, json(fields)))).toBe(code);
});

test.for(["(1-person)", "(1_PER)"])("the type in %s does not join a chain's mentions into one", async (cell) => {
  const { problems } = await score(conll("(1) - (1)"), conll(`${cell} - ${cell}`));
  expect(problems[0]).toMatchObject({ code: "bad-label", message: expect.stringContaining("only the number") });
});

test("gold that has the predictions in its last column is refused", async () => {
  const response = conll("(1) - (1)");
  expect(refusalOf(await score(response.replace(/\t(\S+)$/gm, "\t(7)\t$1"), response))).toBe("other-column");
});

describe("a file of the system's input among its output", () => {
  test("is refused where the others have their predictions under another key", async () => {
    const gold = { "d.key": KEY, "e.key": KEY.replace("(d)", "(e)") };
    const other = json({ doc_key: "e", clusters: GOLD, predicted_clusters: FOUND });
    const scoreWith = (clusters) => scoreFiles(gold, { "d.json": json({ clusters }), "e.json": other });
    expect(refusalOf(await scoreWith(GOLD))).toBe("mixed-cluster-keys");
    expect(linksOf(await scoreWith(FOUND))).toEqual([2, 6]);
  });

  test("is refused where the output has no names", async () => {
    const files = { "d.json": json({ clusters: GOLD }), "out.json": jsonLines({ clusters: FOUND }) };
    expect(refusalOf(await scoreFiles({ "d.key": KEY }, files))).toBe("gold-copy");
  });
});

test("Stanza's CoNLL-U is not scored as empty", async () => {
  const response = conllu("Ada=(e1--1) she=(e1--1)").replace(/Entity=.*/g, "start_char=0|coref_chains=unit-id0");
  expect(refusalOf(await score(conll("Ada=(1) she=(1)"), response))).toBe("unread-mentions");
});

describe("documents without tokens", () => {
  const windows = jsonLines({ doc_key: "d_0", clusters: FOUND }, { doc_key: "d_1", clusters: [[[1, 1]]] });

  test("are refused where they may be windows of one gold document", async () => {
    expect(refusalOf(await score(KEY, windows))).toBe("split-document");
    expect(linksOf(await score(KEY, windows, { trustOffsets: true }))).toEqual([1, 3]);
  });

  test("are no windows if the first has the gold's whole text", async () => {
    expect(linksOf(await score(KEY, windows.replace("{", `{"text": "${TEXT}", `)))).toEqual([1, 3]);
  });

  test("are refused if their names and their texts pair them differently", async () => {
    const numbered = (texts) => jsonLines(...texts.map((text, id) => ({ id, text, clusters: FOUND })));
    const texts = [TEXT, TEXT.replace("cat", "dog")];
    expect(refusalOf(await score(numbered(texts), numbered(texts.toReversed())))).toBe("document-name");
  });
});

describe("offsets", () => {
  /** One chain, of unevenly spaced mentions of one or two tokens. */
  const chainOf = (count) => {
    let start = 0;
    return [
      Array.from({ length: count }, (_, at) => {
        start += 3 + ((at * at) % 11);
        return [start, start + Number(at % 3 === 0)];
      }),
    ];
  };
  const LONG = chainOf(60);

  test("of a folder's short files count as those of its long ones", async () => {
    const files = (write) => ({ "a.json": write("a", LONG), "b.json": write("b", chainOf(6)) });
    const included = files((doc_key, clusters) => jsonLines({ doc_key, clusters }));
    const without = files((doc_key, clusters) => jsonLines({ doc_key, clusters: excluded(clusters) }));
    expect(linksOf(await scoreFiles(included, without))).toEqual([64, 64]);
    expect(linksOf(await scoreFiles(without, included))).toEqual([64, 64]);
    const folder = Object.entries(without).map(([name, text]) => memoryFile(name, text));
    expect((await show(folder)).files.map(({ readAs }) => readAs.offsets)).toEqual(["tokens", "tokens"]);
  });

  test.for([
    ["count one more token", ([start, end]) => [start + 1, end + 1]],
    ["count five fewer", ([start, end]) => [start - 5, end - 5]],
    ["exclude their ends", ([start, end]) => [start, end + 1]],
  ])("that %s from late in the file are refused", async ([, move]) => {
    const response = json({ clusters: each(LONG, (mention, at) => (at < 46 ? mention : move(mention))) });
    expect(refusalOf(await score(json({ clusters: LONG }), response))).toBe("offsets-drift");
    expect(linksOf(await score(json({ clusters: LONG }), response, { trustOffsets: true }))).toEqual([45, 59]);
  });

  test("that miss evenly spaced gold are the system's own mistakes", async () => {
    const spaced = (late) => [Array.from({ length: 60 }, (_, at) => Array(2).fill(4 * at + (at < 46 ? 0 : late)))];
    expect(linksOf(await score(json({ clusters: spaced(0) }), json({ clusters: spaced(1) })))).toEqual([45, 59]);
  });

  const SHORT = JSON.parse("[[[0, 1], [5, 5], [14, 14], [30, 30]], [[8, 9], [19, 19], [24, 26], [37, 37]]]");
  const movedBy = (shift, clusters = SHORT) => each(clusters, (pair) => pair.map((at) => at + shift(pair[0])));
  const documents = (all) => all.map((clusters, at) => json({ doc_key: `d${at}`, clusters })).join("");
  const shortOutcome = async (all, options) =>
    (await score(documents(all.map(() => SHORT)), documents(all), options)).codes[0] ?? "scored";
  const GROWN = movedBy((start) => Math.floor(start / 7));
  const WRONG = JSON.parse("[[[2, 4], [10, 13], [15, 18], [20, 23], [27, 29], [31, 36]]]");

  test.for([
    ["grow apart from the gold's", [GROWN]],
    ["fall behind the gold's", [movedBy((start) => -Math.floor(start / 7))]],
    ["are shifted, in other chains", [movedBy(() => 4, [SHORT.flat()])]],
    ["are shifted by another number in each", [4, 7, 12].map((shift) => movedBy(() => shift))],
  ])("of short documents that %s are refused", async ([, all]) => {
    expect([await shortOutcome(all), await shortOutcome(all, { trustOffsets: true })]).toEqual([
      "offsets-drift",
      "scored",
    ]);
  });

  const fewer = (count) => [movedBy(() => 4, [SHORT.flat().slice(0, count)])];
  const late = (from) => [movedBy((start) => (start < from ? 0 : 2))];
  const jumping = (step) => [movedBy((start) => Math.floor(start / 12) * step)];

  test.for([
    ["three that grow apart", late(30), late(24)],
    ["five under one shift", fewer(4), fewer(5)],
    ["steps of three tokens at most", jumping(4), jumping(3)],
    ["a third of those without a match", [GROWN, WRONG, WRONG, [[[2, 4]]]], [GROWN, WRONG, WRONG]],
  ])("in short documents, drift takes %s", async ([, scored, refused]) => {
    expect(await shortOutcome(scored)).not.toBe("offsets-drift");
    expect(await shortOutcome(refused)).toBe("offsets-drift");
  });

  test("random mentions in short documents are not taken for drift", async () => {
    const below = seeded(3);
    const random = (count) => {
      const mentions = Array.from({ length: count }, (_, at) => 5 * at + below(4)).map((at) => [at, at + below(2)]);
      return [mentions.filter((_, at) => at % 2 === 0), mentions.filter((_, at) => at % 2 === 1)];
    };
    for (let run = 0; run < 30; run++) {
      const counts = Array.from({ length: 1 + below(10) }, () => 4 + below(8));
      const { codes } = await score(documents(counts.map(random)), documents(counts.map(random)));
      expect(codes).not.toContain("offsets-drift");
    }
  });

  // Each word has two subwords.
  const subtoken_map = Array.from({ length: 1000 }, (_, at) => at >> 1);
  const inSubwords = each(LONG, ([start, end]) => [2 * start, 2 * end + 1]);
  const gold = json({ subtoken_map, clusters: inSubwords });

  test.for([
    ["subwords without the map", [inSubwords[0].slice(0, 20)], undefined, subtoken_map],
    ["words beside a map", [LONG[0].slice(0, 20)], subtoken_map, undefined],
  ])("that count %s are refused, and the advice works", async ([, predicted_clusters, given, advised]) => {
    expect(refusalOf(await score(gold, json({ predicted_clusters, subtoken_map: given })))).toBe("subword-offsets");
    expect(linksOf(await score(gold, json({ predicted_clusters, subtoken_map: advised })))).toEqual([19, 59]);
  });
});

describe("ordinary runs", () => {
  test.for(["[(6, 6), (8, 8)]", "[[[6, 6]], [[8, 8]]]"])("an answer's singletons count, as %s", async (list) => {
    const { total } = await score(KEY, json({ response: `${JSON.stringify(FOUND)}\n**Singletons:** ${list}` }));
    expect(total.exact.mentions.recallCounts).toEqual([4, 5]);
  });

  test.for([
    { model: "SpanBERT large" },
    { meta: { model: { name: "x" } } },
    { system_prompt: "Find the chains" },
    { generated_at: "1 May" },
    { layout: "two columns" },
    { predicates: [[2, 2]] },
  ])("a perfect one is scored beside %o", async (fields) => {
    expect(linksOf(await score(KEY, json({ clusters: GOLD, ...fields })))).toEqual([3, 3]);
  });

  test.for([{}, { model: "x" }])("documents are read from a list under a key, beside %o", async (fields) => {
    const records = (clusters) => ["a", "b"].map((doc_key) => ({ doc_key, clusters }));
    const run = JSON.stringify({ ...fields, results: records(FOUND).reverse() });
    const gold = jsonLines(...records(GOLD));
    expect(linksOf(await score(gold, run))).toEqual(linksOf(await score(gold, jsonLines(...records(FOUND)))));
  });

  test("a gold is read beside a tool's key that is still empty", async () => {
    expect(linksOf(await score(json({ clusters: GOLD, span_clusters: [] }), KEY))).toEqual([3, 3]);
  });

  test("a part that the gold leaves out is no window, where the gold has parts", async () => {
    const parts = (...names) => jsonLines(...names.map((doc_key) => ({ doc_key, clusters: GOLD })));
    expect(linksOf(await score(parts("a_0", "a_1", "b_0"), parts("a_0", "a_1", "b_0", "b_1")))).toEqual([9, 9]);
  });

  test("chains of two that share mentions are scored beside longer chains, or with the option", async () => {
    const links = json({ clusters: [0, 2, 4, 6].map((at) => [at, at + 2].map((token) => [token, token])) });
    const gold = json({ clusters: JSON.parse("[[[0, 0], [2, 2], [4, 4]]]") });
    const other = json({ doc_key: "e", clusters: GOLD });
    expect(linksOf(await score(gold + other, links + other))).toEqual([4, 5]);
    expect(linksOf(await score(gold, links, { trustOffsets: true }))).toEqual([1, 2]);
  });

  test("many wrong ends in a row, with matches between them, are the system's own mistakes", async () => {
    const chain = Array.from({ length: 60 }, (_, at) => [5 * at, 5 * at]);
    const found = chain.map(([start, end], at) => [start, end + Number(at >= 48 && at % 4 > 0)]);
    expect(linksOf(await score(json({ clusters: [chain] }), json({ clusters: [found] })))).toEqual([50, 59]);
  });
});
