import { ByteList } from "../../../../text/byte-list.js";
import { HASH, HYPHEN, LESS_THAN, SPACE, UNDERSCORE } from "../../../../text/bytes.js";
import { FieldCache } from "../../../../text/field-cache.js";
import type { Line } from "../../../../text/line.js";
import { Occurrences } from "../../../../text/occurrences.js";
import { plural, quote } from "../../../../text/problems.js";
import { parseLink } from "../../links.js";
import type { Layout } from "../../plan/columns/layout.js";
import { isMarkup } from "../../plan/columns/table.js";
import { Comments, isHeader } from "../../reader/comments.js";
import { DOCUMENT_START, type Writer } from "../../reader/writer.js";
import { OUTSIDE, type Tag } from "../../tags/tag-codes.js";
import { isTagList, resolveId, styleOf } from "../../tags/tags.js";
import { AmbiguousColumns } from "./ambiguous-columns.js";
import { type Arrange, arranger } from "./arrange.js";

const isEmpty = (bytes: Uint8Array, start: number, end: number): boolean =>
  start >= end || (start + 1 === end && (bytes[start] === UNDERSCORE || bytes[start] === HYPHEN));

/** Reads any line of a column file. */
export class RowReader {
  readonly ambiguity: AmbiguousColumns;
  /** The most cells that a row has had. */
  widest = 0;
  /** The `-DOCSTART-` rows that have an entity's tag. */
  readonly taggedStarts = new Occurrences();
  private readonly arrange: Arrange;
  private readonly comments: Comments;
  private readonly links = new FieldCache((text) => parseLink(text.split("|")));
  /** For each of the layout's `breaks`, the last name in it. */
  private readonly names: ByteList[];

  constructor(
    private readonly layout: Layout,
    private readonly out: Writer,
  ) {
    this.arrange = arranger(layout);
    this.comments = new Comments(out);
    this.ambiguity = new AmbiguousColumns(layout, out.context);
    this.names = layout.breaks.map(() => new ByteList());
    out.tagging.onTag = (text, line) => this.ambiguity.own.add(text, line);
  }

  /** Gives the line's cells if it was a token without an error. */
  read(line: Line): Line | undefined {
    const { layout, out } = this;
    const initial = line.initial(0);
    const isAboveRows = layout.names !== undefined && line.number <= layout.widthLine;
    if (line.count === 0) {
      if (layout.blanksEnd) out.endRows();
    } else if (initial === HASH && isHeader(line)) {
      this.comments.readHeader(line);
    } else if (initial === HASH && (isAboveRows || !this.isHashToken(line))) {
      this.comments.read(line);
    } else if (
      (initial === HYPHEN && line.is(0, DOCUMENT_START)) ||
      (layout.token > 0 && line.is(layout.token, DOCUMENT_START))
    ) {
      out.endRows();
      out.documentStarts++;
      if (layout.tags.some((at) => at < line.count && /^[BIESLU]-./.test(line.field(at))))
        this.taggedStarts.add(out.place(line.number));
    } else if (initial === LESS_THAN && this.isBetweenSentences(line.text())) {
      out.endRows();
    } else if (!isAboveRows) {
      return this.readRow(line);
    }
    return undefined;
  }

  /** Ends a sentence where its name, or its document's, changes. Some tables name a sentence on its first row only. */
  readName(column: number, bytes: Uint8Array, from: number, to: number): void {
    const { out } = this;
    const last = this.names[column];
    let [start, end] = [from, to];
    while (start < end && bytes[start] === SPACE) start++;
    while (start < end && bytes[end - 1] === SPACE) end--;
    if (isEmpty(bytes, start, end)) return;
    if (!last.equals(bytes, start, end)) {
      out.endRows();
      last.length = 0;
      last.addBytes(bytes, start, end);
    }
    if (column === 0 && out.tags.length === 0 && !out.batch.hasOpenId) out.batch.setIdAt(bytes, start, end);
  }

