import { f1Of, ratio } from "../../../statistics/ratios.js";
import type { Prf } from "../../../statistics/schema.js";
import { CORRECT, EXTRA, HIT, MISS, NO_SPAN, VERDICTS, WRONG_LABEL } from "../outcomes.js";
import { fBeta } from "./beta.js";
import { Each, Figure, Optional, type PrfFigures, prfFigures, prfOf, type ScoreFigures, score } from "./figures.js";
import { type CountContext, type Counter, type CountNames, measure } from "./measure.js";

/** A class with fewer gold entities is too rare for the bootstrap to see the bias of a macro average. */
const VERY_RARE = 5;

/** Counts each span under the class of its label. It is a hit if its partner has the same boundaries and class. */
function countByClass({ counter }: CountContext, classOf: (label: number) => string): Counter["ofPair"] {
  const counters = new Map<string, number>();
  function counterOf(label: number, verdict: number): number[] {
    if (label === NO_SPAN) return [];
    const name = classOf(label);
    if (!counters.has(name)) counters.set(name, counter(name));
    return [(counters.get(name) as number) + verdict];
  }
  return ({ outcome, gold, predicted }) =>
    outcome === CORRECT || (outcome === WRONG_LABEL && classOf(gold) === classOf(predicted))
      ? counterOf(gold, HIT)
      : [...counterOf(gold, MISS), ...counterOf(predicted, EXTRA)];
}

/** A class that these counts lack altogether is left out of the mean. */
function macroAverage(sums: Float64Array): Prf {
  let precision = 0;
  let recall = 0;
  let f1 = 0;
  let classes = 0;
  for (let at = 0; at < sums.length; at += VERDICTS.length) {
    const hits = sums[at + HIT];
    const gold = hits + sums[at + MISS];
    const predicted = hits + sums[at + EXTRA];
    if (gold + predicted > 0) classes++;
    if (hits === 0) continue;
    const ownPrecision = hits / predicted;
    const ownRecall = hits / gold;
    precision += ownPrecision;
    recall += ownRecall;
    f1 += f1Of(ownPrecision, ownRecall);
  }
  return { precision: ratio(precision, classes), recall: ratio(recall, classes), f1: ratio(f1, classes) };
}

function macroFBeta(sums: Float64Array, beta: number | undefined): number {
  let [total, classes] = [0, 0];
  for (let at = 0; at < sums.length; at += VERDICTS.length) {
    const { precision, recall } = prfOf(sums[at + HIT], sums[at + MISS], sums[at + EXTRA]);
    total += fBeta(precision, recall, beta);
    if (sums[at + HIT] + sums[at + MISS] + sums[at + EXTRA] > 0) classes++;
  }
  return ratio(total, classes);
}

function rareShare(sums: Float64Array): number {
  let [rare, classes] = [0, 0];
  for (let at = 0; at < sums.length; at += VERDICTS.length) {
    if (sums[at + HIT] + sums[at + MISS] + sums[at + EXTRA] === 0) continue;
    classes++;
    if (sums[at + HIT] + sums[at + MISS] < VERY_RARE) rare++;
  }
  return ratio(rare, classes);
}

type ByClassFigures = { macro: () => PrfFigures; micro: () => ScoreFigures; classes: Each<ScoreFigures> };

function byClass({ of, items, beta }: CountNames): ByClassFigures {
  const all = (): string[] => items().flatMap((item) => of(item));
  return {
    macro: () => ({
      ...prfFigures(all(), macroAverage, rareShare),
      fBeta: new Optional(
        () => beta !== undefined,
        new Figure(all(), (sums) => macroFBeta(sums, beta), "score", rareShare),
      ),
    }),
    micro: () => score(all()),
    classes: new Each(items, (item) => score(of(item))),
  };
}

const averaged = (average: string, figure: string): string =>
  figure.startsWith("F") ? `${average}-${figure}` : `${average} ${figure}`;

export const fine = measure({
  description:
    "By label, where both sides have labels. `macro` is the plain mean over the classes of either side, and `micro` pools their counts.",
  optional: "every",
  counter: (context) => ({
    ofPair: countByClass(context, (label) => context.labels.names[label]),
    applies: context.hasLabels,
  }),
  figures: byClass,
  title: ([average, label], figure) => (label === undefined ? averaged(average, figure) : `${figure} of ${label}`),
  compared: ["macro", "micro"].flatMap((average) => ["f1", "precision", "recall"].map((key) => `${average}.${key}`)),
  table: false,
});

export const coarse = measure({
  description: "The same with each label mapped to its group, where there are groups.",
  optional: "every",
  counter(context) {
    const { labels, hasLabels } = context;
    return {
      ofPair: countByClass(context, (label) => labels.groups[label]),
      applies: () => hasLabels() && labels.groupsApply(),
    };
  },
  figures: byClass,
  title: ([average, group], figure) =>
    group === undefined ? `coarse ${averaged(average, figure)}` : `${figure} of ${group}`,
  compared: ["macro.f1", "micro.f1"],
  table: false,
});

export const boundaries = measure({
  description: "Spans, whatever their labels.",
  counter: (context) => ({ ofPair: countByClass(context, () => "") }),
  figures: ({ of }) => score(of("")),
  title: (_, figure) => `boundary ${figure}`,
  table: false,
});

export const classification = measure({
  description: "Of the spans with the right boundaries, the share with the right label.",
  optional: "every",
  counter: ({ hasLabels }) => ({ applies: hasLabels }),
  figures: ({ of }) => ({
    accuracy: new Figure([of("", "boundaries")[HIT], of("label", "errors")[HIT]], (sums) =>
      ratio(sums[0] - sums[1], sums[0]),
    ),
  }),
  title: () => "label accuracy",
  compared: ["accuracy"],
  table: false,
});
