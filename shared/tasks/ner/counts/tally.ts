import { rowCount, rowOf } from "../../../statistics/blocks.js";
import type { Column, SparseColumn, UnitCounts } from "../../../statistics/evidence.js";
import { IntList } from "../../../text/int-list.js";
import { checkSliceSize } from "../limits.js";
import { VERDICTS } from "../outcomes.js";
import { BLOCKS, Count, FREQUENT, MANY } from "./count.js";
import { countName, WHOLE } from "./names.js";

/** These keep what is pending below 16 MB. */
const MAX_SETS_WITH_PENDING = 64;
const MAX_PENDING = 4000 * BLOCKS;
const NO_COLUMN = -1;

/** One slice's counts, by the numbers of their counters. */
type SliceCounts = (Count | undefined)[];

/** The slices that some units are in. What is frequent in these units is counted once, and given to the slices later. */
class SliceSet {
  /** By the numbers of the counters: how often each has come, and then where its blocks start in what is pending. */
  readonly times: number[] = [];
  readonly columns: number[] = [];

  constructor(
    readonly slices: SliceCounts[],
    readonly mayWait: boolean,
  ) {}
}

/** Counts by slice and by unit. Only at the end is it known how many rows there are, and which slices count. */
export class Tally {
  private units = 0;
  /** Each has a number for each verdict. */
  private readonly counters: { measure: string; item: string; members?: readonly number[] }[] = [];
  private readonly whole: SliceCounts = [];
  private readonly slices = new Map([[WHOLE, this.whole]]);
  private readonly sets = new Map<readonly string[], SliceSet>();
  /** For each unit of the batch. */
  private readonly setsOfUnits: SliceSet[] = [];
  private readonly blocks = new IntList();
  /** While all units have been in the same slices, only the whole is counted, and these get its counts later. */
  private common: readonly string[] | undefined;
  private readonly onlyWhole = new SliceSet([this.whole], true);
  /** A counter, a unit and an amount for each addition. Most miss the processor's cache, and one loop waits for many at once. */
  private readonly queue = new IntList();
  private readonly pending = new IntList();
  private columns = 0;
  private cells = 0;

  constructor(private readonly file: string) {}

  /** A new counter. For one that has a score, add `HIT`, `MISS` or `EXTRA` to it. */
  counter(measure: string, item: string, members?: readonly number[]): number {
    return VERDICTS.length * (this.counters.push({ measure, item, members }) - 1);
  }

  /** A counter that stands for all of these, and is quicker to add to than each. A verdict goes to each of them. */
  group(members: readonly number[]): number {
    return this.counter(
      "",
      "",
      members.flatMap((member) => this.membersOf(member)),
    );
  }

  /** Adds the batch's next unit. Units in the same slices should come with the same list. */
  addUnit(slices: readonly string[]): void {
    if (this.units === 0) this.common = slices;
    if (this.common !== undefined && this.common !== slices) this.separate(this.common);
    this.setsOfUnits[this.blocks.length] = this.common ? this.onlyWhole : this.setOf(slices);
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
    const { values, length } = this.queue;
    for (let at = 0; at < length; at += 3) this.addNow(values[at], values[at + 1], values[at + 2]);
    this.queue.length = this.blocks.length = 0;
  }

  /** Counts one thing in no slice. `unit` is a position in the part, so this may follow the last batch. */
  addToWhole(counter: number, unit: number): void {
    this.list(this.whole, counter, unit, 1);
  }

  table(keepsSlice: (slice: string) => boolean, keepsMeasure: (measure: string) => boolean): UnitCounts {
    const { units, common } = this;
    if (common !== undefined) this.separate(common.filter(keepsSlice));
    for (const set of this.sets.values()) this.settle(set);
    const columns = new Map<string, Column | SparseColumn>();
    for (const [slice, counts] of this.slices) {
      for (const [counter, count] of keepsSlice(slice) ? counts.entries() : []) {
        const { measure, item } = this.counters[Math.floor(counter / VERDICTS.length)];
        if (count === undefined || !keepsMeasure(measure)) continue;
        columns.set(countName(slice, measure, item, counter % VERDICTS.length), count.column(units));
      }
    }
    return { units, rows: rowCount(units), columns };
  }

  private addNow(counter: number, unit: number, amount: number): void {
    const { columns } = this.setsOfUnits[unit];
    const column = counter < columns.length ? columns[counter] : NO_COLUMN;
    if (column !== NO_COLUMN) this.pending.values[column + this.blocks.values[unit]] += amount;
    else if (amount > 0) this.addRare(counter, unit, amount);
  }

  private addRare(counter: number, unit: number, amount: number): void {
    const { slices, times, columns, mayWait } = this.setsOfUnits[unit];
    const verdict = counter % VERDICTS.length;
    const { members } = this.counters[(counter - verdict) / VERDICTS.length];
    if (members !== undefined) for (const member of members) this.addNow(member + verdict, unit, amount);
    else for (const slice of slices) this.list(slice, counter, this.units - this.blocks.length + unit, amount);
    if (!mayWait) return;
    while (times.length <= counter) times[columns.push(NO_COLUMN) - 1] = 0;
    const { pending } = this;
    if (++times[counter] < FREQUENT || rowCount(this.units) === this.units || pending.length === MAX_PENDING) return;
    columns[counter] = pending.length;
    pending.reserve(BLOCKS);
    pending.length += BLOCKS;
  }

  /** Gives the slices what is pending. */
  private settle({ slices, columns }: SliceSet): void {
    for (const [counter, column] of columns.splice(0).entries()) {
      if (column === NO_COLUMN) continue;
      const blocks = this.pending.values.subarray(column, column + BLOCKS);
      for (const member of this.membersOf(counter))
        for (const slice of slices) this.countOf(slice, member).addBlocks(blocks);
    }
  }

  /** The counters that a group stands for, with its verdict. Any other stands for itself. */
  private membersOf(counter: number): number[] {
    const verdict = counter % VERDICTS.length;
    const { members } = this.counters[(counter - verdict) / VERDICTS.length];
    return members?.map((member) => member + verdict) ?? [counter];
  }

  private setOf(slices: readonly string[]): SliceSet {
    let set = this.sets.get(slices);
    if (set === undefined) {
      for (const name of slices) if (!this.slices.has(name)) this.slices.set(name, []);
      const counts = [WHOLE, ...slices].map((name) => this.slices.get(name) as SliceCounts);
      set = new SliceSet(counts, this.sets.size < MAX_SETS_WITH_PENDING);
      this.sets.set(slices, set);
    }
    return set;
  }

  /** Gives the slices that all units were in their own counts. */
  private separate(slices: readonly string[]): void {
    this.settle(this.onlyWhole);
    for (const name of slices)
      this.slices.set(
        name,
        this.whole.map((count) => count?.copy()),
      );
    this.setsOfUnits.fill(this.setOf(slices));
    this.columns *= 1 + slices.length;
    this.cells *= 1 + slices.length;
    this.common = undefined;
  }

  private countOf(slice: SliceCounts, counter: number): Count {
    while (slice.length <= counter) slice.push(undefined);
    if (slice[counter] === undefined) this.columns++;
    slice[counter] ??= new Count();
    return slice[counter];
  }

  private list(slice: SliceCounts, counter: number, unit: number, amount: number): void {
    if (this.countOf(slice, counter).add(unit, amount, this.units))
      checkSliceSize(this.file, this.columns, ++this.cells);
  }
}
