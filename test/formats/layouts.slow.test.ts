import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { counts, jsonLines } from "../ner/support.js";

const GOLD = "Ada B-PER\nByron I-PER\nleft O\nLund B-LOC\n\nfine O\n";
const TEXT = "Ada Byron left Lund";
const TOKENS = [TEXT.split(" "), ["fine"]];
const TAGS = [["B-PER", "I-PER", "O", "B-LOC"], ["O"]];
const SPANS = [
  { start: 0, end: 9, label: "PER", text: "Ada Byron" },
  { start: 15, end: 19, label: "LOC", text: "Lund" },
];

const json = JSON.stringify;
const codes = ({ problems }) => problems.map(({ code }) => code);
/** Both sentences, each as `write(text, spans)` has it. */
const records = (write) => [write(TEXT, SPANS), write("fine", [])];
const withSpans = (write) => jsonLines(records((text, spans) => ({ text, entities: spans.map(write) })));
const byToken = (write) => jsonLines(TOKENS.map((tokens, at) => tokens.map((token, n) => write(token, TAGS[at][n]))));
const inline = (mark, line = String) =>
  `${line(`${mark("Ada Byron", "PER")} left ${mark("Lund", "LOC")}`)}\n${line("fine")}\n`;

const cluener = (spans, short) =>
  Object.fromEntries(spans.map((s) => [s.label, { [s.text]: [[s.start, s.end - short]] }]));
const region = ({ label, ...span }) => ({ ...span, labels: [label] });
const result = (spans) => ({
  result: [...spans.map((span) => ({ type: "labels", value: region(span) })), { type: "relation", labels: [] }],
});
const task = (content, spans, predictions = []) => ({ data: { content }, annotations: [result(spans)], predictions });

test.for([
  ["Label Studio's export", json(records(task))],
  ["Label Studio's JSON-MIN", json([{ text: TEXT, label: SPANS.map(region) }, { text: "fine" }])],
  [
    "doccano with data",
    jsonLines(records((data, spans) => ({ data, label: spans.map((s) => [s.start, s.end, s.label]) }))),
  ],
  ["spaCy's span groups", jsonLines(records((text, sc) => ({ text, spans: { sc } })))],
  ["spaCy's tuples", withSpans(({ text, start, end, label }) => [text, start, end, label])],
  ["the label first", withSpans(({ start, end, label }) => [label, start, end])],
  ["Flair", withSpans(({ start, end, label }) => ({ start_pos: start, end_pos: end, labels: [{ value: label }] }))],
  [
    "Presidio",
    jsonLines(
      records((full_text, spans) => ({
        full_text,
        spans: spans.map((s) => ({
          entity_type: s.label,
          entity_value: s.text,
          start_position: s.start,
          end_position: s.end,
        })),
      })),
    ),
  ],
  [
    "SpanMarker",
    withSpans(({ start, end, label, text }) => ({ span: text, label, char_start_index: start, char_end_index: end })),
  ],
  ["CLUENER", jsonLines(records((text, spans) => ({ text, label: cluener(spans, 1) })))],
  ["CLUENER's layout with the end excluded", jsonLines(records((text, spans) => ({ text, label: cluener(spans, 0) })))],
  [
    "CMeEE",
    withSpans(({ start, end, label, text }) => ({ start_idx: start, end_idx: end - 1, type: label, entity: text })),
  ],
  [
    "CMeEE with the end excluded",
    withSpans(({ start, end, label, text }) => ({ start_idx: start, end_idx: end, type: label, entity: text })),
  ],
  [
    "spaCy 2's training data",
    json([
      {
        id: 0,
        paragraphs: TOKENS.map((tokens, at) => ({
          sentences: [{ tokens: tokens.map((orth, id) => ({ id, orth, tag: "NN", ner: TAGS[at][id] })) }],
        })),
      },
    ]),
  ],
  ["Stanza's tokens", byToken((text, ner) => ({ text, start_char: 0, end_char: 1, ner }))],
  ["offsets as a pair", withSpans(({ start, end, label }) => ({ name: "Q1", type: label, pos: [start, end] }))],
  ["labels as numbers", withSpans(({ start, end }) => [start, end, start ? 1 : 0]), { labels: ["PER", "LOC"] }],
  [
    "a list for each key of the spans",
    jsonLines(
      records((text, spans) => ({
        text,
        entities: Object.fromEntries(["start", "end", "label"].map((key) => [key, spans.map((span) => span[key])])),
      })),
    ),
  ],
  [
    "Prodigy's token numbers alone",
    jsonLines([
      {
        text: TEXT,
        spans: [
          { token_start: 0, token_end: 1, label: "PER" },
          { token_start: 3, token_end: 3, label: "LOC" },
        ],
      },
      { text: "fine" },
    ]),
  ],
  ["records under a key", json({ version: 1, data: records((text, entities) => ({ text, entities })) })],
  [
    "spaCy's examples under a key",
    json({ classes: ["PER"], annotations: records((text, entities) => [text, { entities }]) }),
  ],
  ["a list for each column", json({ tokens: TOKENS, ner_tags: TAGS })],
  ["pandas' default", json({ tokens: { ...TOKENS }, ner_tags: { ...TAGS } })],
  ["an object for each token", byToken((word, label) => ({ word, label }))],
  ["Simple Transformers", byToken((word, tag) => ({ [word]: tag }))],
  ["NLTK's triples", byToken((word, tag) => [word, "NN", tag])],
  ["tags with attributes", inline((text, label) => `<${label} id="1">${text}</${label}>`)],
  ["a label beside a class", inline((text, label) => `<b class="entity" label="${label}">${text}</b>`)],
  [
    "an element around each line",
    inline(
      (text, label) => `<${label}>${text}</${label}>`,
      (line) => `<s>${line}</s>`,
    ),
  ],
  [
    "numeric escapes",
    inline((text, label) => `<${label}>${text.replace("A", "&#65;").replace("L", "&#x4c;")}</${label}>`),
  ],
  ["OpenNLP", inline((text, label) => `<START:${label}> ${text} <END>`)],
])("%s, as gold and as predictions", async ([, file, options]) => {
  for (const report of [await score(file, GOLD, options), await score(GOLD, file, options)]) {
    expect(report.problems).toEqual([]);
    expect(report.total.fine.micro).toMatchObject(counts(2, 2, 2));
  }
});

