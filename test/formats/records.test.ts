import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { counts, jsonLines, totalOf } from "../ner/support.js";

const json = JSON.stringify;
const SENTENCES = [
  "Ada_Byron/PER left Lund/LOC on Monday",
  "nothing happened after that",
  "the Marlow_Glass_Works/ORG hired Ivo/PER",
  "from Upper_Lenn/LOC to Tarnby/LOC is far",
  "so said Tessa_Quill/PER of Fennel_Press/ORG",
  "it rained in Oslo/LOC again",
].map((marked) => {
  const sentence = { words: [], tags: [], spans: [] };
  for (const [phrase, label] of marked.split(" ").map((part) => part.split("/"))) {
    const [first, start] = [sentence.words.length, [...sentence.words, ""].join(" ").length];
    const words = phrase.split("_");
    sentence.words.push(...words);
    sentence.tags.push(...words.map((_, at) => (label ? `${at ? "I" : "B"}-${label}` : "O")));
    const text = words.join(" ");
    if (label) sentence.spans.push({ start, end: start + text.length, first, last: first + words.length, text, label });
  }
  return { ...sentence, text: sentence.words.join(" ") };
});
const GOLD = SENTENCES.map(({ words, tags }) => words.map((word, at) => `${word} ${tags[at]}\n`).join("")).join("\n");
const ALL = counts(9, 9, 9);

const records = (write) => jsonLines(SENTENCES.map(write));
const withSpans = (write) => records(({ text, spans }) => ({ text, entities: spans.map(write) }));
const microOf = (report) => [report.problems, report.total?.fine.micro];
const pairs = (spans) => spans.map(({ text, label }) => [text, label]);

test.for([
  ["a key of its own", records(({ text, spans }) => ({ text, found: spans }))],
  ["a label under entity", withSpans(({ text, label }) => ({ word: text, entity: label }))],
  ["a start and a length", withSpans(({ start, text, label }) => ({ a: text.length, b: start, c: label }))],
  ["a number beside the offsets", withSpans(({ start, end, label }, n) => ({ n, a: start, b: end, c: label }))],
  ["offsets as strings in a list", withSpans(({ start, end, label }) => [`${start}`, `${end}`, label])],
  ["a pair of offsets as strings", withSpans(({ start, end, label }) => ({ span: [`${start}`, `${end}`], label }))],
  ["a text after the label", withSpans(({ start, end, label, text }) => [start, end, label, text])],
  ["a label after the text", withSpans(({ start, end, label, text }) => [start, end, text, label])],
  [
    "a text, a label and two tokens",
    records(({ words, spans }) => ({ tokens: words, ner: spans.map((s) => [s.text, s.label, s.first, s.last - 1]) })),
  ],
  ["spans of two shapes", withSpans((s, at) => (at ? [s.start, s.end, s.label] : s))],
  ["keys with dots", records(({ text, spans }) => ({ "doc.text": text, "doc.spans": spans }))],
  ["tagged tokens as objects", records(({ words, tags }) => ({ x: words.map((w, at) => ({ w, t: tags[at] })) }))],
  [
    "chunks beside the tags",
    records(({ words, tags }) => ({ tokens: words, chunk_tags: words.map(() => "B-NP"), ner_tags: tags })),
  ],
  [
    "relations beside the spans",
    records(({ text, spans }) => ({ text, relations: [{ from: 0, to: 1, type: "near" }], found: spans })),
  ],
  ["records deep in the file", json({ a: { b: SENTENCES.map(({ text, spans }) => ({ c: text, d: spans })) } })],
])("records with %s are read as gold and as predictions", async ([, file]) => {
  expect(microOf(await score(file, GOLD))).toMatchObject([[], ALL]);
  expect(microOf(await score(GOLD, file))).toMatchObject([[], ALL]);
});

test.for([
  ["gold_spans", "pred_spans"],
  ["true_entities", "entities"],
  ["truth", "predictions"],
  ["found", "modelPrediction"],
])("%s and %s in one record are each read by their side", async ([gold, predicted]) => {
  const file = records(({ text, spans }) => ({ text, [predicted]: spans.slice(1), [gold]: spans }));
  expect(microOf(await score(file, file))).toMatchObject([[], counts(9, 4, 4)]);
});

