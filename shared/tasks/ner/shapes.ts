import type { Placed } from "./align/aligned.js";

export const SHAPES = ["flat", "nested", "discontinuous"];
const NESTED = 1;
const DISCONTINUOUS = 2;

/** For each span, its position in `SHAPES`. One with a gap is discontinuous; else nested, if it lies in another or holds one. */
export function shapesOf(spans: Placed): Uint8Array {
  const shapes = new Uint8Array(spans.length);
  for (let unit = 0; unit < spans.ends.length - 1; unit++) {
    if (areApart(spans, unit)) continue;
    const all = Array.from({ length: spans.countIn(unit) }, (_, at) => spans.firstOf(unit) + at);
    markShapes(spans, all, shapes);
  }
  return shapes;
}

/** As in any column of tags. */
export function areApart(spans: Placed, unit: number): boolean {
  for (let first = spans.firstOf(unit), span = first, last = spans.lastOf(unit); span < last; span++) {
    if (spans.hasGaps(span) || (span > first && spans.start[span] < spans.end[span - 1])) return false;
  }
  return true;
}

function markShapes(spans: Placed, all: number[], shapes: Uint8Array): void {
  const { start, end } = spans;
  const whole = all.filter((span) => !spans.hasGaps(span));
  const withGaps = all.filter((span) => spans.hasGaps(span));
  for (const span of withGaps) shapes[span] = DISCONTINUOUS;
  let furthestEnd = 0;
  for (const [at, span] of whole.entries()) {
    const sharesStart = start[whole[at - 1]] === start[span] || start[whole[at + 1]] === start[span];
    if (sharesStart || end[span] <= furthestEnd) shapes[span] = NESTED;
    furthestEnd = Math.max(furthestEnd, end[span]);
  }
  let nearestEnd = Number.POSITIVE_INFINITY;
  for (const span of whole.toReversed()) {
    if (nearestEnd <= end[span] || withGaps.some((other) => isNestedWith(spans, span, other))) shapes[span] = NESTED;
    nearestEnd = Math.min(nearestEnd, end[span]);
  }
}

function isNestedWith(spans: Placed, span: number, withGap: number): boolean {
  const { start, end } = spans;
  if (start[span] >= end[withGap] || end[span] <= start[withGap]) return false;
  if (start[span] <= start[withGap] && end[withGap] <= end[span]) return true;
  return spans.piecesOf(withGap).some(([from, to]) => from <= start[span] && end[span] <= to);
}
