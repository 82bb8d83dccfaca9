import { isUtf8 } from "node:buffer";
import { encodeShape } from "../../../../kernels/json-shape.js";
import {
  COPIED_BYTES,
  SPAN_ITEMS,
  SPAN_LIST,
  SPANS,
  START,
  STRETCH_SIZE,
  TAG_TEXT,
  TAGS,
  TOKENS,
} from "../../../../kernels/layout.js";
import { StretchReader } from "../../../../kernels/stretches.js";
import { UNKNOWN_LENGTH } from "../../../../spans/batch.js";
import { COMMA, LF } from "../../../../text/bytes.js";
import type { InputFile } from "../../../../text/input-file.js";
import type { RecordRules, RecordShortcut, RecordVisitor } from "../../../../text/json-record.js";
import { readJsonLine, readJsonRecords } from "../../../../text/json-records.js";
import type { Line } from "../../../../text/line.js";
import { scanLines } from "../../../../text/scanner.js";
import type { RecordPlan } from "../../plan/records/index.js";
import { isRecord } from "../../plan/records/layouts.js";
import { Stretches } from "../../reader/stretches.js";
import type { Writer } from "../../reader/writer.js";
import { KernelSpans } from "./kernel-spans.js";
import type { RecordReader } from "./record.js";
import { recordShape } from "./record-shape.js";

export const suitsFastPath = (record: unknown, plan: RecordPlan): boolean =>
  recordShape(record, plan, SPAN_LIST) !== undefined;

/**
 * Has a kernel read records, as most of `JSON.parse`'s time goes into objects and strings that nobody keeps. It takes only
 * a record with the same keys and kinds of value as the last that the general reader has read, and with tags or labels
 * that are known. Every other one goes to the general reader.
 */
export class FastPath {
  private reader: StretchReader | undefined;
  private shape: Uint8Array | undefined;
  private readonly tags = new Set<unknown>();
  private readonly spans: KernelSpans;

  constructor(
    private readonly plan: RecordPlan & { fastPath?: string },
    private readonly general: RecordReader,
    private readonly out: Writer,
  ) {
    this.spans = new KernelSpans(general.spans, (plan.shape ?? "list") === "list");
  }

  /** Learns from a record that the general reader has read without an error. */
  learn(record: unknown): void {
    const { reader, plan, spans, tags } = this;
    const { tagging, context } = this.out;
    if (reader === undefined || context.settings.sliceBy !== undefined || !suitsFastPath(record, plan)) return;
    const list = this.general.get.entities(record) as unknown[];
    if (plan.paths.tags === undefined) spans.learn(list, reader);
    const shape = recordShape(record, plan, spans.areAlike ? SPAN_ITEMS : SPAN_LIST);
    this.shape = shape && encodeShape(plan.fastPath === "rows" ? { ...shape, opening: 0 } : shape);
    for (const tag of plan.paths.tags === undefined ? [] : list) {
      if (tags.has(tag) || typeof tag === "object" || !tagging.knows(String(tag))) continue;
      tags.add(tag);
      reader.learn(TAG_TEXT, Buffer.from(String(tag)), tagging.read(String(tag), 0));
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
    const shortcut = this.start(isArray ? COMMA : LF);
    if (isArray) await readJsonRecords(file, { isRecord, onBadLine, shortcut }, general);
    else await scanLines(file, visitLine, shortcut, true);
  }

  /** `after` is the byte that follows each record. There is no shortcut without WebAssembly. */
  start(after: number): RecordShortcut | undefined {
    this.reader = StretchReader.create();
    return this.reader && this.shortcut(this.reader, after);
  }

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
        let passed = at - reader.offset;
        const count = reader.readRecords(passed, this.shape, this.spans.shape, after);
        at = reader.stoppedAt;
        const copied = count === 0 ? 0 : reader.stretches[(count - 1) * STRETCH_SIZE + COPIED_BYTES];
        this.spans.rewind(reader, reader.window.subarray(passed, at - reader.offset), copied);
        stretch.rewind(count);
        for (let left = count; left > 0; left--) {
          stretch.next();
          if (after === COMMA) moveLine(line, passed, stretch.field(START));
          passed = stretch.field(START);
          if (!this.add(stretch, reader, after === LF ? line.number + 1 : line.number)) {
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
  private add(stretch: Stretches, reader: StretchReader, line: number): boolean {
    const { out, spans } = this;
    const hasTags = this.plan.paths.tags !== undefined;
    if (hasTags) stretch.addTags(out);
    else if (spans.areAlike) spans.add(stretch.field(TAGS), reader, out.batch.spans);
    else if (
      !this.general.addSpans(reader.window.toString("utf8", stretch.field(SPANS), stretch.field(SPANS + 1)), line)
    )
      return false;
    stretch.addId(out);
    stretch.addWords(out);
    if (hasTags) {
      out.tags.length = stretch.rows;
      out.endTags(line);
    } else out.endSpans(line, stretch.field(TOKENS) || UNKNOWN_LENGTH);
    return true;
  }
}
