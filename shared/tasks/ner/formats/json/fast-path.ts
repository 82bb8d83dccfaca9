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
  TAG_LIST,
  TEXT_STRING,
  TOKEN_LIST,
} from "../../../../kernels/layout.js";
import { StretchReader } from "../../../../kernels/stretches.js";
import type { InputFile } from "../../../../text/input-file.js";
import type { RecordRules, RecordVisitor } from "../../../../text/json-record.js";
import { readJsonLine } from "../../../../text/json-records.js";
import { isJsonObject, type JsonObject } from "../../../../text/json-value.js";
import type { Line } from "../../../../text/line.js";
import { type Shortcut, scanLines } from "../../../../text/scanner.js";
import type { RecordPlan } from "../../plan/records/index.js";
import { SLICE_KEYS } from "../../plan/records/names.js";
import { Stretches } from "../../reader/stretches.js";
import type { Writer } from "../../reader/writer.js";

const MAX_SHAPES = 100;
/** The general reader looks at the values under these keys: the slices, and the verdict of Prodigy's annotator. */
const INSPECTED_KEYS = [...SLICE_KEYS, "answer"];

/** The kind under which the kernel knows a record's keys, and their number. */
type Shape = { keyKind: number; members: number };

/**
 * Has a kernel read JSON Lines with a tag for each token, as most of `JSON.parse`'s time goes into strings that nobody
 * looks at. It takes only a line with the same keys and kinds of value as one that the general reader has read, and
 * with tags that are known. Every other line goes to the general reader.
 */
export class FastPath {
  private reader: StretchReader | undefined;
  private readonly shapes = new Map<string, Shape | undefined>();
  /** The one that the kernel expects: the last that the general reader has read. */
  private shape: Shape | undefined;
  private readonly tags = new Set<unknown>();

  constructor(
    private readonly plan: RecordPlan,
    private readonly out: Writer,
  ) {}

  /** Learns from a record that the general reader has read without an error. */
  learn(record: unknown): void {
    const { reader, shapes, tags } = this;
    const { tagging, context } = this.out;
    const keys = this.plan.paths;
    if (reader === undefined || !isJsonObject(record) || !Array.isArray(record[keys.tags as string])) return;
    if (keys.links !== undefined || context.settings.sliceBy !== undefined) return;
    const kinds = Object.keys(record).map((name) => kindOf(name, record[name], keys));
    const signature = `${kinds}\n${Object.keys(record).join("\n")}`;
    if (!shapes.has(signature) && shapes.size < MAX_SHAPES)
      shapes.set(signature, learnShape(reader, record, kinds, JSON_KEY + shapes.size));
    const shape = shapes.get(signature);
    if (shape === undefined) return;
    this.shape = shape;
    for (const tag of record[keys.tags as string] as unknown[]) {
      if (tags.has(tag) || typeof tag === "object" || !tagging.knows(String(tag))) continue;
      tags.add(tag);
      reader.learn(JSON_TAG, Buffer.from(String(tag)), tagging.read(String(tag), 0));
    }
  }

  async scan(file: InputFile, general: RecordVisitor, onBadLine: RecordRules["onBadLine"]): Promise<void> {
    const visitLine = (line: Line): void => {
      // In JSON Lines, a CR on its own ends a line too.
      const texts = line.bytes.toString("utf8", line.start, line.end).split(/\r(?!$)|\n/);
      for (const [at, text] of texts.entries()) {
        if (at > 0) line.number++;
        readJsonLine(text, { file: file.name, line: line.number }, onBadLine, general);
      }
    };
    this.reader = StretchReader.create();
    await scanLines(file, visitLine, this.reader && this.shortcut(this.reader), true);
  }

  private shortcut(reader: StretchReader): Shortcut {
    const { out } = this;
    const stretch = new Stretches(reader);
    // Lines that are not all UTF-8 are left to be decoded, which changes their bytes.
    let isText = true;
    return (bytes, start, end, line) => {
      const { shape } = this;
      let at = start;
      while (shape !== undefined && at < end) {
        if (reader.moveTo(bytes, at, end)) isText = isUtf8(reader.lines);
        if (!isText) break;
        const count = reader.kernels.readJsonLines(
          at - reader.offset,
          reader.lines.length,
          shape.keyKind,
          shape.members,
        );
        at = reader.stoppedAt;
        stretch.rewind(count);
        for (let left = count; left > 0; left--) {
          stretch.next();
          stretch.addId(out);
          stretch.addText(out);
          stretch.addTokensAndTags(out);
          out.tags.length = stretch.rows;
          out.endTags(++line.number);
        }
        // A line that was left may be half decoded, and must not be tried again.
        if (count === 0 || at < reader.offset + reader.lines.length) break;
      }
      return at;
    };
  }
}

function learnShape(
  reader: StretchReader,
  record: JsonObject,
  kinds: (number | undefined)[],
  keyKind: number,
): Shape | undefined {
  const names = Object.keys(record);
  const isLearnt = names.every((name, position) => {
    const kind = kinds[position];
    return kind !== undefined && reader.learn(keyKind, Buffer.from(name), MEMBER_KINDS * position + kind);
  });
  return isLearnt ? { keyKind, members: names.length } : undefined;
}

/** What the kernel is to expect under a key, or `undefined` where only the general reader can take it. */
function kindOf(name: string, value: unknown, keys: RecordPlan["paths"]): number | undefined {
  if (INSPECTED_KEYS.includes(name) || /[\\.*]/.test(name) || (name === keys.id && name === keys.text))
    return undefined;
  if (typeof value === "string") return name === keys.id ? ID_STRING : name === keys.text ? TEXT_STRING : OTHER_STRING;
  if (typeof value === "number") return name === keys.id ? ID_NUMBER : OTHER_NUMBER;
  const isPlainList = Array.isArray(value) && value.length > 0 && typeof value[0] !== "object";
  if (!isPlainList || name === keys.id || keys.tags === keys.tokens) return undefined;
  return name === keys.tokens ? TOKEN_LIST : name === keys.tags ? TAG_LIST : OTHER_LIST;
}