const answers = (write) => jsonLines(records((_, spans) => ({ response: write(spans.map((s) => [s.text, s.label])) })));

test.for([
  ["entity and type", answers((pairs) => json(pairs.map(([entity, type]) => ({ entity, type }))))],
  ["a key of its own", answers((pairs) => json({ found: pairs.map(([name, category]) => ({ name, category })) }))],
  ["reasoning first", answers((pairs) => `<think>Is it \`\`\`[]\`\`\`?</think>\n${json(pairs)}`)],
  ["a second fence", answers((pairs) => `\`\`\`json\n${json(pairs)}\n\`\`\`\nAs in \`\`\`x\`\`\`.`)],
  ["a JSON string on each line", jsonLines(records((_, spans) => json(spans.map((s) => [s.text, s.label]))))],
  ["the pipeline's O", jsonLines([[...SPANS, { entity_group: "O", word: "left", start: 10, end: 14 }], []])],
  [
    "strings by label beside the gold",
    jsonLines([
      { text: TEXT, entities: [], predictions: { PER: ["Ada Byron"], LOC: ["Lund"] } },
      { text: "fine", entities: [[0, 4, "X"]], predictions: {} },
    ]),
  ],
  ["CLUENER's submissions", jsonLines(records((_, spans) => ({ label: cluener(spans, 1) })))],
  [
    "SpanMarker's words",
    jsonLines([
      [
        { label: "PER", word_start_index: 0, word_end_index: 2 },
        { label: "LOC", word_start_index: 3, word_end_index: 4 },
      ],
      [],
    ]),
  ],
  [
    "Amazon Comprehend's keys",
    jsonLines(
      records((_, spans) => ({
        Entities: spans.map((s) => ({ BeginOffset: s.start, EndOffset: s.end, Text: s.text, Type: s.label })),
      })),
    ),
  ],
  [
    "UIE's spans by label",
    json(
      records((_, spans) =>
        Object.fromEntries(spans.map(({ label, ...span }) => [label, [{ ...span, probability: 0.9 }]])),
      ),
    ),
  ],
  [
    "an answer under prediction, beside the gold's",
    jsonLines(records((_, spans) => ({ output: "[]", prediction: json(spans.map((s) => [s.text, s.label])) }))),
  ],
  ["tagged tokens as values", TOKENS.map((tokens, at) => tokens.map((token, n) => [token, TAGS[at][n]]))],
])("predictions with %s", async ([, predictions]) => {
  expect(await score(GOLD, predictions)).toMatchObject({ headline: { value: 1 }, problems: [] });
});

