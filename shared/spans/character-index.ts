import { IntList } from "../text/int-list.js";

const NO_VIEW: DataView = new DataView(new ArrayBuffer(0));

/** Finds the characters of a text in UTF-8. It is built for one text after another, four bytes at a time. */
export class CharacterIndex {
  /** In code points, or in UTF-16 units. */
  count = 0;
  /** For every fourth byte, how many of them start before it. */
  private readonly before = new IntList();
  private view = NO_VIEW;
  private start = 0;
  private length = 0;
  private isUtf16 = false;

  build(view: DataView, start: number, length: number, isUtf16: boolean): void {
    const words = length >> 2;
    const before = this.before.reserve(words + 1);
    const astralBits = isUtf16 ? 0x01010101 : 0;
    let count = 0;
    for (let at = 0; at < words; at++) {
      const word = view.getInt32(start + 4 * at, true);
      // The lowest bit of each byte: whether it continues a character (10…), and whether it starts one of two units (1111…).
      const continuing = ((word & ~(word << 1)) >>> 7) & 0x01010101;
      const astral = ((word & (word << 1) & (word << 2) & (word << 3)) >>> 7) & astralBits;
      count += Math.imul(0x01010101 - continuing + astral, 0x01010101) >>> 24;
      before[at + 1] = count;
    }
    this.view = view;
    this.start = start;
    this.length = length;
    this.isUtf16 = isUtf16;
    for (let place = 4 * words; place < length; place++) count += this.startingAt(place);
    this.count = count;
  }

  /** `offset` is at most `count`. Half of a character that takes two UTF-16 units stands for all of it. */
  placeOf(offset: number): number {
    if (this.count === this.length) return offset;
    const before = this.before.values;
    let word = 0;
    // So many words hold four times as many characters at most, and half a one more.
    for (let step = (offset - 1) >> 2; step > 0; step = (offset - 1 - before[word]) >> 2) word += step;
    let place = 4 * word;
    for (let left = offset - before[word]; place < this.length; place++) {
      const starting = this.startingAt(place);
      if (left <= 0 && starting > 0) break;
      left -= starting;
    }
    return place;
  }

  private startingAt(place: number): number {
    const byte = this.view.getUint8(this.start + place);
    return (byte & 0xc0) === 0x80 ? 0 : byte >= 0xf0 && this.isUtf16 ? 2 : 1;
  }
}
