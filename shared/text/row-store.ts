import { ByteList } from "./byte-list.js";
import { IntList } from "./int-list.js";
import { Line } from "./line.js";
import { InputError } from "./problems.js";

const MAX_BYTES = 2 ** 30;

/** Keeps a table's rows as their bytes, which takes a fraction of the memory of strings. */
export class RowStore {
  private readonly bytes = new ByteList();
  /** For each row: its line, its number of cells, and their bounds. */
  private readonly numbers = new IntList();
  private readonly view = new Line();

  constructor(private readonly file: string) {}

  /** Gives what `at` finds the row by. */
  add(line: Line): number {
    const { bounds, count, number } = line;
    const { numbers } = this;
    const row = numbers.length;
    const shift = this.bytes.length - bounds[0];
    this.bytes.addOf(line, bounds[0], bounds[2 * count - 1]);
    if (this.bytes.length + 4 * numbers.length > MAX_BYTES) {
      const message = `the table is larger than the limit of ${MAX_BYTES / 2 ** 30} GB. Leave out the columns that are not needed, or split it into parts.`;
      throw new InputError("too-large", { file: this.file, line: number }, message);
    }
    numbers.push(number);
    numbers.push(count);
    for (let at = 0; at < 2 * count; at++) numbers.push(bounds[at] + shift);
    return row;
  }

  /** It holds until another is asked for. */
  at(row: number): Line {
    const { view } = this;
    const { values } = this.numbers;
    view.bytes = this.bytes.bytes;
    view.number = values[row];
    view.count = values[row + 1];
    if (view.bounds.length < 2 * view.count) view.bounds = new Int32Array(2 * view.count);
    for (let at = 0; at < 2 * view.count; at++) view.bounds[at] = values[row + 2 + at];
    return view;
  }
}