test("a Label Studio export holds the gold beside a model's predictions", async () => {
  const file = json(records((text, spans) => task(text, spans, [result(spans.slice(1))])));
  expect((await score(file, file, { merged: true })).total.fine.micro).toMatchObject(counts(2, 1, 1));
});

test("DyGIE++ counts tokens through the document, and includes the end", async () => {
  const ner = [[[0, 1, "PER"]], [[4, 4, "X"]]];
  const file = json({ sentences: TOKENS, ner, predicted_ner: [[], [[4, 4, "X", 2.5, 0.9]]] });
  const gold = "Ada B-PER\nByron I-PER\nleft O\nLund O\nfine B-X\n";
  expect((await score(gold, file)).total.fine.micro).toMatchObject(counts(2, 1, 1));
  expect((await score(file, gold)).total.fine.micro).toMatchObject(counts(2, 2, 2));
});

test("a text of white space is an empty sentence, even with spaCy's token for it", async () => {
  const blank = { text: " ", tokens: [{ start: 0, end: 1 }], ents: [] };
  const file = jsonLines([blank, { text: TEXT, ents: SPANS }]);
  expect(await score(file, file)).toMatchObject({ headline: { value: 1 }, problems: [] });
});

test("a model that found nothing scores 0", async () => {
  for (const nothing of [[[], []], jsonLines(["[]", "[]"])]) {
    expect((await score(GOLD, nothing)).total.fine.micro).toMatchObject(counts(2, 0, 0));
  }
});

const tagged = TOKENS.map((tokens, at) => ({ text: tokens.join(" "), tags: TAGS[at] }));
const twoWords = [
  { text: "a b", tags: ["B-X", "O"] },
  { text: "c d", tags: ["O", "B-X"] },
];

test.for([
  [
    "two annotators",
    json([{ ...task(TEXT, SPANS), annotations: [result(SPANS), result([])] }]),
    GOLD,
    "bad-value",
    "2 annotations",
  ],
  [
    "offsets under unknown keys",
    GOLD,
    withSpans(({ start, text, label }) => ({ start_idx: start, rank: 0, text, label })),
    "bad-span",
    '"start_idx"',
  ],
  ["a gold without words, past the tokens", jsonLines(records((_, spans) => spans)), GOLD, "no-text", '"text"'],
  [
    "characters against tags whose tokens are unknown",
    jsonLines([{ ...tagged[0], text: "Ada Byron leftLund" }, tagged[1]]),
    jsonLines([{ LOC: ["Byron"] }, {}]),
    "no-text",
    '"tokens"',
  ],
  [
    "texts with tags in another order",
    jsonLines(twoWords),
    jsonLines(twoWords.toReversed()),
    "sentence-order",
    "order",
  ],
  ["made-up offsets", GOLD, jsonLines([[{ ...SPANS[1], start: 30, end: 34 }], []]), "span-text", "--pred-offsets none"],
  ["a comment above the JSON", GOLD, `// by me\n${json(tagged, null, 1)}`, "bad-json", "not valid JSON"],
  [
    "a text that the gold's tokens do not spell",
    "# text = al Lund\na O\nel O\nLund B-LOC\n",
    json({ text: "al Lund", ents: [[3, 7, "LOC"]] }),
    "other-text",
    "joined by spaces",
  ],
  ["null for no entities", GOLD, jsonLines([{ entities: SPANS }, { entities: null }]), "no-tags", "Write []"],
  [
    "a damaged record of CLUENER",
    GOLD,
    jsonLines([{ label: { PER: { Ada: [[null, 2]] } } }, { label: { X: { fine: [[0, 3]] } } }]),
    "no-tags",
    "not a list of entities",
  ],
  [
    "a string in place of doccano's list",
    jsonLines([
      { text: TEXT, label: [[0, 3, "X"]] },
      { text: "fine", label: "[[0, 4, 'X']]" },
    ]),
    GOLD,
    "no-tags",
    "not a list of entities",
  ],
  ["OntoNotes' brackets", GOLD, "Ada (PER*\nByron *)\nleft *\nLund (LOC)\n\nfine *\n", "unread-format", "OntoNotes"],
  [
    "a BioNLP folder",
    [memoryFile("x.txt", "Ada"), memoryFile("x.a1", "T1\tPER 0 3\tAda\n")],
    GOLD,
    "unread-format",
    "as x.ann",
  ],
  ["a BioNLP file", memoryFile("x.a1", "T1\tPER 0 3\tAda\n"), GOLD, "no-text", "as x.ann"],
  ["one list of all the tags", GOLD, [TAGS.flat()], "no-sentence-breaks", "a list for each sentence"],
  ["an XML document", '<?xml version="1.0"?>\n<collection/>\n', GOLD, "unread-format", "XML"],
])("%s is refused", async ([, gold, predictions, code, cause]) => {
  const { problems } = await score(gold, predictions);
  expect(problems[0]).toMatchObject({ severity: "error", code, message: expect.stringContaining(cause) });
});

