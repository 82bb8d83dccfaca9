import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import type { JobOutcome, Lane } from "../shared/evaluation/jobs.js";
import { FILE_OPTIONS, type Options } from "../shared/evaluation/options.js";
import type { Plan } from "../shared/evaluation/plan.js";
import { sum } from "../shared/statistics/ratios.js";
import type { InputFile } from "../shared/text/input-file.js";

export type LocalRun = { gold: string; predictions: string; options: Options };

/** A job of one of the runs that a worker has as its `workerData`. */
export type WorkerCall = { run: number; job: number; skipMisses?: boolean };

type Thread = (call: WorkerCall, own: Lane) => Promise<JobOutcome>;

/** Each thread holds the zips in memory. */
const MAX_THREADS = 4;
/** Below this, starting a thread takes longer than it saves. */
const MIN_BYTES = 16 * 2 ** 20;
/** The first bytes of a job go on code that each thread has to warm up, which pays only over this many jobs. */
const FIRST_BYTES = 2 ** 18;
const MIN_SMALL_JOBS = 400;
/** With so many jobs, a worker is sent its next before it is done, since this thread may then be too busy to send it. */
const MANY_JOBS = 32;

const canReopen = (path: unknown): boolean => {
  if (typeof path !== "string") return true;
  const stats = path === "-" ? undefined : statSync(path, { throwIfNoEntry: false });
  return stats !== undefined && (stats.isFile() || stats.isDirectory());
};

export const bytesOf = (files: readonly InputFile[]): number =>
  sum(files.map(({ name, size = 0 }) => (name.endsWith(".gz") ? 4 * size : size)));

/** How many workers pay for so many jobs, with so many bytes of gold in all. */
export function workersFor(runs: LocalRun[], bytes: number, jobs: number): number {
  const workers = Math.min(availableParallelism(), jobs, MAX_THREADS) - 1;
  if (workers < 1 || (bytes - jobs * FIRST_BYTES < MIN_BYTES && jobs < MIN_SMALL_JOBS)) return 0;
  const paths = runs.flatMap(({ gold, predictions, options }) => [
    gold,
    predictions,
    ...FILE_OPTIONS.map((option) => options[option]),
  ]);
  return paths.every(canReopen) ? workers : 0;
}

export async function startPool(
  name: string,
  runs: LocalRun[],
  workers: number,
  concurrentTasksPerWorker: number,
): Promise<Piscina> {
  // Loaded only now, so that a small run starts sooner.
  const { Piscina } = await import("piscina");
  const filename = new URL(`./${name}.js`, import.meta.url).href;
  return new Piscina({
    filename,
    workerData: runs,
    minThreads: workers,
    maxThreads: workers,
    concurrentTasksPerWorker,
  });
}

/** A small job never waits, so the workers' replies get their turn first. */
const thisThread: Thread = ({ job }, own) => new Promise(setImmediate).then(() => own(job));

/** The threads that count the jobs of some runs on one gold: this one, and workers if there is enough work for that to pay. */
export class Threads {
  private pool: Promise<Piscina> | undefined;
  private size = 1;
  private readonly free = [thisThread];
  private readonly waiting: ((thread: Thread) => void)[] = [];

  constructor(private readonly runs: LocalRun[]) {}

  /** Each lane's job goes to the first thread that is free. `onLast` is called when the plan's last job has got one. */
  lanes(run: number, plan: Plan, own: Lane, onLast: () => void): Lane[] {
    if (this.pool === undefined) this.startWorkers(plan, this.runs.length - run);
    let left = plan.jobs.length;
    return Array<Lane>(this.size).fill(async (job) => {
      const thread = this.free.shift() ?? (await new Promise<Thread>((resolve) => this.waiting.push(resolve)));
      if (--left === 0 && this.pool !== undefined) onLast();
      try {
        return await thread({ run, job, skipMisses: plan.skipMisses }, own);
      } finally {
        const next = this.waiting.shift();
        if (next) next(thread);
        else this.free.push(thread);
      }
    });
  }

  stop(): void {
    void this.pool?.then((pool) => pool.destroy());
  }

  /** `runs` are left, and each is taken to be like this plan's. */
  private startWorkers(plan: Plan, runs: number): void {
    const files = plan.jobs.flatMap(({ gold }) => gold.map(({ file }) => file));
    const jobs = runs * plan.jobs.length;
    const workers = workersFor(this.runs, runs * bytesOf(files), jobs);
    if (workers === 0) return;

    const concurrentTasksPerWorker = jobs < MANY_JOBS ? 1 : 2;
    const pool = startPool("part-worker", this.runs, workers, concurrentTasksPerWorker);
    this.pool = pool;
    this.free.push(...Array<Thread>(workers * concurrentTasksPerWorker).fill(async (call) => (await pool).run(call)));
    this.size += workers * concurrentTasksPerWorker;
  }
}
