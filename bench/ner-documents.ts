// The formats that hold documents, or a table's rows, and not a sentence on each line.
import { parquetWriteBuffer } from "hyparquet-writer";
import { type Phrase, phrasesOf, type Sentence } from "./ner-sentences.js";

export type Files = Record<string, string | Uint8Array>;
type Document = { id: number; text: string; phrases: Phrase[] };

/** About as long as an abstract, and as a clinical note. */
const [SHORT, LONG] = [10, 100];

function documentsOf(all: Sentence[], size: number): Document[] {
  return Array.from({ length: Math.ceil(all.length / size) }, (_, id) => {
    const some = all.slice(id * size, (id + 1) * size);
    const joined = { words: some.flatMap(({ words }) => words), tags: some.flatMap(({ tags }) => tags) };
    return { id, text: joined.words.join(" "), phrases: phrasesOf(joined) };
  });
}

const each = <Item>(items: Item[], write: (item: Item, at: number) => string): string => items.map(write).join("");

export function brat(all: Sentence[]): Files {
  const row = ({ start, end, label, text }: Phrase, at: number): string =>
    `T${at + 1}\t${label} ${start} ${end}\t${text}\n`;
  const files = documentsOf(all, LONG).flatMap(({ id, text, phrases }) => [
    [`${id}.txt`, text],
    [`${id}.ann`, each(phrases, row)],
  ]);
  return Object.fromEntries(files);
}

export function i2b2(all: Sentence[]): Files {
  const tag = ({ start, end, label, text }: Phrase): string =>
    `<NAME start="${start}" end="${end}" text="${text}" TYPE="${label}"/>\n`;
  const files = documentsOf(all, LONG).map(({ id, text, phrases }) => [
    `${id}.xml`,
    `<?xml version="1.0"?>\n<deIdi2b2>\n<TEXT><![CDATA[${text}]]></TEXT>\n<TAGS>\n${each(phrases, tag)}</TAGS>\n</deIdi2b2>\n`,
  ]);
  return Object.fromEntries(files);
}

const spanRows = ({ id, phrases }: Document, cells: (keyof Phrase)[]): string =>
  each(phrases, (phrase) => `${[id, ...cells.map((cell) => phrase[cell])].join("\t")}\n`);

/** The first word is the title. */
export const pubtator = (all: Sentence[]): Files => ({
  "en.txt": each(documentsOf(all, SHORT), (document) => {
    const { id, text } = document;
    return `${id}|t|${text.replace(" ", `\n${id}|a|`)}\n${spanRows(document, ["start", "end", "text", "label"])}\n`;
  }),
});

export function spanTable(all: Sentence[]): Files {
  const rows = each(documentsOf(all, SHORT), (document) => spanRows(document, ["start", "end", "label", "text"]));
  return { "en.tsv": `filename\tstart_span\tend_span\tlabel\ttext\n${rows}` };
}

export function biocXml(all: Sentence[]): Files {
  const annotation = ({ start, end, label, text }: Phrase): string =>
    `<annotation><infon key="type">${label}</infon><location offset="${start}" length="${end - start}"/><text>${text}</text></annotation>\n`;
  const document = ({ id, text, phrases }: Document): string =>
    `<document><id>${id}</id><passage><offset>0</offset><text>${text}</text>\n${each(phrases, annotation)}</passage></document>\n`;
  return { "en.xml": `<?xml version="1.0"?>\n<collection>\n${each(documentsOf(all, SHORT), document)}</collection>\n` };
}

export function biocJson(all: Sentence[]): Files {
  const annotation = ({ start, end, label, text }: Phrase): object => ({
    infons: { type: label },
    text,
    locations: [{ offset: start, length: end - start }],
  });
  const documents = documentsOf(all, SHORT).map(({ id, text, phrases }) => ({
    id: String(id),
    passages: [{ offset: 0, infons: {}, text, annotations: phrases.map(annotation) }],
  }));
  return { "en.json": JSON.stringify({ infons: {}, documents }) };
}

/** As pandas writes a frame of lists. */
export function listTable(all: Sentence[]): Files {
  const cell = (list: string[]): string => `"['${list.join("', '")}']"`;
  return { "en.csv": `tokens,ner_tags\n${each(all, ({ words, tags }) => `${cell(words)},${cell(tags)}\n`)}` };
}

export function parquet(all: Sentence[]): Files {
  const columnData = [
    { name: "tokens", data: all.map(({ words }) => words) },
    { name: "ner_tags", data: all.map(({ tags }) => tags) },
  ];
  const lists = columnData.flatMap(({ name }) => [
    { name, converted_type: "LIST", num_children: 1, repetition_type: "OPTIONAL" } as const,
    { name: "list", num_children: 1, repetition_type: "REPEATED" } as const,
    { name: "element", type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "OPTIONAL" } as const,
  ]);
  const schema = [{ name: "root", num_children: columnData.length }, ...lists];
  // Hugging Face's datasets write row groups of this size.
  return { "en.parquet": new Uint8Array(parquetWriteBuffer({ schema, columnData, rowGroupSize: 1000 })) };
}
