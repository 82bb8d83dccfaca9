import type { Placed } from "../align/aligned.js";
import { CORRECT, EXTRA, HIT, MISS, NO_SPAN } from "../outcomes.js";
import { SHAPES, shapesOf } from "../shapes.js";
import { Each, score } from "./figures.js";
import { type CountContext, type Counter, measure } from "./measure.js";

const LENGTH_KINDS = ["length=1", "length=2", "length=3", "length=4+"];
const SHAPE_KINDS = SHAPES.map((shape) => `shape=${shape}`);
const SEEN_KINDS = ["seen=never", "seen=rarely", "seen=often"];
const LABEL_KINDS = ["labels=one", "labels=several"];

/** In the training data. */
const OFTEN = 5;

function kindCounter({ aligned, pairs, training, tally, counter }: CountContext): Counter {
  const [lengths, shapes, [never, rarely, often], [one, several]] = [
    LENGTH_KINDS,
    SHAPE_KINDS,
    SEEN_KINDS,
    LABEL_KINDS,
  ].map((kinds) => kinds.map(counter));
  const groups = shapes.map((shape) => lengths.map((length) => tally.group([shape, length])));

  function countSpan(unit: number, spans: Placed, span: number, shape: number, verdict: number): void {
    const length = spans.size[span] || aligned.lengthOf(unit, spans, span);
    tally.add(groups[shape][Math.min(length, lengths.length) - 1] + verdict, unit);
    if (training === undefined) return;
    const seen = training.get(aligned.textOf(unit, spans, span));
    tally.add((seen === undefined ? never : seen.count < OFTEN ? rarely : often) + verdict, unit);
    if (seen !== undefined) tally.add((seen.hasSeveralLabels ? several : one) + verdict, unit);
  }

  return {
    count() {
      const { gold, predicted } = aligned;
      const [goldShapes, predictedShapes] = [shapesOf(gold), shapesOf(predicted)];
      for (let at = 0; at < pairs.length; at++) {
        const unit = pairs.unit.get(at);
        const g = pairs.gold.get(at);
        const p = pairs.predicted.get(at);
        const isCorrect = pairs.outcome.get(at) === CORRECT;
        if (g !== NO_SPAN) countSpan(unit, gold, g, goldShapes[g], isCorrect ? HIT : MISS);
        if (p !== NO_SPAN && !isCorrect) countSpan(unit, predicted, p, predictedShapes[p], EXTRA);
      }
    },
  };
}

export const entities = measure({
  description:
    "Scores by kind of entity: length=1, 2, 3 or 4+; shape=flat, nested or discontinuous, where the gold has more than the first; with `train`, seen=never, rarely or often, and labels=one or several.",
  counter: kindCounter,

  figures({ of, items, isInGold }) {
    function shown(): string[] {
      const shapes = SHAPE_KINDS.slice(1).some((kind) => isInGold(kind)) ? SHAPE_KINDS : [];
      return [...LENGTH_KINDS, ...shapes, ...SEEN_KINDS, ...LABEL_KINDS].filter((kind) => items().includes(kind));
    }
    return new Each(shown, (kind) => score(of(kind)));
  },

  title: ([kind], figure) => `${figure} of ${kind}`,
  compared: [],
  table: { title: "Kinds of entity" },
});
