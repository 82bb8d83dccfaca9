import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import type { Lane } from "../shared/evaluation/jobs.js";
import { FILE_OPTIONS, type Options } from "../shared/evaluation/options.js";
import type { Plan } from "../shared/evaluation/plan.js";
import { sum } from "../shared/statistics/ratios.js";

export type LocalRun = { gold: string; predictions: string; options: Options };

/** Each thread holds the zips in memory. */
const MAX_THREADS = 4;
/** Below this, starting a thread takes longer than it saves. */
const MIN_BYTES = 16 * 2 ** 20;

const canReopen = (path: unknown): boolean => {
  if (typeof path !== "string") return true;
  const stats = path === "-" ? undefined : statSync(path);
  return stats !== undefined && (stats.isFile() || stats.isDirectory());
};

/** Threads that score parts beside this one, where the run is large enough for that to pay. */
export function startWorkers(run: LocalRun, plan: Plan): { lanes: Lane[]; stop: () => void } {
  const answered = plan.jobs.flatMap(({ gold }) => gold);
  const bytes = sum(answered.map(({ file: { name, size = 0 } }) => (name.endsWith(".gz") ? 4 * size : size)));
  const paths = [run.gold, run.predictions, ...FILE_OPTIONS.map((option) => run.options[option])];
  const threads =
    bytes < MIN_BYTES || !paths.every(canReopen) ? 1 : Math.min(availableParallelism(), plan.jobs.length, MAX_THREADS);
  if (threads <= 1) return { lanes: [], stop: () => {} };
  const size = threads - 1;
  // Loaded only now, so that a small run starts sooner.
  const pool = import("piscina").then(({ Piscina }) => {
    const filename = new URL("./part-worker.js", import.meta.url).href;
    return new Piscina({ filename, workerData: run, minThreads: size, maxThreads: size });
  });
  return {
    lanes: Array<Lane>(size).fill(async (job) => (await pool).run(job)),
    stop: () => void pool.then((started) => started.destroy()),
  };
}
