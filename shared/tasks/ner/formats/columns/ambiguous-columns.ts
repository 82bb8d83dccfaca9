import { FieldCache } from "../../../../text/field-cache.js";
import type { Line } from "../../../../text/line.js";
import { MAX_LABELS } from "../../labels.js";
import { type Layout, severalTagColumns } from "../../plan/columns/layout.js";
import { isTag, nestedTags, prefixFirst, resolveId, styleOf, type TagContext } from "../../tags/tags.js";

const MAX_LISTED = 30;
/** A chunker's labels. */
const PHRASES = ["NP", "VP"];

/** Collects the labels of a column, each with the line where it first stands. */
class ColumnLabels {
  readonly lines = new Map<string, number>();
  private line = 0;
  private readonly seen = new FieldCache((text) => this.add(text, this.line));

  constructor(private readonly context: TagContext) {}

  add(written: string, line: number): void {
    const text = resolveId(written, this.context);
    for (const tag of nestedTags(text) ?? [text]) {
      if (tag === "O" || styleOf(tag) === undefined || this.lines.size > MAX_LABELS) continue;
      const label = isTag(tag) ? prefixFirst(tag).slice(2) : styleOf(tag) === "io" ? tag : "";
      if (!this.lines.has(label)) this.lines.set(label, line);
    }
  }

  note(row: Line, at: number): void {
    if (row.is(at, "O")) return;
    this.line = row.number;
    this.seen.get(row, at);
  }
}

/** Refuses a file in which another column could be the one that is meant. Their labels are known only at its end. */
export class AmbiguousColumns {
  /** Of the column that is read. */
  readonly own: ColumnLabels;
  private readonly others: ColumnLabels[];

  /** Of the fields that some rows have more than the first, and the last column that these reach. */
  private readonly extra: ColumnLabels;
  private lastColumn = 0;

  constructor(
    private readonly layout: Layout,
    private readonly context: TagContext,
  ) {
    this.own = new ColumnLabels(context);
    this.extra = new ColumnLabels(context);
    this.others = (layout.otherTags ?? []).map(() => new ColumnLabels(context));
  }

  note(line: Line, cells: Line): void {
    const { width, token, tabs, otherTags = [] } = this.layout;
    for (let index = 0; index < otherTags.length; index++) this.others[index].note(cells, otherTags[index]);
    // They pass for a token with spaces, but may be layers that the first row lacks.
    for (let at = token + 1; at <= token + line.count - width; at++) {
      if (!/^[BI]-/.test(line.field(at))) continue;
      // Between tabs, another cell may hold spaces too.
      if (tabs && line.text().split("\t").length === width) return;
      this.extra.note(line, at);
      this.lastColumn = Math.max(this.lastColumn, line.count - 1);
    }
  }

  check(): void {
    const { names, tags, otherTags = [] } = this.layout;
    const own = this.own.lines;
    const mayBeNoEntities = names === undefined && (own.size === 0 || PHRASES.every((label) => own.has(label)));
    const clashes = ([label]: [string, number]): boolean => own.has(label) || mayBeNoEntities;
    const found = [...this.others, this.extra].flatMap(({ lines }) => [...lines].filter(clashes));
    if (found.length === 0) return;
    const line = found.reduce((first, [, at]) => Math.min(first, at), Number.POSITIVE_INFINITY);
    const further = Array.from(
      { length: Math.min(this.lastColumn - tags[0], MAX_LISTED) },
      (_, at) => tags[0] + at + 1,
    );
    const columns = [...new Set([...otherTags, ...tags, ...further])].sort((a, b) => a - b);
    throw severalTagColumns(this.context.file, line, columns, names);
  }
}
