import { BLANKS, HEADER, ID, ROWS, STRETCH_SIZE, TAGS, TEXT, TOKENS, UNKNOWN } from "../../../kernels/layout.js";
import type { StretchReader } from "../../../kernels/stretches.js";
import type { Writer } from "./writer.js";

/** Steps through the stretches that a kernel has just read, and adds each to the open unit. */
export class Stretches {
  rows = 0;
  /** The blank lines after it. */
  blanks = 0;
  /** Where its numbers start. */
  private first = 0;
  private nextBound = 0;
  private nextTag = 0;
  private readonly view: DataView;

  constructor(private readonly reader: StretchReader) {
    this.view = new DataView(reader.window.buffer, reader.window.byteOffset);
  }

  /** Goes to just before the first stretch. */
  rewind(): void {
    this.first = -STRETCH_SIZE;
    this.nextBound = this.nextTag = 0;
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
    if (this.hasId) batch.setIdAt(this.reader.window, this.field(ID), this.field(ID + 1));
  }

  addText({ batch }: Writer): void {
    if (this.field(TEXT) !== UNKNOWN) batch.setTextAt(this.view, this.field(TEXT), this.field(TEXT + 1));
  }

  /** Adds its tokens, and its tags after those that the unit has. The caller adds the number of rows. */
  addTokensAndTags({ batch, tags }: Writer): void {
    const { tokenBounds, taggedRows } = this.reader;
    batch.addTokensAt(this.view, tokenBounds, this.nextBound, this.field(TOKENS));
    this.nextBound += 2 * this.field(TOKENS);
    const last = this.nextTag + 2 * this.field(TAGS);
    for (let at = this.nextTag; at < last; at += 2) tags.set(tags.length + taggedRows[at], taggedRows[at + 1]);
    this.nextTag = last;
  }
}
