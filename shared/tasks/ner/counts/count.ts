import { rowCount, rowOf } from "../../../statistics/blocks.js";
import type { Column, SparseColumn } from "../../../statistics/evidence.js";

/** Any number of units that is pooled into blocks. */
export const MANY = 2 ** 29;
const BLOCKS = rowCount(MANY);
/** From so many entries on, a number for each block takes less room and time than a list. */
const FREQUENT = BLOCKS / 8;

/** One count of one slice. It lists units and amounts, until it is frequent and the units are pooled. */
export class Count {
  private blocks: Uint32Array | undefined;
  private entries: number[] = [];

  static of(unit: number, amount: number): Count {
    const count = new Count();
    count.entries = [unit, amount];
    return count;
  }

  /** `block` is the unit's, were the units pooled. `units` is their number so far. */
  add(unit: number, block: number, amount: number, units: number): void {
    const { entries, blocks } = this;
    if (blocks !== undefined) blocks[block] += amount;
    else if (entries.length > 0 && entries[entries.length - 2] === unit) entries[entries.length - 1] += amount;
    else if (entries.push(unit, amount) >= 2 * FREQUENT && rowCount(units) < units) this.pooled();
  }

  /** Gives how many further cells the count has taken. */
  addAll({ entries, blocks: more }: Count, units: number): number {
    const before = this.cells;
    for (let at = 0; at < entries.length; at += 2)
      this.add(entries[at], rowOf(entries[at], MANY), entries[at + 1], units);
    const blocks = more && this.pooled();
    for (let block = 0; blocks && block < more.length; block++) blocks[block] += more[block];
    return this.cells - before;
  }

  column(units: number): Column | SparseColumn {
    const { entries } = this;
    const total = this.listed();
    if (this.blocks !== undefined || total >= rowCount(units)) return this.blocks ?? this.dense(units);
    const rows = new Uint16Array(total);
    for (let at = 0, to = 0; at < entries.length; at += 2) {
      const row = rowOf(entries[at], units);
      for (let left = entries[at + 1]; left > 0; left--) rows[to++] = row;
    }
    return { rows };
  }

  private get cells(): number {
    return this.blocks === undefined ? Math.min(this.entries.length / 2, BLOCKS) : FREQUENT;
  }

  /** The sum of the amounts in the list. */
  private listed(): number {
    let total = 0;
    for (let at = 1; at < this.entries.length; at += 2) total += this.entries[at];
    return total;
  }

  private pooled(): Uint32Array {
    this.blocks ??= this.dense(MANY);
    this.entries = [];
    return this.blocks;
  }

  private dense(units: number): Uint32Array {
    const { entries } = this;
    const rows = new Uint32Array(rowCount(units));
    for (let at = 0; at < entries.length; at += 2) rows[rowOf(entries[at], units)] += entries[at + 1];
    return rows;
  }
}
