import { parquetWriteBuffer } from "hyparquet-writer";
import { memoryFile } from "../../shared/text/input-file.js";
import { jsonLines } from "../ner/support.js";

// A sentence is { words, gaps, entities }: gaps[i] stands before words[i], and an entity is [start, end, label] in words.

const textOf = ({ words, gaps }) => words.map((word, at) => gaps[at] + word).join("");
const upTo = ({ words, gaps }, end) => textOf({ words: words.slice(0, end), gaps });
const codePoints = (text) => [...text].length;
const units = (text) => text.length;

function inCharacters(sentence, count, entities = sentence.entities) {
  return entities.map(([first, last, label]) => {
    const [before, whole] = [upTo(sentence, first) + sentence.gaps[first], upTo(sentence, last)];
    return { start: count(before), end: count(whole), label, text: whole.slice(before.length) };
  });
}

const withoutText = (spans) => spans.map(({ text, ...span }) => span);
const triples = (spans) => spans.map(({ start, end, label }) => [start, end, label]);

function tagsOf({ words, entities }) {
  const tags = words.map(() => "O");
  for (const [start, end, label] of entities) tags.fill(`I-${label}`, start, end)[start] = `B-${label}`;
  return tags;
}

function tokenObjects(sentence) {
  const all = sentence.words.map((_, at) => [at, at + 1]);
  return inCharacters(sentence, codePoints, all).map(({ start, end }) => ({ start, end }));
}

function inlineXml(sentence) {
  const words = [...sentence.words];
  for (const [start, end, label] of sentence.entities) {
    words[start] = `<${label}>${words[start]}`;
    words[end - 1] += `</${label}>`;
  }
  return textOf({ ...sentence, words });
}

function brat(sentences) {
  return sentences.flatMap((sentence, at) => {
    const lines = inCharacters(sentence, codePoints).map(
      ({ start, end, label, text }, number) => `T${number + 1}\t${label} ${start} ${end}\t${text}\n`,
    );
    return [memoryFile(`${at}.ann`, lines.join("")), memoryFile(`${at}.txt`, textOf(sentence))];
  });
}

const escaped = (text) => text.replaceAll("&", "&amp;");

/** The first word is the title, so the gap after it is one space. */
const titled = (one) => ({ ...one, gaps: one.gaps.with(1, " ") });

function pubtator(sentence, id) {
  const one = titled(sentence);
  const spans = inCharacters(one, codePoints).map(({ start, end, text, label }) =>
    [id, start, end, text, label].join("\t"),
  );
  const [title] = one.words;
  return [
    `${id}|t|${title}`,
    `${id}|a|${textOf(one).slice(title.length + 1)}`,
    ...spans,
    `${id}\tCID\tD1\tD2`,
    "",
  ].join("\n");
}

/** The first word is a passage of its own, out of which an entity may run. */
function biocPassages(sentence, count) {
  const one = titled(sentence);
  const [title] = one.words;
  const spans = inCharacters(one, count);
  return [
    { offset: 0, text: title, spans: spans.filter(({ start }) => start === 0) },
    {
      offset: count(title) + 1,
      text: textOf(one).slice(title.length + 1),
      spans: spans.filter(({ start }) => start > 0),
    },
  ];
}

const biocXml = (count) => (sentences) => {
  const annotation = ({ start, end, label, text }) =>
    `<annotation><infon key="type">${label}</infon><location offset="${start}" length="${end - start}"/><text>${escaped(text)}</text></annotation>\n`;
  const passage = ({ offset, text, spans }) =>
    `<passage><offset>${offset}</offset><text>${escaped(text)}</text>\n${spans.map(annotation).join("")}</passage>`;
  const documents = sentences.map(
    (one, id) => `<document><id>${id}</id>${biocPassages(one, count).map(passage).join("")}</document>\n`,
  );
  return `<?xml version="1.0"?>\n<collection><source/>\n${documents.join("")}</collection>\n`;
};

function biocJson(sentences) {
  const annotation = ({ start, end, label, text }) => ({
    infons: { type: label },
    text,
    locations: [{ offset: start, length: end - start }],
  });
  const passage = ({ spans, ...rest }) => ({ ...rest, infons: {}, annotations: spans.map(annotation) });
  const documents = sentences.map((one, id) => ({ id: `${id}`, passages: biocPassages(one, units).map(passage) }));
  return JSON.stringify({ infons: {}, documents }, null, 1);
}

