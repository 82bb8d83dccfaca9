// Python joins lists of tags faster than it writes them as JSON, and they are read faster so. It sends them on a line of
// their own, before the request, with ~ before each sentence and a space between tags. No sentence is empty, and no
// tag holds either sign or any that JSON would escape.
import { type InputFile, memoryFile } from "../../shared/text/input-file.js";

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

/** A node of a tree of tags, by their bytes. Each tag is decoded once, however often it stands. */
type TagNode = { tag?: string; next: TagNode[] };

export function tagLists(given: PackedTags | string[][]): string[][] {
  if (Array.isArray(given)) return given;
  const line = packedLines[given.packedTags];
  const root: TagNode = { next: [] };
  const sentences: string[][] = [];
  const tags: string[] = [];
  let count = 0;
  for (let at = 1; at <= line.length; at++) {
    // Most tags are O.
    while (at + 1 < line.length && line[at] === OUTSIDE && line[at + 1] === BETWEEN_TAGS) {
      tags[count++] = "O";
      at += 2;
    }
    const start = at;
    let node = root;
    for (; at < line.length && !isSeparator(line[at]); at++) {
      node.next[line[at]] ??= { next: [] };
      node = node.next[line[at]];
    }
    node.tag ??= line.toString("utf8", start, at);
    tags[count++] = node.tag;
    if (at < line.length && line[at] === BETWEEN_TAGS) continue;
    sentences.push(tags.slice(0, count));
    count = 0;
  }
  return sentences;
}

const [RECORD_START, RECORD_END] = ['{"tags":["', '"]}\n'];
const BETWEEN_RECORDS = Buffer.from(RECORD_END + RECORD_START);

/** The file that `valuesFile` makes of the lists. */
export function tagsFile(name: string, { packedTags }: PackedTags): InputFile {
  const line = packedLines[packedTags];
  let size = 0;
  for (let at = 0; at < line.length; at++) {
    size += line[at] === BETWEEN_TAGS ? 3 : line[at] === BEFORE_SENTENCE ? BETWEEN_RECORDS.length : 1;
  }
  const file = Buffer.alloc(size);
  let to = file.write(RECORD_START);
  for (let at = 1; at < line.length; at++) {
    const byte = line[at];
    if (byte === BETWEEN_TAGS) {
      file[to++] = QUOTE;
      file[to++] = COMMA;
      file[to++] = QUOTE;
    } else if (byte === BEFORE_SENTENCE) {
      for (let sign = 0; sign < BETWEEN_RECORDS.length; sign++) file[to++] = BETWEEN_RECORDS[sign];
    } else file[to++] = byte;
  }
  file.write(RECORD_END, to);
  return memoryFile(name, file);
}
