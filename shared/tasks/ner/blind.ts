import { type InputFile, memoryFile } from "../../text/input-file.js";
import { wordsOf } from "../../text/offsets.js";
import { Problems } from "../../text/problems.js";
import { readLines } from "../../text/scanner.js";
import { type BlindFile, doubtfulWord } from "../scorer.js";
import { annotationFinder, unknownTokens, withSingleSpaces } from "./blind-gold.js";
import type { ReadContext } from "./formats/context.js";
import { readSentences } from "./formats/reader.js";
import { Labels } from "./labels.js";
import { wordingOf } from "./offsets/cut.js";
import { DOCUMENT_START, type Sentence, type Span } from "./sentence.js";

/** All of a sentence that is independent of its annotation. A header's other fields, such as `corrupt`, are not. */
type Bare = {
  id?: string;
  text?: string;
  words: readonly string[];
  length: number;
  documentStarts: number;
  line: number;
};

type Context = Pick<ReadContext, "settings" | "problems">;

/** The gold without its entities: as MultiCoNER's blind files where columns can hold it, and else as JSON Lines. */
export async function blindNer(file: InputFile, context: Context): Promise<BlindFile> {
  const own = await readBare(file, context);
  const { format, labels } = own;
  const find = annotationFinder(format, new Set(labels));
  for (const sentence of own.sentences) {
    const found = find(sentence);
    const remedy = "Mend the annotation. If it is a word, give the gold as JSON Lines.";
    if (found !== undefined) throw doubtfulWord({ file: file.name, line: sentence.line }, found, remedy);
  }
  const tidied = format === "inline-xml" ? withSingleSpaces(file.name, await readLines(file)) : undefined;
  const { sentences } = tidied === undefined ? own : await readBare(memoryFile(file.name, tidied), context);
  const [columns, records] = [sentences.map(asColumns).join(""), sentences.map(asRecords).join("")];
  const fits = sentences.every(({ text }) => text === undefined) && (await readsAs(columns, records, context));
  return {
    ...(fits ? { extension: "conll", text: columns } : { extension: "jsonl", text: records }),
    alignsByText: sentences.some(({ text }) => text),
    labels,
    tidied,
  };
}

/** A file's sentences, its format's name, and the labels of its entities. */
async function readBare(
  file: InputFile,
  context: Context,
): Promise<{ sentences: Bare[]; format: string; labels: string[] }> {
  const labels = new Labels(context.settings);
  const sentences: Bare[] = [];
  const used = new Set<string>();
  const { readAs } = await readSentences(
    file,
    { ...context, side: "gold", labels, allowBlind: true },
    (sentence, spans) => {
      sentences.push(bare(sentence));
      if (!countsItsWords(sentence, spans)) throw unknownTokens({ file: file.name, line: sentence.lineOf(0) });
      for (const { label } of spans) used.add(labels.names[label]);
    },
  );
  return { sentences, format: readAs.format, labels: [...used] };
}

/** Tags or token offsets beside a text without tokens are taken to count its words between white space. */
function countsItsWords({ text, tokens, length }: Sentence, spans: Span[]): boolean {
  if (text === undefined || tokens.length > 0) return true;
  const words = wordsOf(text).length;
  return (length <= 0 || length === words) && spans.every(({ end }) => end <= words);
}

function bare(sentence: Sentence): Bare {
  const { id, length, documentStarts } = sentence;
  // Not the tokens as they are scored: where an entity cuts one, the cut would give it away.
  const { tokens: words, text } = wordingOf(sentence);
  return {
    id: id.length > 0 ? id.get(0) : undefined,
    text,
    words,
    length: words.length || length,
    documentStarts,
    line: sentence.lineOf(0),
  };
}

/** Columns cannot hold a token with a space, and some tokens pass for tags there. */
async function readsAs(columns: string, records: string, { settings }: Context): Promise<boolean> {
  const read = await new Problems().step((problems) =>
    readBare(memoryFile("blind.conll", columns), { settings: { ...settings, goldFormat: undefined }, problems }),
  );
  return read?.sentences.map(asRecords).join("") === records;
}

function asColumns({ id, words, length, documentStarts }: Bare): string {
  const rows = words.length > 0 ? words.map((word) => `${word} _ _ _\n`).join("") : "O\n".repeat(Math.max(length, 0));
  const marker = `${DOCUMENT_START}${words.length > 0 ? " _ _ _" : ""}\n\n`;
  return `${marker.repeat(documentStarts)}${id === undefined ? "" : `# id ${id}\n`}${rows}\n`;
}

function asRecords({ id, text, words, length, documentStarts }: Bare): string {
  const hasOnlyTags = text === undefined && words.length < length;
  const hasTokens = words.length > 0 || (text === undefined && length === 0);
  const record = hasOnlyTags
    ? { id, tags: Array(length).fill("O") }
    : { id, text, tokens: hasTokens ? words : undefined };
  return `${`{"tokens":["${DOCUMENT_START}"]}\n`.repeat(documentStarts)}${JSON.stringify(record)}\n`;
}