test("a label that is a number under a key of its own is not passed over", async () => {
  const labels = ["PER", "LOC", "ORG"];
  const file = withSpans(({ start, end, label }) => ({ start, end, label_id: labels.indexOf(label) }));
  expect((await score(GOLD, file)).problems[0].message).toContain("--labels");
  expect(microOf(await score(GOLD, file, { labels }))).toMatchObject([[], ALL]);
});

test("entities that first come after the sample are found", async () => {
  const [empty, last] = [[], [{ a: 4, b: 8, c: "PER" }]].map((found) => ({ text: "Ada left", found }));
  const file = jsonLines([...Array(600).fill(empty), last]);
  const gold = `${"Ada O\nleft O\n\n".repeat(600)}Ada O\nleft B-PER\n`;
  expect(microOf(await score(gold, file))).toMatchObject([[], counts(1, 1, 1)]);
});

test.for([
  ["its key changes", { entites: [[0, 3, "PER"]] }, "mixed-keys"],
  ["predictions appear", { entities: [], predictions: [[0, 3, "PER"]] }, "mixed-keys"],
  ["a span loses its label", { entities: [{ start: 0, end: 3, note: "x" }] }, "bad-span"],
  ["a span's offsets are renamed", { entities: [{ start_at: 0, until: 9, text: "Ada", label: "PER" }] }, "bad-span"],
])("a file is refused where %s after the sample", async ([, fields, code]) => {
  const usual = { text: "Ada", entities: [{ start: 0, end: 3, label: "PER" }] };
  const file = jsonLines([...Array(600).fill(usual), { text: "Ada", ...fields }]);
  expect((await score("Ada B-PER\n\n".repeat(601), file)).problems).toMatchObject([{ code, line: 601 }]);
});

test("a record without the key has no entities, which the report says", async () => {
  const file = records(({ spans }) => (spans.length > 0 ? { entities: pairs(spans) } : {}));
  const report = await score(GOLD, file);
  expect(microOf(report)).toMatchObject([[], ALL]);
  expect(report.readAs[1].notes).toEqual(['no entities in the 1 record without "entities"']);
});

test.for([
  ["two keys with spans", records(({ text, spans }) => ({ text, a: spans, b: spans.slice(1) }))],
  ["an empty usual key", records(({ text, spans }) => ({ text, entities: [], found: spans }))],
  ["two fields that repeat", withSpans(({ start, end, label }, at) => ({ start, end, a: label, b: "xy"[at] }))],
])("a gold with %s is refused, and the first option reads it", async ([, gold]) => {
  const [{ severity, fixes }] = (await score(gold, GOLD)).problems;
  expect([severity, fixes.length]).toEqual(["error", 2]);
  expect(microOf(await score(gold, GOLD, fixes[0].options))).toMatchObject([[], ALL]);
});

test("keys takes a path into a list", async () => {
  const file = records(({ text, spans }) => ({ text, runs: [{ x: spans }, { x: [] }] }));
  expect(microOf(await score(GOLD, file, { keys: { spans: "runs.0.x" } }))).toMatchObject([[], ALL]);
});

test("numbers that are out of order pair as the option says", async () => {
  const gold = jsonLines([..."XYZ"].map((label, id) => ({ id, tags: [`B-${label}`] })));
  const predictions = jsonLines([2, 0, 1].map((example) => ({ example, tags: [`B-${"XYZ"[example]}`] })));
  const [{ fixes }] = (await score(gold, predictions)).problems;
  const reports = await Promise.all(fixes.map(({ options }) => score(gold, predictions, options)));
  expect(reports.map(({ headline }) => headline.value)).toEqual([1, 0]);
});

describe("sections", () => {
  const span = (where) => ({ start: 0, end: 4, label: "LOC", where });
  const predictions = jsonLines([{ id: 1, entities: [span("body")] }]);

  test("a field that names the record's texts keeps equal offsets apart", async () => {
    const gold = jsonLines([{ id: 1, head: "Tarn floods", body: "Oslo too", entities: [span("head"), span("body")] }]);
    expect(microOf(await score(gold, predictions))).toMatchObject([[], counts(2, 1, 1)]);
  });

  test("without those texts, an option must say what the field is", async () => {
    const gold = jsonLines([{ id: 1, entities: [span("head"), span("body")] }]);
    const [{ fixes }] = (await score(gold, predictions)).problems;
    const reports = await Promise.all(fixes.map(({ options }) => score(gold, predictions, options)));
    expect(reports.map(({ total }) => total.fine.micro)).toMatchObject([counts(2, 1, 1), counts(1, 1, 1)]);
  });
});

