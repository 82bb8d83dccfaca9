import {
  type Attributes,
  Batch,
  Field,
  IN_ROWS,
  lineOfRow,
  NO_ATTRIBUTES,
  TAGGED,
  UNKNOWN_LENGTH,
} from "../../../spans/batch.js";
import { NO_OFFSET } from "../../../spans/spans.js";
import { CHUNK_BYTES } from "../../../text/input-file.js";
import type { Place, Problems } from "../../../text/problems.js";
import type { FileSummary, Side } from "../../scorer.js";
import { TagRow } from "../decode.js";
import { checkRunSize, checkSentenceSize, MAX_SENTENCE_TOKENS, sentenceTooLarge } from "../limits.js";
import { ConfidenceFilter } from "../min-score.js";
import type { NerSettings } from "../settings.js";
import { OUTSIDE, type Tag } from "../tags/tag-codes.js";
import type { TagContext } from "../tags/tags.js";
import type { Tagging } from "./tagging.js";

/** CoNLL-2003's mark between documents, which is never a token. */
export const DOCUMENT_START = "-DOCSTART-";

const BATCH_UNITS = 4096;
const BATCH_SPANS = 2 ** 16;

export type WriterContext = TagContext & { side: Side; settings: NerSettings; allowBlind?: boolean };

/**
 * Where a reader puts its units. It adds the open unit's tokens, text, id and spans to `batch`, or its tags here, and
 * then ends the unit. Full batches go to `taker`, which gives an empty one.
 */
export class Writer {
  batch = new Batch();
  attributes: Attributes = NO_ATTRIBUTES;
  /** The open unit's tags. */
  readonly tags = new TagRow((token) => this.lineOf(token));
  /** Of the whole file so far. The spans are counted as they are written. */
  readonly summary: Pick<FileSummary, "units" | "items"> = { units: 0, items: 0 };
  /** The `-DOCSTART-` lines since the last unit. */
  documentStarts = 0;
  readonly problems: Problems;
  private readonly filter: ConfidenceFilter | undefined;
  private firstLine = 0;
  private nextLine = 0;
  private isInRows = true;

  constructor(
    readonly context: WriterContext,
    readonly tagging: Tagging,
    private readonly taker: { swap(full: Batch): Batch },
  ) {
    this.problems = context.problems;
    const { side, settings, labels } = context;
    if (side !== "gold" && settings.minScore) this.filter = new ConfidenceFilter(settings.minScore, labels);
  }

  /** The number of a span's label, or `LEFT_OUT`. */
  label(name: string): number {
    const { labels, file, respelt } = this.context;
    return labels.idOf(name, file, respelt);
  }

  /** For tokens that stand one below the other, from `line` on. They have O until `tags.set` says otherwise. */
  addRows(count: number, line: number): void {
    const { tags } = this;
    if (tags.length === 0) this.firstLine = line;
    else if (line !== this.nextLine) this.noteJump(line);
    tags.length += count;
    this.nextLine = line + count;
    if (tags.length > MAX_SENTENCE_TOKENS)
      throw sentenceTooLarge(this.place(this.firstLine), MAX_SENTENCE_TOKENS, "tokens");
  }

  addRow(tag: Tag, line: number): void {
    if (tag !== OUTSIDE) this.tags.set(this.tags.length, tag);
    this.addRows(1, line);
  }

  /** Ends a sentence of rows, if it has any. */
  endRows(): void {
    if (this.tags.length > 0) this.endTags(this.firstLine, true);
  }

  /** Ends a unit whose `tags` all stand on one line. */
  endTags(line: number, isInRows = false): void {
    const { length } = this.tags;
    this.firstLine = line;
    this.isInRows = isInRows;
    this.tagging.decode(this.tags, this.batch.spans);
    this.tags.clear();
    this.close(length, line, isInRows ? TAGGED | IN_ROWS : TAGGED);
  }

  /** Ends a unit with spans. `length` is its number of tokens, if the file has them. */
  endSpans(line: number, length = UNKNOWN_LENGTH): void {
    if (this.context.side !== "gold" && this.context.settings.predOffsets === "none") this.dropOffsets(line);
    this.close(length, line, 0);
  }

  /** A unit that cannot be read keeps its place, so that those after it still line up. */
  endUnread(line: number): void {
    this.batch.dropOpen();
    this.tags.clear();
    this.endSpans(line);
  }

  place(line: number): Place {
    return { file: this.context.file, line };
  }

  private close(length: number, line: number, form: number): void {
    const { batch, summary } = this;
    const first = batch.openAt(Field.spans);
    this.filter?.apply(batch.spans, first, { file: batch.notes.get(batch.size)?.file ?? this.context.file, line });
    checkSentenceSize(this.context.file, line, length, batch.spans, first);
    summary.items += batch.spans.length - first;
    checkRunSize(this.context.file, ++summary.units, summary.items);
    if (this.documentStarts > 0) batch.openNotes.documentStarts = this.documentStarts;
    batch.close(length, line, form, this.attributes);
    this.attributes = NO_ATTRIBUTES;
    this.documentStarts = 0;
    const bytes = batch.words.length + batch.texts.length;
    if (batch.size >= BATCH_UNITS || batch.spans.length >= BATCH_SPANS || bytes >= CHUNK_BYTES)
      this.batch = this.taker.swap(batch);
  }

  private noteJump(line: number): void {
    const notes = this.batch.openNotes;
    notes.jumps ??= [];
    notes.jumps.push([this.tags.length, line]);
  }

  private lineOf(token: number): number {
    if (!this.isInRows) return this.firstLine;
    return lineOfRow(this.firstLine, this.batch.notes.get(this.batch.size), token);
  }

  private dropOffsets(line: number): void {
    const { spans } = this.batch;
    for (let span = this.batch.openAt(Field.spans); span < spans.length; span++) {
      spans.start[span] = spans.end[span] = NO_OFFSET;
      spans.set("pieces", span, undefined);
      if (spans.texts.has(span)) continue;
      this.problems.error("bad-span", this.place(line), 'without its offsets, an entity needs its "text".');
    }
  }
}