  private readRow(line: Line): Line | undefined {
    const { layout, out } = this;
    const { token, tags, layered, link, otherTags, breaks, indexed } = layout;
    const cells = this.arrange(line);
    const lacksTag = cells !== undefined && !layered && tags.length > 0 && cells.width(tags[0]) === 0;
    if ((indexed && line.count === 1) || (lacksTag && token >= 0 && cells.width(token) === 0)) {
      if (layout.blanksEnd) out.endRows();
      return undefined;
    }
    if (cells === undefined || lacksTag) {
      this.reportWidth(line, lacksTag);
      // The row keeps its place, so that the sentences after it still line up.
      if (token >= 0) out.batch.addToken(line, line.bounds[0], line.bounds[1]);
      out.addRow(OUTSIDE, line.number);
      return undefined;
    }

    const { bytes, bounds, count } = cells;
    this.widest = Math.max(this.widest, count);
    // The sentence's name comes last, as it is the id of the sentence that the document's name may start.
    for (let at = breaks.length - 1; at >= 0; at--) {
      if (breaks[at] < count) this.readName(at, bytes, bounds[2 * breaks[at]], bounds[2 * breaks[at] + 1]);
    }
    if (token >= 0) out.batch.addToken(cells, bounds[2 * token], bounds[2 * token + 1]);
    if (otherTags !== undefined && (otherTags.length > 0 || line.count > layout.width))
      this.ambiguity.note(line, cells);
    const { errorCount } = out.problems;
    const tag = layered ? this.readLayers(cells) : tags.length > 0 ? out.tagging.readField(cells, tags[0]) : OUTSIDE;
    if (link >= 0 && link < count && tag !== OUTSIDE) out.tags.links[out.tags.length] = this.links.get(cells, link);
    out.addRow(tag, line.number);
    return out.problems.errorCount === errorCount ? cells : undefined;
  }

  private readLayers(cells: Line): Tag {
    const { tagging } = this.out;
    const isBlank = (at: number): boolean =>
      at >= cells.count || isEmpty(cells.bytes, cells.bounds[2 * at], cells.bounds[2 * at + 1]);
    const layers = this.layout.tags.map((at) => (isBlank(at) ? OUTSIDE : tagging.readField(cells, at)));
    return layers.every((tag) => tag === OUTSIDE) ? OUTSIDE : tagging.stacks.tagOf(layers);
  }

  /** Inside a sentence, other markup may be a token that has lost its tag. */
  private isBetweenSentences(text: string): boolean {
    return this.layout.width > 1 && isMarkup(text) && (this.out.tags.length === 0 || text === "</s>");
  }

  /** A line that starts with # is a token if it is just like the other rows. */
  private isHashToken(line: Line): boolean {
    const { tabs, width, names, token, tags, layered, firstTags } = this.layout;
    const { tagging, context } = this.out;
    if ((token < 0 && width === 1) || line.is(2, "=")) return false;
    const cells = tabs || layered || line.count === width ? this.arrange(line) : undefined;
    if (cells === undefined || (tabs && !layered && line.count !== width && !cells.text().includes("\t"))) return false;
    if (tags.length === 0) return width === 1 || cells.is(names ? 1 : width - 1, "_");
    const written = cells.field(tags[0]);
    const text = resolveId(written, context);
    const style = styleOf(text);
    if (style === "prefixed" || isTagList(text) || firstTags.includes(written) || tagging.knows(written)) return true;
    // In "# Chapter", the word would pass for an IO tag.
    const isRow = line.width(0) > 1 || line.text().includes("\t") || (width > 2 && /^\p{Lu}{2}/u.test(text));
    return isRow && style === (tagging.style ?? styleOf(firstTags.find((tag) => tag !== "O") ?? "O"));
  }

  private reportWidth(line: Line, lacksTag: boolean): void {
    const { width, widthLine } = this.layout;
    const found = lacksTag ? "has no tag" : `has ${plural(line.count, "field")}, but line ${widthLine} has ${width}`;
    const remedy = lacksTag
      ? "Write O for a token outside entities."
      : "Give every row its token and its tag, which is O outside entities. Write _ for any other empty cell.";
    this.out.problems.error(
      "row-width",
      this.out.place(line.number),
      `the row ${quote(line.text())} ${found}. ${remedy}`,
    );
  }
}
