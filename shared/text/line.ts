import { viewOf } from "./words.js";

const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

/** FNV-1a. */
export function hashBytes(bytes: Uint8Array, start: number, end: number): number {
  let hash = FNV_OFFSET;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], FNV_PRIME);
  return hash;
}

/**
 * The line that the scanner is on, split into fields at spaces, tabs and CRs. No text is decoded until it is asked
 * for. The scanner reuses one `Line`, so copy what you need.
 */
export class Line {
  /** Counted from 1. */
  number = 0;
  /** The number of fields; 0 on a blank line. */
  count = 0;
  bytes: Buffer = Buffer.alloc(0);
  /** Where the line starts in `bytes`, and where its line end stands. */
  start = 0;
  end = 0;
  /** Field `i` runs from `bounds[2 * i]` to `bounds[2 * i + 1]`. */
  bounds: Int32Array = new Int32Array(256);

  private viewed: { bytes: Buffer; view: DataView } | undefined;

  /** Of `bytes`. */
  get view(): DataView {
    if (this.viewed?.bytes !== this.bytes) this.viewed = { bytes: this.bytes, view: viewOf(this.bytes) };
    return this.viewed.view;
  }

  field(index: number): string {
    return this.text(index, index);
  }

  /** The same, but empty where the line has no such field. */
  cell(index: number): string {
    return this.has(index) ? this.field(index) : "";
  }

  /** Whether the line has this field, and it is not empty. */
  has(index: number): boolean {
    return index >= 0 && index < this.count && this.width(index) > 0;
  }

  fields(): string[] {
    return Array.from({ length: this.count }, (_, index) => this.field(index));
  }

  /** The text from one field to another, with the white space between them; by default the whole line. */
  text(first = 0, last: number = this.count - 1): string {
    return first > last ? "" : this.bytes.toString("utf8", this.bounds[2 * first], this.bounds[2 * last + 1]);
  }

  includes(byte: number): boolean {
    for (let at = this.start; at < this.end; at++) if (this.bytes[at] === byte) return true;
    return false;
  }

  /** The first byte of a field. */
  initial(index: number): number {
    return this.bytes[this.bounds[2 * index]];
  }

  /** The length of a field in bytes. */
  width(index: number): number {
    return this.bounds[2 * index + 1] - this.bounds[2 * index];
  }

  /** Whether the line has this field, and it is exactly this ASCII text. */
  is(index: number, ascii: string): boolean {
    if (index >= this.count || this.width(index) !== ascii.length) return false;
    const start = this.bounds[2 * index];
    for (let at = 0; at < ascii.length; at++) if (this.bytes[start + at] !== ascii.charCodeAt(at)) return false;
    return true;
  }

  /** Whether a field has exactly the bytes of `other` from `start` up to `end`. */
  equals(index: number, other: Uint8Array, start: number, end: number): boolean {
    if (this.width(index) !== end - start) return false;
    const shift = this.bounds[2 * index] - start;
    for (let at = start; at < end; at++) if (this.bytes[at + shift] !== other[at]) return false;
    return true;
  }
}
