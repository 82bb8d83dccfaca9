import type { Column, SparseColumn, UnitCounts } from "./evidence.js";
import { randomBelow } from "./random.js";
import { sum } from "./ratios.js";

const MAX_UNPOOLED = 4000;
const BLOCKS = 1000;
const POOLING_STREAM = -2;

export function rowCount(units: number): number {
  return units > MAX_UNPOOLED ? BLOCKS : units;
}

/** Many units are pooled at random into blocks. A unit's row depends on the gold alone, so that any two runs pair. */
export function rowOf(unit: number, units: number): number {
  return units > MAX_UNPOOLED ? randomBelow(BLOCKS, POOLING_STREAM, unit) : unit;
}

export const isSparse = (column: Column | SparseColumn): column is SparseColumn => "rows" in column;

export function totalOf(column: Column | SparseColumn | undefined): number {
  if (column === undefined || isSparse(column)) return column?.rows.length ?? 0;
  // `sum` sees so many kinds of list that it is several times as slow.
  let total = 0;
  for (let row = 0; row < column.length; row++) total += column[row];
  return total;
}

/** The units of several unpooled tables as one table. */
export function stack(tables: UnitCounts[]): UnitCounts {
  const units = sum(tables.map((table) => table.units));
  const rows = rowCount(units);
  const columns = new Map<string, Column>();
  let first = 0;
  for (const table of tables) {
    const rowsOfUnits = Uint16Array.from({ length: table.rows }, (_, unit) => rowOf(first + unit, units));
    table.columns.forEach((given, name) => {
      if (!columns.has(name)) columns.set(name, new Float64Array(rows));
      addUnits(columns.get(name) as Column, given, rowsOfUnits);
    });
    first += table.units;
  }
  return { units, rows, columns };
}

function addUnits(column: Column, given: Column | SparseColumn, rowsOfUnits: Uint16Array): void {
  if (isSparse(given)) for (let at = 0; at < given.rows.length; at++) column[rowsOfUnits[given.rows[at]]]++;
  else for (let unit = 0; unit < given.length; unit++) column[rowsOfUnits[unit]] += given[unit];
}

export function totalsOf(tables: UnitCounts[]): Map<string, number> {
  const totals = new Map<string, number>();
  for (const { columns } of tables) {
    columns.forEach((column, name) => void totals.set(name, (totals.get(name) ?? 0) + totalOf(column)));
  }
  return totals;
}
