function withLength(values: Int32Array, length: number): Int32Array {
  const larger = new Int32Array(length);
  larger.set(values);
  return larger;
}

/** The same values, with as much room again. */
export const doubled = (values: Int32Array): Int32Array => withLength(values, 2 * values.length);

/** A growing list of 32-bit integers, for what there is one of per sentence or span. */
export class IntList {
  length = 0;
  /** With room to spare after `length`. It is replaced as the list grows. */
  values: Int32Array = new Int32Array(256);

  push(value: number): void {
    if (this.length === this.values.length) this.values = doubled(this.values);
    this.values[this.length++] = value;
  }

  /** Gives `values`, with room for so many more. */
  reserve(more: number): Int32Array {
    if (this.length + more > this.values.length) this.values = withLength(this.values, 2 * (this.length + more));
    return this.values;
  }

  get(index: number): number {
    return this.values[index];
  }

  set(index: number, value: number): void {
    this.values[index] = value;
  }

  view(): Int32Array {
    return this.values.subarray(0, this.length);
  }
}
