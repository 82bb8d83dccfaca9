import { IntList } from "../text/int-list.js";
import { countWithoutSpace } from "./characters.js";
import { mergePieces, type Spans } from "./spans.js";
import type { Text } from "./text.js";

const NO_EDGE = 2 ** 31 - 1;

/** The stretches of a unit that lie in any of its spans, in order and apart. It is used for one unit after another. */
export class Cover {
  readonly characters = new Int32Array(3);
  readonly tokens = new Int32Array(3);
  /** A start and an end for each. */
  private readonly edges = new IntList();

  clear(): this {
    const { characters, tokens } = this;
    characters[0] = characters[1] = characters[2] = tokens[0] = tokens[1] = tokens[2] = 0;
    return this;
  }

  /** The spans must be in text order. One that lies past the end of the text covers nothing. */
  of(spans: Spans, first: number, last: number, text: Text | undefined): void {
    let end = last;
    while (text !== undefined && end > first && spans.start[end - 1] > text.length) end--;
    this.edges.length = 0;
    if (spans.extras.pieces !== undefined) this.addPieces(spans, first, end);
    else for (let span = first; span < end; span++) this.add(spans.start[span], spans.end[span]);
  }

  /**
   * Puts into `characters` and `tokens` how many both cover, how many only this does, and how many only the other does.
   * White space is no character. Without a text, each position is a token. Both covers are used up.
   */
  compare(other: Cover, text: Text | undefined): void {
    if (this.sweep(other, text) || !text?.hasTokens) return;
    this.toTokens(text);
    other.toTokens(text);
    this.sweep(other, undefined);
  }

  /** Whether all of a span, but for white space, is covered. */
  holds(spans: Spans, span: number, text: Text | undefined): boolean {
    return spans.hasGaps(span)
      ? spans.piecesOf(span).every(([start, end]) => this.holdsPiece(start, end, text))
      : this.holdsPiece(spans.start[span], spans.end[span], text);
  }

  /** The count of tokens holds only if each edge is the start of a token, which is what it returns. */
  private sweep({ edges: others }: Cover, text: Text | undefined): boolean {
    const { edges, characters, tokens } = this;
    tokens[0] = tokens[1] = tokens[2] = 0;
    if (text !== undefined) characters[0] = characters[1] = characters[2] = 0;
    let isOnTokens = true;
    for (let a = 0, b = 0, from = 0, token = 0; a < edges.length || b < others.length; ) {
      const next = a < edges.length ? edges.values[a] : NO_EDGE;
      const otherNext = b < others.length ? others.values[b] : NO_EDGE;
      const to = Math.min(next, otherNext);
      const first = token;
      if (text === undefined) token = to;
      else if (text.hasTokens) {
        while (text.tokenStart(token) < to) token++;
        isOnTokens &&= text.tokenStart(token) === to;
      }
      // An odd position in a list of edges lies inside a stretch.
      if ((a | b) & 1) {
        const side = a & b & 1 ? 0 : a & 1 ? 1 : 2;
        tokens[side] += token - first;
        if (text !== undefined) characters[side] += countWithoutSpace(text.bytes, text.start + from, text.start + to);
      }
      if (next === to) a++;
      if (otherNext === to) b++;
      from = to;
    }
    return isOnTokens;
  }

  /** Turns places in a text into the numbers of the tokens that they touch. */
  private toTokens(text: Text): void {
    const { values, length } = this.edges;
    this.edges.length = 0;
    for (let at = 0; at < length; at += 2) {
      const first = text.tokenAt(values[at]);
      let end = first + 1;
      while (text.tokenStart(end) < values[at + 1]) end++;
      this.add(first, end);
    }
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
