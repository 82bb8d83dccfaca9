import { doubled, IntList } from "./int-list.js";
import { copyWords, hashWords, haveSameWords, SLACK, viewOf } from "./words.js";

export const NO_ROOM = -1;

/** Plain data, so that it can cross from one thread to another. Key `i` ends at `ends[i]`, where the next starts. */
export type ByteCounts = { bytes: Uint8Array; ends: Int32Array; counts: Int32Array };

/** Counts runs of bytes without decoding them. Keys are numbered in the order in which they first come. */
export class ByteCounter {
  readonly counts = new IntList();
  private readonly ends = new IntList();
  private readonly hashes = new IntList();
  private bytes = new Uint8Array(1024);
  private view = viewOf(this.bytes);
  private used = 0;
  /** An open hash table of the keys' numbers plus one. */
  private slots: Int32Array = new Int32Array(256);

  /** Where the caller writes the next key. The view is of the same bytes, and goes on for `SLACK` more. */
  readonly next: Buffer;
  readonly nextView: DataView;

  /** Keys that first come after `limit` others are not counted. */
  constructor(
    private readonly limit: number,
    keyBytes: number,
  ) {
    const padded = Buffer.alloc(keyBytes + SLACK);
    this.next = padded.subarray(0, keyBytes);
    this.nextView = viewOf(padded);
  }

  /** Counts the first `length` bytes of `next`, and gives their number. */
  add(length: number, count: number): number {
    const { slots, counts } = this;
    const hash = hashWords(this.next, this.nextView, 0, length, 0);
    let slot = slotOf(hash, slots);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const index = slots[slot] - 1;
      if (this.hashes.get(index) !== hash || !this.isKey(index, length)) continue;
      counts.set(index, counts.get(index) + count);
      return index;
    }
    if (counts.length === this.limit) return NO_ROOM;
    this.store(length);
    this.hashes.push(hash);
    counts.push(count);
    slots[slot] = counts.length;
    if (2 * counts.length > slots.length) this.rehash();
    return counts.length - 1;
  }

  key(index: number): Buffer {
    return Buffer.from(this.bytes.subarray(this.startOf(index), this.ends.get(index)));
  }

  data(): ByteCounts {
    return {
      bytes: this.bytes.slice(0, this.used),
      ends: this.ends.view().slice(),
      counts: this.counts.view().slice(),
    };
  }

  private startOf(index: number): number {
    return index === 0 ? 0 : this.ends.get(index - 1);
  }

  private isKey(index: number, length: number): boolean {
    const start = this.startOf(index);
    return this.ends.get(index) - start === length && haveSameWords(this.nextView, 0, this.view, start, length);
  }

  private store(length: number): void {
    if (this.used + length + SLACK > this.bytes.length) {
      const larger = new Uint8Array(2 * (this.used + length + SLACK));
      larger.set(this.bytes);
      this.bytes = larger;
      this.view = viewOf(larger);
    }
    copyWords(this.nextView, 0, this.view, this.used, length);
    this.used += length;
    this.ends.push(this.used);
  }

  private rehash(): void {
    const slots = doubled(this.slots).fill(0);
    for (let index = 0; index < this.hashes.length; index++) {
      let slot = slotOf(this.hashes.get(index), slots);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = index + 1;
    }
    this.slots = slots;
  }
}

const slotOf = (hash: number, slots: Int32Array): number => (hash ^ (hash >>> 16)) & (slots.length - 1);
