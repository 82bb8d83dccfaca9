import { StringDecoder } from "node:string_decoder";
import type { InputFile } from "./input-file.js";
import type { Container, RecordRules, RecordVisitor } from "./json-record.js";
import { isJsonObject, MAX_RECORD_SIZE, parseJson, recordTooLarge } from "./json-value.js";
import { InputError, type Place, Problems } from "./problems.js";

/** How much is read beyond the first line, to tell JSON Lines from JSON that runs over many lines. */
const LOOK_AHEAD = 2 ** 16;
const PIECE_BYTES = 2 ** 18;

/** Gives `visit` each record of a JSON file of any size. Throws `InputError` where the file cannot be read further. */
export async function readJsonRecords(file: InputFile, rules: RecordRules, visit: RecordVisitor): Promise<Container> {
  const rest = textOf(file);
  try {
    const { head, whole } = await readAhead(rest);
    const pieces = (async function* () {
      yield* head;
      yield* rest;
    })();
    if (!isJsonLines(head.join(""), whole)) {
      const { readJsonStream } = await import("./json-stream.js");
      return await readJsonStream(file.name, pieces, rules, visit);
    }
    await readLines(file.name, pieces, rules, visit);
    return "lines";
  } finally {
    await rest.return(undefined);
  }
}

/** The keys of a file's first record. If the JSON is bad there are none, and whoever reads the file will say why. */
export async function firstKeys(file: InputFile): Promise<string[]> {
  const isRecord: RecordRules["isRecord"] = (top) => isJsonObject(top) && !Object.values(top).every(isJsonObject);
  let keys: string[] = [];
  await new Problems().attempt(() =>
    readJsonRecords(file, { isRecord }, ({ value }) => {
      if (isJsonObject(value)) keys = Object.keys(value);
      return false;
    }),
  );
  return keys;
}

/** The file's text in pieces, with a line feed for each line end. */
async function* textOf(file: InputFile): AsyncGenerator<string> {
  const decoder = new StringDecoder("utf8");
  let isFirst = true;
  let heldBack = "";
  for await (const chunk of file.open(true)) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const text = heldBack + decoder.write(chunk.subarray(at, at + PIECE_BYTES));
      const start = isFirst && text.startsWith("\uFEFF") ? 1 : 0;
      isFirst &&= text === "";
      heldBack = text.endsWith("\r") ? "\r" : "";
      const piece = text.slice(start, text.length - heldBack.length);
      yield piece.includes("\r") ? piece.replace(/\r\n?/g, "\n") : piece;
    }
  }
  yield decoder.end();
}

async function readAhead(pieces: AsyncIterator<string>): Promise<{ head: string[]; whole: boolean }> {
  const head: string[] = [];
  let left = MAX_RECORD_SIZE;
  while (left > 0) {
    const { done, value } = await pieces.next();
    if (done) return { head, whole: true };
    head.push(value);
    left -= value.length;
    if (value.trimStart().includes("\n")) left = Math.min(left, LOOK_AHEAD);
  }
  return { head, whole: false };
}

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
  return visit({ value, line: place.line }) !== false;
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
