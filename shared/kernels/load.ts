import { COMPILED } from "./compiled.js";

/** What `assembly/index.ts` exports. The memory never grows, so views of it stay valid. */
export type Kernels = {
  stoppedAt: { value: number };
  memory: { buffer: ArrayBuffer };
  learn: (kind: number, length: number, value: number) => 0 | 1;
  forget: () => void;
  readColumns: (
    start: number,
    end: number,
    token: number,
    separator: number,
    isDelimited: boolean,
    name: number,
  ) => number;
  readCorefRows: (start: number, end: number, column: number) => number;
  readRecords: (start: number, end: number, after: number) => number;
  readTaggedWords: (start: number, end: number, separator: number) => number;
  sumWeighted: (weights: number, rows: number) => void;
  drawRows: (weights: number, rows: number, key: number, seed: number) => void;
  swapRows: (weights: number, rows: number, key: number, seed: number) => void;
};

let loaded: { kernels?: Kernels } | undefined;

/**
 * The thread's one instance. There is none under `node --jitless`, or where `ulimit -v` denies the 10 GB of addresses
 * that WebAssembly reserves, as on many clusters. The callers then do the same work more slowly.
 */
export function loadKernels(): Kernels | undefined {
  try {
    loaded ??= {
      kernels: new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(COMPILED, "base64")))
        .exports as unknown as Kernels,
    };
  } catch {
    loaded = {};
  }
  return loaded.kernels;
}
