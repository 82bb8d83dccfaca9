import { ByteList } from "./byte-list.js";
import {
  APOSTROPHE,
  BACKSLASH,
  CLOSE,
  CLOSE_LIST,
  COMMA,
  CR,
  HASH,
  LF,
  OPEN,
  OPEN_LIST,
  QUOTE,
  SPACE,
} from "./bytes.js";

export enum CellKind {
  text,
  list,
  unread,
}

const NOT_PLAIN = -1;
/** In place of the quote that opened a string: there is none, or the whole cell is one. */
const [NO_STRING, WHOLE_CELL] = [-1, -2];

/**
 * Rewrites a table's rows as values of JSON with commas between, each in the bytes that its row took. So a kernel that reads
 * JSON can read them, and stops at the same places. A row that is not plain becomes what is no JSON.
 */
export class RowsAsJson {
  private readonly room = new ByteList();
  private rows: Buffer | undefined;
  private json: Buffer = this.room.bytes;
  private to = 0;

  constructor(
    private readonly delimiter: number,
    private readonly kinds: readonly CellKind[],
  ) {}

  /** For whole lines. Asked again about the same bytes, it gives the same buffer. */
  of(rows: Buffer, start: number, end: number): Buffer {
    if (rows === this.rows) return this.json;
    this.rows = rows;
    this.json = this.room.reserve(2 * end + 3 * this.kinds.length).subarray();
    this.addRows(rows, start, end);
    return this.json;
  }

  private addRows(rows: Buffer, start: number, end: number): void {
    for (let at = start; at < end; ) {
      const lineEnd = rows.indexOf(LF, at);
      this.to = at;
      const past = this.addRow(rows, at);
      const isWhole = past === lineEnd || (past === lineEnd - 1 && rows[past] === CR);
      if (!isWhole || this.to > lineEnd) this.json.fill(HASH, at, lineEnd);
      else while (this.to < lineEnd) this.json[this.to++] = SPACE;
      this.json[lineEnd] = LF;
      at = lineEnd + 1;
    }
  }

  private addRow(rows: Buffer, start: number): number {
    const { kinds } = this;
    let at = start;
    for (let cell = 0; cell < kinds.length && at !== NOT_PLAIN; cell++) {
      if (cell > 0 && rows[at++] !== this.delimiter) return NOT_PLAIN;
      const before = this.to;
      if (before > start) this.json[this.to++] = COMMA;
      at = this.addCell(rows, at, kinds[cell] === CellKind.list);
      if (kinds[cell] === CellKind.unread) this.to = before;
    }
    return at;
  }

  /** The hot loop, for the plainest of Python's strings and what stands between two. Gives the first place with anything else. */
  private addWords(rows: Buffer, start: number, first: number): number {
    const { json } = this;
    let at = start;
    let to = first;
    for (; ; at += 4, to += 3) {
      for (let byte = rows[at]; byte > APOSTROPHE && byte !== BACKSLASH; byte = rows[++at]) json[to++] = byte;
      if (rows[at] !== APOSTROPHE || rows[at + 1] !== COMMA || rows[at + 2] !== SPACE || rows[at + 3] !== APOSTROPHE)
        break;
      json[to] = json[to + 2] = QUOTE;
      json[to + 1] = COMMA;
    }
    this.to = to;
    return at;
  }

  /** Gives the place after the cell. A list may be written as JSON or as Python does. */
  private addCell(rows: Buffer, start: number, isList: boolean): number {
    const { json, delimiter } = this;
    const isQuoted = rows[start] === QUOTE;
    let at = isQuoted ? start + 1 : start;
    let { to } = this;
    let depth = 0;
    let opened = isList ? NO_STRING : WHOLE_CELL;
    if (!isList) json[to++] = QUOTE;
    else if (rows[at] !== OPEN_LIST) return NOT_PLAIN;
    for (; ; at++) {
      if (opened === APOSTROPHE && isQuoted) {
        at = this.addWords(rows, at, to);
        to = this.to;
      }
      let byte = rows[at];
      if (isQuoted ? byte === QUOTE && rows[++at] !== QUOTE : byte === delimiter || byte === LF || byte === CR) break;
      if (byte < SPACE || byte === BACKSLASH) return NOT_PLAIN;
      if (opened !== NO_STRING) {
        if (byte === opened) opened = NO_STRING;
        else if (byte === QUOTE) json[to++] = BACKSLASH;
        json[to++] = opened === NO_STRING ? QUOTE : byte;
        continue;
      }
      if (byte === QUOTE || byte === APOSTROPHE) {
        opened = byte;
        byte = QUOTE;
      } else if (byte === OPEN || byte === OPEN_LIST) {
        depth++;
        byte = OPEN_LIST;
      } else if (byte === CLOSE || byte === CLOSE_LIST) {
        depth--;
        byte = CLOSE_LIST;
      } else if (byte === SPACE && json[to - 1] === COMMA) continue;
      json[to++] = byte;
    }
    if (!isList) json[to++] = QUOTE;
    this.to = to;
    return depth === 0 && opened < 0 ? at : NOT_PLAIN;
  }
}
