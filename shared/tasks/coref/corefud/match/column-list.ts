/**
 * SciPy's list of the columns that a search has not passed, whose order breaks its ties. It starts with the last column
 * first, and a removal moves its last entry into the gap. Only the moves are stored, so that a search costs what it visits.
 */
export class ColumnList {
  private readonly places = new Map<number, number>();
  private readonly entries = new Map<number, number>();
  private readonly removed = new Set<number>();
  private firstFree = 0;

  /** `rowOf` has each column's row, or -1 while it is free. A taken column never becomes free again. */
  constructor(private readonly rowOf: Int32Array) {}

  has(column: number): boolean {
    return !this.removed.has(column);
  }

  remove(column: number): void {
    const lastPlace = this.rowOf.length - 1 - this.removed.size;
    const last = this.entries.get(lastPlace) ?? this.removed.size;
    const place = this.placeOf(column);
    this.entries.set(place, last);
    this.places.set(last, place);
    this.removed.add(column);
  }

  restore(): void {
    if (this.removed.size === 0) return;
    for (const changes of [this.places, this.entries, this.removed]) changes.clear();
  }

  /** Of the listed columns among these at the least distance: the last free one, or else the first. -1 for none. */
  nearest(columns: number[], distances: Float64Array): number {
    let best = -1;
    for (const column of columns) {
      if (best >= 0 && distances[column] > distances[best]) continue;
      if (this.has(column) && (best < 0 || distances[column] < distances[best] || this.winsTie(column, best)))
        best = column;
    }
    return best;
  }

  /** The free column that stands last in the list. */
  lastFree(): number {
    this.firstFree = this.rowOf.indexOf(-1, this.firstFree);
    // Columns move in the order of their numbers, one with each removal.
    let best = this.rowOf.indexOf(-1, Math.max(this.firstFree, this.removed.size));
    for (const column of this.places.keys()) {
      if (this.rowOf[column] < 0 && (best < 0 || this.winsTie(column, best))) best = column;
    }
    return best;
  }

  private placeOf(column: number): number {
    return this.places.get(column) ?? this.rowOf.length - 1 - column;
  }

  private winsTie(column: number, other: number): boolean {
    const free = this.rowOf[column] < 0;
    if (free !== this.rowOf[other] < 0) return free;
    return free ? this.placeOf(column) > this.placeOf(other) : this.placeOf(column) < this.placeOf(other);
  }
}
