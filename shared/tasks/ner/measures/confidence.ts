import { forEachThreshold, poolRankings, type Ranking } from "../../../statistics/ranking.js";
import { ratio } from "../../../statistics/ratios.js";
import type { RankingSummary } from "../../../statistics/schema.js";
import { columns, percent } from "../../../text/table.js";
import { UNLABELLED } from "../labels.js";
import { idInKb } from "../links.js";
import { CORRECT, EXTRA, HIT, MISS, NO_SPAN } from "../outcomes.js";
import { Figure } from "./figures.js";
import { type CountContext, type Counter, measure, type Rankings } from "./measure.js";

/**
 * Average precision is no function of a few sums, so for resampling the spans are counted in about so many groups of
 * neighbouring confidences. The report's own figure is exact.
 */
const GROUPS = 200;
/** A group is named by its middle confidence, and by this mark if it has others too. */
const MIXED = "~";
/** The gold spans that are not looked for, as they link to nothing. */
const UNRANKED = "unranked";

function groupsOf(ranking: Ranking): { lowest: number; name: string }[] {
  const size = Math.ceil((ranking.right.length + ranking.wrong.length) / GROUPS);
  const groups: { lowest: number; name: string }[] = [];
  let open: number[] = [];
  let [closed, seen] = [0, 0];
  const close = (): void => {
    const name = open[open.length >> 1] + (open.length > 1 ? MIXED : "");
    if (open.length > 0) groups.push({ lowest: open[open.length - 1], name });
    [open, closed] = [[], seen];
  };
  forEachThreshold(ranking, (threshold, _, predicted) => {
    if (predicted - closed > size) close();
    open.push(threshold);
    seen = predicted;
  });
  close();
  return groups;
}

/** A span is right as the headline has it: by its label or, where a side has none, by its link or its boundaries. */
function confidenceCounter({
  aligned,
  pairs,
  labels,
  hasLabels,
  comparesLinks,
  tally,
  counter,
}: CountContext): Counter {
  const { gold, predicted } = aligned;
  const unranked = counter(UNRANKED);
  /** For each label and verdict: the spans' confidences, and their units in the part. */
  const lists = new Map<number, Record<number, { confidences: number[]; units: number[] }>>();
  const goldCounts = new Map<number, number>();
  let rankings: Rankings | undefined;
  let isRanked = true;
  let before = 0;

  function note(at: number, byLink: boolean): void {
    const [unit, g, p] = [pairs.unit.get(at), pairs.gold.get(at), pairs.predicted.get(at)];
    if (g !== NO_SPAN && byLink && idInKb(gold, g) === undefined) tally.addToWhole(unranked, before + unit);
    else if (g !== NO_SPAN) goldCounts.set(gold.label[g], (goldCounts.get(gold.label[g]) ?? 0) + 1);
    if (p === NO_SPAN || (byLink && idInKb(predicted, p) === undefined)) return;
    const confidence = predicted.extras.confidence?.[p];
    isRanked &&= confidence !== undefined;
    const label = predicted.label[p];
    if (!lists.has(label))
      lists.set(label, { [HIT]: { confidences: [], units: [] }, [EXTRA]: { confidences: [], units: [] } });
    const list = lists.get(label)?.[(byLink ? pairs.errorAt(at) : pairs.outcome.get(at)) === CORRECT ? HIT : EXTRA];
    list?.confidences.push(confidence as number);
    list?.units.push(before + unit);
  }

  return {
    count() {
      isRanked &&= predicted.length === 0 || predicted.extras.confidence !== undefined;
      const byLink = !hasLabels() && comparesLinks();
      for (let at = 0; isRanked && at < pairs.length; at++) note(at, byLink);
      before += aligned.size;
    },

    finish() {
      if (!isRanked) return;
      const rankingOf = (label: number): Ranking => {
        const [right, wrong] = [HIT, EXTRA].map(
          (verdict) => new Float64Array(lists.get(label)?.[verdict].confidences ?? []),
        );
        return { gold: goldCounts.get(label) ?? 0, right, wrong };
      };
      const byClass = new Map<string, Ranking>();
      for (const label of new Set([...goldCounts.keys(), ...lists.keys()]))
        byClass.set(labels.names[label], rankingOf(label));
      const all = poolRankings([...byClass.values()]);
      rankings = { all, byClass: hasLabels() ? byClass : new Map([[UNLABELLED, all]]) };

      const groups = groupsOf(all);
      const counters = groups.map(({ name }) => counter(name));
      for (const list of lists.values()) {
        for (const verdict of [HIT, EXTRA]) {
          const { confidences, units } = list[verdict];
          for (let at = 0; at < units.length; at++)
            tally.addToWhole(counters[groupAt(groups, confidences[at])] + verdict, units[at]);
        }
      }
    },
    applies: () => isRanked && lists.size > 0,
    rankings: () => rankings,
  };
}

function groupAt(groups: { lowest: number }[], confidence: number): number {
  let low = 0;
  for (let high = groups.length - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (groups[middle].lowest > confidence) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const confidence = measure({
  description: "Where every predicted span has a confidence. It is not given for slices.",
  optional: "some",
  isSliced: false,
  counter: confidenceCounter,

  figures({ of, items }) {
    const groups = items()
      .filter((item) => item !== UNRANKED)
      .sort((a, b) => Number.parseFloat(b) - Number.parseFloat(a));
    const isMixed = groups.map((group) => group.endsWith(MIXED));
    const ofGold = [of("", "boundaries")[HIT], of("", "boundaries")[MISS], of(UNRANKED)[HIT]];
    const counts = [...ofGold, ...groups.flatMap((group) => [of(group)[HIT], of(group)[EXTRA]])];
    const averagePrecision = new Figure(counts, (sums) => {
      let [area, correct, predicted] = [0, 0, 0];
      for (let group = 0, at = ofGold.length; at < sums.length; group++, at += 2) {
        const hits = sums[at];
        const spans = hits + sums[at + 1];
        correct += hits;
        predicted += spans;
        // In a mixed group, a right span has half of the others below it, on average.
        const below = isMixed[group] ? 1 / 2 : 0;
        area += hits * ratio(correct - below * (hits - 1), predicted - below * (spans - 1));
      }
      return ratio(area, sums[0] + sums[1] - sums[2]);
    });
    return { averagePrecision };
  },

  title: () => "average precision",
  compared: ["averagePrecision"],

  table: {
    title: "Confidence",
    layout(values) {
      const { averagePrecision, calibration, curve } = values as RankingSummary;
      const { predicted, correct, precision } = curve[curve.length - 1];
      return {
        columns: [
          ...columns("text", ["Confidence"]),
          ...columns("count", ["Predicted", "Correct"]),
          ...columns("score", ["Mean confidence", "Right"]),
        ],
        rows: [
          ...calibration.map((band) => [
            `${band.from.toFixed(1)} to ${band.to.toFixed(1)}`,
            band.predicted,
            band.correct,
            band.confidence,
            band.accuracy,
          ]),
          ["any", predicted, correct, undefined, precision],
        ],
        note: `Average precision is ${percent(averagePrecision)}.`,
      };
    },
  },
});
