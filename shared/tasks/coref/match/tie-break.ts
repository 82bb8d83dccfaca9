import { type AssignmentSide, bestAssignment } from "./assignment.js";
import type { SparseTable } from "./sparse-table.js";

/** Ties take quadratic time only among thousands of mentions whose pieces are scattered at random. */
const MAX_STEPS = 30_000_000;

type Nodes = AssignmentSide & {
  /** For each node, the partners that a best assignment may give it: those whose cell equals the sum of the two prices. */
  tight: number[][];
  decided: Uint8Array;
  /** During a search: the node of the other half that would take each, or -1. */
  wantedBy: Int32Array;
  /** The cells that searches from this half have looked at. */
  steps: number;
};

/** Sets a partner, in a way that can be undone. */
type SetMate = (nodes: Nodes, node: number, mate: number) => void;

/**
 * Of the best assignments, the one that gives each row in turn its first possible column. The values must be whole
 * numbers. An assignment is a best one when it uses only tight cells and pairs all that has a price.
 * Gives `undefined` past a limit on the work.
 */
export function firstBestAssignment(table: SparseTable): Int32Array | undefined {
  const best = bestAssignment(table);
  const rows = nodesOf(best.rows);
  const columns = nodesOf(best.columns);
  for (let row = 0; row < table.rowCount; row++) addTightCells(table, row, rows, columns);
  for (let row = 0; row < table.rowCount; row++) {
    decide(row, rows, columns);
    if (rows.steps + columns.steps > MAX_STEPS) return undefined;
  }
  return rows.mates;
}

function nodesOf({ mates, prices }: AssignmentSide): Nodes {
  const tight: number[][] = [];
  for (let node = 0; node < mates.length; node++) tight.push([]);
  const wantedBy = new Int32Array(mates.length).fill(-1);
  return { mates, prices, tight, decided: new Uint8Array(mates.length), wantedBy, steps: 0 };
}

function addTightCells(table: SparseTable, row: number, rows: Nodes, columns: Nodes): void {
  for (let at = table.starts[row]; at < table.starts[row + 1]; at++) {
    const column = table.columns[at];
    if (rows.prices[row] + columns.prices[column] !== table.values[at]) continue;
    rows.tight[row].push(column);
    columns.tight[column].push(row);
  }
}

/** Gives a row the first column that it can have. */
function decide(row: number, rows: Nodes, columns: Nodes): void {
  rows.decided[row] = 1;
  const wanted = rows.tight[row];
  for (let at = 0; at < wanted.length; at++) {
    const column = wanted[at];
    if (column === rows.mates[row] || (!columns.decided[column] && force(row, column, rows, columns))) {
      columns.decided[column] = 1;
      return;
    }
  }
}

/** Pairs a row with a column, if the total stays the best once their former partners are paired anew or left out. */
function force(row: number, column: number, rows: Nodes, columns: Nodes): boolean {
  const undo: [Nodes, number, number][] = [];
  const setMate: SetMate = (nodes, node, mate) => {
    if (node < 0) return;
    undo.push([nodes, node, nodes.mates[node]]);
    nodes.mates[node] = mate;
  };
  const leftRow = columns.mates[column];
  const leftColumn = rows.mates[row];
  setMate(rows, leftRow, -1);
  setMate(columns, leftColumn, -1);
  setMate(rows, row, column);
  setMate(columns, column, row);
  columns.decided[column] = 1;
  if (augmentFrom(leftRow, rows, columns, setMate) && augmentFrom(leftColumn, columns, rows, setMate)) return true;
  columns.decided[column] = 0;
  for (const [nodes, node, mate] of undo.reverse()) nodes.mates[node] = mate;
  return false;
}

/** Finds a partner for a node that needs one, along an alternating path that leaves out nothing with a price. */
function augmentFrom(start: number, own: Nodes, other: Nodes, setMate: SetMate): boolean {
  if (start < 0 || own.mates[start] >= 0 || own.prices[start] === 0) return true;
  const { wantedBy, decided, mates } = other;
  const wanted: number[] = [];
  let found = -1;
  for (let node = start, next = 0; ; node = mates[wanted[next++]]) {
    const partners = own.tight[node];
    own.steps += partners.length;
    for (let at = 0; at < partners.length && found < 0; at++) {
      const partner = partners[at];
      if (decided[partner] || wantedBy[partner] >= 0) continue;
      wantedBy[partner] = node;
      wanted.push(partner);
      if (mates[partner] < 0 || own.prices[mates[partner]] === 0) found = partner;
    }
    if (found >= 0 || next === wanted.length) break;
  }
  if (found >= 0) setMate(own, mates[found], -1);
  for (let given = found; given >= 0; ) {
    const taker = wantedBy[given];
    const released = own.mates[taker];
    setMate(own, taker, given);
    setMate(other, given, taker);
    given = released;
  }
  for (let at = 0; at < wanted.length; at++) wantedBy[wanted[at]] = -1;
  return found >= 0;
}
