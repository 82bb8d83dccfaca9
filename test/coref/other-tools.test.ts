import { describe, expect, test } from "vitest";
import { blindGold } from "../../shared/evaluation/blind.js";
import { correct } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { conll, score, scoreFiles } from "./support.js";

const KEY = conll("Ada=(0 Byron=0) left=- / She=(0) saw=- Lund=(1) / It=(1) slept=-");
const SENTENCES = [
  ["Ada", "Byron", "left"],
  ["She", "saw", "Lund"],
  ["It", "slept"],
];
/** From 1, with the end excluded. The second chain has a mention too many. */
const CHAINS = [
  [
    [1, 1, 3],
    [2, 1, 2],
  ],
  [
    [2, 3, 4],
    [3, 1, 2],
    [3, 2, 3],
  ],
];
const MUC = { recallCounts: [2, 2], precisionCounts: [2, 3] };

describe("CoreNLP", () => {
  const tag = (name, ...inner) => `<${name}>${inner.flat().join("")}</${name}>\n`;
  const sentences = SENTENCES.map((words) =>
    tag(
      "sentence",
      tag(
        "tokens",
        words.map((word) => tag("token", tag("word", word))),
      ),
    ),
  );
  const chains = CHAINS.map((chain) =>
    tag(
      "coreference",
      chain.map(([sentence, start, end]) =>
        tag("mention", tag("sentence", sentence), tag("start", start), tag("end", end)),
      ),
    ),
  );
  const xml = (...rest) =>
    `<?xml version="1.0"?>\n${tag("root", tag("document", tag("sentences", sentences), ...rest))}`;
  const XML = xml(tag("coreference", chains));
  const json = {
    sentences: SENTENCES.map((words, index) => ({ index, tokens: words.map((word) => ({ word })) })),
    corefs: {
      ...CHAINS.map((chain) => chain.map(([sentNum, startIndex, endIndex]) => ({ sentNum, startIndex, endIndex }))),
    },
  };

  test.for([
    ["XML", XML],
    ["JSON", JSON.stringify(json)],
    ["indented JSON", JSON.stringify({ docId: "d.txt", ...json }, null, 2)],
  ])("as %s is scored", async ([, response]) => {
    expect((await score(KEY, response)).total.exact.muc).toMatchObject(MUC);
  });

  test("files with names of their own pair by their words", async () => {
    const gold = { "a.key": KEY.replaceAll("Ada", "Eve").replace("(d)", "(e)"), "b.key": KEY };
    const { total } = await scoreFiles(gold, { "1.xml": XML, "2.xml": XML.replace("Ada", "Eve") });
    expect(total.exact.muc.precisionCounts).toEqual([4, 6]);
  });

  test.for([
    ["without chains", xml(), "no-clusters"],
    ["with a mention that has no end", XML.replace("<end>3</end>", ""), "bad-clusters"],
    ["with a mention past its sentence", XML.replace("<end>3</end>", "<end>5</end>"), "offset-range"],
  ])("output %s is refused", async ([, response, code]) => {
    expect((await score(KEY, response)).codes).toEqual([code]);
  });
});

describe("scorch", () => {
  const scorch = (chains) =>
    JSON.stringify({
      name: "d-000",
      type: "clusters",
      clusters: {
        ...chains.map((chain) => chain.map(([sentence, start, end]) => `${sentence - 1}.${start - 1}-${end - 2}`)),
      },
    });
  const GOLD = scorch([CHAINS[0], CHAINS[1].slice(0, 2)]);

  test("is scored against CoNLL, and against itself without distances", async () => {
    const [{ total }, own] = [await score(KEY, scorch(CHAINS)), await score(GOLD, scorch(CHAINS))];
    expect(total.exact.muc).toMatchObject(MUC);
    expect({ ...own.total.overlap, distances: [] }).toEqual({ ...total.overlap, distances: [] });
    expect(Object.values(own.total.exact.distances).filter(({ recallCounts }) => recallCounts[1] > 0)).toEqual([]);
  });

  test("is not presumed of pairs of offsets in a record of its type", async () => {
    const record = { doc_key: "d", clusters: [[0, 3].map((start) => [start, start + 1])], tokens: [..."abcdef"] };
    const { total } = await score(JSON.stringify(record), JSON.stringify({ ...record, type: "clusters" }));
    expect(total.exact.muc.f1).toBe(1);
  });

  test("with mentions that are only numbers is refused, with a way to write them that works", async () => {
    const record = (write, ...chains) =>
      JSON.stringify({ type: "clusters", clusters: chains.map((ids) => ids.map(write)) });
    const run = (write) => score(record(write, [0, 1, 2], [3, 4, 5]), record(write, [0, 1, 3], [2, 4, 5]));
    expect((await run(Number)).problems[0].message).toContain("write 7 as [7, 7]");
    expect((await run((id) => [id, id])).total.exact.muc.f1).toBe(0.5);
  });

  test("as gold without sentences is neither handed out nor corrected", async () => {
    const gold = [memoryFile("d.json", GOLD)];
    for (const { problems } of [await blindGold({ gold }), await correct(gold, [])])
      expect(problems).toMatchObject([{ code: "no-text", line: 1 }]);
  });

  test.for([
    KEY,
    JSON.stringify({
      doc_key: "d",
      clusters: [
        [
          [0, 1],
          [3, 3],
        ],
      ],
    }),
  ])("as gold is refused beside offsets through the document (%#)", async (response) => {
    expect((await score(GOLD, response)).codes).toEqual(["offset-range"]);
  });
});

describe("short files in which both sides exclude the end", () => {
  const record = (...clusters) => JSON.stringify({ doc_key: "d", clusters });
  const GOLD = record([
    [0, 2],
    [3, 4],
    [6, 7],
  ]);

  test("are refused where that moves a score, with an option that gives the right one", async () => {
    const response = record([
      [0, 2],
      [3, 4],
      [7, 8],
    ]);
    const { problems } = await score(GOLD, response);
    expect(problems).toMatchObject([{ severity: "error", code: "end-exclusive" }]);
    const found = [];
    for (const { options } of problems[0].fixes)
      found.push((await score(GOLD, response, options)).total.overlap.mentions.recallCounts);
    expect(found).toEqual([
      [2, 3],
      [3, 3],
    ]);
  });

  test("are refused too where every mention has several tokens", async () => {
    const [gold, response] = ["[[0, 2], [3, 5]]", "[[0, 2], [5, 7]]"].map((chain) => record(JSON.parse(chain)));
    const { problems } = await score(gold, response);
    expect(problems).toMatchObject([{ severity: "error", code: "end-exclusive" }]);
    const { total } = await score(gold, response, problems[0].fixes[0].options);
    expect(total.overlap.mentions.recallCounts).toEqual([1, 2]);
  });

  test("are scored where no mentions merely overlap", async () => {
    expect(
      (
        await score(
          GOLD,
          record([
            [0, 2],
            [3, 4],
            [9, 10],
          ]),
        )
      ).total.overlap.mentions.recallCounts,
    ).toEqual([2, 3]);
  });
});
