import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { blindGold } from "../../shared/evaluation/blind.js";
import { inspectGold } from "../../shared/evaluation/inspect.js";
import { checkBlind, packInput } from "../../shared/service/contests/blind-input.js";
import { datasetInputs } from "../../shared/service/contests/dataset-files.js";
import { scoreChecked } from "../../shared/service/contests/score-checked.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { WRITERS as COREF_WRITERS } from "../coref/writers.js";
import { sentencePair } from "../formats/sentences.js";
import { BARE_WRITERS, i2b2, spanTable, WRITERS } from "../formats/writers.js";
import { jsonLines } from "../ner/support.js";
import { unzipped } from "./support.js";

// A format that is added to the lists of writers is tested here too, as gold and as predictions.

const textOf = ({ words, gaps }) => words.map((word, at) => gaps[at] + word).join("");
const writerOf = (wanted) => WRITERS.find(([name]) => name === wanted)[1];

/** Words with `open` and `close` as words of their own around each entity. */
const padded = (open, close) => (sentences) =>
  sentences
    .map(({ words, entities }) => {
      const marked = [...words];
      for (const [start, end, label] of entities) {
        marked[start] = `${open(label)} ${marked[start]}`;
        marked[end - 1] += ` ${close(label)}`;
      }
      return `${marked.join(" ")}\n`;
    })
    .join("");

const withTextAnd = (fields) => (all) => jsonLines(all.map((one) => ({ text: textOf(one), ...fields(one) })));
const tagsOf = (one) => JSON.parse(writerOf("tags in JSON Lines")([one])).ner_tags;
const spansOf = (name, one) => JSON.parse(writerOf(name)([one])).entities;

const GOLD_WRITERS = [
  ...WRITERS,
  [
    "OpenNLP",
    padded(
      (label) => `<START:${label}>`,
      () => "<END>",
    ),
  ],
  [
    "padded XML",
    padded(
      (label) => `<${label}>`,
      (label) => `</${label}>`,
    ),
  ],
  [
    "words and tags",
    (all) =>
      all
        .map(
          (one) =>
            `${tagsOf(one)
              .map((tag, at) => `${one.words[at]} ${tag}\n`)
              .join("")}\n`,
        )
        .join(""),
  ],
  ["a text and token offsets", withTextAnd((one) => ({ entities: one.entities })), "tokens"],
  ["a text and tags", withTextAnd((one) => ({ tags: tagsOf(one) }))],
  [
    "tokens and characters",
    withTextAnd((one) => ({ tokens: one.words, entities: spansOf("code points", one) })),
    "characters",
  ],
];

const inI2b2 = (sentences) => sentences.map((one, at) => memoryFile(`d${at}.xml`, i2b2(one)));

/** The files of one side, as those of the part `en`. */
const filesOf = (written) =>
  typeof written === "string" || written instanceof Uint8Array
    ? [memoryFile("en", written)]
    : written.map((file) => ({ ...file, name: `en/${file.name}` }));

/** A contest's gold with its input. Nothing if the gold is refused. */
async function host(written, goldOffsets) {
  const files = [...filesOf(written), memoryFile("dataset.json", JSON.stringify({ goldOffsets }))];
  const inputs = await datasetInputs(files);
  const blind = (await inspectGold(inputs)).valid ? await blindGold(inputs) : { problems: [] };
  return "problems" in blind ? undefined : { inputs, blind, zip: await packInput(blind, files) };
}

/** A submission's score, or else why it has none. */
async function submit({ inputs, blind, zip }, written, metric) {
  const [predictions, phase] = [filesOf(written), { tracks: false, metric }];
  const check = await checkBlind(zip, predictions, phase);
  if (!check.valid) return `invalid: ${check.problems[0].message}`;
  const run = { ...inputs, predictions, skipInterval: true };
  const { score } = await scoreChecked(run, { ...blind, parts: ["en"] }, phase, { ...check, tried: check.parts });
  return score.error ?? score.figures[0].value;
}

const sides = (seed, length) =>
  fc.sample(sentencePair, { seed, numRuns: length }).reduce(
    ([a, b], [one, other]) => [
      [...a, one],
      [...b, other],
    ],
    [[], []],
  );

