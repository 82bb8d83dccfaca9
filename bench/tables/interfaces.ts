import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { ErrorList } from "../../shared/service/errors/schema.js";
import { inColumns, type Sides } from "../inputs.js";
import { median, score, sideBySide } from "../measure.js";
import { dropRuns, type Server, withServer } from "../server.js";
import type { Setting } from "../setting.js";
import { type Row, type Table, time } from "../table.js";

/** The second is about the most that the body of a request holds. */
const SIZES = [1000, 5000, 100_000];

const PATIENCE_MS = 30_000;

/** Gives the seconds, or nothing if the interface does not take so much. */
type Timer = (sides: Sides, setting: Setting, sentences: number) => Promise<number | undefined>;

const rowOf = (name: string, title: string, timer: Timer): Row => ({
  name: `interface-${name}`,
  title,
  async run(setting) {
    const cells: string[] = [];
    for (const size of SIZES) {
      const sides = inColumns(setting.folder(`interface-${size}`), setting.sentences().slice(0, size));
      const seconds = await timer(sides, setting, size);
      cells.push(seconds === undefined ? "Too large" : time(seconds));
    }
    return { cells };
  },
});

const asProcess =
  (commandFor: (sides: Sides) => string[]): Timer =>
  async (sides, { rounds }) =>
    sideBySide(rounds(3), commandFor(sides))[0].seconds;

/** The first request warms the server, and does not count. */
const onServer =
  (name: string, request: (server: Server, sides: Sides, at: number) => Promise<number>): Timer =>
  (sides, { folder, rounds }, sentences) =>
    withServer(folder(`${name}-${sentences}`), sides[0], async (server) => {
      const seconds: number[] = [];
      for (let at = 0; at <= rounds(3); at++) seconds.push(await request(server, sides, at));
      return median(seconds.slice(1));
    });

async function post({ url }: Server, sides: Sides): Promise<number> {
  const body = new FormData();
  for (const [at, name] of ["gold", "predictions"].entries())
    body.append(name, new File([readFileSync(sides[at])], basename(sides[at])));
  const started = performance.now();
  const reply = await fetch(`${url}/v1/score`, { method: "POST", body });
  const text = await reply.text();
  if (!reply.ok) throw new Error(`POST /v1/score: ${text}`);
  return (performance.now() - started) / 1000;
}

async function drop(server: Server, sides: Sides, run: number): Promise<number> {
  const { seconds } = await dropRuns(server, sides, 1, run);
  // Else the next run would share the machine with the listing of this one's errors.
  const deadline = performance.now() + PATIENCE_MS;
  while (!(await server.read<Partial<ErrorList>>(`/runs/${run}/errors`))[1].total && performance.now() < deadline)
    await sleep(200);
  return seconds;
}

export const interfaces: Table = {
  columns: ["Interface", ...SIZES.map((size) => `${size.toLocaleString("en")} sentences`)],
  rows: [
    rowOf("command", "The command", asProcess(score)),
    rowOf(
      "library",
      "A program that calls the library",
      asProcess((sides) => [process.execPath, "bench/library.mjs", ...sides]),
    ),
    rowOf("post", "`POST /v1/score`", async (sides, setting, sentences) =>
      sentences > SIZES[1] ? undefined : onServer("post", post)(sides, setting, sentences),
    ),
    rowOf("bucket", "A run dropped into the local bucket", onServer("bucket", drop)),
  ],
};
