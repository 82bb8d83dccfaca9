import { rowCount, rowOf } from "../../../statistics/blocks.js";
import type { Column, SparseColumn, UnitCounts } from "../../../statistics/evidence.js";
import { IntList } from "../../../text/int-list.js";
import { checkSliceSize } from "../limits.js";
import { VERDICTS } from "../outcomes.js";
import { countName, WHOLE } from "./names.js";

/** Any number of units that is pooled into blocks. */
const MANY = Number.POSITIVE_INFINITY;

/** One count of one slice. It lists units and amounts until that takes more room than a number for each block. */
class Count {
  blocks: Uint32Array | undefined;
  entries: number[] = [];

  copy(): Count {
    return Object.assign(new Count(), { blocks: this.blocks?.slice(), entries: [...this.entries] });
  }
}

/** One slice's counts, by the numbers of their counters. */
type SliceCounts = (Count | undefined)[];

/** Counts by slice and by unit. Only at the end is it known how many rows there are, and which slices count. */
export class Tally {
  private units = 0;
  private readonly counters: [measure: string, item: string][] = [];
  private readonly slices = new Map<string, SliceCounts>([[WHOLE, []]]);
  private readonly sets = new Map<readonly string[], SliceCounts[]>();
  /** For each unit of the batch: its slices, and its block. */
  private readonly slicesOfUnits: SliceCounts[][] = [];
  private readonly blocks = new IntList();
  /** While all units have been in the same slices, only the whole is counted, and these get its counts later. */
  private common: readonly string[] | undefined;
  private readonly onlyWhole = [this.slices.get(WHOLE) as SliceCounts];
  private columns = 0;
  private cells = 0;

  constructor(private readonly file: string) {}

  /** A new counter. For one that has a score, add `HIT`, `MISS` or `EXTRA` to it. */
  counter(measure: string, item: string): number {
    return VERDICTS.length * (this.counters.push([measure, item]) - 1);
  }

  startBatch(): void {
    this.blocks.length = 0;
  }

  /** Adds the batch's next unit. Units in the same slices should come with the same list. */
  addUnit(slices: readonly string[]): void {
    if (this.units === 0) this.common = slices;
    if (this.common !== undefined && this.common !== slices) this.separate(this.common);
    this.slicesOfUnits[this.blocks.length] = this.common ? this.onlyWhole : this.setOf(slices);
    this.blocks.push(rowOf(this.units++, MANY));
  }

  /** `unit` is a position in the batch. */
  add(counter: number, unit: number, amount = 1): void {
    const slices = this.slicesOfUnits[unit];
    for (let at = 0; at < slices.length; at++) {
      const blocks = slices[at][counter]?.blocks;
      if (blocks !== undefined) blocks[this.blocks.values[unit]] += amount;
      else if (amount > 0) this.list(slices[at], counter, this.units - this.blocks.length + unit, amount);
    }
  }

  /** Counts one thing in no slice. `unit` is a position in the part, so this may follow the last batch. */
  addToWhole(counter: number, unit: number): void {
    const [whole] = this.onlyWhole;
    const blocks = whole[counter]?.blocks;
    if (blocks !== undefined) blocks[rowOf(unit, MANY)]++;
    else this.list(whole, counter, unit, 1);
  }

  table(keepsSlice: (slice: string) => boolean, keepsMeasure: (measure: string) => boolean): UnitCounts {
    const { units, common } = this;
    if (common !== undefined) this.separate(common.filter(keepsSlice));
    const columns = new Map<string, Column | SparseColumn>();
    for (const [slice, counts] of this.slices) {
      for (const [counter, count] of keepsSlice(slice) ? counts.entries() : []) {
        const [measure, item] = this.counters[Math.floor(counter / VERDICTS.length)];
        if (count === undefined || !keepsMeasure(measure)) continue;
        columns.set(countName(slice, measure, item, counter % VERDICTS.length), count.blocks ?? columnOf(count, units));
      }
    }
    return { units, rows: rowCount(units), columns };
  }

  private setOf(slices: readonly string[]): SliceCounts[] {
    let set = this.sets.get(slices);
    if (set === undefined) {
      for (const name of slices) if (!this.slices.has(name)) this.slices.set(name, []);
      set = [WHOLE, ...slices].map((name) => this.slices.get(name) as SliceCounts);
      this.sets.set(slices, set);
    }
    return set;
  }

  /** Gives the slices that all units were in their own counts. */
  private separate(slices: readonly string[]): void {
    const [whole] = this.onlyWhole;
    for (const name of slices)
      this.slices.set(
        name,
        whole.map((count) => count?.copy()),
      );
    this.slicesOfUnits.fill(this.setOf(slices));
    this.columns *= 1 + slices.length;
    this.cells *= 1 + slices.length;
    this.common = undefined;
  }

  private list(slice: SliceCounts, counter: number, unit: number, amount: number): void {
    while (slice.length <= counter) slice.push(undefined);
    if (slice[counter] === undefined) this.columns++;
    slice[counter] ??= new Count();
    const count = slice[counter];
    const { entries } = count;
    if (entries[entries.length - 2] === unit) entries[entries.length - 1] += amount;
    else this.cells += entries.push(unit, amount) <= 2 * rowCount(MANY) ? 1 : 0;
    checkSliceSize(this.file, this.columns, this.cells);
    if (rowCount(this.units) === this.units || entries.length < rowCount(MANY) / 4) return;
    count.blocks = denseOf(count, this.units);
    count.entries = [];
  }
}

function denseOf({ entries }: Count, units: number): Uint32Array {
  const rows = new Uint32Array(rowCount(units));
  for (let at = 0; at < entries.length; at += 2) rows[rowOf(entries[at], units)] += entries[at + 1];
  return rows;
}

function columnOf(count: Count, units: number): Column | SparseColumn {
  const { entries } = count;
  let total = 0;
  for (let at = 1; at < entries.length; at += 2) total += entries[at];
  if (total >= rowCount(units)) return denseOf(count, units);
  const rows = new Uint16Array(total);
  for (let at = 0, to = 0; at < entries.length; to += entries[at + 1], at += 2) {
    rows.fill(rowOf(entries[at], units), to, to + entries[at + 1]);
  }
  return { rows };
}
