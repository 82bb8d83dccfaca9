import { copyWords, SLACK, viewOf } from "./words.js";

/** Up to so many bytes, a loop is quicker than a call into Node. */
const FEW = 64;

/** Some bytes, and a view of the same. */
export type Viewed = { bytes: Uint8Array; view: DataView };

/** A growing run of bytes. There is always `SLACK` after its end, so that it can be read a word at a time. */
export class ByteList {
  length = 0;
  /** These two are replaced as the list grows. */
  bytes: Buffer = Buffer.allocUnsafe(1024);
  view = viewOf(this.bytes);

  /** Gives `bytes`, with room for so many more. */
  reserve(more: number): Buffer {
    const needed = this.length + more + SLACK + 1;
    if (needed > this.bytes.length) {
      const larger = Buffer.allocUnsafeSlow(Math.max(needed, 2 * this.bytes.length));
      this.bytes.copy(larger, 0, 0, this.length);
      this.bytes = larger;
      this.view = viewOf(larger);
    }
    return this.bytes;
  }

  push(byte: number): void {
    this.reserve(1)[this.length++] = byte;
  }

  addBytes(source: Uint8Array, start: number, end: number): void {
    const bytes = this.reserve(end - start);
    if (end - start > FEW) bytes.set(source.subarray(start, end), this.length);
    else for (let from = start, to = this.length; from < end; from++) bytes[to++] = source[from];
    this.length += end - start;
  }

  /** A word at a time, where the source has room for that. */
  addOf({ bytes, view }: Viewed, start: number, end: number): void {
    if (end + SLACK <= bytes.length) this.addWords(view, start, end);
    else this.addBytes(bytes, start, end);
  }

  /** Faster, for a source that has `SLACK` too. */
  private addWords(source: DataView, start: number, end: number): void {
    this.reserve(end - start);
    copyWords(source, start, this.view, this.length, end - start);
    this.length += end - start;
  }

  addString(text: string): void {
    this.length += this.reserve(3 * text.length).write(text, this.length);
  }

  equals(other: Uint8Array, start: number, end: number): boolean {
    if (end - start !== this.length) return false;
    for (let at = 0; at < this.length; at++) if (this.bytes[at] !== other[start + at]) return false;
    return true;
  }

  filled(): Buffer {
    return this.bytes.subarray(0, this.length);
  }
}
