import { spawnSync } from "node:child_process";
import type { Sides } from "./inputs.js";

/** Of a whole process. `cpu` is in seconds too, and `megabytes` is the peak of its resident memory. */
export type Usage = { seconds: number; cpu: number; megabytes: number };

const commandIn = (checkout: string): string[] => [process.execPath, `${checkout}/dist/cli/spantally.js`];

export const command = (...args: string[]): string[] => [...commandIn("."), ...args];

export const score = (sides: Sides, checkout = "."): string[] => [...commandIn(checkout), "score", ...sides];

export const floor = (sides: Sides): string[] => [process.execPath, "bench/floor.mjs", ...sides];

export const headlineOf = (sides: Sides): number =>
  JSON.parse(measure([...score(sides), "--format", "json"]).output).headline.value;

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs a command under GNU time. One that ends otherwise than expected ends the benchmark, as its figures would mean nothing. */
export function measure(command: string[], expected = 0): Usage & { output: string } {
  const started = performance.now();
  const { status, stdout, stderr, error } = spawnSync("time", ["-f", "%U %S %M", ...command], {
    // Extra certificates slow every start of Node alike, which would flatter each ratio.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    maxBuffer: 2 ** 30,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const seconds = (performance.now() - started) / 1000;
  if (error) throw new Error("The benchmark needs GNU time on the PATH.", { cause: error });
  const log = String(stderr);
  if (status !== expected) throw new Error(`${command.join(" ")} failed:\n${log.slice(-2000)}`);
  const [user, system, kilobytes] = String(log.trim().split("\n").at(-1)).split(" ").map(Number);
  return { seconds, cpu: user + system, megabytes: kilobytes / 1024, output: String(stdout) };
}

/** The medians for some commands, which take turns, so that a slow spell of the machine falls on them all. */
export function sideBySide(rounds: number, ...commands: string[][]): Usage[] {
  const runs = Array.from({ length: rounds }, () => commands.map((command) => measure(command)));
  return commands.map((_, at) => {
    const of = (key: keyof Usage): number => median(runs.map((round) => round[at][key]));
    return { seconds: of("seconds"), cpu: of("cpu"), megabytes: of("megabytes") };
  });
}
