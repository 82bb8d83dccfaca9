import { HEADER_ENDING, NAME, ROW_ENDING, UNKNOWN } from "../../../../kernels/layout.js";
import { StretchReader } from "../../../../kernels/stretches.js";
import type { Attributes } from "../../../../spans/batch.js";
import { QUOTE, SPACE, TAB } from "../../../../text/bytes.js";
import type { DelimitedLines } from "../../../../text/delimited.js";
import type { Line } from "../../../../text/line.js";
import type { Shortcut } from "../../../../text/scanner.js";
import type { Layout } from "../../plan/columns/layout.js";
import { isHeader } from "../../reader/comments.js";
import { Stretches } from "../../reader/stretches.js";
import type { Writer } from "../../reader/writer.js";
import { OUTSIDE } from "../../tags/tag-codes.js";
import type { RowReader } from "./rows.js";

/** After so many misses, a file in which more than one row in four is a miss, as with lemmas, is left to the general reader. */
const TRIAL_MISSES = 5000;

/** In `# id 7 domain=en`. */
const ID_FIELD = 2;

/**
 * Most rows differ from an earlier one only up to the end of their token: `lund` + ` _ _ B-LOC`. So the fast path
 * remembers the tag that the general reader found for each ending, and for a row with a known ending a kernel looks only
 * for the token's end. It reads `# id` headers in the same way. Every other line goes to the general reader.
 */
export class FastPath {
  private isActive = true;
  /** What is learnt for a header's ending is its position here. */
  private readonly attributes: Attributes[] = [];
  private readonly stretch: Stretches;
  /** The rows that the general reader has had to read. */
  private misses = 0;
  /** What may follow a cell before the token. Without a delimiter, a tab may too. */
  private readonly separator: number;

  private constructor(
    private readonly layout: Layout,
    private readonly out: Writer,
    private readonly rows: RowReader,
    private readonly delimited: DelimitedLines | undefined,
    private readonly reader: StretchReader,
  ) {
    this.stretch = new Stretches(reader);
    this.separator = layout.delimiter?.charCodeAt(0) ?? (layout.tabs ? TAB : SPACE);
  }

  /** There is one only where a row's ending, and its sentence's name before the token, decide all that is made of it. */
  static for(
    layout: Layout,
    out: Writer,
    rows: RowReader,
    delimited: DelimitedLines | undefined,
  ): FastPath | undefined {
    const { token, tags, otherTags = [], breaks } = layout;
    const suits =
      tags.length > 0 &&
      [...tags, ...otherTags].every((at) => at > token) &&
      breaks.length < 2 &&
      breaks.every((at) => at < token);
    const reader = suits ? StretchReader.create() : undefined;
    return reader && new FastPath(layout, out, rows, delimited, reader);
  }

  /** Learns from a line that the general reader has read. `cells` are those of a token's row without an error. */
  learn(raw: Line, line: Line, cells: Line | undefined): void {
    if (!this.isActive || line.count === 0) return;
    if (cells !== undefined) this.learnRow(raw, line, cells);
    else if (raw === line && isHeader(line) && line.count > ID_FIELD && !line.is(ID_FIELD, "=")) this.learnHeader(line);
  }

  readonly read: Shortcut = (bytes, start, end, line) => {
    const { reader, stretch, separator, delimited } = this;
    const { token, breaks, names, widthLine } = this.layout;
    let at = start;
    while (this.isActive && at < end && !delimited?.isOpen && (names === undefined || line.number >= widthLine)) {
      reader.moveTo(bytes, at, end);
      const count = reader.kernels.readColumns(
        at - reader.offset,
        reader.lines.length,
        token,
        separator,
        delimited !== undefined,
        breaks[0] ?? -1,
      );
      if (count === 0) break;
      at = reader.stoppedAt;
      stretch.rewind(count);
      for (let left = count; left > 0; left--) this.readStretch(line);
    }
    return at;
  };

  private learnHeader(line: Line): void {
    const { attributes } = this;
    const isNew = this.reader.learn(HEADER_ENDING, endingOf(line, line.bounds[2 * ID_FIELD + 1]), attributes.length);
    if (isNew) attributes.push(this.out.attributes);
  }

  private learnRow(raw: Line, line: Line, cells: Line): void {
    this.isActive = ++this.misses < TRIAL_MISSES + (line.number >> 2);
    const tag = this.out.tags.last();
    // Only an entity's rows have a link that counts.
    if (tag !== OUTSIDE && this.layout.link >= 0) return;
    const end =
      this.layout.token < 0
        ? raw.start
        : this.delimited
          ? this.delimitedTokenEnd(raw, line, cells)
          : this.tokenEnd(line, cells);
    if (end !== undefined && raw.number === line.number) this.reader.learn(ROW_ENDING, endingOf(raw, end), tag);
  }

  private readStretch(line: Line): void {
    const { stretch, out } = this;
    stretch.next();
    const { rows, blanks } = stretch;
    if (stretch.hasId) {
      out.endRows();
      stretch.addId(out);
      out.attributes = this.attributes[stretch.header];
      line.number++;
    }
    if (rows > 0) {
      if (stretch.field(NAME) !== UNKNOWN)
        this.rows.readName(0, this.reader.window, stretch.field(NAME), stretch.field(NAME + 1));
      stretch.addWords(out);
      stretch.addTags(out);
      out.addRows(rows, line.number + 1);
    }
    line.number += rows + blanks;
    if (blanks > 0 && this.layout.blanksEnd) out.endRows();
  }

  /** Only if each cell up to the token is one field, with one separator after it, as the kernel expects. */
  private tokenEnd(line: Line, cells: Line): number | undefined {
    const { token } = this.layout;
    // Such a row among rows with spaces was split at its tabs, but the kernel would take a space before the token too.
    if (cells !== line && this.separator === SPACE && token > 0) return undefined;
    let start = line.start;
    for (let field = 0; field <= token; field++) {
      const end = line.bounds[2 * field + 1];
      if (field >= line.count || cells.bounds[2 * field] !== start || cells.bounds[2 * field + 1] !== end)
        return undefined;
      if (field < token && line.bytes[end] !== TAB && line.bytes[end] !== this.separator) return undefined;
      start = end + 1;
    }
    return start - 1;
  }

  /** Only if the token stands in its own cell just as it was read, in quotes or not. */
  private delimitedTokenEnd({ bytes, start, end }: Line, line: Line, cells: Line): number | undefined {
    const { token } = this.layout;
    let at = start;
    for (let cell = 0; cell < token; cell++) {
      const next = bytes.indexOf(this.separator, bytes[at] === QUOTE ? bytes.indexOf(QUOTE, at + 1) : at);
      if (next < at || next >= end) return undefined;
      at = next + 1;
    }
    const quotes = bytes[at] === QUOTE ? 1 : 0;
    const tokenEnd = at + cells.width(token) + 2 * quotes;
    const isWhole = bytes[tokenEnd] === this.separator && cells.count <= line.count + token + 1;
    return isWhole && cells.width(token) > 0 && cells.equals(token, bytes, at + quotes, tokenEnd - quotes)
      ? tokenEnd
      : undefined;
  }
}

/** With the line end. */
const endingOf = (line: Line, start: number): Buffer => line.bytes.subarray(start, line.end + 1);
