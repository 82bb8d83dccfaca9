import { TAG_TEXT } from "../../../kernels/layout.js";
import { StretchReader } from "../../../kernels/stretches.js";
import { HYPHEN, LETTER_O } from "../../../text/bytes.js";
import { Cells } from "../../../text/cells.js";
import type { Line } from "../../../text/line.js";
import { quote } from "../../../text/problems.js";
import { type Shortcut, scanLines } from "../../../text/scanner.js";
import type { Plan } from "../plan/plan.js";
import type { Sample } from "../plan/sample.js";
import { most, nearlyAll } from "../plan/thresholds.js";
import type { NerFormat } from "../reader/format.js";
import { Stretches } from "../reader/stretches.js";
import type { Writer } from "../reader/writer.js";
import { OUTSIDE } from "../tags/tag-codes.js";
import { isTag } from "../tags/tags.js";

type Style = Plan & {
  separator: string;
  /** Whether a part of speech stands between each word and its tag. */
  hasPartOfSpeech: boolean;
  /** Whether each line has one word, and blank lines end the sentences. */
  wordPerLine: boolean;
};

const PREFIXES = new Set(Buffer.from("BIMESLU"));
const NOWHERE = -1;

/** A sentence on each line, as `Ada/B-PER left/O` or `Ada|NNP|B-PER left|VBD|O`. */
export const inlineTags: NerFormat<Style> = {
  name: "inline-tags",
  sign: "nearly all words have a / or | and a tag after them",
  fits: (sample) => styleOf(sample) !== undefined,
  plan: (sample) => styleOf(sample) ?? { separator: "/", hasPartOfSpeech: false, wordPerLine: false },

  async read(file, out, { separator, hasPartOfSpeech, wordPerLine }) {
    const mark = separator.charCodeAt(0);
    const tag = new Cells();
    const reader = hasPartOfSpeech || wordPerLine ? undefined : StretchReader.create();
    function readWord(line: Line, field: number): void {
      const { bytes, bounds } = line;
      const start = bounds[2 * field];
      const end = bounds[2 * field + 1];
      const isOutside = end - 2 > start && bytes[end - 2] === mark && bytes[end - 1] === LETTER_O;
      const at = isOutside ? end - 2 : separatorIn(bytes, start, end, mark);
      if (at === NOWHERE) {
        const message = `${quote(line.field(field))} has no tag. Write every word with its tag, as in Ada${separator}B-PER.`;
        out.problems.error("no-tags", out.place(line.number), message);
      }
      const beforePartOfSpeech = hasPartOfSpeech && at !== NOWHERE ? lastIn(bytes, start, at - 1, mark) : NOWHERE;
      out.batch.addToken(line, start, beforePartOfSpeech !== NOWHERE ? beforePartOfSpeech : at !== NOWHERE ? at : end);
      const read = isOutside || at === NOWHERE ? OUTSIDE : out.tagging.readField(tag.take(line, at + 1, end), 0);
      if (read !== OUTSIDE && hasPrefix(bytes, at, end)) reader?.learn(TAG_TEXT, bytes.subarray(at + 1, end), read);
      if (wordPerLine) out.addRow(read, line.number);
      else out.tags.add(read);
    }
    function readLine(line: Line): void {
      if (line.is(0, "#")) return;
      for (let field = 0; field < line.count; field++) readWord(line, field);
      if (line.count === 0) out.endRows();
      else if (!wordPerLine) out.endTags(line.number);
    }
    await scanLines(file, readLine, reader && fastPath(reader, mark, out), true);
    out.endRows();
  },
};

/** Has a kernel read the lines whose tags are all known. A tag with a prefix is one whatever stands before it. */
function fastPath(reader: StretchReader, separator: number, out: Writer): Shortcut {
  const stretch = new Stretches(reader);
  return (bytes, start, end, line) => {
    for (let at = start; ; at = reader.stoppedAt) {
      reader.moveTo(bytes, at, end);
      const count = reader.kernels.readTaggedWords(at - reader.offset, reader.lines.length, separator);
      if (count === 0) return at;
      stretch.rewind(count);
      for (let left = count; left > 0; left--) {
        stretch.next();
        stretch.addWords(out);
        stretch.addTags(out);
        out.tags.length = stretch.rows;
        out.endTags(++line.number);
      }
    }
  };
}

const hasPrefix = (bytes: Uint8Array, separator: number, end: number): boolean =>
  separator + 3 < end && bytes[separator + 2] === HYPHEN && PREFIXES.has(bytes[separator + 1]);

/** The last such byte after `start` and before `end`. */
function lastIn(bytes: Uint8Array, start: number, end: number, byte: number): number {
  for (let at = end - 1; at > start; at--) if (bytes[at] === byte) return at;
  return NOWHERE;
}

/** Both a word and a label may hold the separator, as in `and/or/O` and `aspirin/B-Medication/Vaccine`. */
function separatorIn(bytes: Uint8Array, start: number, end: number, separator: number): number {
  const last = lastIn(bytes, start, end, separator);
  if (last === end - 2 && bytes[end - 1] === LETTER_O) return last;
  for (let at = last; at !== NOWHERE; at = lastIn(bytes, start, at, separator)) {
    if (hasPrefix(bytes, at, end)) return at;
  }
  return last === end - 1 ? NOWHERE : last;
}

function styleOf({ lines: all }: Sample): Style | undefined {
  const rows = all.filter(({ text }) => !text.startsWith("# "));
  for (const separator of ["/", "|"]) {
    if (!most(rows, ({ text }) => text.includes(separator))) continue;
    const fields = rows.flatMap(({ text }) => text.split(/[ \t\r]+/));
    const pairs = fields.map((field) => {
      const bytes = Buffer.from(field);
      const at = separatorIn(bytes, 0, bytes.length, separator.charCodeAt(0));
      return at === NOWHERE ? undefined : { word: bytes.toString("utf8", 0, at), tag: bytes.toString("utf8", at + 1) };
    });
    if (
      !nearlyAll(pairs, (pair) => pair !== undefined) ||
      most(pairs, (pair) => !pair || !isTag(pair.tag) || isTag(pair.word))
    )
      continue;
    const hasPartOfSpeech = pairs.every((pair) => pair === undefined || pair.word.lastIndexOf(separator) > 0);
    const hasBlankLines = all.some(({ number }, at) => at > 0 && number > all[at - 1].number + 1);
    return { separator, hasPartOfSpeech, wordPerLine: hasBlankLines && fields.length === rows.length };
  }
  return undefined;
}
