import { totalOf } from "./blocks.js";
import type { UnitCounts } from "./evidence.js";
import { drawnRows, type Weights, weightedSums, weightsFor } from "./resampling.js";
import { RESAMPLES } from "./sizes.js";

/** Units that are resampled among themselves, with each run's counts of them. `stream` chooses the random numbers. */
export type Stratum = { stream: number; runs: UnitCounts[] };

export type Weigh = typeof drawnRows;

/** The sums of a run's columns under one way of weighing the rows. A column that the run lacks has none. */
export type Weighted = (column: string) => Float64Array | undefined;

/** The sums of a run's column over some strata: on the full data, and in each resample. */
export type Sums = {
  total: (run: number, column: string) => number;
  weighted: (weigh: Weigh, run: number) => Weighted;
};

export function memo<K, V>(cache: Map<K, V>, key: K, make: () => V): V {
  let value = cache.get(key);
  if (value === undefined) {
    value = make();
    cache.set(key, value);
  }
  return value;
}

/**
 * Keeps weights for later calls, for as long as they fit in `room` bytes. Others last only until the next of their
 * kind, which take their memory: with fresh memory for each part, garbage collection would take quadratic time.
 */
export class WeightStore {
  private readonly kept = new Map<string, Weights>();
  private readonly reused = new Map<Weigh, Uint16Array>();
  constructor(private room: number) {}

  get(weigh: Weigh, stream: number, rows: number): Weights {
    const key = `${weigh === drawnRows} ${stream} ${rows}`;
    const bytes = rows * RESAMPLES * Uint16Array.BYTES_PER_ELEMENT;
    if (!this.kept.has(key) && bytes <= this.room) {
      this.room -= bytes;
      this.kept.set(key, weigh(stream, rows));
    }
    return this.kept.get(key) ?? weigh(stream, rows, this.reuse(weigh, rows));
  }

  private reuse(weigh: Weigh, rows: number): Uint16Array {
    const last = this.reused.get(weigh);
    const values = last !== undefined && last.length >= rows * RESAMPLES ? last : weightsFor(rows);
    this.reused.set(weigh, values);
    return values;
  }
}

/** For each way of weighing and each run, the sums by column. */
class SumsByColumn {
  private readonly byWeigh = new Map<Weigh, Map<string, Float64Array>[]>();

  of(weigh: Weigh, run: number): Map<string, Float64Array> {
    const runs = memo(this.byWeigh, weigh, () => []);
    runs[run] ??= new Map();
    return runs[run];
  }
}

/** Works out each sum when it is first asked for. They are written to the arrays of `spare`, which grows as needed. */
export function sumsOf({ stream, runs }: Stratum, store: WeightStore, spare: Float64Array[] = []): Sums {
  const weights = new Map<Weigh, Weights>();
  const known = new SumsByColumn();
  let used = 0;
  return {
    total: (run, column) => totalOf(runs[run].columns.get(column)),
    weighted: (weigh, run) => {
      const { rows, columns } = runs[run];
      const sums = known.of(weigh, run);
      const ofRows = (): Weights => memo(weights, weigh, () => store.get(weigh, stream, rows));
      return (name) => {
        const column = columns.get(name);
        if (column === undefined) return undefined;
        return memo(sums, name, () => {
          spare[used] ??= new Float64Array(RESAMPLES);
          return weightedSums(column, ofRows(), spare[used++]);
        });
      };
    },
  };
}

/** The sums of several strata, which are added one at a time. */
export class PooledSums implements Sums {
  private readonly totals: Map<string, number>[] = [];
  private readonly known = new SumsByColumn();

  /** Only these columns are kept, and only these of their weighted sums. */
  constructor(
    private readonly columns: Set<string>,
    private readonly wanted: [Weigh, run: number][],
  ) {}

  add({ runs }: Stratum, sums: Sums): void {
    const present = runs.map(({ columns }) => [...columns.keys()].filter((column) => this.columns.has(column)));
    for (const [run, columns] of present.entries()) {
      this.totals[run] ??= new Map();
      for (const column of columns) this.totals[run].set(column, this.total(run, column) + sums.total(run, column));
    }
    for (const [weigh, run] of this.wanted) {
      const [pooled, added] = [this.known.of(weigh, run), sums.weighted(weigh, run)];
      for (const column of present[run]) {
        const into = memo(pooled, column, () => new Float64Array(RESAMPLES));
        addInto(into, added(column) as Float64Array);
      }
    }
  }

  total(run: number, column: string): number {
    return this.totals[run].get(column) ?? 0;
  }

  weighted(weigh: Weigh, run: number): Weighted {
    const sums = this.known.of(weigh, run);
    return (column) => sums.get(column);
  }
}

function addInto(sums: Float64Array, added: Float64Array): void {
  for (let at = 0; at < RESAMPLES; at++) sums[at] += added[at];
}
