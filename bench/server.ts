import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { RunList } from "../shared/service/schema.js";
import type { Sides } from "./inputs.js";

export type Server = {
  url: string;
  /** Copies a folder to this key, or a file to the key with an extension. */
  drop: (key: string, path: string) => void;
  /** Gives the milliseconds that a read took, and its reply. */
  read: <T>(path: string) => Promise<[number, T]>;
  /** Its resident memory: at its peak so far, or now. */
  megabytes: (when: "VmHWM" | "VmRSS") => number;
};

const DEADLINE_MS = 600_000;

/** Runs `use` against an embedded server that has one dataset. A second on the same folder finds what the first stored. */
export async function withServer<T>(data: string, gold: string, use: (server: Server) => Promise<T>): Promise<T> {
  const drop = (key: string, path: string): void =>
    cpSync(path, join(data, "bucket", statSync(path).isDirectory() ? key : `${key}.conll`), { recursive: true });
  if (!existsSync(data)) {
    mkdirSync(join(data, "bucket"), { recursive: true });
    drop(statSync(gold).isDirectory() ? "gold/d" : "gold/d/en", gold);
  }
  const child = spawn(
    process.execPath,
    ["dist/cli/spantally.js", "serve", "--port", "0", "--data", data, "--settle", "0.1"],
    {
      env: { ...process.env, SPANTALLY_TOKEN: "" },
      stdio: ["ignore", "pipe", "ignore"],
    },
  );
  try {
    const url = /http:\S+/.exec(String(await once(child.stdout, "data")))?.[0];
    return await use({
      url: String(url),
      drop,
      megabytes(when) {
        const status = readFileSync(`/proc/${child.pid}/status`, "utf8");
        return Number.parseInt(status.split(`${when}:`)[1], 10) / 1024;
      },
      async read(path) {
        const started = performance.now();
        const body = await (await fetch(`${url}/v1/datasets/d${path}`)).json();
        return [performance.now() - started, body];
      },
    });
  } finally {
    await Promise.all([once(child, "exit"), child.kill()]);
  }
}

type Wait = { seconds: number; reads: number; p95: number };

/** Drops runs at once, under numbers from `first` on, and waits for their scores. */
export function dropRuns(server: Server, [, predictions]: Sides, count: number, first = 0): Promise<Wait> {
  const started = performance.now();
  for (let run = first; run < first + count; run++) server.drop(`runs/d/${run}`, predictions);
  return untilScored(server, first + count, started);
}

/** Reads the dataset, its list of runs and a report in turn until so many runs are scored. */
export async function untilScored({ read }: Server, count: number, started = performance.now()): Promise<Wait> {
  const times: number[] = [];
  for (let scored = 0; scored < count; await sleep(50)) {
    if (performance.now() - started > DEADLINE_MS) throw new Error(`Only ${scored} of ${count} runs were scored.`);
    const [time, { items = [] }] = await read<Partial<RunList>>("/runs?limit=500");
    times.push(time, (await read(""))[0], (await read("/runs/0"))[0]);
    scored = items.filter(({ status }) => status === "scored").length;
  }
  const p95 = times.sort((a, b) => a - b)[Math.floor(0.95 * times.length)];
  return { seconds: (performance.now() - started) / 1000, reads: times.length, p95 };
}