/** It holds one document, so it is not among `WRITERS`. */
export function i2b2(one) {
  const tags = inCharacters(one, codePoints).map(
    ({ start, end, label, text }) => `<NAME start="${start}" end="${end}" text="${escaped(text)}" TYPE="${label}"/>\n`,
  );
  return `<?xml version="1.0"?>\n<deIdi2b2>\n<TEXT><![CDATA[${textOf(one)}]]></TEXT>\n<TAGS>\n${tags.join("")}</TAGS>\n</deIdi2b2>\n`;
}

const listOf = (name, type, converted_type) => [
  { name, converted_type: "LIST", num_children: 1, repetition_type: "OPTIONAL" },
  { name: "list", num_children: 1, repetition_type: "REPEATED" },
  { name: "element", type, converted_type, repetition_type: "OPTIONAL" },
];

/** As Hugging Face's datasets write it: numbers for the tags, and their names in the metadata. */
export function parquet(sentences) {
  const names = [...new Set(sentences.flatMap(tagsOf))];
  const features = { ner_tags: { _type: "Sequence", feature: { _type: "ClassLabel", names } } };
  const bytes = parquetWriteBuffer({
    schema: [
      { name: "root", num_children: 2 },
      ...listOf("tokens", "BYTE_ARRAY", "UTF8"),
      ...listOf("ner_tags", "INT64"),
    ],
    columnData: [
      { name: "tokens", data: sentences.map((one) => one.words) },
      { name: "ner_tags", data: sentences.map((one) => tagsOf(one).map((tag) => BigInt(names.indexOf(tag)))) },
    ],
    kvMetadata: [{ key: "huggingface", value: JSON.stringify({ info: { features } }) }],
    rowGroupSize: 2,
  });
  return new Uint8Array(bytes);
}

const listTable = (delimiter, print) => (sentences) => {
  const cell = (list) => `"${print(list).replaceAll('"', '""')}"`;
  const table = [["", "tokens", "ner_tags"], ...sentences.map((one, at) => [at, cell(one.words), cell(tagsOf(one))])];
  return table.map((row) => `${row.join(delimiter)}\n`).join("");
};
const printed = (between) => (list) => `[${list.map((item) => `'${item}'`).join(between)}]`;

/** It has no row for a sentence without entities, so it is not among `WRITERS`. */
export function spanTable(sentences) {
  const rowsOf = (one, id) => inCharacters(one, codePoints).map((span) => `${id}\t${Object.values(span).join("\t")}\n`);
  return `filename\tstart_span\tend_span\tlabel\ttext\n${sentences.flatMap(rowsOf).join("")}`;
}

const records = (write) => (sentences) => jsonLines(sentences.map(write));
const lines = (write) => (sentences) => sentences.map((sentence) => `${write(sentence)}\n`).join("");
const rows = (sentence) => tagsOf(sentence).map((tag, at) => `${sentence.words[at]}\t${tag}\n`);
const withText = (spansOf) => records((one) => ({ text: textOf(one), entities: spansOf(one) }));
const withTokens = (spansOf) => records((one) => ({ tokens: one.words, entities: spansOf(one) }));
const inclusive = ({ entities }) => entities.map(([start, end, label]) => [start, end - 1, label]);
const strings = (one) => inCharacters(one, units).map(({ text, label }) => [text, label]);

