import { CR, LF, TAB } from "./bytes.js";
import { doubled } from "./int-list.js";
import { Line } from "./line.js";
import { firstOfEither } from "./words.js";

/** Whether a single tab stands between each two fields and none before the first, so that the fields are the cells. */
export function hasSingleTabs({ bytes, bounds, count, start }: Line): boolean {
  for (let at = 1; at < 2 * count - 1; at += 2) {
    if (bounds[at + 1] !== bounds[at] + 1 || bytes[bounds[at]] !== TAB) return false;
  }
  return bounds[0] === start;
}

/** A line's fields grouped in another way, as the cells of a table's row. A cell may be empty or hold spaces. */
export class Cells extends Line {
  /** One cell for each field. */
  takeFields(line: Line): this {
    this.begin(line);
    for (let field = 0; field < line.count; field++) this.append(line.bounds[2 * field], line.bounds[2 * field + 1]);
    return this;
  }

  /** One cell, of these bytes. */
  take(line: Line, start: number, end: number): this {
    this.begin(line);
    this.append(start, end);
    return this;
  }

  /** Only tabs separate, and a cell is trimmed. */
  splitAtTabs(line: Line): this {
    const { bytes, bounds, count } = line;
    this.begin(line);
    let at = line.start;
    this.append(at, at);
    for (let field = 0; field <= count; field++) {
      const start = field < count ? bounds[2 * field] : line.end;
      for (; at < start; at++) if (bytes[at] === TAB) this.append(at + 1, at + 1);
      if (field === count) break;
      const cell = this.count - 1;
      if (this.width(cell) === 0) this.bounds[2 * cell] = start;
      at = this.bounds[2 * cell + 1] = bounds[2 * field + 1];
    }
    return this;
  }

  /** The line that starts here, without a final CR. Only the delimiter separates, and nothing is trimmed. */
  split(bytes: Buffer, start: number, delimiter: number, lineEnd = LF): this {
    this.bytes = bytes;
    const { view } = this;
    this.start = start;
    this.count = 0;
    let from = start;
    let at = firstOfEither(view, from, delimiter, lineEnd);
    for (; bytes[at] !== lineEnd; at = firstOfEither(view, from, delimiter, lineEnd)) {
      this.append(from, at);
      from = at + 1;
    }
    this.end = at;
    this.append(from, at > from && bytes[at - 1] === CR ? at - 1 : at);
    return this;
  }

  /** Splits the cell before the last at another delimiter too. */
  divideLastButOne(delimiter: number): this {
    const { bytes, bounds } = this;
    this.count -= 2;
    let from = bounds[2 * this.count];
    const end = bounds[2 * this.count + 1];
    const lastEnd = bounds[2 * this.count + 3];
    for (let at = from; at <= end; at++) {
      if (at < end && bytes[at] !== delimiter) continue;
      this.append(from, at);
      from = at + 1;
    }
    this.append(from, lastEnd);
    return this;
  }

  /** Cells that have been decoded. */
  of(texts: string[], number: number): this {
    this.bytes = Buffer.from(texts.join("\t"));
    this.number = number;
    this.start = this.count = 0;
    this.end = -1;
    for (const text of texts) {
      const start = this.end + 1;
      this.end = start + Buffer.byteLength(text);
      this.append(start, this.end);
    }
    return this;
  }

  /** Drops the empty cells at the end, but keeps `least` cells. */
  trimEnd(least: number): this {
    while (this.count > least && this.width(this.count - 1) === 0) this.count--;
    return this;
  }

  /** Makes one cell of the cell `first` and the `extra` ones after it. */
  join(first: number, extra: number): this {
    const { bounds } = this;
    for (let cell = first + 1; cell <= first + extra; cell++) {
      if (this.width(cell) === 0) continue;
      if (this.width(first) === 0) bounds[2 * first] = bounds[2 * cell];
      bounds[2 * first + 1] = bounds[2 * cell + 1];
    }
    return this.remove(first + 1, extra);
  }

  remove(first: number, count: number): this {
    this.bounds.copyWithin(2 * first, 2 * (first + count), 2 * this.count);
    this.count -= count;
    return this;
  }

  /** Puts an empty cell before the others. */
  indent(): this {
    this.append(0, 0);
    this.bounds.copyWithin(2, 0, 2 * this.count - 2).fill(this.start, 0, 2);
    return this;
  }

  private begin({ bytes, number, start, end }: Line): void {
    this.bytes = bytes;
    this.number = number;
    this.start = start;
    this.end = end;
    this.count = 0;
  }

  private append(start: number, end: number): void {
    if (2 * this.count === this.bounds.length) this.bounds = doubled(this.bounds);
    this.bounds[2 * this.count] = start;
    this.bounds[2 * this.count++ + 1] = end;
  }
}
