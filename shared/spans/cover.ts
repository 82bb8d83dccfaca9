import { IntList } from "../text/int-list.js";
import { mergePieces, type Spans } from "./spans.js";
import type { Text } from "./text.js";

/** The stretches of a unit that lie in any of its spans, in order and apart. It is used for one unit after another. */
export class Cover {
  /** A start and an end for each. */
  private readonly edges = new IntList();

  /** The spans must be in text order. One that lies past the end of the text covers nothing. */
  of(spans: Spans, first: number, last: number, text: Text | undefined): void {
    const isInText = (span: number): boolean => text === undefined || spans.start[span] <= text.length;
    this.edges.length = 0;
    if (spans.extras.pieces === undefined) {
      for (let span = first; span < last && isInText(span); span++) this.add(spans.start[span], spans.end[span]);
      return;
    }
    const own = Array.from({ length: last - first }, (_, at) => first + at).filter(isInText);
    for (const [start, end] of mergePieces(own.flatMap((span) => spans.piecesOf(span)))) this.add(start, end);
  }

  /** Turns places in a text into the numbers of the tokens that they touch. */
  toTokens(text: Text): void {
    const { values, length } = this.edges;
    this.edges.length = 0;
    for (let at = 0; at < length; at += 2) this.add(text.tokenAt(values[at]), text.tokenAt(values[at + 1] - 1) + 1);
  }

  /** In the text's characters, without white space. Without a text, in positions. */
  size(text?: Text): number {
    const { values, length } = this.edges;
    let size = 0;
    for (let at = 0; at < length; at += 2) size += sizeOf(values[at], values[at + 1], text);
    return size;
  }

  sharedSize(other: Cover, text?: Text): number {
    const own = this.edges.values;
    const others = other.edges.values;
    let size = 0;
    for (let a = 0, b = 0; a < this.edges.length && b < other.edges.length; ) {
      const start = Math.max(own[a], others[b]);
      const end = Math.min(own[a + 1], others[b + 1]);
      if (start < end) size += sizeOf(start, end, text);
      if (own[a + 1] === end) a += 2;
      else b += 2;
    }
    return size;
  }

  /** Whether all of a span, but for white space, is covered. */
  holds(spans: Spans, span: number, text: Text | undefined): boolean {
    return spans.hasGaps(span)
      ? spans.piecesOf(span).every(([start, end]) => this.holdsPiece(start, end, text))
      : this.holdsPiece(spans.start[span], spans.end[span], text);
  }

  private holdsPiece(start: number, end: number, text: Text | undefined): boolean {
    const { values, length } = this.edges;
    let place = text?.skipSpace(start) ?? start;
    let low = 0;
    for (let high = length / 2; low < high; ) {
      const middle = (low + high) >> 1;
      if (values[2 * middle + 1] <= place) low = middle + 1;
      else high = middle;
    }
    for (let at = 2 * low; place < end && at < length && values[at] <= place; at += 2) {
      place = text?.skipSpace(values[at + 1]) ?? values[at + 1];
    }
    return place >= end;
  }

  private add(start: number, end: number): void {
    const { edges } = this;
    const last = edges.length - 1;
    if (last > 0 && start <= edges.values[last]) edges.values[last] = Math.max(edges.values[last], end);
    else {
      edges.push(start);
      edges.push(end);
    }
  }
}

const sizeOf = (start: number, end: number, text: Text | undefined): number =>
  text === undefined ? end - start : text.countWithoutSpace(start, end);
