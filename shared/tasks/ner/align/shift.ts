import { mean } from "../../../statistics/ratios.js";
import { type Problems, plural } from "../../../text/problems.js";
import { THRESHOLDS } from "../plan/thresholds.js";
import type { Aligned, Placed } from "./aligned.js";
import { Walk } from "./walk.js";

/** In tokens. A tokenizer puts one or two symbols before a sentence. */
const MOVES = [0, -1, 1, -2, 2];

/**
 * Doubts predictions that lie beside the gold's entities, all by the same number of tokens. Only a low score leaves
 * room for that, and only then is the start of the files read again.
 */
export async function checkShift(
  boundaries: Record<"gold" | "predicted" | "correct", number>,
  walk: Walk,
  problems: Problems,
): Promise<void> {
  const { shiftedFactor, shiftedSpans, allShiftedSpans, nearlyAll } = THRESHOLDS;
  const { gold, predictions, revisions } = walk;
  const { trustOffsets, goldOffsets, predOffsets } = gold.planned.settings;
  const room = Math.min(boundaries.gold, boundaries.predicted) - shiftedFactor * boundaries.correct;
  if (predictions === undefined || room < allShiftedSpans || trustOffsets) return;
  const { finder, placer, reading } = predictions;
  // A span's own text shows that it is where it was meant to be.
  const areOffsetsSettled = predOffsets !== undefined || goldOffsets !== undefined || placer.withText > 0;
  const mayBeShifted = finder.hasOffsets ? !areOffsetsSettled : reading.tagging.style !== undefined;
  if (!mayBeShifted || problems.list().some(({ doubt }) => doubt)) return;

  const again = new Walk(gold.planned, predictions.planned, revisions, { trial: "start" });
  const matches = MOVES.map(() => 0);
  let tried = 0;
  await again.run(() => {
    tried += again.aligned.predicted.length;
    for (let unit = 0; unit < again.aligned.size; unit++) countMatches(again.aligned, unit, matches);
  });
  const most = Math.max(...matches);
  const best = matches.indexOf(most);
  const byChance = Math.max(matches[0], mean(matches.toSpliced(best, 1)));
  if (most - shiftedFactor * byChance < (most >= nearlyAll * tried ? allShiftedSpans : shiftedSpans)) return;

  const [tokens, isLate] = [plural(Math.abs(MOVES[best]), "token"), MOVES[best] < 0];
  const cause = isLate ? "a tag for [CLS] or <s> was left in" : "the first tag was dropped, as if it were for [CLS]";
  const message = `of the ${tried} spans that were tried, ${most} would have the gold's boundaries if they stood ${tokens} ${isLate ? "earlier" : "later"}, against ${matches[0]} now. Probably ${cause}. Give each word its own tag.`;
  problems.doubt("shifted-tags", { file: predictions.planned.file.name }, message, [
    { label: "Or score them where they stand", options: { trustOffsets: true } },
  ]);
}

/** Adds, for each move, the unit's predicted spans that it puts on the tokens of a gold one. */
function countMatches(aligned: Aligned, unit: number, matches: number[]): void {
  const text = aligned.text(unit);
  const rangesOf = (spans: Placed, move: number): string[] => {
    const ranges: string[] = [];
    for (let span = spans.firstOf(unit); span < spans.lastOf(unit); span++) {
      const places = [spans.start[span], spans.end[span] - 1];
      if (places[0] < (text?.length ?? Number.POSITIVE_INFINITY))
        ranges.push(places.map((place) => (text?.tokenAt(place) ?? place) + move).join());
    }
    return ranges;
  };
  const golds = new Set(rangesOf(aligned.gold, 0));
  for (const [at, move] of MOVES.entries())
    matches[at] += new Set(rangesOf(aligned.predicted, move).filter((range) => golds.has(range))).size;
}
