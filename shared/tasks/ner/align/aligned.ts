import { type Attributes, Batch } from "../../../spans/batch.js";
import { wordsOf } from "../../../spans/characters.js";
import { Spans } from "../../../spans/spans.js";
import type { Text } from "../../../spans/text.js";
import { Unit } from "../../../spans/unit.js";
import { IntList } from "../../../text/int-list.js";

/**
 * What a unit's spans are placed on: the gold's tokens, which the predictions count one by one; the same tokens or the
 * gold's text, as a text in which white space does not matter; or, where the gold has no words, bare positions.
 */
export enum Ground {
  tokens,
  tokensAsText,
  text,
  positions,
}

/** Longer spans are no names, and reading the text of piles of them would take quadratic time. */
const MAX_TEXT_BYTES = 2000;

/** One side's spans: in each unit in text order, without repeats. Those of unit `at` end at `ends.get(at + 1)`. */
export class Placed extends Spans {
  readonly ends = new IntList();

  firstOf(unit: number): number {
    return this.ends.values[unit];
  }

  lastOf(unit: number): number {
    return this.ends.values[unit + 1];
  }

  countIn(unit: number): number {
    return this.lastOf(unit) - this.firstOf(unit);
  }

  /** Where the spans of the unit that is being added start and end. */
  openEdges(): Set<number> {
    const edges = new Set<number>();
    for (let span = this.ends.get(this.ends.length - 1); span < this.length; span++) {
      for (const edge of this.piecesOf(span).flat()) edges.add(edge);
    }
    return edges;
  }

  clear(): void {
    this.truncate(0);
    this.ends.length = 1;
  }
}

/** A batch of the gold's units with the spans of both sides on one ground. From here on, nothing knows the formats. */
export class Aligned {
  size = 0;
  readonly gold = new Placed();
  readonly predicted = new Placed();
  private batch = new Batch();
  /** For each unit: its position in the gold's batch, its number in the file from 1, and its `Ground`. */
  private readonly positions = new IntList();
  readonly numbers = new IntList();
  private readonly grounds = new IntList();
  private readonly view: Unit;
  private viewed = -1;

  constructor(goldFile: string) {
    this.view = new Unit(goldFile);
  }

  start(batch: Batch): void {
    this.batch = batch;
    this.size = this.positions.length = this.numbers.length = this.grounds.length = 0;
    this.viewed = -1;
    this.gold.clear();
    this.predicted.clear();
  }

  /** Closes a unit whose spans have been added. */
  add(position: number, number: number, ground: number): void {
    this.positions.push(position);
    this.numbers.push(number);
    this.grounds.push(ground);
    this.gold.ends.push(this.gold.length);
    this.predicted.ends.push(this.predicted.length);
    this.size++;
  }

  /** The gold's unit. It holds until another is asked for. */
  unit(at: number): Unit {
    if (at !== this.viewed) this.view.moveTo(this.batch, this.positions.get(at));
    this.viewed = at;
    return this.view;
  }

  attributesOf(at: number): Attributes {
    return this.batch.attributes[this.positions.get(at)];
  }

  /** The text in which the unit's spans have their places. A string that was not found in it lies past its end. */
  text(at: number): Text | undefined {
    const ground = this.grounds.get(at);
    return ground === Ground.positions ? undefined : ground === Ground.text ? this.unit(at).text : this.unit(at).tokens;
  }

  /** A span's words with spaces between them, and `…` for a gap. */
  textOf(at: number, spans: Spans, span: number): string {
    const text = this.text(at);
    if (text === undefined) return "";
    if (spans.start[span] > text.length) return wordsOf(spans.texts.get(span) ?? "").join(" ");
    const limit = spans.start[span] + MAX_TEXT_BYTES;
    const pieces = spans.piecesOf(span).filter(([from]) => from < limit);
    const texts = pieces.map(([from, to]) => text.slice(from, Math.min(to, limit)));
    return texts.map((piece) => (text.hasTokens ? piece.replace(/ $/, "") : wordsOf(piece).join(" "))).join(" … ");
  }

  /** How many of the gold's whole tokens a span touches. */
  lengthOf(at: number, spans: Spans, span: number): number {
    const text = this.text(at);
    const start = spans.start[span];
    if (text !== undefined && start > text.length) return wordsOf(spans.texts.get(span) ?? "").length || 1;
    if (!spans.hasGaps(span))
      return text?.tokensBetween(start, this.endOf(at, text, spans.end[span])) ?? spans.end[span] - start;
    let length = 0;
    let counted = -1;
    for (const [from, to] of spans.piecesOf(span)) {
      const last = text?.tokenAt(this.endOf(at, text, to) - 1) ?? to - 1;
      length += last - Math.max((text?.tokenAt(from) ?? from) - 1, counted);
      counted = last;
    }
    return length;
  }

  /** Where white space does not matter, a span does not touch the blank tokens at its end. */
  private endOf(at: number, text: Text, end: number): number {
    let last = end - 1;
    if (this.grounds.get(at) === Ground.tokensAsText) while (last > 0 && text.isSpace(last)) last = text.before(last);
    return last + 1;
  }
}
