import { ByteList, type Viewed } from "../text/byte-list.js";
import { SPACE } from "../text/bytes.js";
import { IntList } from "../text/int-list.js";
import { haveSameWords } from "../text/words.js";
import type { Text } from "./text.js";

const NONE = -1;

/** The texts that a file gives for its spans. Most are only compared with the unit's text, so they stay UTF-8. */
export class SpanTexts {
  private readonly list = new ByteList();
  /** A start and an end for each span, up to the last that has a text. */
  private readonly bounds = new IntList();

  has(span: number): boolean {
    return 2 * span < this.bounds.length && this.bounds.values[2 * span] !== NONE;
  }

  get(span: number): string | undefined {
    const { values } = this.bounds;
    return this.has(span) ? this.list.bytes.toString("utf8", values[2 * span], values[2 * span + 1]) : undefined;
  }

  set(span: number, text: string): void {
    const start = this.list.length;
    this.list.addString(text);
    this.close(span, start);
  }

  setAt(span: number, source: Viewed, start: number, end: number): void {
    const first = this.list.length;
    this.list.addOf(source, start, end);
    this.close(span, first);
  }

  /** Gives a span the text that one of another list has, if any. */
  setFrom(span: number, source: SpanTexts, own: number): void {
    const { values } = source.bounds;
    if (source.has(own)) this.setAt(span, source.list, values[2 * own], values[2 * own + 1]);
  }

  /** Adds a span's text, if it has one, to some bytes. */
  copy(span: number, target: ByteList): void {
    const { values } = this.bounds;
    if (this.has(span)) target.addOf(this.list, values[2 * span], values[2 * span + 1]);
  }

  /** Whether a span's text is just the bytes between two places, but for a space after them. */
  isAt(span: number, text: Text, from: number, to: number): boolean {
    const start = this.bounds.values[2 * span];
    const length = this.bounds.values[2 * span + 1] - start;
    const fills = from + length === to || (from + length + 1 === to && text.bytes[text.start + to - 1] === SPACE);
    return fills && haveSameWords(this.list.view, start, text.view, text.start + from, length);
  }

  truncate(spans: number): void {
    this.bounds.length = Math.min(this.bounds.length, 2 * spans);
    if (spans === 0) this.list.length = 0;
  }

  private close(span: number, start: number): void {
    const { bounds } = this;
    while (bounds.length < 2 * span + 2) bounds.push(NONE);
    bounds.values[2 * span] = start;
    bounds.values[2 * span + 1] = this.list.length;
  }
}
