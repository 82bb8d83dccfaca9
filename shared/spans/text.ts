import { IntList } from "../text/int-list.js";
import { codePointAt, isContinuation, isWordCharacter, spaceAt, widthOf } from "./characters.js";
import type { Counted } from "./offsets.js";

export const NO_PLACE = -1;

const NO_STARTS = new Int32Array(0);

/**
 * A unit's text in UTF-8, on which spans in any unit of offsets meet. Tokens are joined by spaces, and one more space
 * ends every text. A _place_ is a number of bytes from the start. A span runs from the place of its first character to
 * that of the first character after it, so white space at its edges makes no difference.
 *
 * A `Text` is a view that is pointed at one unit after another.
 */
export class Text {
  bytes: Buffer = Buffer.alloc(0);
  start = 0;
  /** With the last space. It is 0 where there is no text. */
  length = 0;
  /** Whether the file gave the tokens. Otherwise they are the words between white space. */
  hasTokens = false;
  private starts: Int32Array = NO_STARTS;
  private firstToken = 0;
  /** -1 until the words have been looked for. */
  private tokens = 0;
  private words: IntList | undefined;
  /** The place of each character or UTF-16 unit. */
  private offsets: IntList | undefined;
  private offsetsOf: Counted | undefined;

  static of(text: string): Text {
    const bytes = Buffer.from(`${text} `);
    return new Text().point(bytes, 0, bytes.length);
  }

  static ofTokens(tokens: readonly string[]): Text {
    let next = 0;
    const starts = Int32Array.from(tokens, (token) => {
      const start = next;
      next += Buffer.byteLength(token) + 1;
      return start;
    });
    return Text.of(tokens.join(" ")).withTokens(starts, 0, tokens.length);
  }

  point(bytes: Buffer, start: number, end: number): this {
    this.bytes = bytes;
    this.start = start;
    this.length = end - start;
    this.hasTokens = false;
    this.tokens = -1;
    this.offsetsOf = undefined;
    return this;
  }

  /** `starts` has the place of each token, from `first` on. */
  withTokens(starts: Int32Array, first: number, count: number): this {
    this.starts = starts;
    this.firstToken = first;
    this.tokens = count;
    this.hasTokens = true;
    return this;
  }

  get tokenCount(): number {
    return this.tokens >= 0 ? this.tokens : this.findWords();
  }

  /** The token after the last starts at the text's end. */
  tokenStart(token: number): number {
    return token < this.tokenCount ? this.starts[this.firstToken + token] : this.length;
  }

  /** The last token that starts at this place or before it. */
  tokenAt(place: number): number {
    let low = 0;
    for (let high = this.tokenCount - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[this.firstToken + middle] <= place) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  token(token: number): string {
    const text = this.slice(this.tokenStart(token), this.tokenStart(token + 1));
    return this.hasTokens ? text.slice(0, -1) : text.trimEnd();
  }

  tokenList(): string[] {
    return Array.from({ length: this.tokenCount }, (_, token) => this.token(token));
  }

  slice(from: number, to: number): string {
    return this.bytes.toString("utf8", this.start + from, this.start + to);
  }

  toString(): string {
    return this.slice(0, Math.max(this.length - 1, 0));
  }

  /** How many of these there are. */
  count(counted: Counted): number {
    if (counted === "tokens") return this.tokenCount;
    return counted === "utf8" ? this.length - 1 : this.offsetsIn(counted).length - 1;
  }

  /** The place of an offset that counts from 0, or `NO_PLACE`. */
  placeOf(offset: number, counted: Counted): number {
    if (offset < 0 || offset > this.count(counted)) return NO_PLACE;
    if (counted === "tokens") return this.tokenStart(offset);
    if (counted !== "utf8") return this.offsetsIn(counted).values[offset];
    return isContinuation(this.bytes[this.start + offset]) ? NO_PLACE : offset;
  }

  /** The first place from this one on that holds no white space. */
  skipSpace(place: number): number {
    const { bytes, start, length } = this;
    let at = place;
    while (at < length) {
      const width = spaceAt(bytes, start + at);
      if (width === 0) break;
      at += width;
    }
    return at;
  }

  /** The number of code points between two places that are not white space. */
  countWithoutSpace(from: number, to: number): number {
    const { bytes, start } = this;
    let count = 0;
    for (let at = start + from; at < start + to; at++) {
      const byte = bytes[at];
      if ((byte > 0x20 && byte < 0x80) || (!isContinuation(byte) && spaceAt(bytes, at) === 0)) count++;
    }
    return count;
  }

  /** The place of the character before this place. */
  before(place: number): number {
    let at = place - 1;
    while (at > 0 && isContinuation(this.bytes[this.start + at])) at--;
    return at;
  }

  isSpace(place: number): boolean {
    return spaceAt(this.bytes, this.start + place) > 0;
  }

  /** Whether there is a letter or a digit on both sides. */
  isInsideWord(place: number): boolean {
    const { bytes, start } = this;
    if (place <= 0 || place >= this.length || !isWordCharacter(codePointAt(bytes, start + place))) return false;
    return isWordCharacter(codePointAt(bytes, start + this.before(place)));
  }

  /** Whether a token starts or ends here. Without tokens, any place that is not inside a word will do. */
  isBoundary(place: number): boolean {
    if (!this.hasTokens) return !this.isInsideWord(place);
    return place >= this.length || this.skipSpace(this.tokenStart(this.tokenAt(place))) === place;
  }

  hasSameBytes(other: Text): boolean {
    return this.length === other.length && this.isStartOf(other);
  }

  /** Whether this text's bytes, with their last space, are the first of the other's. */
  isStartOf(other: Text): boolean {
    const { bytes, start, length } = this;
    return (
      length <= other.length &&
      bytes.compare(other.bytes, other.start, other.start + length, start, start + length) === 0
    );
  }

  /** Whether a character takes two UTF-16 units. */
  hasAstral(): boolean {
    for (let at = this.start; at < this.start + this.length; at++) if (this.bytes[at] >= 0xf0) return true;
    return false;
  }

  private findWords(): number {
    const { bytes, start, length } = this;
    this.words ??= new IntList();
    const { words } = this;
    words.length = 0;
    for (let at = this.skipSpace(0); at < length; at = this.skipSpace(at)) {
      words.push(at);
      while (at < length && spaceAt(bytes, start + at) === 0) at++;
    }
    this.starts = words.values;
    this.firstToken = 0;
    this.tokens = words.length;
    return words.length;
  }

  private offsetsIn(counted: Counted): IntList {
    this.offsets ??= new IntList();
    const { bytes, start, length, offsets } = this;
    if (this.offsetsOf === counted) return offsets;
    this.offsetsOf = counted;
    offsets.length = 0;
    const places = offsets.reserve(length + 1);
    let count = 0;
    for (let at = 0; at < length; ) {
      const width = widthOf(bytes[start + at]);
      places[count++] = at;
      at += width;
      if (width === 4 && counted === "utf16") places[count++] = at;
    }
    offsets.length = count;
    return offsets;
  }
}
