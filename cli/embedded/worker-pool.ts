import { MessageChannel, type MessagePort } from "node:worker_threads";
import { Piscina } from "piscina";

export type PoolSettings<Notice> = {
  /** A module whose default export answers a `PoolCall`. */
  script: URL;
  size: number;
  /** Each thread's `Piscina.workerData`. */
  data: unknown;
  /** A thread whose call takes longer is ended. The wait for a free thread does not count. */
  timeoutMs: number;
  /** A thread whose heap needs more dies. With a low limit, it also collects its garbage sooner. */
  heapMb?: number;
  /** Hears what the threads post to their `parentPort`. */
  onNotice: (notice: Notice) => void;
};

/** A thread posts to `started` when it takes the call. */
export type PoolCall<Call> = { call: Call; started: MessagePort };

export type Invoke<Call> = <Result>(call: Call) => Promise<Result>;

function startPool<Notice>({ script, data, size, heapMb, onNotice }: PoolSettings<Notice>): Piscina {
  const pool = new Piscina({
    filename: script.href,
    workerData: data,
    // With none, the calls that wait behind a dead thread would wait for ever.
    minThreads: 1,
    maxThreads: size,
    idleTimeout: Number.POSITIVE_INFINITY,
    stricterFIFO: true,
    resourceLimits: { maxOldGenerationSizeMb: heapMb },
    // An idle thread must keep its event loop, to see its connections to the table close.
    atomics: "disabled",
  });
  // A thread that dies while idle has no call to fail, and is replaced.
  return pool.on("message", onNotice).on("error", () => {});
}

/** Threads that stand in for a Lambda function. They start when needed, and one that dies fails only its own call. */
export function workerPool<Call, Notice>(settings: PoolSettings<Notice>): Invoke<Call> {
  let pool: Piscina | undefined;
  return async (call) => {
    pool ??= startPool(settings);
    const { port1: start, port2: started } = new MessageChannel();
    const limit = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    start.once("message", () => {
      timer = setTimeout(() => limit.abort("A worker thread ran out of time."), settings.timeoutMs);
    });
    try {
      return await pool.run({ call, started }, { signal: limit.signal, transferList: [started] });
    } finally {
      start.close();
      clearTimeout(timer);
    }
  };
}
