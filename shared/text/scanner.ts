import { CR, LF, SPACE, TAB } from "./bytes.js";
import { bufferOf, type InputFile } from "./input-file.js";
import { doubled } from "./int-list.js";
import { Line } from "./line.js";
import { refuseNonText } from "./not-text.js";
import { InputError } from "./problems.js";

const MAX_LINE_BYTES = 32 * 2 ** 20;
/** How much of a file is looked at before it is split into lines. */
const HEAD_BYTES = 2 ** 16;
/** A look at a file's head goes no further into a line. */
export const MAX_HEAD_LINE_BYTES = 4 * 2 ** 20;

/** Return `false` to stop reading. */
// biome-ignore lint/suspicious/noConfusingVoidType: most visitors return nothing
export type LineVisitor = (line: Line) => boolean | void;

/**
 * A faster way through some lines, which end in LF. It reads whole lines from `start` for as long as it can, adds
 * them to `line.number`, and gives the place where it stopped. The line there is split and visited as usual.
 */
export type Shortcut = (bytes: Buffer, start: number, end: number, line: Line) => number;

/**
 * Calls `visit` for each line of a UTF-8 file, blank ones included. Throws `InputError` on what is not such text.
 * `borrow` is for a reader that keeps none of the lines' bytes: the file may then reuse one buffer.
 */
export function scanLines(file: InputFile, visit: LineVisitor, shortcut?: Shortcut, borrow = false): Promise<void> {
  const line = new Line();
  return scanChunks(file, borrow, line, (bytes, start, end, lineEnd) =>
    splitLines(bytes, start, end, lineEnd, line, visit, lineEnd === LF ? shortcut : undefined),
  );
}

// biome-ignore lint/suspicious/noConfusingVoidType: most visitors return nothing
type TextVisitor = (text: string, line: number) => boolean | void;

/** For a reader that wants each line as one text, and no fields. It lacks a byte-order mark and a final CR. `false` stops it. */
export function scanUntrimmed(file: InputFile, visit: TextVisitor, shortcut?: Shortcut): Promise<void> {
  const line = new Line();
  const visitText = (text: string): boolean =>
    visit(text.slice(Number(text[0] === "\uFEFF"), text.length - Number(text.endsWith("\r"))), ++line.number) !== false;
  return scanChunks(file, true, line, (bytes, start, end, lineEnd) => {
    if (shortcut === undefined || lineEnd !== LF)
      return (
        start === end ||
        bytes
          .toString("utf8", start, end - 1)
          .split(String.fromCharCode(lineEnd))
          .every(visitText)
      );
    for (let at = start; at < end; ) {
      const from = shortcut(bytes, at, end, line);
      if (from === end) break;
      at = bytes.indexOf(LF, from) + 1;
      if (!visitText(bytes.toString("utf8", from, at - 1))) return false;
    }
    return true;
  });
}

export const scanTexts = (file: InputFile, visit: (text: string, line: number) => void): Promise<void> =>
  scanUntrimmed(file, (text, line) => visit(text.trim(), line));

/** Takes whole lines, and gives `false` to stop. */
type LinesVisitor = (bytes: Buffer, start: number, end: number, lineEnd: number) => boolean;

export async function scanChunks(
  file: InputFile,
  borrow: boolean,
  line: { number: number },
  visit: LinesVisitor,
): Promise<void> {
  let lineEnd = LF;
  let started = false;
  let pending: Buffer[] = [];
  let pendingBytes = 0;

  const scanPending = (): boolean => {
    const joined = Buffer.concat(pending);
    pending = [];
    pendingBytes = 0;
    return visit(joined, 0, joined.length, lineEnd);
  };

  for await (let chunk of textChunks(file, borrow)) {
    if (!started) {
      started = true;
      const head = chunk.subarray(0, HEAD_BYTES);
      if (!head.includes(LF) && head.includes(CR)) lineEnd = CR;
    }
    const first = chunk.indexOf(lineEnd) + 1;
    if (pendingBytes + (first || chunk.length) > MAX_LINE_BYTES) throw lineTooLong(file, line.number + 1);
    if (first > 0) {
      const last = chunk.lastIndexOf(lineEnd) + 1;
      pending.push(chunk.subarray(0, first));
      if (!scanPending() || !visit(chunk, first, last, lineEnd)) return;
      chunk = chunk.subarray(last);
    }
    pending.push(borrow ? Buffer.from(chunk) : chunk);
    pendingBytes += chunk.length;
  }
  if (pendingBytes > 0) {
    pending.push(Buffer.of(lineEnd));
    scanPending();
  }
}

