import { sum } from "../../statistics/ratios.js";

/** Krippendorff's alpha for nominal values (Krippendorff, 2011): 1 − observed disagreement / expected disagreement. */
export class Alpha {
  /** How often each value was given, to the items that have two values or more. */
  private readonly totals = new Map<string, number>();
  /** The coincidences of two different values. */
  private differing = 0;

  /** The values that one item was given, each by another annotator. `times` items have these values. */
  add(values: string[], times = 1): void {
    if (values.length < 2) return;
    for (const value of values) {
      this.totals.set(value, (this.totals.get(value) ?? 0) + times);
      for (const other of values) if (other !== value) this.differing += times / (values.length - 1);
    }
  }

  /** There is none where all values are the same. */
  value(): number | null {
    const totals = [...this.totals.values()];
    const count = sum(totals);
    const expected = (count ** 2 - sum(totals.map((total) => total ** 2))) / (count - 1);
    return expected > 0 ? 1 - this.differing / expected : null;
  }
}
