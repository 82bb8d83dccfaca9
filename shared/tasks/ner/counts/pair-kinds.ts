import type { Aligned } from "../align/aligned.js";
import { MAX_LABELS } from "../labels.js";
import type { Pairs } from "../match.js";
import { CORRECT, NO_SPAN } from "../outcomes.js";
import type { Tally } from "./tally.js";

/** All that most measures ask of a pair: its outcome and its two labels. A side without a span has `NO_SPAN`. */
export type PairKind = { outcome: number; gold: number; predicted: number };

export type CountedKind = PairKind & { count: number; counters: number[] };

/** A kind that has come so often gets one counter for all its measures. */
const OWN_COUNTER = 100;

/** Counts pairs by their kind. The measures are asked only once about each kind. */
export class PairKinds {
  /** In the order in which they first came. */
  readonly kinds = new Map<number, CountedKind>();

  constructor(
    private readonly tally: Tally,
    private readonly countersOf: (kind: PairKind) => number[],
  ) {}

  count(pairs: Pairs, aligned: Aligned): void {
    const { tally, kinds } = this;
    for (let at = 0; at < pairs.length; at++) {
      const g = pairs.gold.get(at);
      const p = pairs.predicted.get(at);
      const outcome = pairs.outcome.get(at);
      const gold = g === NO_SPAN ? NO_SPAN : aligned.gold.label[g];
      const predicted = p === NO_SPAN ? NO_SPAN : aligned.predicted.label[p];
      const key = (gold * (MAX_LABELS + 1) + predicted) * (CORRECT + 1) + outcome;
      const kind = kinds.get(key) ?? this.add(key, { outcome, gold, predicted });
      if (++kind.count === OWN_COUNTER) kind.counters = [tally.group(kind.counters)];
      const { counters } = kind;
      for (let each = 0; each < counters.length; each++) tally.add(counters[each], pairs.unit.get(at));
    }
  }

  private add(key: number, { outcome, gold, predicted }: PairKind): CountedKind {
    const kind = { outcome, gold, predicted, count: 0, counters: this.countersOf({ outcome, gold, predicted }) };
    this.kinds.set(key, kind);
    return kind;
  }
}
