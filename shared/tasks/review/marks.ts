import type { Mark } from "../../statistics/schema.js";

type Placed = Pick<Mark, "pieces">;

export const startOf = ({ pieces }: Placed): number => pieces[0][0];
export const endOf = ({ pieces }: Placed): number => pieces[pieces.length - 1][1];

/** The same for marks with the same boundaries. */
export const boundsOf = ({ pieces }: Placed): string =>
  pieces.length === 1 ? `${pieces[0][0]},${pieces[0][1]}` : pieces.join(" ");
export const haveSameBounds = (a: Placed, b: Placed): boolean => inTextOrder(a, b) === 0;

export const isSame = (a: Mark, b: Mark): boolean => a.label === b.label && haveSameBounds(a, b);

/** The same for marks with the same boundaries and label. */
export const keyOf = (mark: Mark): string => `${boundsOf(mark)} ${mark.label}`;

export function inTextOrder(a: Placed, b: Placed): number {
  const sign = startOf(a) - startOf(b) || endOf(a) - endOf(b) || a.pieces.length - b.pieces.length;
  if (sign !== 0 || a.pieces.length === 1) return sign;
  return Number(boundsOf(a) > boundsOf(b)) - Number(boundsOf(a) < boundsOf(b));
}

export const overlap = (a: Placed, b: Placed): boolean =>
  a.pieces.some(([start, end]) => b.pieces.some(([from, to]) => start < to && from < end));

export const holds = (outer: Placed, inner: Placed): boolean =>
  inner.pieces.every(([start, end]) => outer.pieces.some(([from, to]) => from <= start && end <= to));

export function moved(mark: Mark, move: (place: number) => number): Mark {
  return { ...mark, pieces: mark.pieces.map(([start, end]) => [move(start), move(end)]) };
}
