// Python joins lists of tags faster than it writes them as JSON, and they are read faster so. It sends them on a line of
// their own, before the request, with ~ before each sentence and a space between tags. No sentence is empty, and no
// tag holds either sign or any that JSON would escape.
import { sum } from "../../shared/statistics/ratios.js";
import { type CodedTags, TagError } from "../../shared/tasks/ner/stand-ins/seqeval-entities.js";
import { type InputFile, memoryFile } from "../../shared/text/input-file.js";
import { IntList } from "../../shared/text/int-list.js";

const BEFORE_SENTENCE = 0x7e;
const BETWEEN_TAGS = 0x20;
const OUTSIDE = 0x4f;
const QUOTE = 0x22;
const COMMA = 0x2c;

/** What stands for such a line in the request: its position among them. */
export type PackedTags = { packedTags: number };

/** The lines of tags that have come since the last reply. */
export const packedLines: Buffer[] = [];

export const isPackedLine = (line: Buffer): boolean => line[0] === BEFORE_SENTENCE;

const isSeparator = (byte: number): boolean => byte === BETWEEN_TAGS || byte === BEFORE_SENTENCE;

/** Most tags are O. */
const isOutsideBeforeTag = (line: Buffer, at: number): boolean =>
  at + 1 < line.length && line[at] === OUTSIDE && line[at + 1] === BETWEEN_TAGS;

class Coder {
  private readonly known = new Map<string, number>();
  private readonly positions = new IntList();
  private readonly codes = new IntList();
  private readonly lengths = new IntList();
  /** The position of the open sentence. */
  private first = 0;

  codeOf(tag: string): number {
    if (!this.known.has(tag)) this.known.set(tag, this.known.size);
    return this.known.get(tag) as number;
  }

  /** A tag other than O. */
  add(token: number, code: number): void {
    this.positions.push(this.first + token);
    this.codes.push(code);
  }

  endSentence(length: number): void {
    this.lengths.push(length);
    this.first += length + 1;
  }

  finish(): CodedTags {
    const [positions, codes, lengths] = [this.positions, this.codes, this.lengths].map((list) => list.view());
    if (sum(lengths) > codes.length) this.codeOf("O");
    return { tags: [...this.known.keys()], positions, codes, lengths };
  }
}

export function codedTags(given: PackedTags | string[][]): CodedTags {
  if (!Array.isArray(given)) return codedLine(packedLines[given.packedTags]);
  const coder = new Coder();
  for (const sentence of given) {
    if (!Array.isArray(sentence)) throw new TagError(`${JSON.stringify(sentence)} is no list of tags.`);
    for (const [token, tag] of sentence.entries()) if (tag !== "O") coder.add(token, coder.codeOf(tag));
    coder.endSentence(sentence.length);
  }
  return coder.finish();
}

/** A node of a tree of tags, by their bytes. Each tag is decoded once, however often it stands. */
type TagNode = { code: number | undefined; next: TagNode[] };

function codedLine(line: Buffer): CodedTags {
  const root: TagNode = { code: undefined, next: [] };
  const coder = new Coder();
  for (let at = 1, token = 0; at <= line.length; at++) {
    for (; isOutsideBeforeTag(line, at); at += 2) token++;
    const start = at;
    let node = root;
    for (; at < line.length && !isSeparator(line[at]); at++) {
      node.next[line[at]] ??= { code: undefined, next: [] };
      node = node.next[line[at]];
    }
    if (at !== start + 1 || line[start] !== OUTSIDE) {
      node.code ??= coder.codeOf(line.toString("utf8", start, at));
      coder.add(token, node.code);
    }
    token++;
    if (at < line.length && line[at] === BETWEEN_TAGS) continue;
    coder.endSentence(token);
    token = 0;
  }
  return coder.finish();
}

const [RECORD_START, RECORD_END] = ['{"tags":["', '"]}\n'];
const BETWEEN_RECORDS = Buffer.from(RECORD_END + RECORD_START);
const OUTSIDE_IN_RECORD = Buffer.from('O","').readInt32LE();

/** The file that `valuesFile` makes of the lists. */
export function tagsFile(name: string, { packedTags }: PackedTags): InputFile {
  const line = packedLines[packedTags];
  let sentences = 0;
  for (let at = 0; at >= 0; at = line.indexOf(BEFORE_SENTENCE, at + 1)) sentences++;
  const file = Buffer.allocUnsafe(3 * line.length + sentences * BETWEEN_RECORDS.length);
  const view = new DataView(file.buffer, file.byteOffset);
  let to = file.write(RECORD_START);
  for (let at = 1; at < line.length; at++) {
    const byte = line[at];
    if (isOutsideBeforeTag(line, at)) {
      view.setInt32(to, OUTSIDE_IN_RECORD, true);
      to += 4;
      at++;
    } else if (byte === BETWEEN_TAGS) {
      file[to++] = QUOTE;
      file[to++] = COMMA;
      file[to++] = QUOTE;
    } else if (byte === BEFORE_SENTENCE) {
      for (let sign = 0; sign < BETWEEN_RECORDS.length; sign++) file[to++] = BETWEEN_RECORDS[sign];
    } else file[to++] = byte;
  }
  return memoryFile(name, file.subarray(0, to + file.write(RECORD_END, to)));
}
