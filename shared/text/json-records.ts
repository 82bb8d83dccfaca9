import { StringDecoder } from "node:string_decoder";
import { CR, LF } from "./bytes.js";
import { bufferOf, type InputFile } from "./input-file.js";
import type { Container, RecordRules, RecordVisitor } from "./json-record.js";
import { isJsonObject, MAX_RECORD_SIZE, parseJson, recordTooLarge } from "./json-value.js";
import { InputError, type Place, Problems } from "./problems.js";
import { MAX_HEAD_LINE_BYTES } from "./scanner.js";

/** How much is read beyond the first line, to tell JSON Lines from JSON that runs over many lines. */
const LOOK_AHEAD = 2 ** 16;
const PIECE_BYTES = 2 ** 18;

/** Gives `visit` each record of a JSON file of any size. Throws `InputError` where the file cannot be read further. */
export async function readJsonRecords(file: InputFile, rules: RecordRules, visit: RecordVisitor): Promise<Container> {
  const rest = bytesOf(file);
  try {
    const { head, whole } = await readAhead(rest);
    const pieces = (async function* () {
      for (let at = 0; at < head.length; at += PIECE_BYTES) yield head.subarray(at, at + PIECE_BYTES);
      yield* rest;
    })();
    // The start of one long line says as much as all of it.
    const telling = hasLineEnd(head) ? head : head.subarray(0, 8 * LOOK_AHEAD);
    if (!isJsonLines(telling.toString().replace(/\r\n?/g, "\n"), whole)) {
      const { readJsonStream } = await import("./json-stream.js");
      const lineEnd = head.includes(CR) && !head.includes(LF) ? CR : LF;
      return await readJsonStream(file.name, pieces, lineEnd, rules, visit);
    }
    await readLines(file.name, textOf(pieces), rules, visit);
    return "lines";
  } finally {
    await rest.return(undefined);
  }
}

/** The keys of a file's first record. If the JSON is bad there are none, and whoever reads the file will say why. */
export async function firstKeys(file: InputFile, listKeys: RecordRules["listKeys"]): Promise<string[]> {
  const isRecord: RecordRules["isRecord"] = (top) => isJsonObject(top) && !Object.values(top).every(isJsonObject);
  let keys: string[] = [];
  await new Problems().attempt(() =>
    readJsonRecords(file, { isRecord, listKeys }, ({ value }) => {
      if (isJsonObject(value)) keys = Object.keys(value);
      return false;
    }),
  );
  return keys;
}

/** The file in pieces, each of which holds until the next is asked for. */
async function* bytesOf(file: InputFile): AsyncGenerator<Buffer> {
  for await (const chunk of file.open(true)) {
    const bytes = bufferOf(chunk);
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
  }
}

/** With a line feed for each line end. */
async function* textOf(pieces: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const decoder = new StringDecoder("utf8");
  let heldBack = "";
  for await (const bytes of pieces) {
    const text = heldBack + decoder.write(bytes);
    heldBack = text.endsWith("\r") ? "\r" : "";
    const piece = text.slice(0, text.length - heldBack.length);
    yield piece.includes("\r") ? piece.replace(/\r\n?/g, "\n") : piece;
  }
  yield decoder.end();
}

/** The head is without a byte-order mark. */
async function readAhead(pieces: AsyncIterator<Buffer>): Promise<{ head: Buffer; whole: boolean }> {
  const read: Buffer[] = [];
  // A file whose first line is longer is read as one value, or as indented records are.
  let left = MAX_HEAD_LINE_BYTES;
  while (left > 0) {
    const { done, value } = await pieces.next();
    if (done) break;
    read.push(Buffer.from(value));
    left -= value.length;
    if (hasLineEnd(value) && /[\n\r]/.test(value.toString("latin1").trimStart())) left = Math.min(left, LOOK_AHEAD);
  }
  const head = Buffer.concat(read);
  return { head: head.subarray(head.toString("utf8", 0, 3) === "\uFEFF" ? 3 : 0), whole: left > 0 };
}

const hasLineEnd = (bytes: Buffer): boolean => bytes.includes(LF) || bytes.includes(CR);
const isSkipped = (trimmed: string): boolean => trimmed === "" || trimmed.startsWith("#");
const opens = (line: string): boolean => /^[[{]/.test(line);

function isWholeValue(line: string): boolean {
  if (!opens(line) || line.length > LOOK_AHEAD) return false;
  try {
    JSON.parse(line);
    return true;
  } catch {
    return false;
  }
}

/** Inside one JSON value, a comma or a closing bracket follows each member. In JSON Lines neither does. */
function isJsonLines(head: string, whole: boolean): boolean {
  const lines = head
    .split("\n", LOOK_AHEAD)
    .map((line) => line.trim())
    .filter((line) => !isSkipped(line));
  if (lines.length === 0 || !opens(lines[0])) return true;
  if (lines.length === 1)
    return /^\s*#/.test(head) || (whole && lines[0].length <= LOOK_AHEAD && !isWholeValue(lines[0]));
  if (/^[[{\s]+$/.test(lines[0])) return false;
  if (/[\]}]$/.test(lines[0]) && opens(lines[1])) return true;
  return lines.some(
    (line, at) => (at + 1 < lines.length ? !/^[,\]}]/.test(lines[at + 1]) : whole) && isWholeValue(line),
  );
}

/** Gives `visit` the record of one line of JSON Lines, if it has one. Gives `false` if `visit` does. */
export function readJsonLine(
  written: string,
  place: Required<Place>,
  onBadLine: RecordRules["onBadLine"],
  visit: RecordVisitor,
): boolean {
  if (written.length > MAX_RECORD_SIZE) throw recordTooLarge(place);
  // This also takes off the byte-order marks of files that were joined with `cat`.
  const text = written.trim();
  if (isSkipped(text)) return true;
  let value: unknown;
  try {
    value = parseJson(text, place);
  } catch (error) {
    if (!(error instanceof InputError) || onBadLine === undefined) throw error;
    onBadLine(error, text);
    return true;
  }
  return visit({ value, line: place.line, json: text }) !== false;
}

async function readLines(
  file: string,
  pieces: AsyncIterable<string>,
  { onBadLine }: RecordRules,
  visit: RecordVisitor,
): Promise<void> {
  let line = 0;
  const readLine = (written: string): boolean => readJsonLine(written, { file, line: ++line }, onBadLine, visit);

  let unfinished = "";
  for await (const piece of pieces) {
    const lines = piece.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    if (!lines.every(readLine)) return;
    if (unfinished.length > MAX_RECORD_SIZE) throw recordTooLarge({ file, line: line + 1 });
  }
  readLine(unfinished);
}