/** Each changes the last lines of a file, whose start is thus sound. */
const DAMAGE = {
  "a line end in a tag": (line) => line.replace(/(<[^/>]+> ?\S+?)( ?<)/, "$1\n$2"),
  "a lost closing tag": (line) => line.replace(/<\/[^>]+>|<END>/, ""),
  "a lost opening tag": (line) => line.replace(/<[^/>]+>/, ""),
  "a lost bracket": (line) => line.replace(/<(?=PER|START)/, ""),
  "a second layer before": (line) => line.replace(/(.)(B-PER)/, "$1B-ORG$1$2"),
  "a second layer after": (line) => line.replace(/(.)(B-PER)/, "$1$2$1B-ORG"),
  "a layer of the same label": (line) => line.replace(/(.)(B-PER)/, "$1$2$1$2"),
  "a second layer after a space": (line) => line.replace("B-PER", "B-ORG B-PER"),
  "a lost word": (line) => line.replace(/^\S+[ \t](B-PER)$/, "$1"),
  "tags in place of a word": (line) => line.replace(/^\S+([ \t])(B-PER)$/, "$2$1$2"),
};

async function damaged(written, damage) {
  const late = (text) =>
    text
      .split("\n")
      .map((line, at, all) => (at >= all.length - 30 ? damage(line) : line))
      .join("\n");
  if (typeof written === "string") return late(written);
  if (written instanceof Uint8Array) return written;
  return Promise.all(written.map(async (file) => memoryFile(file.name, late(String(await buffer(file.open()))))));
}

describe("one text with two sets of labels gives the same input, or a refusal", () => {
  test.for(GOLD_WRITERS)("%s", async ([, write, offsets]) => {
    for (const seed of [1, 2, 3]) {
      const [one, other] = await Promise.all(sides(seed, 12).map((side) => host(write(side), offsets)));
      expect(unzipped(one.zip)).toEqual(unzipped(other.zip));
      expect(one.zip.equals(other.zip)).toBe(true);
    }
  });

  test.for(GOLD_WRITERS)("%s, damaged", async ([, write, offsets]) => {
    const [sound, other] = sides(4, 600).map(write);
    const expected = unzipped((await host(sound, offsets)).zip);
    for (const [name, damage] of Object.entries(DAMAGE)) {
      const written = await damaged(other, damage);
      const contest = written !== other && (await host(written, offsets));
      if (contest) expect.soft(unzipped(contest.zip), name).toEqual(expected);
    }
  });

  test("i2b2, which has a file for each document, damaged too", async () => {
    const [sound, other] = sides(8, 9).map(inI2b2);
    const expected = (await host(sound)).zip;
    expect((await host(other)).zip.equals(expected)).toBe(true);
    for (const [name, damage] of Object.entries(DAMAGE)) {
      const contest = await host(await damaged(other, damage));
      if (contest) expect.soft(unzipped(contest.zip), name).toEqual(unzipped(expected));
    }
    expect(await submit(await host(other), other, "fine.micro.f1")).toBe(1);
  });

  test("a table of spans, whose rows show which documents have entities, is refused", async () => {
    const [table] = sides(8, 9).map(spanTable);
    const { problems } = await blindGold({ gold: filesOf(table) });
    expect(problems).toMatchObject([{ code: "doubtful-word" }]);
  });

  test("and so does every format that has the same words", async () => {
    const [sentences] = sides(5, 12).map((side) =>
      side.map((one) => ({ ...one, gaps: one.gaps.map((gap) => gap && " ") })),
    );
    const inputs = new Map();
    for (const [, write, offsets] of GOLD_WRITERS) {
      const input = unzipped((await host(write(sentences), offsets)).zip);
      const text = Object.values(input).join("");
      const kind = `${[/"id"|# id/, /"text"/, /"tokens"|_ _ _/].map((field) => field.test(text))}`;
      if (!kind.startsWith("true")) expect(input).toEqual(inputs.get(kind) ?? input);
      inputs.set(kind, input);
    }
  });
});

/** The sentences as the input has them, with the gold's entities. */
function asDownloaded(zip, sentences) {
  const records = unzipped(zip)["en.jsonl"]?.trimEnd().split("\n").map(JSON.parse);
  return sentences.map((one, at) => {
    const text = records?.[at].text ?? one.words.join(" ");
    return { ...one, gaps: ["", ...(text.match(/\s+/g) ?? [])] };
  });
}

