import { rowCount, rowOf } from "../../../statistics/blocks.js";
import type { Column, SparseColumn, UnitCounts } from "../../../statistics/evidence.js";
import { IntList } from "../../../text/int-list.js";
import { checkSliceSize } from "../limits.js";
import { VERDICTS } from "../outcomes.js";
import { Count, MANY } from "./count.js";
import { countName, WHOLE } from "./names.js";

/** Where few units share their slices, waiting would save no time and take more memory. */
const MAX_WAITING_SETS = 64;

/** By the numbers of their counters. */
type Counts = (Count | undefined)[];

type Slice = { name: string; counts: Counts };

/** The slices that some units are in. What `waits` has been counted once for them all, and is given to each at the end. */
type SliceSet = { slices: Slice[]; waits: Counts | undefined };

/** Counts by slice and by unit. Only at the end is it known how many rows there are, and which slices count. */
export class Tally {
  private units = 0;
  /** Each has a number for each verdict. */
  private readonly counters: { measure: string; item: string; members?: readonly number[] }[] = [];
  private readonly whole: Slice = { name: WHOLE, counts: [] };
  private readonly slices = new Map([[WHOLE, this.whole]]);
  private readonly sets = new Map<readonly string[], SliceSet>();
  private readonly onlyWhole = { slices: [this.whole], waits: [] as Counts };
  private last: { slices: readonly string[]; set: SliceSet } | undefined;
  /** For each unit of the batch. */
  private readonly setsOfUnits: SliceSet[] = [];
  private readonly blocks = new IntList();
  /** A counter, a unit and an amount for each addition. Most miss the processor's cache, and one loop waits for many at once. */
  private readonly queue = new IntList();
  private columns = 0;
  private cells = 0;

  constructor(private readonly file: string) {}

  /** A new counter. For one that has a score, add `HIT`, `MISS` or `EXTRA` to it. */
  counter(measure: string, item: string, members?: readonly number[]): number {
    return VERDICTS.length * (this.counters.push({ measure, item, members }) - 1);
  }

  /** A counter that stands for all of these, and is quicker to add to than each. A verdict goes to each of them. */
  group(members: readonly number[]): number {
    return this.counter("", "", members);
  }

  /** Adds the batch's next unit. Units in the same slices should come with the same list. */
  addUnit(slices: readonly string[]): void {
    if (this.last?.slices !== slices) this.last = { slices, set: this.setOf(slices) };
    this.setsOfUnits[this.blocks.length] = this.last.set;
    this.blocks.push(rowOf(this.units++, MANY));
  }

  /** `unit` is a position in the batch. */
  add(counter: number, unit: number, amount = 1): void {
    const { queue } = this;
    const values = queue.reserve(3);
    values[queue.length] = counter;
    values[queue.length + 1] = unit;
    values[queue.length + 2] = amount;
    queue.length += 3;
  }

  endBatch(): void {
    const { setsOfUnits, units } = this;
    const { values, length } = this.queue;
    const first = units - this.blocks.length;
    for (let at = 0; at < length; at += 3) {
      const counter = values[at];
      const unit = values[at + 1];
      const amount = values[at + 2];
      const { slices, waits } = setsOfUnits[unit];
      if (amount === 0) continue;
      if (waits === undefined) this.give(slices, counter, Count.of(first + unit, amount));
      else countOf(waits, counter).add(first + unit, this.blocks.values[unit], amount, units);
    }
    this.queue.length = this.blocks.length = 0;
  }

  /** Counts one thing in no slice. `unit` is a position in the part, so this may follow the last batch. */
  addToWhole(counter: number, unit: number): void {
    countOf(this.onlyWhole.waits, counter).add(unit, rowOf(unit, MANY), 1, this.units);
  }

  table(keepsSlice: (slice: string) => boolean, keepsMeasure: (measure: string) => boolean): UnitCounts {
    const { units } = this;
    for (const { slices, waits = [] } of [...this.sets.values(), this.onlyWhole]) {
      const kept = slices.filter(({ name }) => keepsSlice(name));
      for (const [counter, count] of waits.splice(0).entries()) if (count) this.give(kept, counter, count);
    }
    const columns = new Map<string, Column | SparseColumn>();
    for (const [slice, { counts }] of this.slices) {
      for (const [counter, count] of keepsSlice(slice) ? counts.entries() : []) {
        const { measure, item } = this.counters[Math.floor(counter / VERDICTS.length)];
        if (count === undefined || !keepsMeasure(measure)) continue;
        columns.set(countName(slice, measure, item, counter % VERDICTS.length), count.column(units));
      }
    }
    return { units, rows: rowCount(units), columns };
  }

  /** Adds a count to each of these slices: to the counter's own there, or to those of a group's members. */
  private give(slices: Slice[], counter: number, count: Count): void {
    const verdict = counter % VERDICTS.length;
    const { members } = this.counters[(counter - verdict) / VERDICTS.length];
    if (members !== undefined) {
      for (const member of members) this.give(slices, member + verdict, count);
      return;
    }
    for (const { counts } of slices) {
      if (counts[counter] === undefined) this.columns++;
      this.cells += countOf(counts, counter).addAll(count, this.units);
      checkSliceSize(this.file, this.columns, this.cells);
    }
  }

  private setOf(slices: readonly string[]): SliceSet {
    let set = this.sets.get(slices);
    if (set === undefined) {
      for (const name of slices) if (!this.slices.has(name)) this.slices.set(name, { name, counts: [] });
      const own = [WHOLE, ...slices].map((name) => this.slices.get(name) as Slice);
      set = { slices: own, waits: this.sets.size < MAX_WAITING_SETS ? [] : undefined };
      this.sets.set(slices, set);
    }
    return set;
  }
}

function countOf(counts: Counts, counter: number): Count {
  while (counts.length <= counter) counts.push(undefined);
  counts[counter] ??= new Count();
  return counts[counter];
}
