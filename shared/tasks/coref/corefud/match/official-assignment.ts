import { type SparseTable, transposed } from "../../match/sparse-table.js";
import { ColumnList } from "./column-list.js";

const MAX_STEPS = 500_000_000;
const UNREACHED = Number.POSITIVE_INFINITY;

/**
 * The one-to-one pairing with the largest total, with ties broken just as SciPy's `linear_sum_assignment` breaks them
 * (shortest augmenting paths: Crouse, 2016), because the official scores depend on that. Gives each row's column, which
 * may weigh 0, or -1; and `undefined` if the search takes too long.
 *
 * SciPy scans a full matrix. Here the cells that weigh 0 are never stored or visited, and the result is the same: such a
 * cell leads to a free column at least as cheaply as to a taken one, and free columns win ties.
 */
export function officialAssignment(weights: SparseTable): Int32Array | undefined {
  return weights.rowCount > weights.columnCount ? solve(transposed(weights))?.rowOf : solve(weights)?.columnOf;
}

type Solver = {
  weights: SparseTable;
  columnOf: Int32Array;
  rowOf: Int32Array;
  rowPotentials: Float64Array;
  columnPotentials: Float64Array;
  /** The exception to the rule above: taken columns whose potential rounding has pushed above 0. */
  raised: Set<number>;
  distances: Float64Array;
  predecessors: Int32Array;
  list: ColumnList;
  steps: number;
};

function solve(weights: SparseTable): Solver | undefined {
  const { rowCount, columnCount } = weights;
  const rowOf = new Int32Array(columnCount).fill(-1);
  const solver: Solver = {
    weights,
    columnOf: new Int32Array(rowCount).fill(-1),
    rowOf,
    rowPotentials: new Float64Array(rowCount),
    columnPotentials: new Float64Array(columnCount),
    raised: new Set(),
    distances: new Float64Array(columnCount).fill(UNREACHED),
    predecessors: new Int32Array(columnCount),
    list: new ColumnList(rowOf),
    steps: 0,
  };
  for (let row = 0; row < rowCount; row++) {
    augment(solver, row, augmentingPath(solver, row));
    if (solver.steps > MAX_STEPS) return undefined;
  }
  return solver;
}

/** The free column that a search ends in, its distance, and the taken columns that it went through. */
type Path = { end: number; length: number; passed: number[]; reached: number[] };

function augmentingPath(solver: Solver, root: number): Path {
  const { weights, rowOf, rowPotentials, columnPotentials, distances, predecessors, list } = solver;
  const passed: number[] = [];
  const reached: number[] = [];
  // The distance of every free column by way of a cell that weighs 0, and the first row that gave it.
  let spareDistance = UNREACHED;
  let spareRow = root;
  let row = root;
  let length = 0;

  const relax = (column: number, weight: number): void => {
    // SciPy's order of operations, so that the rounding is the same.
    const distance = length - weight - rowPotentials[row] - columnPotentials[column];
    if (distance >= distances[column] || distance >= spareDistance || !list.has(column)) return;
    if (distances[column] === UNREACHED) reached.push(column);
    distances[column] = distance;
    predecessors[column] = row;
  };

  for (;;) {
    const [start, end] = [weights.starts[row], weights.starts[row + 1]];
    for (let at = start; at < end; at++) relax(weights.columns[at], weights.values[at]);
    for (const column of solver.raised) relax(column, 0);
    if (length - rowPotentials[row] < spareDistance) {
      spareDistance = length - rowPotentials[row];
      spareRow = row;
    }
    solver.steps += end - start + solver.raised.size + reached.length;

    const nearest = list.nearest(reached, distances);
    if (nearest < 0 || distances[nearest] >= spareDistance) {
      const free = list.lastFree();
      if (distances[free] > spareDistance) predecessors[free] = spareRow;
      return { end: free, length: spareDistance, passed, reached };
    }
    length = distances[nearest];
    if (rowOf[nearest] < 0) return { end: nearest, length, passed, reached };
    list.remove(nearest);
    passed.push(nearest);
    row = rowOf[nearest];
  }
}

function augment(solver: Solver, root: number, { end, length, passed, reached }: Path): void {
  const { columnOf, rowOf, rowPotentials, columnPotentials, distances, predecessors } = solver;
  rowPotentials[root] += length;
  for (const column of passed) {
    rowPotentials[rowOf[column]] += length - distances[column];
    columnPotentials[column] -= length - distances[column];
    if (columnPotentials[column] > 0) solver.raised.add(column);
    else solver.raised.delete(column);
  }
  for (let column = end; column >= 0; ) {
    const row = predecessors[column];
    const released = columnOf[row];
    rowOf[column] = row;
    columnOf[row] = column;
    column = released;
  }
  for (const column of reached) distances[column] = UNREACHED;
  solver.list.restore();
}
