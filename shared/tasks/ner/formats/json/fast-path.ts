import { isUtf8 } from "node:buffer";
import {
  ID_NUMBER,
  ID_STRING,
  JSON_KEY,
  JSON_TAG,
  MEMBER_KINDS,
  OTHER_LIST,
  OTHER_NUMBER,
  OTHER_STRING,
  SPAN_LIST,
  SPANS,
  START,
  TAG_LIST,
  TEXT_STRING,
  TOKEN_LIST,
  TOKENS,
} from "../../../../kernels/layout.js";
import { StretchReader } from "../../../../kernels/stretches.js";
import { UNKNOWN_LENGTH } from "../../../../spans/batch.js";
import { COMMA, LF } from "../../../../text/bytes.js";
import type { InputFile } from "../../../../text/input-file.js";
import type { RecordRules, RecordShortcut, RecordVisitor } from "../../../../text/json-record.js";
import { readJsonLine, readJsonRecords } from "../../../../text/json-records.js";
import { isJsonObject, type JsonObject } from "../../../../text/json-value.js";
import type { Line } from "../../../../text/line.js";
import { scanLines } from "../../../../text/scanner.js";
import type { RecordPlan } from "../../plan/records/index.js";
import { isRecord } from "../../plan/records/layouts.js";
import { SLICE_KEYS } from "../../plan/records/names.js";
import { Stretches } from "../../reader/stretches.js";
import type { Writer } from "../../reader/writer.js";
import type { RecordReader } from "./record.js";

const MAX_SHAPES = 100;
/** The general reader looks at the values under these keys: the slices, and the verdict of Prodigy's annotator. */
const INSPECTED_KEYS = [...SLICE_KEYS, "answer"];

/** The kind under which the kernel knows a record's keys, and their number. */
type Shape = { keyKind: number; members: number };

/** Whether the kernel can read records that are like this one. */
export function suitsFastPath(record: unknown, { paths, sections, keys }: RecordPlan): record is JsonObject {
  const { id, text, tokens, tags, spans, links, answer } = paths;
  if (!isJsonObject(record) || (links ?? answer ?? sections) !== undefined) return false;
  if ([id, text, tokens].some((path) => path?.includes(".")) || !Array.isArray(record[(tags ?? spans) as string]))
    return false;
  return Object.keys(record).every((name) => keys.includes(name) && kindOf(name, record[name], paths) !== undefined);
}

/**
 * Has a kernel read records, as most of `JSON.parse`'s time goes into strings that nobody looks at. Only a list of spans
 * is still parsed. It takes only a record with the same keys and kinds of value as one that the general reader has read,
 * and with tags that are known. Every other one goes to the general reader.
 */
export class FastPath {
  private reader: StretchReader | undefined;
  private readonly shapes = new Map<string, Shape | undefined>();
  /** The one that the kernel expects: the last that the general reader has read. */
  private shape: Shape | undefined;
  private readonly tags = new Set<unknown>();

  constructor(
    private readonly plan: RecordPlan,
    private readonly general: RecordReader,
    private readonly out: Writer,
  ) {}

  /** Learns from a record that the general reader has read without an error. */
  learn(record: unknown): void {
    const { reader, shapes, tags } = this;
    const { tagging, context } = this.out;
    const keys = this.plan.paths;
    if (reader === undefined || context.settings.sliceBy !== undefined || !suitsFastPath(record, this.plan)) return;
    const kinds = Object.keys(record).map((name) => kindOf(name, record[name], keys) as number);
    const signature = `${kinds}\n${Object.keys(record).join("\n")}`;
    if (!shapes.has(signature) && shapes.size < MAX_SHAPES)
      shapes.set(signature, learnShape(reader, record, kinds, JSON_KEY + shapes.size));
    const shape = shapes.get(signature);
    if (shape === undefined) return;
    this.shape = shape;
    for (const tag of keys.tags === undefined ? [] : (record[keys.tags] as unknown[])) {
      if (tags.has(tag) || typeof tag === "object" || !tagging.knows(String(tag))) continue;
      tags.add(tag);
      reader.learn(JSON_TAG, Buffer.from(String(tag)), tagging.read(String(tag), 0));
    }
  }