/** Each way to write sentences: its name, its writer, and the unit of offsets where only an option can tell it. */
export const WRITERS = [
  ["columns", lines((one) => `# text = ${textOf(one)}\n${rows(one).join("")}`)],
  [
    "CoNLL-U",
    lines((one) =>
      tagsOf(one)
        .map((tag, at) => `${at + 1}\t${one.words[at]}${"\t_".repeat(7)}\tNER=${tag}\n`)
        .join(""),
    ),
  ],
  [
    "CSV",
    (all) =>
      `sentence_id,word,tag\n${all.flatMap((one, id) => rows(one).map((row) => `${id},${row.replace("\t", ",")}`)).join("")}`,
  ],
  ["a list for each column", (all) => JSON.stringify({ tokens: all.map((one) => one.words), tags: all.map(tagsOf) })],
  [
    "Label Studio",
    records((one) => ({
      data: { text: textOf(one) },
      annotations: [
        { result: inCharacters(one, units).map(({ label, ...span }) => ({ value: { ...span, labels: [label] } })) },
      ],
      predictions: [],
    })),
  ],
  ["tags in JSON Lines", records((one) => ({ tokens: one.words, ner_tags: tagsOf(one) }))],
  [
    "tags in a keyed object",
    (all) => JSON.stringify({ ...all.map((one) => ({ words: one.words, labels: tagsOf(one) })) }, null, 1),
  ],
  ["tokens", withTokens((one) => one.entities)],
  ["tokens with the end included", withTokens(inclusive), "tokens-inclusive"],
  ["GLiNER", (all) => JSON.stringify(all.map((one) => ({ tokenized_text: one.words, ner: inclusive(one) })))],
  [
    "W2NER",
    records(({ words, entities }) => ({
      sentence: words,
      ner: entities.map(([start, end, type]) => ({ index: [...words.keys()].slice(start, end), type })),
    })),
  ],
  ["code points", withText((one) => triples(inCharacters(one, codePoints)))],
  ["code points with texts", withText((one) => inCharacters(one, codePoints))],
  ["UTF-16", withText((one) => withoutText(inCharacters(one, units))), "utf16"],
  ["UTF-16 with texts", withText((one) => inCharacters(one, units))],
  [
    "spaCy",
    records((one) => ({
      text: textOf(one),
      tokens: tokenObjects(one),
      ents: withoutText(inCharacters(one, codePoints)),
    })),
  ],
  ["spaCy's training data", records((one) => [textOf(one), { entities: triples(inCharacters(one, codePoints)) }])],
  ["strings", withText(strings)],
  ["brat", brat],
  ["Parquet", parquet],
  ["Python's lists in CSV", listTable(",", printed(", "))],
  ["NumPy's lists in CSV", listTable(",", printed("\n "))],
  ["JSON's lists in TSV", listTable("\t", JSON.stringify)],
  [
    "PER-B",
    lines((one) =>
      rows(one)
        .join("")
        .replace(/\t([BI])-(.*)/g, "\t$2-$1"),
    ),
  ],
  ["PubTator", (all) => all.map(pubtator).join("\n")],
  ["BioC", biocXml(codePoints)],
  ["BioC in bytes", biocXml(Buffer.byteLength)],
  ["BioC as JSON", biocJson],
  ["inline XML", lines(inlineXml)],
  [
    "word/TAG",
    lines((one) =>
      tagsOf(one)
        .map((tag, at) => `${one.words[at]}/${tag}`)
        .join(" "),
    ),
  ],
];

/** Ways to write predictions that lean on the gold's text. */
export const BARE_WRITERS = [
  [
    "the Hugging Face pipeline",
    records((one) =>
      inCharacters(one, codePoints).map(({ start, end, label, text }) => ({
        entity_group: label,
        word: text,
        start,
        end,
      })),
    ),
  ],
  ["a model's answers", records((one) => ({ response: `\`\`\`json\n${JSON.stringify(strings(one))}\n\`\`\`` }))],
];

/** A piece for each of an entity's words, in the words joined by spaces. */
function piecesIn(words, index, count) {
  const startOf = (at) => (at === 0 ? 0 : count(words.slice(0, at).join(" ")) + 1);
  return index.map((at) => [startOf(at), startOf(at) + count(words[at])]);
}

const inPieces = (count) => (words, entities) =>
  JSON.stringify({
    text: words.join(" "),
    entities: entities.map(([index, label]) => ({ spans: piecesIn(words, index, count), label })),
  });

function bratPieces(words, entities) {
  const rows = entities.map(([index, label], number) => {
    const offsets = piecesIn(words, index, codePoints).map((piece) => piece.join(" "));
    return `T${number + 1}\t${label} ${offsets.join(";")}\t${index.map((at) => words[at]).join(" ")}\n`;
  });
  return [memoryFile("a.ann", rows.join("")), memoryFile("a.txt", words.join(" "))];
}

/** Ways to write one sentence whose entities are any sets of its words, each as `[index, label]`. */
export const PIECE_WRITERS = [
  ["W2NER", (sentence, all) => JSON.stringify({ sentence, ner: all.map(([index, type]) => ({ index, type })) })],
  [
    "tokens",
    (tokens, all) =>
      JSON.stringify({
        tokens,
        entities: all.map(([index, label]) => ({ spans: index.map((at) => [at, at + 1]), label })),
      }),
  ],
  ["code points", inPieces(codePoints), "characters"],
  ["UTF-16", inPieces(units), "utf16"],
  ["brat", bratPieces],
];
