import {
  BLANKS,
  HEADER,
  ID,
  ROWS,
  STRETCH_SIZE,
  TAGS,
  TEXT_BYTES,
  TOKENS,
  UNKNOWN,
  WORD_BYTES,
} from "../../../kernels/layout.js";
import type { StretchReader } from "../../../kernels/stretches.js";
import type { Batch } from "../../../spans/batch.js";
import type { Writer } from "./writer.js";

/** Steps through the stretches that a kernel has just read, and adds each to the open unit. */
export class Stretches {
  rows = 0;
  /** The blank lines after it. */
  blanks = 0;
  /** Where its numbers start. */
  private first = 0;
  /** What the kernel has read, what has been added of that, and the batch that has the rest. */
  private readonly read = { tokens: 0, words: 0, texts: 0 };
  private readonly added = { tokens: 0, words: 0, texts: 0 };
  private preloaded: Batch | undefined;
  private nextTag = 0;

  constructor(private readonly reader: StretchReader) {}

  /** Goes to just before the first of so many stretches. */
  rewind(count: number): void {
    const { read, added } = this;
    read.tokens = read.words = read.texts = added.tokens = added.words = added.texts = this.nextTag = 0;
    for (this.first = (count - 1) * STRETCH_SIZE; this.first >= 0; this.first -= STRETCH_SIZE) {
      read.tokens += this.field(TOKENS);
      read.words += this.field(WORD_BYTES);
      read.texts += this.field(TEXT_BYTES);
    }
    this.preloaded = undefined;
  }

  next(): void {
    this.first += STRETCH_SIZE;
    this.rows = this.field(ROWS);
    this.blanks = this.field(BLANKS);
  }

  get hasId(): boolean {
    return this.field(ID) !== UNKNOWN;
  }

  /** What was learnt for the rest of its header. */
  get header(): number {
    return this.field(HEADER);
  }

  field(field: number): number {
    return this.reader.stretches[this.first + field];
  }

  addId({ batch }: Writer): void {
    if (!this.hasId) return;
    batch.setId("");
    batch.ids.addOf(this.reader.viewed, this.field(ID), this.field(ID + 1));
  }

  /** Adds its tokens and its text. */
  addWords({ batch }: Writer): void {
    const { added } = this;
    if (batch !== this.preloaded) this.preload(batch);
    batch.takePreloaded(this.field(TOKENS), this.field(WORD_BYTES), this.field(TEXT_BYTES));
    added.tokens += this.field(TOKENS);
    added.words += this.field(WORD_BYTES);
    added.texts += this.field(TEXT_BYTES);
  }

  /** Adds its tags after those that the unit has. The caller adds the number of rows. */
  addTags({ tags }: Writer): void {
    const { taggedRows } = this.reader;
    const last = this.nextTag + 2 * this.field(TAGS);
    for (let at = this.nextTag; at < last; at += 2) tags.set(tags.length + taggedRows[at], taggedRows[at + 1]);
    this.nextTag = last;
  }

  private preload(batch: Batch): void {
    const { read, added, reader } = this;
    batch.preload(
      reader.tokenStarts.subarray(added.tokens, read.tokens),
      reader.words.subarray(added.words, read.words),
      reader.texts.subarray(added.texts, read.texts),
    );
    this.preloaded = batch;
  }
}
