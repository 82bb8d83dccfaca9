import { IntList } from "../../../text/int-list.js";
import { BLOCKS } from "./count.js";

/** That is 16 MB. */
const MAX_COLUMNS = 4000;
const MAX_QUEUED = 2 ** 14;

export const NO_COLUMN = -1;

/**
 * Columns with an amount for each block. Each addition misses the processor's cache, so they are queued and then made in
 * one short loop, where many such waits overlap.
 */
export class Pending {
  private readonly cells = new IntList();
  /** A cell and an amount for each addition. */
  private queue: Int32Array | undefined;
  private queued = 0;

  /** A new column, unless there is no room. */
  open(): number {
    const { cells } = this;
    if (cells.length === MAX_COLUMNS * BLOCKS) return NO_COLUMN;
    this.queue ??= new Int32Array(MAX_QUEUED);
    cells.reserve(BLOCKS);
    cells.length += BLOCKS;
    return cells.length - BLOCKS;
  }

  add(column: number, block: number, amount: number): void {
    const queue = this.queue as Int32Array;
    queue[this.queued++] = column + block;
    queue[this.queued++] = amount;
    if (this.queued === MAX_QUEUED) this.flush();
  }

  blocksOf(column: number): Int32Array {
    this.flush();
    return this.cells.values.subarray(column, column + BLOCKS);
  }

  private flush(): void {
    const { queued } = this;
    const [queue, cells] = [this.queue as Int32Array, this.cells.values];
    for (let at = 0; at < queued; at += 2) cells[queue[at]] += queue[at + 1];
    this.queued = 0;
  }
}
