import { VERDICTS } from "../outcomes.js";

/** The slice that holds every sentence. */
export const WHOLE = "";

/** Counts are stored with each result under these names. No label or slice holds a line end. */
export function countName(slice: string, measure: string, item: string, verdict: number): string {
  return `${slice}\n${measure}\n${item}\n${VERDICTS[verdict]}`;
}

/** The counts that a run has: for each slice, the items of each measure. They are sorted out when first asked for. */
export class CountIndex {
  private slices: Map<string, Map<string, Set<string>>> | undefined;

  constructor(private readonly names: Iterable<string>) {}

  /** In alphabetical order. */
  items(slice: string, measure: string): string[] {
    return [...(this.bySlice().get(slice)?.get(measure) ?? [])].sort();
  }

  sliceNames(): string[] {
    return [...this.bySlice().keys()].filter((slice) => slice !== WHOLE).sort();
  }

  private bySlice(): Map<string, Map<string, Set<string>>> {
    if (this.slices) return this.slices;
    this.slices = new Map();
    for (const name of this.names) {
      const [slice, measure, item] = name.split("\n");
      const measures = this.slices.get(slice) ?? new Map<string, Set<string>>();
      this.slices.set(slice, measures.set(measure, (measures.get(measure) ?? new Set<string>()).add(item)));
    }
    return this.slices;
  }
}
