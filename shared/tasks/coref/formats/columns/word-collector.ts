import { LF } from "../../../../text/bytes.js";
import { viewOf } from "../../../../text/words.js";
import { Chunk } from "./chunk.js";

const STRIDE = 8;

/** Collects short texts as bytes with a line feed after each, since one large text is much quicker to decode than many. */
export class WordCollector {
  count = 0;
  private bytes = Buffer.allocUnsafe(4096);
  private view = viewOf(this.bytes);
  private filled = 0;
  private readonly source = new Chunk();

  push(source: Buffer, start: number, end: number): void {
    this.makeRoom(end - start);
    if (end < this.source.use(source)) this.pushFrom(this.source.view, start, end);
    else this.close(source.copy(this.bytes, this.filled, start, end));
  }

  /** `text` has so many words, each with its line feed. */
  pushAll(text: Uint8Array, count: number): void {
    this.makeRoom(text.length);
    this.bytes.set(text, this.filled);
    this.filled += text.length;
    this.count += count;
  }

  /** For a word that there is room for, and that lies within the limit of its `Chunk`. Most take one turn of the loop. */
  private pushFrom(source: DataView, start: number, end: number): void {
    const { view } = this;
    const shift = this.filled - start;
    for (let at = start; at < end; at += STRIDE) {
      view.setInt32(shift + at, source.getInt32(at, true), true);
      view.setInt32(shift + at + 4, source.getInt32(at + 4, true), true);
    }
    this.close(end - start);
  }

  /** The words since the last call. */
  take(): string {
    const text = this.bytes.toString("utf8", 0, this.filled);
    this.count = this.filled = 0;
    return text;
  }

  private close(length: number): void {
    this.bytes[this.filled + length] = LF;
    this.filled += length + 1;
    this.count++;
  }

  private makeRoom(length: number): void {
    const size = this.filled + length + STRIDE;
    if (size < this.bytes.length) return;
    this.bytes = Buffer.concat([this.bytes], 2 * size);
    this.view = viewOf(this.bytes);
  }
}
