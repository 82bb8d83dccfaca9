import { biocJson, biocXml, brat, type Files, i2b2, listTable, parquet, pubtator, spanTable } from "./ner-documents.js";
import { entitiesOf, phrasesOf, type Sentence, type Worded } from "./ner-sentences.js";

const lines = (all: Sentence[], write: (sentence: Sentence, at: number) => string): string =>
  `${all.map(write).join("\n")}\n`;
const rows = (all: Sentence[], write: (word: string, tag: string, at: number, sentence: number) => string): string =>
  lines(all, ({ words, tags }, sentence) => tags.map((tag, at) => `${write(words[at], tag, at, sentence)}\n`).join(""));
const records =
  (write: (sentence: Sentence) => object) =>
  (all: Sentence[]): Files => ({ "en.jsonl": lines(all, (sentence) => JSON.stringify(write(sentence))) });

const columns = (all: Sentence[]): Files => ({ "en.conll": rows(all, (word, tag) => `${word} _ _ ${tag}`) });
const tagged = ({ words, tags }: Sentence): object => ({ tokens: words, ner_tags: tags });

function csv(all: Sentence[]): Files {
  const body = rows(all, (word, tag, _, sentence) => `${sentence},${word},${tag}`);
  return { "en.csv": `sentence_id,word,tag\n${body.replaceAll("\n\n", "\n")}` };
}

const conllu = (all: Sentence[]): Files => ({
  "en.conllu": rows(all, (word, tag, at) => `${at + 1}\t${word}${"\t_".repeat(7)}\tNER=${tag}`),
});

function marked(sentence: Sentence): string {
  const words = [...sentence.words];
  for (const { start, end, label } of entitiesOf(sentence)) {
    words[start] = `<${label}>${words[start]}`;
    words[end - 1] += `</${label}>`;
  }
  return words.join(" ");
}

const slashed = ({ words, tags }: Sentence): string => words.map((word, at) => `${word}/${tags[at]}`).join(" ");

/** Gives one side's files, by name. */
export type SideWriter<Data> = (data: Data, side: 0 | 1) => Files;

export type NerWriter = { name: string; title: string; floors: number; files: SideWriter<Worded[]> };

const bySide =
  (predicted: (all: Sentence[]) => Files, gold: (all: Sentence[]) => Files): SideWriter<Worded[]> =>
  (all, side) =>
    side === 0
      ? gold(all.map(({ words, gold }) => ({ words, tags: gold })))
      : predicted(all.map(({ words, predicted }) => ({ words, tags: predicted })));

/** `floors` is the most that it may take, in times the floor. */
function format(
  name: string,
  title: string,
  floors: number,
  predicted: (all: Sentence[]) => Files,
  gold = predicted,
): NerWriter {
  return { name, title, floors, files: bySide(predicted, gold) };
}

const withOffsets = (extra?: () => object): ((all: Sentence[]) => Files) =>
  records((sentence) => ({
    text: sentence.words.join(" "),
    entities: phrasesOf(sentence).map((phrase) => ({ ...phrase, ...extra?.() })),
  }));

/** JSON spans in characters. Each predicted one also has the fields that `extra` gives. */
export const inOffsets = (extra?: () => object): SideWriter<Worded[]> => bySide(withOffsets(extra), withOffsets());

/** Each writes the same entities, so all get the same score. */
export const NER_WRITERS = [
  format("columns", "Columns", 2.5, columns),
  format("csv", "CSV", 2.5, csv),
  format("tags", "JSON Lines with tags", 2.5, records(tagged)),
  format("conllu", "CoNLL-U", 10, conllu),
  format("array", "One JSON array", 9, (all) => ({ "en.json": JSON.stringify(all.map(tagged)) })),
  format(
    "spans",
    "JSON spans in tokens",
    10,
    records((sentence) => ({ tokens: sentence.words, spans: entitiesOf(sentence) })),
  ),
  format("offsets", "JSON spans in characters", 6, withOffsets()),
  format(
    "strings",
    "Strings without offsets, against columns",
    8,
    records((sentence) => phrasesOf(sentence).map(({ text, label }) => ({ text, label }))),
    columns,
  ),
  format("inline", "Inline XML, against columns", 8, (all) => ({ "en.txt": lines(all, marked) }), columns),
  format("slashes", "Words with /TAG", 8, (all) => ({ "en.txt": lines(all, slashed) })),
  format(
    "lines",
    "Lines of tags, against columns",
    10,
    (all) => ({ "en.txt": lines(all, ({ tags }) => tags.join(" ")) }),
    columns,
  ),
  format("brat", "brat", 10, brat),
  format("pubtator", "PubTator", 10, pubtator),
  format("bioc", "BioC as XML", 10, biocXml),
  format("biocjson", "BioC as JSON", 10, biocJson),
  format("i2b2", "i2b2", 10, i2b2),
  format("lists", "CSV with lists in its cells", 10, listTable),
  format("table", "A table of spans, against PubTator", 10, spanTable, pubtator),
  format("parquet", "Parquet", 10, parquet),
];

export const columnText = (sentences: Worded[], side: 0 | 1): string =>
  String(NER_WRITERS[0].files(sentences, side)["en.conll"]);

/** Column files of equal size. */
export const inParts =
  (parts: number): SideWriter<Worded[]> =>
  (all, side) => {
    const size = all.length / parts;
    const textOf = (part: number): string => columnText(all.slice(part * size, (part + 1) * size), side);
    return Object.fromEntries(Array.from({ length: parts }, (_, part) => [`p${part}.conll`, textOf(part)]));
  };