describe("a model's answer", () => {
  const lines = (write) => (spans) => spans.map(write).join("\n") || "No entities found.";
  const byLabel = (spans) =>
    ["PER", "LOC", "ORG"].map((label) => [label, spans.flatMap((s) => (s.label === label ? [s.text] : []))]);

  test.for([
    ["Python's tuples", (spans) => `[${spans.map((s) => `('${s.text}', '${s.label}')`).join(", ")}]`],
    ["prose around it", (spans) => `Sure [as asked]: ${json(pairs(spans))}\nThat's all.`],
    ["an object on each line", lines(({ text, label }) => json({ text, label }))],
    ["keys that change", (spans) => json(spans.map((s, at) => (at ? { name: s.text, type: s.label } : s)))],
    ["text (LABEL)", lines((s) => `- ${s.text} (${s.label})`)],
    ["LABEL: text", (spans) => `Here they are:\n${lines((s, at) => `${at + 1}. **${s.label}**: ${s.text}`)(spans)}`],
    [
      "a line for each label",
      (spans) => lines(([label, texts]) => `${label}: ${texts.join(", ") || "None"}`)(byLabel(spans)),
    ],
  ])("may be %s", async ([, write]) => {
    const file = records(({ spans }) => ({ response: write(spans) }));
    expect(microOf(await score(GOLD, file))).toMatchObject([[], ALL]);
  });

  test.for([
    ["OpenAI", (content) => ({ response: { body: { choices: [{ message: { role: "assistant", content } }] } } })],
    ["Anthropic", (text) => ({ result: { message: { content: [{ thinking: "[]" }, { type: "text", text }] } } })],
    ["Gemini", (text) => ({ response: { candidates: [{ content: { parts: [{ text }] } }] } })],
  ])("in the batch output of %s pairs by custom_id, and a failed request predicts nothing", async ([, wrap]) => {
    const gold = records(({ text, spans }, at) => ({ id: `s${at}`, text, entities: spans }));
    const answers = SENTENCES.map(({ spans }, at) => ({
      id: `batch_${9 - at}`,
      custom_id: `s${at}`,
      ...(at === 5 ? { error: { message: "overloaded" } } : wrap(json(pairs(spans)))),
    }));
    const report = await score(gold, jsonLines(answers.toReversed()));
    expect(microOf(report)).toMatchObject([[{ code: "broken-answers", line: 1 }], counts(9, 8, 8)]);
  });

  test("that is cut short does not pass for a list inside it", async () => {
    const file = records(({ spans }, at) => ({ response: json(pairs(spans)).slice(0, at ? undefined : -4) }));
    expect(microOf(await score(GOLD, file))).toMatchObject([[{ code: "broken-answers" }], counts(9, 7, 7)]);
  });

  test.for([
    [4, "scored"],
    [5, "invalid"],
  ])("in an unknown form, %i times of 6, is %s", async ([times, status]) => {
    const file = records((_, at) => ({ response: at < times ? "Ada => PER" : "[]" }));
    expect((await score(GOLD, file)).status).toBe(status);
    expect((await score(GOLD, file, { pad: true })).status).toBe("scored");
  });
});

test("links are found by their values, and the id of an annotation is none", async () => {
  const linked = (key) => withSpans((span, at) => ({ ...span, ref: `T${at}`, [key]: `Q${span.start}` }));
  expect((await score(linked("a"), linked("b"))).total.links.at1.strict).toMatchObject(ALL);
  expect((await score(linked("a"), linked("b"), { keys: { link: "ref" } })).total.links.at1.strict).toMatchObject(ALL);
  const plain = withSpans((span, at) => ({ ...span, id: `T${at}`, kb_id: "" }));
  expect((await score(plain, plain)).total.links).toBeUndefined();
});

