import type { Mark } from "../../../statistics/schema.js";
import type { Collector, UnitError } from "../../judged.js";
import type { Aligned } from "../align/aligned.js";
import type { Labels } from "../labels.js";
import type { Pairs } from "../match.js";
import { CORRECT, ERROR_KINDS, NO_SPAN } from "../outcomes.js";
import { SHAPES, shapesOf } from "../shapes.js";
import { itemOf } from "./analysis.js";
import { MarkedUnit } from "./marked.js";

/** Hands each sentence that has errors to a collector. */
export class Lister {
  /** The gold spans of the batches before this one. */
  private items = 0;
  private showsLinks = false;

  constructor(
    private readonly part: string,
    private readonly aligned: Aligned,
    private readonly labels: Labels,
    readonly collector: Collector,
  ) {}

  note(pairs: Pairs, showsLinks: boolean, slicesOf: (unit: number) => string[]): void {
    this.showsLinks = showsLinks;
    const { gold, predicted } = this.aligned;
    const shapes = [shapesOf(gold), shapesOf(predicted)];
    for (let at = 0; at < pairs.length; ) {
      const unit = pairs.unit.get(at);
      const wrong: number[] = [];
      for (; at < pairs.length && pairs.unit.get(at) === unit; at++) if (pairs.errorAt(at) !== CORRECT) wrong.push(at);
      if (wrong.length > 0) this.list(unit, pairs, wrong, shapes, slicesOf(unit));
    }
    this.items += gold.length;
  }

  private list(unit: number, pairs: Pairs, wrong: number[], shapes: Uint8Array[], slices: string[]): void {
    const { aligned, labels, part } = this;
    const marked = new MarkedUnit(aligned, unit, labels.names, this.showsLinks);
    // The gold's marks are in the order in which the evidence numbers them.
    const rankOf = (span: number): number => itemOf(aligned, unit, span, labels) - aligned.gold.firstOf(unit);
    const gold: Mark[] = [];
    for (const span of marked.spansOf(aligned.gold)) gold[rankOf(span)] = marked.markOf(aligned.gold, span);
    const predicted = marked.spansOf(aligned.predicted).map((span) => marked.markOf(aligned.predicted, span));

    const errors = wrong.map((at): UnitError => {
      const [g, p] = [pairs.gold.get(at), pairs.predicted.get(at)];
      return {
        kind: ERROR_KINDS[pairs.errorAt(at)],
        shape: SHAPES[g === NO_SPAN ? shapes[1][p] : shapes[0][g]],
        line: 0,
        gold: g === NO_SPAN ? [] : [rankOf(g)],
        predicted: p === NO_SPAN ? [] : [p - aligned.predicted.firstOf(unit)],
        item: g === NO_SPAN ? undefined : this.items + aligned.gold.firstOf(unit) + rankOf(g),
      };
    });
    const startOf = (error: UnitError): number => (gold[error.gold[0]] ?? predicted[error.predicted[0]]).pieces[0][0];
    for (const error of errors) error.line = marked.lineOf(startOf(error));
    errors.sort((a, b) => startOf(a) - startOf(b));
    this.collector.add({ part, where: marked.where, slices, tokens: marked.tokens(), gold, predicted, errors });
  }
}
