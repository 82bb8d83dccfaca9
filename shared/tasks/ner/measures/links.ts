import type { Spans } from "../../../spans/spans.js";
import { type Problems, quote } from "../../../text/problems.js";
import { columns } from "../../../text/table.js";
import { PRF, prfCells } from "../../prf-columns.js";
import { CUTOFFS } from "../links.js";
import { CORRECT, EXTRA, HIT, MISS } from "../outcomes.js";
import { type ScoreFigures, score } from "./figures.js";
import { type CountContext, type Counter, measure } from "./measure.js";

const MAX_REMEMBERED = 500_000;

const isLinked = (spans: Spans, span: number): boolean => spans.extras.link?.[span] !== undefined;

/** Spans without a link are left out on their side. */
function linkCounter({ aligned, matcher, tally, counter }: CountContext): Counter {
  const { gold, predicted } = aligned;
  const [strict, fuzzy] = ["strict", "fuzzy"].map((rule) => CUTOFFS.map((cutoff) => counter(`at${cutoff}.${rule}`)));
  const ids = new SharedIds();

  function countPairs(unit: number, counters: number[]): void {
    const { pairs, freeGold, freePredicted } = matcher;
    const ranks = Array.from({ length: pairs.length }, (_, at) => {
      const right = gold.extras.link?.[pairs.gold.get(at)]?.[0] ?? "";
      return predicted.extras.link?.[pairs.predicted.get(at)]?.indexOf(right) ?? -1;
    });
    for (const [at, cutoff] of CUTOFFS.entries()) {
      const hits = ranks.filter((rank) => rank >= 0 && rank < cutoff).length;
      tally.add(counters[at] + HIT, unit, hits);
      tally.add(counters[at] + MISS, unit, freeGold.length + pairs.length - hits);
      tally.add(counters[at] + EXTRA, unit, freePredicted.length + pairs.length - hits);
    }
    pairs.clear();
  }

  return {
    count() {
      if (gold.extras.link === undefined && predicted.extras.link === undefined) return;
      ids.note(gold, predicted);
      matcher.pairs.clear();
      for (let unit = 0; unit < aligned.size; unit++) {
        matcher.start(unit, isLinked).takeEqual("nothing", CORRECT);
        countPairs(unit, strict);
        matcher.start(unit, isLinked).takeOverlapping("nothing", CORRECT);
        countPairs(unit, fuzzy);
      }
    },
    applies: () => ids.gold.size > 0,
    check: (file, problems) => ids.check(file, problems),
  };
}

/** The links of each side, until they share one that is not NIL. */
class SharedIds {
  readonly gold = new Set<string>();
  private readonly predicted = new Set<string>();
  private isShared = false;

  note(gold: Spans, predicted: Spans): void {
    for (const [spans, own, other] of [
      [gold, this.gold, this.predicted],
      [predicted, this.predicted, this.gold],
    ] as const) {
      for (const id of this.isShared ? [] : (spans.extras.link ?? []).flatMap((link) => link ?? [])) {
        if (own.size < MAX_REMEMBERED) own.add(id);
        this.isShared ||= id !== "NIL" && other.has(id);
      }
    }
  }

  /** Sides without a link in common are likely to link to different knowledge bases. */
  check(file: string, problems: Problems): void {
    const [gold, predicted] = [this.gold, this.predicted].map(
      (ids) => [...ids].find((id) => id !== "NIL") ?? [...ids][0],
    );
    if (this.isShared || gold === undefined || predicted === undefined) return;
    if ((gold === "NIL" && this.predicted.has("NIL")) || (predicted === "NIL" && this.gold.has("NIL"))) return;
    const message = `the predictions share no link with the gold: they have links such as ${quote(predicted)}, and the gold such as ${quote(gold)}. Use the same kind on both sides, Wikidata ids or Wikipedia titles.`;
    problems.warn("no-shared-link", { file }, message);
  }
}

export const links = measure({
  description: "Entity links at the cut-offs 1, 3 and 5, where the gold has links.",
  optional: "some",
  counter: linkCounter,

  figures({ of }) {
    const at = (cutoff: number): Record<"strict" | "fuzzy", ScoreFigures> => ({
      strict: score(of(`at${cutoff}.strict`)),
      fuzzy: score(of(`at${cutoff}.fuzzy`)),
    });
    return { at1: at(1), at3: at(3), at5: at(5) };
  },

  title: ([cutoff, rule], figure) => `link ${figure} (${rule}, ${cutoff.replace("at", "top ")})`,

  table: {
    title: "Links",
    layout: (cutoffs) => ({
      columns: [...columns("text", ["Cut-off"]), ...columns("score", PRF, "Strict"), ...columns("score", PRF, "Fuzzy")],
      rows: Object.entries(cutoffs).map(([cutoff, { strict, fuzzy }]) => [
        cutoff.replace("at", "top "),
        ...prfCells(strict),
        ...prfCells(fuzzy),
      ]),
    }),
  },
});
