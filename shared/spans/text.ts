import { SPACE } from "../text/bytes.js";
import { IntList } from "../text/int-list.js";
import { haveSameWords, SLACK, viewOf } from "../text/words.js";
import { CharacterIndex } from "./character-index.js";
import { codePointAt, isContinuation, isWordCharacter, spaceAt } from "./characters.js";
import type { Counted } from "./offsets.js";

export const NO_PLACE = -1;

/** It is quicker to count the words of such a span than to find all those of its text. */
const SHORT_SPAN = 200;

const NO_STARTS = new Int32Array(0);
// The page imports this file and has no Buffer, so its bundle must be free to drop these.
const NO_BYTES = /* @__PURE__ */ Buffer.alloc(0);
const NO_VIEW = /* @__PURE__ */ viewOf(NO_BYTES);

/**
 * A unit's text in UTF-8, on which spans in any unit of offsets meet. Tokens are joined by spaces, and one more space
 * ends every text. A _place_ is a number of bytes from the start. A span runs from the place of its first character to
 * that of the first character after it, so white space at its edges makes no difference.
 *
 * A `Text` is a view that is pointed at one unit after another.
 */
export class Text {
  bytes: Buffer = NO_BYTES;
  view = NO_VIEW;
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
  private index: CharacterIndex | undefined;
  private indexed: Counted | undefined;

  static of(text: string | Uint8Array): Text {
    const end = " ".repeat(1 + SLACK);
    const bytes = typeof text === "string" ? Buffer.from(text + end) : Buffer.concat([text, Buffer.from(end)]);
    return new Text().point({ bytes, view: viewOf(bytes) }, 0, bytes.length - SLACK);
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

  /** The bytes must go on for `SLACK` more. */
  point({ bytes, view }: { bytes: Buffer; view: DataView }, start: number, end: number): this {
    this.bytes = bytes;
    this.view = view;
    this.start = start;
    this.length = end - start;
    this.hasTokens = false;
    this.tokens = -1;
    this.indexed = undefined;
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
    // One string is decoded far sooner than many. It gives too many pieces if a token holds a space.
    const pieces = this.hasTokens ? this.toString().split(" ") : undefined;
    if (pieces?.length === this.tokenCount) return pieces;
    return Array.from({ length: this.tokenCount }, (_, token) => this.token(token));
  }

  slice(from: number, to: number): string {
    return this.bytes.toString("utf8", this.start + from, this.start + to);
  }

  /** Writes the words between two places into `target`, with spaces between them, as far as they fit. Gives the end. */
  copy(from: number, to: number, target: Uint8Array, offset: number): number {
    const { bytes, start, hasTokens } = this;
    let end = offset;
    for (let at = from; at < to && end < target.length; ) {
      const isSpace = !hasTokens && this.isSpace(at);
      target[end++] = isSpace ? SPACE : bytes[start + at];
      at = isSpace ? this.skipSpace(at) : at + 1;
    }
    return end > offset && target[end - 1] === SPACE ? end - 1 : end;
  }

  toString(): string {
    return this.slice(0, Math.max(this.length - 1, 0));
  }

  /** How many of these there are. */
  count(counted: Counted): number {
    if (counted === "tokens") return this.tokenCount;
    if (counted === "utf8") return this.length - 1;
    return this.indexIn(counted).count;
  }

  /** The place of an offset that counts from 0, or `NO_PLACE`. */
  placeOf(offset: number, counted: Counted): number {
    if (offset < 0) return NO_PLACE;
    if (counted === "tokens") return offset > this.tokenCount ? NO_PLACE : this.tokenStart(offset);
    if (counted === "utf8")
      return offset >= this.length || isContinuation(this.bytes[this.start + offset]) ? NO_PLACE : offset;
    const index = this.indexIn(counted);
    return offset > index.count ? NO_PLACE : index.placeOf(offset);
  }

  /** How many tokens the bytes between two places touch. */
  tokensBetween(from: number, to: number): number {
    if (this.tokens >= 0 || to - from > SHORT_SPAN) return this.tokenAt(to - 1) - this.tokenAt(from) + 1;
    let count = 0;
    for (let at = from; at < to; at = this.skipSpace(this.wordEnd(at))) count++;
    return count;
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

  /** The place of the character before this place. */
  before(place: number): number {
    let at = place - 1;
    while (at > 0 && isContinuation(this.bytes[this.start + at])) at--;
    return at;
  }

  isSpace(place: number): boolean {
    return spaceAt(this.bytes, this.start + place) > 0;
  }

  startsBlank(token: number): boolean {
    return token < this.tokenCount && this.isSpace(this.tokenStart(token));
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
    return this.length <= other.length && haveSameWords(this.view, this.start, other.view, other.start, this.length);
  }

  /** Whether a character takes two UTF-16 units. */
  hasAstral(): boolean {
    for (let at = this.start; at < this.start + this.length; at++) if (this.bytes[at] >= 0xf0) return true;
    return false;
  }

  private wordEnd(place: number): number {
    const { bytes, start, length } = this;
    let at = place;
    while (at < length && spaceAt(bytes, start + at) === 0) at++;
    return at;
  }

  private findWords(): number {
    this.words ??= new IntList();
    const { words } = this;
    words.length = 0;
    for (let at = this.skipSpace(0); at < this.length; at = this.skipSpace(this.wordEnd(at))) words.push(at);
    this.starts = words.values;
    this.firstToken = 0;
    this.tokens = words.length;
    return words.length;
  }

  private indexIn(counted: Counted): CharacterIndex {
    this.index ??= new CharacterIndex();
    if (this.indexed !== counted) this.index.build(this.view, this.start, this.length - 1, counted === "utf16");
    this.indexed = counted;
    return this.index;
  }
}