/** A team cannot give an option, so its file must show what its offsets count. */
const SUBMITTED = [
  ...WRITERS.filter(([, , offsets]) => offsets === undefined),
  ...BARE_WRITERS,
  ["a text and tags", withTextAnd((one) => ({ tags: tagsOf(one) }))],
  ["tags alone", (all) => all.map((one) => `${tagsOf(one).join("\n")}\n\n`).join("")],
];
const bareSpans = (name) => (all) => jsonLines(all.map((one) => ({ entities: spansOf(name, one) })));

describe("predictions that are right for the input get 100", () => {
  test.for(GOLD_WRITERS)("with gold as %s", async ([, write, offsets]) => {
    // With fewer than ten, the names of brat's documents are in the order of the sentences.
    const [sentences] = sides(6, 9);
    const contest = await host(write(sentences), offsets);
    const right = asDownloaded(contest.zip, sentences);
    const hasTokens = /"tokens"|_ _ _/.test(Object.values(unzipped(contest.zip)).join(""));
    const scores = {};
    for (const [other, writeOther] of [
      ...SUBMITTED,
      ["bare offsets", bareSpans(hasTokens ? "tokens" : "code points")],
    ]) {
      scores[other] = await submit(contest, writeOther(right), "fine.micro.f1");
    }
    expect(Object.entries(scores).filter(([, score]) => score !== 1)).toEqual([]);
  });
});

test.for(GOLD_WRITERS)(
  "what the check accepts is scored, though a word differs from gold as %s",
  async ([, write, offsets]) => {
    const [sentences] = sides(7, 9);
    const run = sentences.with(4, { ...sentences[4], words: sentences[4].words.with(1, "[UNK]") });
    const score = await submit(
      await host(write(sentences), offsets),
      writerOf("tags in JSON Lines")(run),
      "fine.micro.f1",
    );
    expect(String(score)).toMatch(/^(1$|invalid)/);
  },
);

test.for(GOLD_WRITERS)(
  "what the check accepts is scored, though sentences are split otherwise than in gold as %s",
  async ([, write, offsets]) => {
    const [sentences] = sides(7, 9);
    const rows = sentences.flatMap((one) => tagsOf(one).map((tag, at) => `${one.words[at]}\t${tag}\n`));
    const score = await submit(await host(write(sentences), offsets), rows.join(""), "fine.micro.f1");
    expect(String(score)).toMatch(/^(1$|invalid)/);
  },
);

