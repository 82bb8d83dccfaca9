import { wordsOf } from "../../../spans/characters.js";
import { type Cut, cutTokens } from "../../../spans/cut.js";
import type { Mark } from "../../../statistics/schema.js";
import type { Aligned, Placed } from "../align/aligned.js";
import { idInKb, NIL } from "../links.js";

/** It stands between a sentence and the strings that were not found in it. */
const NOT_FOUND = "[not in the text:]";

/**
 * A unit as people see it: its tokens, cut where a span starts or ends inside one, with the spans as marks on those.
 * It holds only until another unit is looked at.
 */
export class MarkedUnit {
  /** Its id, or else its number. */
  readonly where: string;
  /** With the numbers that stand for the tokens where the files have only tags. */
  readonly length: number;
  /** None where the files have only tags. */
  private readonly cut: Cut | undefined;
  /** The parts at which the strings that were not found start and end, by their places past the text. */
  private readonly pastText = new Map<number, number>();
  /** How many of the parts follow the text. */
  private added = 0;

  constructor(
    private readonly aligned: Aligned,
    readonly at: number,
    private readonly labels: string[],
    private readonly showsLinks: boolean,
  ) {
    const unit = aligned.unit(at);
    const text = aligned.text(at);
    const edges: number[] = [];
    for (const spans of [aligned.gold, aligned.predicted]) {
      for (let span = spans.firstOf(at); span < spans.lastOf(at); span++) {
        for (const piece of spans.piecesOf(span)) edges.push(piece[0], piece[1]);
      }
    }
    this.where = unit.id ?? `sentence ${aligned.numbers.get(at)}`;
    this.cut = text && cutTokens(text, edges);
    if (text && this.cut) this.addNotFound(this.cut.parts, text.length);
    this.length = this.cut?.parts.length ?? edges.reduce((last, edge) => Math.max(last, edge), unit.length);
  }

  spansOf(spans: Placed): number[] {
    const own: number[] = [];
    for (let span = spans.firstOf(this.at); span < spans.lastOf(this.at); span++) own.push(span);
    return own;
  }

  token(at: number): string {
    return this.cut?.parts[at] ?? `[${at + 1}]`;
  }

  tokens(): string[] {
    return this.cut?.parts ?? Array.from({ length: this.length }, (_, at) => this.token(at));
  }

  /** In the gold's file. */
  lineOf(token: number): number {
    const isInText = token < this.length - this.added;
    return this.aligned.unit(this.at).lineOf(isInText ? (this.cut?.tokenOf(token) ?? token) : 0);
  }

  markOf(spans: Placed, span: number): Mark {
    const partOf = (place: number): number => this.pastText.get(place) ?? this.cut?.partAt(place) ?? place;
    const mark: Mark = {
      pieces: spans.piecesOf(span).map((piece) => [partOf(piece[0]), partOf(piece[1])]),
      label: this.labels[spans.label[span]],
    };
    if (this.showsLinks) mark.link = idInKb(spans, span) ?? NIL;
    return mark;
  }

  private addNotFound(parts: string[], textLength: number): void {
    const { predicted } = this.aligned;
    const found = parts.length;
    for (const span of this.spansOf(predicted)) {
      if (predicted.start[span] <= textLength) continue;
      if (parts.length === found) parts.push(NOT_FOUND);
      const words = wordsOf(predicted.texts.get(span) ?? "");
      this.pastText.set(predicted.start[span], parts.length);
      for (const word of words.length > 0 ? words : [""]) parts.push(word);
      this.pastText.set(predicted.end[span], parts.length);
    }
    this.added = parts.length - found;
  }
}
