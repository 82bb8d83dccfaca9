import type { Sides, SideWriter } from "./inputs.js";
import { rowsOf, type TaggedSentence } from "./ner-sentences.js";

type Sentence = { words: string[]; tags: string[] };
type Entity = { start: number; end: number; label: string };
type Files = Record<string, string>;
type Worded = TaggedSentence & { words: string[] };

const SENTENCES_IN_DOCUMENT = 100;

function entitiesOf({ tags }: Sentence): Entity[] {
  const entities: Entity[] = [];
  tags.forEach((tag, at) => {
    if (tag.startsWith("B-")) entities.push({ start: at, end: at + 1, label: tag.slice(2) });
    else if (tag !== "O") entities[entities.length - 1].end++;
  });
  return entities;
}

/** The entities with their texts, and offsets in characters. */
function phrasesOf(sentence: Sentence): (Entity & { text: string })[] {
  const starts = [0];
  for (const word of sentence.words) starts.push(starts[starts.length - 1] + word.length + 1);
  return entitiesOf(sentence).map(({ start, end, label }) => ({
    start: starts[start],
    end: starts[end] - 1,
    label,
    text: sentence.words.slice(start, end).join(" "),
  }));
}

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

function documentsOf(all: Sentence[], size: number): Sentence[] {
  return Array.from({ length: Math.ceil(all.length / size) }, (_, at) => {
    const some = all.slice(at * size, (at + 1) * size);
    return { words: some.flatMap(({ words }) => words), tags: some.flatMap(({ tags }) => tags) };
  });
}

function brat(all: Sentence[]): Files {
  const files = documentsOf(all, SENTENCES_IN_DOCUMENT).flatMap((document, name) => [
    [`${name}.txt`, document.words.join(" ")],
    [
      `${name}.ann`,
      phrasesOf(document)
        .map(({ start, end, label, text }, at) => `T${at + 1}\t${label} ${start} ${end}\t${text}\n`)
        .join(""),
    ],
  ]);
  return Object.fromEntries(files);
}

export type NerWriter = { name: string; title: string; floors: number; files: SideWriter<Worded[]> };

/** `floors` is the most that it may take, in times the floor. */
function format(
  name: string,
  title: string,
  floors: number,
  predicted: (all: Sentence[]) => Files,
  gold = predicted,
): NerWriter {
  const files: NerWriter["files"] = (all, side) =>
    side === 0
      ? gold(all.map(({ words, gold }) => ({ words, tags: gold })))
      : predicted(all.map(({ words, predicted }) => ({ words, tags: predicted })));
  return { name, title, floors, files };
}

/** Each writes the same entities, so all get the same score. */
export const NER_WRITERS = [
  format("columns", "Columns", 3, columns),
  format("csv", "CSV", 3, csv),
  format("tags", "JSON Lines with tags", 3, records(tagged)),
  format("conllu", "CoNLL-U", 10, conllu),
  format("array", "One JSON array", 10, (all) => ({ "en.json": JSON.stringify(all.map(tagged)) })),
  format(
    "spans",
    "JSON spans in tokens",
    10,
    records((sentence) => ({ tokens: sentence.words, spans: entitiesOf(sentence) })),
  ),
  format(
    "offsets",
    "JSON spans in characters",
    10,
    records((sentence) => ({ text: sentence.words.join(" "), entities: phrasesOf(sentence) })),
  ),
  format(
    "strings",
    "Strings without offsets, against columns",
    10,
    records((sentence) => phrasesOf(sentence).map(({ text, label }) => ({ text, label }))),
    columns,
  ),
  format("inline", "Inline XML, against columns", 10, (all) => ({ "en.txt": lines(all, marked) }), columns),
  format("slashes", "Words with /TAG", 10, (all) => ({ "en.txt": lines(all, slashed) })),
  format(
    "lines",
    "Lines of tags, against columns",
    10,
    (all) => ({ "en.txt": lines(all, ({ tags }) => tags.join(" ")) }),
    columns,
  ),
  format("brat", "brat", 10, brat),
];

/** Two column files as JSON Lines, with the gold's tokens on both sides. */
export function jsonLinesOf(texts: Sides): Sides {
  const [gold, predicted] = texts.map(rowsOf);
  const write = (side: string[][][]): string =>
    side
      .map((rows, at) => ({ tokens: gold[at].map(([token]) => token), ner_tags: rows.map((cells) => cells.at(-1)) }))
      .map((record) => `${JSON.stringify(record)}\n`)
      .join("");
  return [write(gold), write(predicted)];
}
