import { wordsOf } from "../../../spans/characters.js";
import { cutTokens } from "../../../spans/cut.js";
import type { Mark } from "../../../statistics/schema.js";
import type { Aligned, Placed } from "../align/aligned.js";
import { idInKb, NIL } from "../links.js";

/** It stands between a sentence and the strings that were not found in it. */
const NOT_FOUND = "[not in the text:]";

/** A unit as people see it: its tokens, cut where a span starts or ends inside one, with the spans as marks on those. */
export class MarkedUnit {
  /** Its id, or else its number. */
  readonly where: string;
  /** With the numbers that stand for the tokens where the files have only tags. */
  readonly length: number;
  private readonly tokens: string[] = [];
  private readonly tokenOf: number[] = [];
  private readonly partAt: Map<number, number> | undefined;

  constructor(
    private readonly aligned: Aligned,
    readonly at: number,
    private readonly labels: string[],
    private readonly showsLinks: boolean,
  ) {
    const unit = aligned.unit(at);
    const text = aligned.text(at);
    const sides = [aligned.gold, aligned.predicted];
    const edges = sides.flatMap((spans) => this.spansOf(spans).flatMap((span) => spans.piecesOf(span).flat()));
    this.where = unit.id ?? `sentence ${aligned.numbers.get(at)}`;
    if (text === undefined) {
      this.length = edges.reduce((last, edge) => Math.max(last, edge), unit.length);
      return;
    }
    const { parts, tokenOf, partAt } = cutTokens(text, edges);
    const { predicted } = aligned;
    for (const [rank, span] of this.spansOf(predicted)
      .filter((span) => predicted.start[span] > text.length)
      .entries()) {
      if (rank === 0) parts.push(NOT_FOUND);
      const words = wordsOf(predicted.extras.text?.[span] ?? "");
      partAt.set(predicted.start[span], parts.length);
      for (const word of words.length > 0 ? words : [""]) parts.push(word);
      partAt.set(predicted.end[span], parts.length);
    }
    [this.tokens, this.tokenOf, this.partAt, this.length] = [parts, tokenOf, partAt, parts.length];
  }

  spansOf(spans: Placed): number[] {
    const first = spans.firstOf(this.at);
    return Array.from({ length: spans.lastOf(this.at) - first }, (_, at) => first + at);
  }

  token(at: number): string {
    return this.tokens[at] ?? `[${at + 1}]`;
  }

  /** In the gold's file. */
  lineOf(token: number): number {
    return this.aligned.unit(this.at).lineOf(this.partAt ? (this.tokenOf[token] ?? 0) : token);
  }

  markOf(spans: Placed, span: number): Mark {
    const partOf = (place: number): number => this.partAt?.get(place) ?? place;
    return {
      pieces: spans.piecesOf(span).map(([from, to]) => [partOf(from), partOf(to)]),
      label: this.labels[spans.label[span]],
      ...(this.showsLinks && { link: idInKb(spans, span) ?? NIL }),
    };
  }
}
