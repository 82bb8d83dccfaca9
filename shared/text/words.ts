// Everything here looks at four bytes at a time, as one little-endian word. The tests for a byte in a word are those
// of Warren's Hacker's Delight, section 6-1: the lowest high bit that they leave marks the first such byte. Most
// tokens fit in two words, so a loop that takes two at once seldom turns, and the processor seldom guesses wrong.
// The bundler writes a constant into the loops that use it only if its file has no imports. Keep this one so.

const LF = 0x0a;
/** How many bytes past an end these functions may read or write. */
export const SLACK = 7;

const ONES = 0x01010101;
const HIGH_BITS = 0x80808080 | 0;
const SPACES = 0x20202020;
const QUOTES = 0x22222222;
const BACKSLASHES = 0x5c5c5c5c;
/** From 0 to 9: the bits of so many bytes in the first of two words, and in the second. */
const LOW_MASKS = Int32Array.of(0, 0xff, 0xffff, 0xffffff, -1, -1, -1, -1, -1, -1);
const HIGH_MASKS = Int32Array.of(0, 0, 0, 0, 0, 0xff, 0xffff, 0xffffff, -1, -1);

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The end of the last line that can be searched without reading past `bytes`. */
export function searchLimit(bytes: Buffer): number {
  return bytes.length <= SLACK ? 0 : bytes.lastIndexOf(LF, bytes.length - SLACK - 1) + 1;
}

/** From 0 to 3, or 4 where no byte is marked. */
function firstMarked(marks: number): number {
  return (32 - Math.clz32(~marks & (marks - 1))) >> 3;
}

function firstOfTwo(lowMarks: number, highMarks: number): number {
  const low = firstMarked(lowMarks);
  return low + (firstMarked(highMarks) & (0 - (low >> 2)));
}

function markSpaces(word: number): number {
  return (word - SPACES - ONES) & ~word & HIGH_BITS;
}

/** The place of the first space or control character from `start` on. */
export function fieldEnd(view: DataView, start: number): number {
  for (let at = start; ; at += 8) {
    const length = firstOfTwo(markSpaces(view.getInt32(at, true)), markSpaces(view.getInt32(at + 4, true)));
    if (length < 8) return at + length;
  }
}

/** Up to four bytes, with zeros for those from `end` on. */
function wordAt(bytes: Uint8Array, start: number, end: number): number {
  let word = 0;
  for (let at = Math.min(start + 4, end) - 1; at >= start; at--) word = (word << 8) | bytes[at];
  return word;
}

function stir(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x2c1b3c6d);
  return product ^ (product >>> 15);
}

/** Goes on from `seed` with the bytes from `start` up to `end`. `view` is of `bytes`. */
export function hashWords(bytes: Uint8Array, view: DataView, start: number, end: number, seed: number): number {
  let hash = stir(seed, end - start + 1);
  for (let at = start; at < end; at += 8) {
    const length = Math.min(end - at, 8);
    const fits = at + 8 <= bytes.length;
    const low = fits ? view.getInt32(at, true) & LOW_MASKS[length] : wordAt(bytes, at, end);
    const high = fits ? view.getInt32(at + 4, true) & HIGH_MASKS[length] : wordAt(bytes, at + 4, end);
    hash = stir(stir(hash, low), high);
  }
  return hash;
}

/** Whether `length` bytes are the same in both, from `from` in the one and from `start` in the other. */
export function haveSameWords(view: DataView, from: number, other: DataView, start: number, length: number): boolean {
  let differences = 0;
  let at = 0;
  for (; at + 8 < length; at += 8) {
    differences |= view.getInt32(from + at, true) ^ other.getInt32(start + at, true);
    differences |= view.getInt32(from + at + 4, true) ^ other.getInt32(start + at + 4, true);
  }
  if (length === 0) return true;
  differences |= (view.getInt32(from + at, true) ^ other.getInt32(start + at, true)) & LOW_MASKS[length - at];
  differences |= (view.getInt32(from + at + 4, true) ^ other.getInt32(start + at + 4, true)) & HIGH_MASKS[length - at];
  return differences === 0;
}

export function copyWords(source: DataView, from: number, target: DataView, to: number, length: number): void {
  for (let at = 0; at < length; at += 8) {
    target.setInt32(to + at, source.getInt32(from + at, true), true);
    target.setInt32(to + at + 4, source.getInt32(from + at + 4, true), true);
  }
}

/**
 * Copies bytes up to the first that JSON escapes in a string, and gives their number. It may stop up to three bytes before
 * the source's end, and may write as many past those that it counts.
 */
export function copyUnescaped(source: DataView, start: number, end: number, target: DataView, to: number): number {
  const last = Math.min(end, source.byteLength - 3);
  let at = start;
  for (; at < last; at += 4) {
    const word = source.getInt32(at, true);
    target.setInt32(to + at - start, word, true);
    const marks =
      (((word - SPACES) | ((word ^ QUOTES) - ONES) | ((word ^ BACKSLASHES) - ONES)) & ~word & HIGH_BITS) | 0;
    if (marks !== 0) return Math.min(at + firstMarked(marks), end) - start;
  }
  return Math.min(at, end) - start;
}

/** The place of the first byte from `start` on that is one of these two, which are ASCII. There must be one. */
export function firstOfEither(view: DataView, start: number, one: number, other: number): number {
  const ones = Math.imul(one, ONES);
  const others = Math.imul(other, ONES);
  let at = start;
  for (const last = view.byteLength - 4; at <= last; at += 4) {
    const word = view.getInt32(at, true);
    const marks = (((word ^ ones) - ONES) | ((word ^ others) - ONES)) & ~word & HIGH_BITS;
    if (marks !== 0) return at + firstMarked(marks);
  }
  while (view.getUint8(at) !== one && view.getUint8(at) !== other) at++;
  return at;
}
