import { prf, ratio } from "../../../statistics/ratios.js";
import { columns } from "../../../text/table.js";
import { PRF, prfCells } from "../../prf-columns.js";
import { BOTH_WRONG, CORRECT, HIT, WRONG_BOUNDARY, WRONG_LABEL } from "../outcomes.js";
import { Optional, type PrfFigures, prfFigures } from "./figures.js";
import { measure } from "./measure.js";

/** Pairs of overlapping spans, by what else they share, with the outcome that each stands for. */
const ITEMS = { both: CORRECT, label: WRONG_BOUNDARY, boundaries: WRONG_LABEL, neither: BOTH_WRONG };

/** SemEval-2013's `ent_type` and `partial` (Segura-Bedmar et al., 2013). Spans with equal boundaries pair first. */
export const relaxed = measure({
  description: "SemEval-2013's scores for overlapping spans.",

  counter({ aligned, pairs, matcher, tally, counter }) {
    const counters = new Map(Object.entries(ITEMS).map(([item, outcome]) => [outcome, [counter(item)]]));

    /** `partial` ignores labels, and more spans may pair if none goes first for its label. */
    function addPairsOfAnyLabel(unit: number): void {
      const all = pairs.ends.get(unit + 1) - pairs.ends.get(unit);
      const paired = aligned.gold.countIn(unit) + aligned.predicted.countIn(unit) - all;
      if (all - paired < 2) return;
      matcher.pairs.clear();
      matcher.start(unit).takeEqual("nothing", CORRECT).takeOverlapping("nothing", BOTH_WRONG);
      tally.add((counters.get(BOTH_WRONG) as number[])[0], unit, Math.max(matcher.pairs.length - paired, 0));
    }

    return {
      ofPair: ({ outcome }) => counters.get(outcome) ?? [],
      count() {
        const outcomes = pairs.outcome.view();
        for (let at = outcomes.indexOf(WRONG_BOUNDARY); at >= 0; ) {
          const unit = pairs.unit.get(at);
          addPairsOfAnyLabel(unit);
          at = outcomes.indexOf(WRONG_BOUNDARY, pairs.ends.get(unit + 1));
        }
      },
    };
  },

  figures({ of, shows }) {
    const counts = [...of("", "boundaries"), ...Object.keys(ITEMS).map((item) => of(item)[HIT])];
    const scored = (
      creditOf: (both: number, label: number, boundaries: number, neither: number) => number,
    ): PrfFigures =>
      prfFigures(counts, (sums) => {
        const [hit, miss, extra, both, label, boundaries, neither] = sums;
        const credit = creditOf(both, label, boundaries, neither);
        return prf(ratio(credit, hit + extra), ratio(credit, hit + miss));
      });
    return {
      type: new Optional(
        () => shows("fine"),
        scored((both, label) => both + label),
      ),
      partial: scored((both, label, boundaries, neither) => both + boundaries + (label + neither) / 2),
    };
  },

  title: ([rule], figure) => `relaxed ${figure} (${rule})`,

  table: {
    title: "Relaxed scores",
    layout: (rules) => ({
      columns: [...columns("text", ["Rule"]), ...columns("score", PRF)],
      rows: Object.entries(rules).map(([rule, scores]) => [rule, ...prfCells(scores)]),
      note: `Spans need only overlap. ${rules.type ? "type asks for the right label; " : ""}partial ignores labels, and gives half credit for other boundaries.`,
    }),
  },
});