const brat = ["2", "10"].flatMap((name) => [
  memoryFile(`${name}.txt`, "Ada"),
  memoryFile(`${name}.ann`, "T1\tPER 0 3\tAda\n"),
]);
const fiveTimes = (end) => jsonLines(Array(5).fill({ text: TEXT, entities: [[15, end, "LOC"]] }));

test.for([
  ["a record without its answer", GOLD, jsonLines([{ response: '{"LOC": ["Lund"]}' }, {}]), "broken-answers"],
  ["a first record without its answer", GOLD, jsonLines([{}, { response: '{"LOC": ["fine"]}' }]), "broken-answers"],
  [
    "characters against bare offsets",
    jsonLines([[[3, 4, "LOC"]], []]),
    withSpans(({ start, end, label }) => [start, end, label]).replace('[0,9,"PER"],', ""),
    "no-text",
  ],
  [
    "entities beside an empty list",
    GOLD,
    jsonLines(records((text, found) => ({ text, entities: [], found }))),
    "other-tags",
  ],
  [
    "an answer beside the gold's",
    GOLD,
    jsonLines(records((_, spans) => ({ output: json(spans), generated_text: json(spans.slice(1)) }))),
    "other-tags",
  ],
  [
    "triples beside the gold's",
    GOLD,
    jsonLines(records((text, entities) => ({ text, entities, found: [[0, 3, "X"]] }))),
    "other-tags",
  ],
  [
    "numbers out of order",
    "a B-X\n\nb B-X\n\nc O\n",
    jsonLines([2, 0, 1].map((example) => ({ example, tags: ["B-X"] }))),
    "sentence-order",
  ],
  [
    "ids out of order, where the gold has none",
    "a B-X\n\nb O\n",
    jsonLines([1, 0].map((id) => ({ id, tags: ["B-X"] }))),
    "sentence-order",
  ],
  ["brat documents against records in some order", brat, jsonLines([[["Ada", "PER"]], []]), "sentence-order"],
])("%s are not scored in silence", async ([, gold, predictions, code]) => {
  expect(codes(await score(gold, predictions))).toEqual([code]);
});

test("offsets beside a text may count tokens that split off its punctuation", async () => {
  const file = json({
    text: "Adeline, Byron; Lund.",
    entities: [
      [0, 1, "PER"],
      [2, 3, "PER"],
      [4, 5, "LOC"],
    ],
  });
  const tags = [["B-PER", "O", "B-PER", "O", "B-LOC", "O"]];
  for (const report of [await score(file, tags), await score(file, file)]) {
    expect(report).toMatchObject({ headline: { value: 1 }, problems: [], readAs: [{ offsets: "tokens" }, {}] });
  }
  expect(codes(await score(file, json({ LOC: ["Lund"] })))).toEqual(["no-text"]);
});

test.for(["\u001b[32mT2", "t2", "2"])("a brat entity whose id is %j is refused, not dropped", async (id) => {
  const files = [memoryFile("a.txt", "Ada Lund"), memoryFile("a.ann", `T1\tPER 0 3\tAda\n${id}\tLOC 4 8\tLund\n`)];
  expect((await score(files, files)).problems[0]).toMatchObject({ severity: "error", code: "bad-span", line: 2 });
});

test.for([
  "doc_id",
  "doc_key",
  "document_id",
  "example_id",
  "uid",
  "idx",
  "guid",
  "custom_id",
  "sentenceId",
  "row_number",
])("records pair by %s", async (key) => {
  const named = twoWords.map(({ tags }, at) => ({ [key]: `d${at}`, tags }));
  expect((await score(jsonLines(named), jsonLines(named.toReversed()))).headline.value).toBe(1);
});

