/** More moves than this for each item, and the list was not nearly in order. */
const MOVES_PER_ITEM = 8;
/** The moves that are allowed beyond that, for a few items far from their places. */
const HEAD_START = 256;

/**
 * The same as `items.sort(compare)`. Files give their mentions nearly in order, and for such a list insertion takes a
 * quarter of the comparisons.
 */
export function sortInPlace<T>(items: T[], compare: (a: T, b: T) => number): T[] {
  let movesLeft = HEAD_START;
  for (let from = 1; from < items.length && movesLeft >= 0; from++) {
    const item = items[from];
    let to = from;
    for (; to > 0 && compare(items[to - 1], item) > 0; to--) items[to] = items[to - 1];
    items[to] = item;
    movesLeft += MOVES_PER_ITEM - (from - to);
  }
  return movesLeft >= 0 ? items : items.sort(compare);
}