/** The lines of a small file that are not blank, without white space at their ends. */
export async function readLines(file: InputFile): Promise<string[]> {
  return (await readHead(file, Number.POSITIVE_INFINITY)).map((row) => row.text);
}

export type HeadRow = { number: number; text: string };

/** The first lines that are not blank, up to about `size` characters: enough to tell a file's format. */
export async function readHead(file: InputFile, size: number): Promise<HeadRow[]> {
  const rows: HeadRow[] = [];
  let left = size;
  await scanLines(Number.isFinite(size) ? untilLongLine(file) : file, (line) => {
    if (line.count === 0) return true;
    const text = line.text();
    rows.push({ number: line.number, text });
    left -= text.length;
    return left > 0;
  });
  return rows;
}

/** The file up to a point some way into its first very long line, as minified JSON has. */
export function untilLongLine(file: InputFile): InputFile {
  async function* open(): AsyncGenerator<Uint8Array> {
    let unbroken = 0;
    for await (const chunk of textChunks(file)) {
      for (let at = 0; at < chunk.length; at += HEAD_BYTES) {
        const piece = chunk.subarray(at, at + HEAD_BYTES);
        yield piece;
        unbroken = piece.includes(LF) || piece.includes(CR) ? 0 : unbroken + piece.length;
        if (unbroken > MAX_HEAD_LINE_BYTES) return;
      }
    }
  }
  return { ...file, open };
}

/** The file's chunks, the first at least `HEAD_BYTES` long and none longer than a line may be. Throws `InputError` if it is no text. */
export async function* textChunks(file: InputFile, borrow = false): AsyncGenerator<Buffer> {
  let head: Buffer | undefined = Buffer.alloc(0);
  for await (const bytes of file.open(borrow)) {
    let chunk = bufferOf(bytes);
    if (head !== undefined) {
      head = head.length === 0 && (chunk.length >= HEAD_BYTES || !borrow) ? chunk : Buffer.concat([head, chunk]);
      if (head.length < HEAD_BYTES) continue;
      chunk = head;
      head = undefined;
      refuseNonText(file.name, chunk);
    }
    for (let at = 0; at < chunk.length; at += MAX_LINE_BYTES) yield chunk.subarray(at, at + MAX_LINE_BYTES);
  }
  if (head === undefined) return;
  refuseNonText(file.name, head);
  yield head;
}

/** Splits some bytes that end in their only LF, as the scanner would. */
export function splitLine(bytes: Buffer, number: number, line: Line): Line {
  line.number = number - 1;
  splitLines(bytes, 0, bytes.length, LF, line, () => {});
  return line;
}

function isText(byte: number): boolean {
  return byte > SPACE || (byte !== SPACE && byte !== LF && byte !== TAB && byte !== CR);
}

/** The hot loop. `bytes[end - 1]` is a line end, so the inner loops need no other bound. */
function splitLines(
  bytes: Buffer,
  start: number,
  end: number,
  lineEnd: number,
  line: Line,
  visit: LineVisitor,
  shortcut?: Shortcut,
): boolean {
  line.bytes = bytes;
  let { bounds } = line;
  let at = start;
  while (at < end) {
    if (shortcut !== undefined) {
      at = shortcut(bytes, at, end, line);
      if (at === end) break;
    }
    let byte = bytes[at];
    // A byte-order mark. Files that were joined with `cat` have one on later lines too.
    if (byte === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf && isMark(bytes, at, line)) {
      at += 3;
      byte = bytes[at];
    }
    line.start = at;
    let filled = 0;
    for (; ; byte = bytes[++at]) {
      if (isText(byte)) {
        if (filled === bounds.length) bounds = line.bounds = doubled(bounds);
        bounds[filled++] = at;
        do byte = bytes[++at];
        while (isText(byte));
        bounds[filled++] = at;
      }
      if (byte === lineEnd) break;
    }
    line.end = at++;
    line.number++;
    line.count = filled >> 1;
    if (visit(line) === false) return false;
  }
  return true;
}

/** After the first line, a U+FEFF that a space or tab follows is a token of its own. */
function isMark(bytes: Buffer, at: number, line: Line): boolean {
  return line.number === 0 || (bytes[at + 3] !== SPACE && bytes[at + 3] !== TAB);
}

function lineTooLong(file: InputFile, line: number): InputError {
  const message = `the line is longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MB. Write one sentence or document on each line.`;
  return new InputError("line-too-long", { file: file.name, line }, message);
}