describe("with every key renamed, and nested at any depth", () => {
  const name = fc.stringMatching(/^[bcdfghjkmqvwxz]{3,6}$/);
  const nest = (path, value) => path.reduceRight((inner, key) => ({ [key]: inner }), value);
  const WAYS = {
    offsets: ({ text, spans }) => [text, spans.map((s) => [s.start, s.end, s.label])],
    "offsets and texts": ({ text, spans }) => [text, spans.map((s) => [s.start, s.end, s.label, s.text, 0.5])],
    lengths: ({ text, spans }) => [text, spans.map((s, at) => [s.start, s.text.length, s.label, at])],
    tokens: ({ words, spans }) => [words, spans.map((s) => [s.first, s.last, s.label, s.text])],
    "tokens without texts": ({ words, spans }) => [words, spans.map((s) => [s.first, s.last, s.label])],
    strings: ({ text, spans }) => [text, pairs(spans)],
    tags: ({ words, tags }) => [words, tags],
  };
  const layout = fc.record({
    names: fc.uniqueArray(name, { minLength: 8, maxLength: 8 }),
    order: fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 }),
    depths: fc.array(fc.array(name, { maxLength: 2 }), { minLength: 8, maxLength: 8 }),
    isWrapped: fc.boolean(),
  });

  test.for(Object.keys(WAYS))("%s give the same score, or a refusal whose option does", async (way) => {
    let scored = 0;
    for (const { names, order, depths, isWrapped } of fc.sample(layout, { seed: 23, numRuns: 12 })) {
      const field = (at, value) => nest([names[at], ...depths[at]], value);
      const renamed = (item) =>
        Array.isArray(item) ? Object.assign({}, ...order.map((at) => at in item && field(at, item[at]))) : item;
      const all = SENTENCES.map(WAYS[way]).map(([words, items]) => ({
        ...field(5, words),
        ...field(6, items.map(renamed)),
      }));
      const file = isWrapped ? json(field(7, all)) : jsonLines(all);
      for (const sides of [
        [file, GOLD],
        [GOLD, file],
      ]) {
        const first = await score(...sides);
        const fixes = first.status === "scored" ? [] : (first.problems[0].fixes ?? []);
        const reports = [first, ...(await Promise.all(fixes.map(({ options }) => score(...sides, options))))];
        const right = reports.some(({ total }) => total?.fine.micro.f1 === 1);
        expect(right, `${file.slice(0, 300)} ${json(first.problems)}`).toBe(true);
        if (first.status === "scored") scored++;
      }
    }
    expect(scored).toBeGreaterThan(12);
  });
});

test("a link may be a number, or a list of numbers", async () => {
  const record = (...entities) => JSON.stringify({ text: "Lund and Oslo", entities });
  const gold = record({ start: 0, end: 4, wikipedia_id: 17 }, { start: 9, end: 13, wikipedia_id: 22 });
  const { links } = await totalOf(gold, record({ text: "Lund", wiki_ids: [17, 3] }, { text: "Oslo", wiki_ids: [5] }));
  expect(links.inKb).toMatchObject(counts(2, 2, 1));
});

test("a warning counts the strings that take another occurrence than the gold's", async () => {
  const gold = "Lund O\nstreet O\nin O\nLund B-LOC\nor O\nOslo B-LOC\n";
  const { total, problems } = await score(gold, '{"entities": [["Lund", "LOC"], ["street", "LOC"], ["Oslo", "LOC"]]}');
  expect(total.fine.micro).toMatchObject(counts(2, 3, 1));
  expect(problems).toMatchObject([{ code: "other-occurrence", message: expect.stringMatching(/^1 string .*"Lund"/) }]);
});

describe("a linker's strings, of which one takes another occurrence", () => {
  const lund = { text: "Lund", kb_id: "Q1" };
  const gold = jsonLines(
    [5, ...Array(29).fill(0)].map((start) => ({
      text: "Lund Lund or Oslo",
      entities: [{ ...lund, start, end: start + 4 }],
    })),
  );
  const run = (...more) => jsonLines([[lund, ...more], ...Array(29).fill([lund])].map((entities) => ({ entities })));

  test("are refused if all are the gold's mentions, and the proposed option scores them", async () => {
    const [problem] = (await score(gold, run())).problems;
    expect(problem).toMatchObject({ severity: "error", code: "given-mentions", line: 1 });
    expect((await score(gold, run(), problem.fixes[0].options)).total.links.inKb).toMatchObject(counts(30, 30, 29));
  });

  test("are scored if the system found a mention of its own", async () => {
    const { total } = await score(gold, run({ text: "Oslo", kb_id: "Q2" }));
    expect(total.links.inKb).toMatchObject(counts(30, 31, 29));
  });
});

test("a label counts as the gold's in another of Unicode's forms", async () => {
  const columns = (form) => `a B-Größe\n\nb B-PER\n`.normalize(form);
  expect((await score(columns("NFC"), columns("NFD"))).total.fine.micro).toMatchObject(counts(2, 2, 2));
});