describe("coreference", () => {
  const TEXT = [
    ["Ada", "Byron", "said", "she", "liked", "北京", "😀"],
    ["It", "was", "her", "home", "café", "."],
  ];
  const MENTIONS = [
    [0, 1],
    [3, 3],
    [5, 5],
    [7, 7],
    [9, 9],
    [10, 11],
  ];
  const chains = fc.array(fc.nat(2), { minLength: MENTIONS.length, maxLength: MENTIONS.length });
  const documents = (seed) =>
    fc.sample(chains, { seed, numRuns: 3 }).map((chainOf, at) => ({
      name: `d${at}`,
      sentences: TEXT,
      glued: [],
      clusters: [0, 1]
        .map((chain) => MENTIONS.filter((_, mention) => chainOf[mention] === chain))
        .filter((some) => some.length > 0),
    }));
  const writers = Object.entries(COREF_WRITERS);
  // Maverick's key is one of predictions, so such gold is refused.
  const goldWriters = writers.filter(([name]) => name !== "Maverick");
  const inLastDocument = (change) => (text) =>
    text.replace(/(?<=\(d2\).*\n)[^#]+/, (rows) => rows.replace(/.+/g, change));
  const COLUMN_DAMAGE = {
    "only brackets": (text) => text.replace(/^[^#\n].*\t/gm, ""),
    "only brackets, late": inLastDocument((row) => row.split("\t").at(-1)),
    "brackets twice": (text) => text.replace(/^[^#\n].*\t(.*)/gm, "$1\t$1"),
    "numbers and brackets": (text) => text.replace(/^(?:d[ \t])?(?:0\t(?=\d))?(\d+)[ \t].*\t/gm, "$1\t"),
  };

  test.for(goldWriters)("two sets of chains give the same input, or a refusal: %s", async ([, { write, offsets }]) => {
    for (const [name, damage] of [["none", String], ...Object.entries(COLUMN_DAMAGE)]) {
      const [one, other] = await Promise.all([1, 2].map((seed) => host(damage(write(documents(seed))), offsets)));
      if (name === "none" || (one && other)) expect.soft(unzipped(one.zip), name).toEqual(unzipped(other.zip));
    }
  });

  const inConllu = (all) =>
    all
      .map(({ name, sentences, clusters }) => {
        const brackets = (token) =>
          clusters
            .flatMap((mentions, chain) =>
              mentions.map(([first, last]) => {
                const opening = token === first ? `(${name}e${chain}-thing-1` : "";
                return token === last ? `${opening || `${name}e${chain}`})` : opening;
              }),
            )
            .join("");
        let token = 0;
        const row = (word, at) =>
          `${at + 1}\t${word}\t_\t_\t_\t_\t${at}\t_\t_\t${brackets(token++).replace(/^./, "Entity=$&") || "_"}\n`;
        const blocks = sentences.map((words, at) => `# sent_id = ${name}-${at}\n${words.map(row).join("")}\n`);
        return `# newdoc id = ${name}\n# global.Entity = eid-etype-head-other\n${blocks.join("")}`;
      })
      .join("");

  function inKnowtator({ name, sentences, clusters }) {
    const words = sentences.flat();
    const text = words.join(" ");
    const startOf = (token) => words.slice(0, token).reduce((sum, word) => sum + word.length + 1, 0);
    const annotation = (id, label, [first, last]) =>
      `<annotation id="${id}" type="identity"><class id="${label}" label="${label}"/><span start="${startOf(first)}" end="${startOf(last + 1) - 1}">${words.slice(first, last + 1).join(" ")}</span></annotation>\n`;
    const vertex = (id) => `<vertex id="n${id}" annotation="${id}"/>\n`;
    const chains = clusters.map((mentions, chain) => {
      const ids = mentions.map((_, at) => `m${chain}-${at}`);
      const triple = (id) => `<triple subject="nc${chain}" property="Coreferring strings" object="n${id}"/>\n`;
      return {
        annotations: [
          annotation(`c${chain}`, "IDENTITY chain", mentions[0]),
          ...mentions.map((mention, at) => annotation(ids[at], "Noun Phrase", mention)),
        ],
        graph: [...[`c${chain}`, ...ids].map(vertex), ...ids.map(triple)],
      };
    });
    const [annotations, graph] = ["annotations", "graph"].map((key) => chains.flatMap((one) => one[key]).join(""));
    const xml = `<knowtator-project>\n<document id="${name}" text-file="${name}.txt">\n${annotations}<graph-space id="g">\n${graph}</graph-space></document></knowtator-project>\n`;
    return [memoryFile(`${name}.xml`, xml), memoryFile(`${name}.txt`, text)];
  }

  test("Knowtator gives the same input for two sets of chains, and 100 for right predictions", async () => {
    const [first, second] = [1, 2].map((seed) => documents(seed).flatMap(inKnowtator));
    const [one, other] = [await host(first), await host(second)];
    expect(unzipped(one.zip)).toEqual(unzipped(other.zip));
    expect(await submit(one, first, "exact.muc.f1")).toBe(1);
  });

  test("CorefUD gives the same input for two sets of chains, and 100 for right predictions", async () => {
    const [one, other] = await Promise.all([1, 2].map((seed) => host(inConllu(documents(seed)))));
    expect(unzipped(one.zip)).toEqual(unzipped(other.zip));
    expect(await submit(one, inConllu(documents(1)), "head.muc.f1")).toBe(1);
  });

  test.for(goldWriters)(
    "what the check accepts is scored, though a word differs from gold as %s",
    async ([, { write, offsets }]) => {
      const run = documents(1).map((one) => ({ ...one, sentences: TEXT.with(0, TEXT[0].with(2, "[UNK]")) }));
      const score = await submit(
        await host(write(documents(1)), offsets),
        COREF_WRITERS["JSON Lines"].write(run),
        "exact.muc.f1",
      );
      expect(String(score)).toMatch(/^(1$|invalid)/);
    },
  );

  test.for(goldWriters)("right predictions get 100 with gold as %s", async ([, { write, offsets }]) => {
    const contest = await host(write(documents(1)), offsets);
    const scores = [];
    for (const [other, writer] of writers.filter(([, { offsets: needed }]) => needed === undefined)) {
      scores.push([other, await submit(contest, writer.write(documents(1)), "exact.muc.f1")]);
    }
    expect(scores.filter(([, score]) => score !== 1)).toEqual([]);
  });
});
