import { doubled } from "../text/int-list.js";
import { SpanTexts } from "./span-texts.js";

/** The start of a span that is given by its text alone. */
export const NO_OFFSET = -1;

/** From `start` up to `end`, which is excluded. */
export type Piece = readonly [start: number, end: number];

/** What only some spans have. A new one is a line here: whatever moves spans takes all of them along. */
export type Extras = {
  /** Of a span with gaps. */
  pieces: readonly Piece[];
  /** A ranked list of ids in a knowledge base. */
  link: readonly string[];
  /** The first ids of the repeats that were merged into it. */
  repeatedLinks: readonly string[];
  /** How sure the system is of it. Any finite number, of which more is surer. */
  confidence: number;
  /** Where the span has a line of its own in the file. */
  line: number;
};

type ExtraColumns = { [Name in keyof Extras]?: (Extras[Name] | undefined)[] };

/** Spans in columns. A span is its position in them. */
export class Spans {
  length = 0;
  /** With room to spare after `length`. They are replaced as they grow. */
  start: Int32Array = new Int32Array(64);
  end: Int32Array = new Int32Array(64);
  label: Int32Array = new Int32Array(64);
  /** In whole tokens, for a span that was placed by counting them. Else it is 0. */
  size: Int32Array = new Int32Array(64);
  /** A column is there once a span has had a value for it. */
  readonly extras: ExtraColumns = {};
  readonly texts = new SpanTexts();
  private readonly names: (keyof Extras)[] = [];

  add(start: number, end: number, label: number): number {
    const span = this.length++;
    if (span === this.start.length) this.grow();
    this.start[span] = start;
    this.end[span] = end;
    this.label[span] = label;
    this.size[span] = 0;
    return span;
  }

  addString(text: string, label: number): number {
    const span = this.add(NO_OFFSET, NO_OFFSET, label);
    this.texts.set(span, text);
    return span;
  }

  /** A span whose pieces stay as they are given. */
  addPieces(pieces: readonly Piece[], label: number): number {
    if (pieces.length === 1) return this.add(pieces[0][0], pieces[0][1], label);
    const start = pieces.reduce((least, piece) => Math.min(least, piece[0]), pieces[0][0]);
    const end = pieces.reduce((most, piece) => Math.max(most, piece[1]), 0);
    const span = this.add(start, end, label);
    this.set("pieces", span, pieces);
    return span;
  }

  /** Adds another list's span with all its extras, at its own bounds or at these. */
  addFrom(source: Spans, span: number, start = source.start[span], end = source.end[span]): number {
    const added = this.add(start, end, source.label[span]);
    const { names } = source;
    for (let at = 0; at < names.length; at++) this.set(names[at], added, source.extras[names[at]]?.[span]);
    this.texts.setFrom(added, source.texts, span);
    return added;
  }

  /** The same for a span that has found its place in a text. What only showed that place is left behind. */
  addPlaced(source: Spans, span: number, start: number, end: number): number {
    const added = this.add(start, end, source.label[span]);
    const { names } = source;
    for (let at = 0; at < names.length; at++) {
      const name = names[at];
      if (name !== "line" && name !== "pieces") this.set(name, added, source.extras[name]?.[span]);
    }
    return added;
  }

  set<Name extends keyof Extras>(name: Name, span: number, value: Extras[Name] | undefined): void {
    let column: (Extras[Name] | undefined)[] | undefined = this.extras[name];
    if (column === undefined) {
      if (value === undefined) return;
      column = [];
      Object.assign(this.extras, { [name]: column });
      this.names.push(name);
    }
    while (column.length < span) column.push(undefined);
    column[span] = value;
  }

  hasOffsets(span: number): boolean {
    return this.start[span] !== NO_OFFSET;
  }

  /** Whether all have them from `first` on. */
  haveOffsets(first: number): boolean {
    for (let span = first; span < this.length; span++) if (!this.hasOffsets(span)) return false;
    return true;
  }

  hasGaps(span: number): boolean {
    return this.extras.pieces?.[span] !== undefined;
  }

  piecesOf(span: number): readonly Piece[] {
    return this.extras.pieces?.[span] ?? [[this.start[span], this.end[span]]];
  }

  truncate(length: number): void {
    this.length = length;
    this.texts.truncate(length);
    for (const name of this.names) {
      const column = this.extras[name] as unknown[];
      if (column.length > length) column.length = length;
    }
  }

  private grow(): void {
    [this.start, this.end, this.label, this.size] = [this.start, this.end, this.label, this.size].map(doubled);
  }
}

/** In order and apart. They may come in any order, touch or overlap. */
export function mergePieces(pieces: readonly Piece[]): Piece[] {
  const merged: [number, number][] = [];
  for (const [start, end] of pieces.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last !== undefined && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/** Orders a span of one list and a span of another by start, then end, then pieces. */
export function byBoundaries(these: Spans, a: number, those: Spans, b: number): number {
  const sign = these.start[a] - those.start[b] || these.end[a] - those.end[b];
  if (sign !== 0 || !(these.hasGaps(a) || those.hasGaps(b))) return sign;
  if (!(these.hasGaps(a) && those.hasGaps(b))) return these.hasGaps(a) ? 1 : -1;
  const [ofA, ofB] = [these.piecesOf(a), those.piecesOf(b)];
  const at = ofA.findIndex(([start, end], at) => start !== ofB[at][0] || end !== ofB[at][1]);
  return at < 0 ? 0 : ofA[at][0] - ofB[at][0] || ofA[at][1] - ofB[at][1];
}

export function overlap(these: Spans, a: number, those: Spans, b: number): boolean {
  if (these.start[a] >= those.end[b] || those.start[b] >= these.end[a]) return false;
  if (!(these.hasGaps(a) || those.hasGaps(b))) return true;
  const [ofA, ofB] = [these.piecesOf(a), those.piecesOf(b)];
  for (let i = 0, j = 0; i < ofA.length && j < ofB.length; ) {
    if (ofA[i][1] <= ofB[j][0]) i++;
    else if (ofB[j][1] <= ofA[i][0]) j++;
    else return true;
  }
  return false;
}
