import { HASH } from "../../../../text/bytes.js";
import type { InputFile } from "../../../../text/input-file.js";
import type { Line } from "../../../../text/line.js";
import { LineSearch } from "../../../../text/line-search.js";
import { InputError, quote } from "../../../../text/problems.js";
import { type Shortcut, scanLines } from "../../../../text/scanner.js";
import type { Sentence } from "../../model/conllu-document.js";
import type { ReadContext } from "../../model/written.js";
import { Chunk } from "../columns/chunk.js";
import { type Draft, NodeCollector } from "./draft.js";
import { COLUMN_COUNT, ENTITY, splitColumns, splitWordRow, wordId, wrongColumns } from "./rows.js";

const COMMENT = /^#\s*(newdoc|sent_id|text|global\.Entity)(?:\s+id)?(?:\s*=\s*(.*))?$/s;
const EMPTY_NODE_ID = /^(\d{1,9})\.(\d{1,9})$/;
const RANGE_ID = /^\d+-\d+$/;

/** The two comments that every sentence has, as they are nearly always written, need no pattern. */
function commentOf(line: Line): { key: string | undefined; value: string } {
  const key = line.is(1, "text") ? "text" : line.is(1, "sent_id") ? "sent_id" : undefined;
  if (key !== undefined && line.width(0) === 1 && line.is(2, "=")) return { key, value: line.text(3).trimStart() };
  const found = COMMENT.exec(line.text());
  return { key: found?.[1], value: found?.[2] ?? "" };
}

/** A `# global.Entity` line. */
export type Declaration = { fields: string; line: number };

/**
 * Reads CoNLL-U's sentences and nodes, and hands over each document with the last declaration so far. Gives all the
 * declarations. Throws `InputError` at the first line that breaks the format.
 */
export async function readSentences(
  file: InputFile,
  { problems, admit }: Pick<ReadContext, "problems" | "admit">,
  emit: (draft: Draft, declared?: Declaration) => void,
): Promise<Declaration[]> {
  let documents = 0;
  const declarations: Declaration[] = [];
  const nodes = new NodeCollector(file.name);
  let opening: { newdoc: string | undefined; line: number } = { newdoc: undefined, line: 1 };
  let sentence: Sentence | undefined;

  const refuse = (code: string, line: Line, message: string): never => {
    throw new InputError(code, { file: file.name, line: line.number }, message);
  };
  const sentenceAt = (line: Line): Sentence => {
    sentence ??= { id: undefined, text: undefined, line: line.number };
    return sentence;
  };
  const endSentence = (): void => {
    if (!nodes.inSentence || sentence === undefined) return;
    admit({ file: file.name, line: sentence.line }, nodes.sentenceLength, "tokens");
    nodes.endSentence(sentence);
    sentence = undefined;
  };
  const endDocument = (): void => {
    const { newdoc, line } = opening;
    if (!nodes.hasSentences) return;
    documents++;
    emit(nodes.take(newdoc || `document ${documents}`, newdoc, { file: file.name, line }), declarations.at(-1));
  };

  const readComment = (line: Line): void => {
    const { key, value } = commentOf(line);
    if (key === "global.Entity") declarations.push({ fields: value, line: line.number });
    else if (key === "text") sentenceAt(line).text ??= value;
    else if (key === "sent_id") {
      endSentence();
      sentenceAt(line).id = value;
    } else if (key === "newdoc") {
      endSentence();
      endDocument();
      opening = { newdoc: value, line: line.number };
    }
  };

  const readRange = (line: Line): void => {
    if (!line.text().includes(ENTITY)) return;
    const message =
      "brackets on a range of words are passed over, as in the official scorer. Put them on the words' own lines.";
    problems.warn("range-brackets", { file: file.name, line: line.number }, message);
  };

  const readNode = (line: Line): void => {
    const word = wordId(line);
    const columns = splitColumns(line);
    if (columns !== COLUMN_COUNT) refuse("column-count", line, wrongColumns(columns));
    sentenceAt(line);
    const expected = nodes.sentenceLength + 1;
    const empty = word < 0 && EMPTY_NODE_ID.exec(line.field(0));
    if (word === expected) nodes.addWord(line);
    else if (empty) nodes.addEmptyNode(line, Number(empty[1]), Number(empty[2]));
    else {
      const remedy = "Number each sentence's words from 1, and leave a blank line between sentences but none within.";
      refuse("bad-id", line, `the ID is ${quote(line.field(0))}, where word ${expected} is due. ${remedy}`);
    }
  };

  const readLine = (line: Line): void => {
    if (line.count === 0) endSentence();
    else if (line.initial(0) === HASH) readComment(line);
    else if (wordId(line) < 0 && RANGE_ID.test(line.field(0))) readRange(line);
    else readNode(line);
  };

  const search = new LineSearch();
  const chunk = new Chunk();
  const readWords: Shortcut = (bytes, start, end, line) => {
    const limit = Math.min(end, chunk.use(bytes));
    let at = start;
    while (at < limit && sentence) {
      const next = splitWordRow(line, at, nodes.sentenceLength + 1, chunk.view, search);
      if (next < 0) break;
      line.number++;
      nodes.addWord(line);
      at = next;
    }
    return at;
  };

  await scanLines(file, readLine, readWords);
  endSentence();
  endDocument();
  return declarations;
}
