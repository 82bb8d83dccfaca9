import { ByteList } from "../text/byte-list.js";
import { SPACE } from "../text/bytes.js";
import { IntList } from "../text/int-list.js";
import type { Line } from "../text/line.js";
import { widthOf } from "./characters.js";
import { Spans } from "./spans.js";

export const UNKNOWN_LENGTH = -1;

/** A header's `key=value` fields. */
export type Attributes = readonly (readonly [key: string, value: string])[];
export const NO_ATTRIBUTES: Attributes = [];

/** What few units have. */
export type Notes = {
  /** For a document of a folder: its own file. */
  file?: string;
  /** The `-DOCSTART-` lines before it. */
  documentStarts?: number;
  /** The annotator skipped or rejected it. */
  isDeclined?: boolean;
  /** The tokens that do not stand on the line after the token before, each with its line. */
  jumps?: [token: number, line: number][];
};

/** The line of a token among rows that start on `first`. */
export function lineOfRow(first: number, notes: Notes | undefined, token: number): number {
  const [from, line] = notes?.jumps?.findLast(([jump]) => jump <= token) ?? [0, first];
  return line + token - from;
}

/** The places of a unit's numbers. The first five say where its share of each column ends. */
export enum Field {
  words,
  tokens,
  text,
  id,
  spans,
  length,
  line,
  form,
}
export const FIELDS = 8;

/** Bits of a unit's `form`: its spans were decoded from tags; each of its tokens has a line of its own; a span has no offsets. */
export const TAGGED = 1;
export const IN_ROWS = 2;
export const WITH_STRINGS = 4;

/**
 * Some thousand units (sentences or documents) in columns. A reader adds a unit's tokens, text, id and spans in any
 * order, and then closes it. `Unit` reads them.
 */
export class Batch {
  size = 0;
  /** Whether any unit has its spans as offsets or strings, and not as tags. */
  hasWrittenSpans = false;
  /** Every token, with a space after it, and the place of each in its unit. */
  readonly words = new ByteList();
  readonly tokenStarts = new IntList();
  /** Each running text, with a space after it. */
  readonly texts = new ByteList();
  readonly ids = new ByteList();
  /** With their offsets as the file has them. Those of tags count tokens. */
  readonly spans = new Spans();
  readonly attributes: Attributes[] = [];
  readonly notes = new Map<number, Notes>();
  /** `FIELDS` zeros, and then as many numbers for each unit. */
  readonly fields = new IntList();

  constructor() {
    this.fields.length = FIELDS;
  }

  /** Where the open unit's share of a column starts. */
  openAt(field: number): number {
    return this.fields.values[this.size * FIELDS + field];
  }

  lengthOf(unit: number): number {
    return this.fields.values[(unit + 1) * FIELDS + Field.length];
  }

  get openNotes(): Notes {
    if (!this.notes.has(this.size)) this.notes.set(this.size, {});
    return this.notes.get(this.size) as Notes;
  }

  get hasOpenId(): boolean {
    return this.ids.length > this.openAt(Field.id);
  }

  addToken(line: Line, start: number, end: number): void {
    const { words } = this;
    this.tokenStarts.push(words.length - this.openAt(Field.words));
    words.addOf(line, start, end);
    words.bytes[words.length++] = SPACE;
  }

  /** Copies the tokens' places, the tokens and the texts of many units at once. `takePreloaded` then adds them in turn. */
  preload(starts: Int32Array, words: Uint8Array, texts: Uint8Array): void {
    this.tokenStarts.reserve(starts.length).set(starts, this.tokenStarts.length);
    this.words.reserve(words.length).set(words, this.words.length);
    this.texts.reserve(texts.length).set(texts, this.texts.length);
  }

  takePreloaded(count: number, bytes: number, textBytes: number): void {
    const { words, tokenStarts } = this;
    const before = words.length - this.openAt(Field.words);
    for (let token = 0; before > 0 && token < count; token++) tokenStarts.values[tokenStarts.length + token] += before;
    words.length += bytes;
    tokenStarts.length += count;
    this.texts.length += textBytes;
  }

  addTokens(tokens: readonly string[]): void {
    if (tokens.length === 0) return;
    const { words, tokenStarts } = this;
    const joined = tokens.join(" ");
    const unitStart = this.openAt(Field.words);
    let at = words.length;
    words.addString(joined);
    const isAscii = words.length - at === joined.length;
    words.push(SPACE);
    const { bytes } = words;
    for (let token = 0; token < tokens.length; token++, at++) {
      tokenStarts.push(at - unitStart);
      if (isAscii) at += tokens[token].length;
      else for (let left = tokens[token].length; left > 0; at += widthOf(bytes[at])) left -= bytes[at] >= 0xf0 ? 2 : 1;
    }
  }

  setText(text: string): void {
    this.texts.length = this.openAt(Field.text);
    this.texts.addString(text);
    this.texts.push(SPACE);
  }

  /** Adds these bytes of UTF-8 to the unit's text, after a space if it has any. */
  addText(bytes: Uint8Array): void {
    this.texts.addBytes(bytes, 0, bytes.length);
    this.texts.push(SPACE);
  }

  /** An empty id is none. */
  setId(id: string): void {
    this.ids.length = this.openAt(Field.id);
    if (id !== "") this.ids.addString(id);
  }

  setIdAt(source: Uint8Array, start: number, end: number): void {
    this.ids.length = this.openAt(Field.id);
    this.ids.addBytes(source, start, end);
  }

  /** `length` is in tokens, or `UNKNOWN_LENGTH`. */
  close(length: number, line: number, form: number, attributes: Attributes): void {
    const { fields } = this;
    const values = fields.reserve(FIELDS);
    const at = fields.length;
    values[at + Field.words] = this.words.length;
    values[at + Field.tokens] = this.tokenStarts.length;
    values[at + Field.text] = this.texts.length;
    values[at + Field.id] = this.ids.length;
    values[at + Field.spans] = this.spans.length;
    values[at + Field.length] = length;
    values[at + Field.line] = line;
    values[at + Field.form] =
      form & TAGGED || this.spans.haveOffsets(this.openAt(Field.spans)) ? form : form | WITH_STRINGS;
    fields.length += FIELDS;
    this.hasWrittenSpans ||= (form & TAGGED) === 0;
    this.attributes[this.size++] = attributes;
  }

  /** Forgets the tokens, text, id and spans of the open unit. */
  dropOpen(): void {
    this.words.length = this.openAt(Field.words);
    this.tokenStarts.length = this.openAt(Field.tokens);
    this.texts.length = this.openAt(Field.text);
    this.ids.length = this.openAt(Field.id);
    this.spans.truncate(this.openAt(Field.spans));
  }

  clear(): void {
    this.size = 0;
    this.hasWrittenSpans = false;
    this.fields.length = FIELDS;
    this.notes.clear();
    this.dropOpen();
  }
}
