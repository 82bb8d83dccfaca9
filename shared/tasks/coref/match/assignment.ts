import { Heap } from "./heap.js";
import type { SparseTable } from "./sparse-table.js";

/** The rows or the columns of an assignment. */
export type AssignmentSide = {
  /** The partner of each, or -1. */
  mates: Int32Array;
  /**
   * The dual solution. No cell is worth more than the prices of its row and column together, a chosen cell is worth
   * just that, and what has no partner costs nothing.
   */
  prices: Float64Array;
};

export type Assignment = { rows: AssignmentSide; columns: AssignmentSide };

const SETTLED = Number.NEGATIVE_INFINITY;
const UNREACHED = Number.POSITIVE_INFINITY;

const unpairedSide = (count: number): AssignmentSide => ({
  mates: new Int32Array(count).fill(-1),
  prices: new Float64Array(count),
});

/**
 * The one-to-one pairing of rows and columns with the largest total, by the Hungarian method (Kuhn, 1955) with
 * shortest paths. A search follows only cells that exist, so it never leaves its connected component.
 */
export function bestAssignment(table: SparseTable): Assignment {
  const assignment = { rows: unpairedSide(table.rowCount), columns: unpairedSide(table.columnCount) };
  const search: Search = {
    costs: new Float64Array(table.columnCount).fill(UNREACHED),
    from: new Int32Array(table.columnCount),
    heap: new Heap(),
  };
  // Every other row first, and so on. Taken in order, each row of a long band could search all those before it.
  for (let step = 1; step <= table.rowCount; step *= 2) {
    for (let row = step - 1; row < table.rowCount; row += 2 * step) {
      if (!takeIfFree(row, table, assignment)) addRow(row, table, assignment, search);
    }
  }
  return assignment;
}

export function bestTotal(table: SparseTable): number {
  const { mates } = bestAssignment(table).rows;
  let total = 0;
  for (let row = 0; row < table.rowCount; row++) {
    if (mates[row] >= 0) total += table.values[table.columns.indexOf(mates[row], table.starts[row])];
  }
  return total;
}

/** Decides a row without a search, if it gains nothing from any column or gains most from a free one. Says if it did. */
function takeIfFree(
  row: number,
  { starts, columns: cells, values }: SparseTable,
  { rows, columns }: Assignment,
): boolean {
  let best = -1;
  let gain = 0;
  for (let at = starts[row]; at < starts[row + 1]; at++) {
    const own = values[at] - columns.prices[cells[at]];
    if (own <= gain) continue;
    best = cells[at];
    gain = own;
  }
  if (best < 0) return true;
  if (columns.mates[best] >= 0) return false;
  rows.prices[row] = gain;
  rows.mates[row] = best;
  columns.mates[best] = row;
  return true;
}

/** For each column: the least cost of handing it to another row, and that row. */
type Search = { costs: Float64Array; from: Int32Array; heap: Heap };

/** Augments along the shortest alternating path from `root` to a free column, or to a row that is then left out. */
function addRow(root: number, table: SparseTable, { rows, columns }: Assignment, { costs, from, heap }: Search): void {
  const reached: number[] = [];
  const settled: { column: number; cost: number }[] = [];
  let best = 0;
  let lastRow = root;
  let lastColumn = -1;

  for (let row = root, base = 0; row >= 0; ) {
    if (base < best) {
      best = base;
      lastRow = row;
      lastColumn = -1;
    }
    for (let at = table.starts[row], end = table.starts[row + 1]; at < end; at++) {
      const column = table.columns[at];
      const cost = base + columns.prices[column] - table.values[at];
      if (cost >= best || cost >= costs[column]) continue;
      if (columns.mates[column] < 0) {
        best = cost;
        lastRow = row;
        lastColumn = column;
      } else {
        if (costs[column] === UNREACHED) reached.push(column);
        costs[column] = cost;
        from[column] = row;
        heap.push(cost, column);
      }
    }
    row = -1;
    while (row < 0 && heap.leastKey < best) {
      const column = heap.pop();
      if (costs[column] === SETTLED) continue;
      settled.push({ column, cost: costs[column] });
      row = columns.mates[column];
      base = costs[column] + rows.prices[row];
      costs[column] = SETTLED;
    }
  }

  rows.prices[root] = -best;
  for (let at = 0; at < settled.length; at++) {
    const { column, cost } = settled[at];
    columns.prices[column] += best - cost;
    rows.prices[columns.mates[column]] -= best - cost;
  }
  for (let row = lastRow, column = lastColumn; ; row = from[column]) {
    const released = rows.mates[row];
    rows.mates[row] = column;
    if (column >= 0) columns.mates[column] = row;
    if (row === root) break;
    column = released;
  }
  for (let at = 0; at < reached.length; at++) costs[reached[at]] = UNREACHED;
  heap.clear();
}
