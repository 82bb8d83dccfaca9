import type { Mark } from "../../statistics/schema.js";

type Placed = Pick<Mark, "pieces">;

export const startOf = ({ pieces }: Placed): number => pieces[0][0];
export const endOf = ({ pieces }: Placed): number => pieces[pieces.length - 1][1];

/** The same for marks with the same boundaries. */
export const boundsOf = ({ pieces }: Placed): string =>
  pieces.length === 1 ? `${pieces[0][0]},${pieces[0][1]}` : pieces.join(" ");
export const haveSameBounds = (a: Placed, b: Placed): boolean =>
  startOf(a) === startOf(b) && boundsOf(a) === boundsOf(b);

/** The same for marks with the same boundaries and label. */
export const keyOf = (mark: Mark): string => `${boundsOf(mark)} ${mark.label}`;

export const inTextOrder = (a: Placed, b: Placed): number => startOf(a) - startOf(b) || endOf(a) - endOf(b);

export const overlap = (a: Placed, b: Placed): boolean =>
  a.pieces.some(([start, end]) => b.pieces.some(([from, to]) => start < to && from < end));

export const holds = (outer: Placed, inner: Placed): boolean =>
  inner.pieces.every(([start, end]) => outer.pieces.some(([from, to]) => from <= start && end <= to));

export function moved(mark: Mark, move: (place: number) => number): Mark {
  return { ...mark, pieces: mark.pieces.map(([start, end]) => [move(start), move(end)]) };
}