test.for([
  ["a raw answer under prediction", () => ({ prediction: json([{ text: "c", label: "X" }]) })],
  ["an object under predictions", () => ({ predictions: {} })],
  ["an object under doc_id", () => ({ doc_id: { source: "news" } })],
  ["an empty list of paragraphs", () => ({ paragraphs: [] })],
  ...["length", "num_tokens", "word_num", "latencyMs"].map((key) => [key, (at) => ({ [key]: [2, 0, 1][at] })]),
])("%s beside the predicted spans changes nothing", async ([, extra]) => {
  const lists = [[[0, 1, "X"]], [[0, 1, "Y"]], []];
  const gold = jsonLines(lists.map((entities, id) => ({ id, tokens: ["abc"[id]], entities })));
  const predictions = jsonLines(lists.map((pred_entities, at) => ({ pred_entities, ...extra(at) })));
  expect(await score(gold, predictions)).toMatchObject({ headline: { value: 1 }, problems: [] });
});

const numbered = (key, numbers, labels) =>
  jsonLines(numbers.map((number, at) => ({ [key]: number, tags: [`B-${labels[at]}`] })));

test.for([
  ["id", "idx"],
  ["index", "id"],
])("a shuffled gold's %s against row numbers under %s may pair in either way", async ([goldKey, key]) => {
  const gold = numbered(goldKey, [2, 0, 1], "XYZ");
  const [inOrder, sorted] = ["XYZ", "YZX"].map((labels) => numbered(key, [0, 1, 2], labels));
  const [{ code, fixes }] = (await score(gold, inOrder)).problems;
  expect(code).toBe("sentence-order");
  expect(await score(gold, sorted, fixes[0].options)).toMatchObject({ headline: { value: 1 }, problems: [] });
  expect(await score(gold, inOrder, fixes[1].options)).toMatchObject({ headline: { value: 1 }, problems: [] });
});

test("row numbers beside a gold with other ids get no warning", async () => {
  const report = await score(numbered("id", ["a", "b", "c"], "XYZ"), numbered("line", [1, 2, 3], "XYZ"));
  expect(report).toMatchObject({ headline: { value: 1 }, problems: [] });
});

test("a key that is the same in two records is no id", async () => {
  const written = (annotators) => jsonLines(annotators.map((annotator_id) => ({ annotator_id, tags: ["B-X"] })));
  expect(await score(written([1, 1, 2]), written([2, 1, 1]))).toMatchObject({ headline: { value: 1 }, problems: [] });
});

test("a keyed object's records pair by their keys, though each has a number", async () => {
  const entries = twoWords.map(({ tags }, at) => [`s${at}`, tags]);
  const [gold, predictions] = [entries, entries.toReversed()].map((some) =>
    json(Object.fromEntries(some.map(([key, tags], idx) => [key, { idx, tags }]))),
  );
  expect((await score(gold, predictions)).headline.value).toBe(1);
});

test("keys names the gold beside the predictions", async () => {
  const file = jsonLines(records((text, truth) => ({ text, truth, predictions: truth.slice(1) })));
  const report = await score(file, file, { keys: { spans: "truth" } });
  expect(report).toMatchObject({ problems: [], total: { fine: { micro: counts(2, 1, 1) } } });
});

test.for([
  ["the predicted words' ends", fiveTimes(19), fiveTimes(18)],
  ["the gold's", fiveTimes(18), fiveTimes(19)],
  ["the spans' texts", GOLD, withSpans((span) => ({ ...span, end: span.end - 1 }))],
])("%s show that characters include the end", async ([, gold, predictions]) => {
  const { headline, problems, readAs } = await score(gold, predictions);
  expect([headline.value, problems]).toEqual([1, []]);
  expect(readAs.map(({ offsets }) => offsets)).toContain("characters-inclusive");
});

test("a keyed object's records pair by their keys, though they name their document", async () => {
  const entries = twoWords.map(({ tags }, at) => [`s${at}`, { doc_id: "d", tags }]);
  const [gold, predictions] = [entries, entries.toReversed()].map((some) => json(Object.fromEntries(some)));
  expect((await score(gold, predictions)).headline.value).toBe(1);
});

test.for([[false], [true]])("an empty text beside token offsets is passed over (tokens: %s)", async ([hasTokens]) => {
  const spans = [
    [
      [0, 2, "PER"],
      [3, 4, "LOC"],
    ],
    [],
  ];
  const written = jsonLines(
    spans.map((entities, at) => ({ text: "", ...(hasTokens && { tokens: TOKENS[at] }), entities })),
  );
  expect(await score(GOLD, written)).toMatchObject({ headline: { value: 1 }, problems: [] });
});
