import type { Batch } from "../../spans/batch.js";
import { countsCharacters } from "../../spans/offsets.js";
import { Unit } from "../../spans/unit.js";
import { type InputFile, memoryFile } from "../../text/input-file.js";
import { Problems } from "../../text/problems.js";
import { readLines } from "../../text/scanner.js";
import { type BlindFile, doubtfulWord } from "../scorer.js";
import type { Aligned } from "./align/aligned.js";
import { walkThrough } from "./align/index.js";
import { annotationFinder, sparseGold, unknownText, unknownTokens, withSingleSpaces } from "./blind-gold.js";
import { DOCUMENT_START } from "./reader/writer.js";
import { planFile } from "./reading.js";
import type { NerSettings } from "./settings.js";

/** All of a sentence that is independent of its annotation. A header's other fields, such as `corrupt`, are not. */
type Bare = {
  id?: string;
  text?: string;
  words: readonly string[];
  length: number;
  documentStarts: number;
  line: number;
};

type Context = { settings: NerSettings; problems: Problems };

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
  const { sentences } =
    tidied === undefined ? own : await readBare({ ...memoryFile(file.name, tidied), siblings: file.siblings }, context);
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
  { settings, problems }: Context,
): Promise<{ sentences: Bare[]; format: string; labels: string[] }> {
  const planned = await planFile(file, "gold", settings);
  if (planned.format.isSparse) throw sparseGold(file.name);
  const { walk, visitor } = await walkThrough(
    planned,
    undefined,
    { problems, allowBlind: true },
    ({ aligned, gold }) => ({
      sentences: [] as Bare[],
      visit(batch: Batch): void {
        const unit = new Unit(file.name);
        // Those that the annotator declined are handed out too, as their absence would say something of the gold.
        for (let at = 0; at < batch.size; at++) this.sentences.push(bare(unit.moveTo(batch, at)));
        for (let at = 0; at < aligned.size; at++) {
          if (!countsItsWords(aligned, at)) throw unknownTokens(aligned.unit(at).place());
          const { words, first, last } = aligned.unit(at);
          if (words === undefined && first < last && countsCharacters(gold.finder.counting))
            throw unknownText(aligned.unit(at).place());
        }
      },
    }),
  );
  return { sentences: visitor.sentences, format: planned.format.name, labels: walk.labels.goldNames() };
}

/** Tags or token offsets beside a text without tokens are taken to count its words between white space. */
function countsItsWords(aligned: Aligned, at: number): boolean {
  const { text, tokens, length } = aligned.unit(at);
  if (text === undefined || tokens !== undefined || aligned.text(at) !== undefined) return true;
  const ends = aligned.gold.end.subarray(aligned.gold.firstOf(at), aligned.gold.lastOf(at));
  return (length <= 0 || length === text.tokenCount) && ends.every((end) => end <= text.tokenCount);
}

function bare(unit: Unit): Bare {
  const { id, length, text, tokens, notes } = unit;
  return {
    id,
    text: text?.toString(),
    words: tokens?.tokenList() ?? [],
    length,
    documentStarts: notes?.documentStarts ?? 0,
    line: unit.lineOf(0),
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
