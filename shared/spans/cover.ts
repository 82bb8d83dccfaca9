import { IntList } from "../text/int-list.js";
import { countWithoutSpace } from "./characters.js";
import { mergePieces, type Spans } from "./spans.js";
import type { Text } from "./text.js";

const NO_EDGE = 2 ** 31 - 1;

/** The stretches of a unit that lie in any of its spans, in order and apart. It is used for one unit after another. */
export class Cover {
  /** A start and an end for each. */
  private readonly edges = new IntList();

  /** The spans must be in text order. One that lies past the end of the text covers nothing. */
  of(spans: Spans, first: number, last: number, text: Text | undefined): void {
    let end = last;
    while (text !== undefined && end > first && spans.start[end - 1] > text.length) end--;
    this.edges.length = 0;
    if (spans.extras.pieces !== undefined) this.addPieces(spans, first, end);
    else for (let span = first; span < end; span++) this.add(spans.start[span], spans.end[span]);
  }

  /** Turns places in a text into the numbers of the tokens that they touch. */
  toTokens(text: Text): void {
    const { values, length } = this.edges;
    this.edges.length = 0;
    for (let at = 0; at < length; at += 2) {
      const first = text.tokenAt(values[at]);
      let end = first + 1;
      while (text.tokenStart(end) < values[at + 1]) end++;
      this.add(first, end);
    }
  }

  /**
   * Puts the sizes of what both cover, of what only this does, and of what only the other does, into
   * `sizes`. They are in the text's characters without white space or, without a text, in positions.
   */
  compare(other: Cover, text: Text | undefined, sizes: Int32Array): void {
    sizes[0] = sizes[1] = sizes[2] = 0;
    const own = this.edges;
    const others = other.edges;
    // An odd position in a list of edges lies inside a stretch.
    for (let a = 0, b = 0, from = 0; a < own.length || b < others.length; ) {
      const next = a < own.length ? own.values[a] : NO_EDGE;
      const otherNext = b < others.length ? others.values[b] : NO_EDGE;
      const to = Math.min(next, otherNext);
      if ((a | b) & 1) {
        sizes[a & b & 1 ? 0 : a & 1 ? 1 : 2] +=
          text === undefined ? to - from : countWithoutSpace(text.bytes, text.start + from, text.start + to);
      }
      if (next === to) a++;
      if (otherNext === to) b++;
      from = to;
    }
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

  private addPieces(spans: Spans, first: number, last: number): void {
    const pieces = Array.from({ length: last - first }, (_, at) => spans.piecesOf(first + at));
    for (const [start, end] of mergePieces(pieces.flat())) this.add(start, end);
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