  async scan(
    file: InputFile,
    isArray: boolean,
    general: RecordVisitor,
    onBadLine: RecordRules["onBadLine"],
  ): Promise<void> {
    const visitLine = (line: Line): void => {
      // In JSON Lines, a CR on its own ends a line too.
      const texts = line.bytes.toString("utf8", line.start, line.end).split(/\r(?!$)|\n/);
      for (const [at, text] of texts.entries()) {
        if (at > 0) line.number++;
        readJsonLine(text, { file: file.name, line: line.number }, onBadLine, general);
      }
    };
    this.reader = StretchReader.create();
    const shortcut = this.reader && this.shortcut(this.reader, isArray ? COMMA : LF);
    if (isArray) await readJsonRecords(file, { isRecord, onBadLine, shortcut }, general);
    else await scanLines(file, visitLine, shortcut, true);
  }

  /** `after` is the byte that follows each record. */
  private shortcut(reader: StretchReader, after: number): RecordShortcut {
    const stretch = new Stretches(reader);
    // Lines that are not all UTF-8 are left to be decoded, which changes their bytes.
    let isText = true;
    /** In the window, the first line feed that has not been counted, or its end. */
    let feed = -1;

    function moveLine(line: { number: number }, from: number, to: number): void {
      const { lines } = reader;
      for (let at = from; at < to; at = feed + 1) {
        if (feed < at) feed = (lines.indexOf(LF, at) + 1 || lines.length + 1) - 1;
        if (feed < to) line.number++;
      }
    }

    return (bytes, start, end, line) => {
      let at = start;
      while (this.shape !== undefined && at < end) {
        if (reader.moveTo(bytes, at, end, after)) [isText, feed] = [isUtf8(reader.lines), -1];
        if (!isText) break;
        const { keyKind, members } = this.shape;
        let passed = at - reader.offset;
        const count = reader.kernels.readRecords(passed, reader.lines.length, keyKind, members, after);
        at = reader.stoppedAt;
        stretch.rewind(count);
        for (let left = count; left > 0; left--) {
          stretch.next();
          if (after === COMMA) moveLine(line, passed, stretch.field(START));
          passed = stretch.field(START);
          if (!this.add(stretch, reader.window, after === LF ? line.number + 1 : line.number)) {
            // The file is invalid. The general reader says why, and reads the rest.
            this.reader = this.shape = undefined;
            return reader.offset + passed;
          }
          if (after === LF) line.number++;
        }
        if (after === COMMA) moveLine(line, passed, at - reader.offset);
        // A record that was left may be half decoded, and must not be tried again.
        if (count === 0 || at < reader.offset + reader.lines.length) break;
      }
      return at;
    };
  }

  /** Gives `false`, and adds nothing, where the record's spans cannot be read. */
  private add(stretch: Stretches, window: Buffer, line: number): boolean {
    const { out } = this;
    const hasTags = this.plan.paths.tags !== undefined;
    if (
      !hasTags &&
      !this.general.addSpans(window.toString("utf8", stretch.field(SPANS), stretch.field(SPANS + 1)), line)
    )
      return false;
    stretch.addId(out);
    stretch.addText(out);
    stretch.addTokensAndTags(out);
    if (hasTags) {
      out.tags.length = stretch.rows;
      out.endTags(line);
    } else out.endSpans(line, stretch.field(TOKENS) || UNKNOWN_LENGTH);
    return true;
  }
}

function learnShape(reader: StretchReader, record: JsonObject, kinds: number[], keyKind: number): Shape | undefined {
  const names = Object.keys(record);
  const isLearnt = names.every((name, at) => reader.learn(keyKind, Buffer.from(name), MEMBER_KINDS * at + kinds[at]));
  return isLearnt ? { keyKind, members: names.length } : undefined;
}

/** What the kernel is to expect under a key, or `undefined` where only the general reader can take it. */
function kindOf(name: string, value: unknown, keys: RecordPlan["paths"]): number | undefined {
  if (INSPECTED_KEYS.includes(name) || /[\\.*]/.test(name) || (name === keys.id && name === keys.text))
    return undefined;
  if (name === keys.spans) return Array.isArray(value) ? SPAN_LIST : undefined;
  if (typeof value === "string") return name === keys.id ? ID_STRING : name === keys.text ? TEXT_STRING : OTHER_STRING;
  if (typeof value === "number") return name === keys.id ? ID_NUMBER : OTHER_NUMBER;
  const isPlainList = Array.isArray(value) && value.length > 0 && typeof value[0] !== "object";
  if (!isPlainList || name === keys.id || (name === keys.tags && name === keys.tokens)) return undefined;
  return name === keys.tokens ? TOKEN_LIST : name === keys.tags ? TAG_LIST : OTHER_LIST;
}
