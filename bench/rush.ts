import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { SAMPLE_CONTEST } from "../shared/service/contests/schema/definition.js";
import type { ContestBoard } from "../shared/service/contests/schema/results.js";
import type { Receipt, SubmissionList } from "../shared/service/contests/schema/submissions.js";
import type { TeamToken } from "../shared/service/contests/schema/teams.js";
import type { Uploads } from "../shared/service/schema.js";
import type { Sides } from "./inputs.js";
import { withServer } from "./server.js";
import type { Setting } from "./setting.js";
import { type Result, time } from "./table.js";

const TEAMS = 200;
const TRIES = 3;
const RUSH_MS = 60_000;
/** The last submission starts this long before the deadline. */
const MARGIN_MS = 2000;
const PATIENCE_MS = 600_000;
const PHASE = "/phases/test";

const p95 = (times: number[]): number => times.toSorted((a, b) => a - b)[Math.floor(0.95 * times.length)];

/** Submissions start at a steady rate, whether or not earlier ones have been answered. Each is followed by a read of the board. */
async function rush(url: string, [, predictions]: Sides): Promise<Result> {
  const times = { signing: [] as number[], making: [] as number[], board: [] as number[] };
  async function call<T>(method: string, path: string, token?: string, body?: object, log?: number[]): Promise<T> {
    const started = performance.now();
    const headers = token === undefined ? undefined : { authorization: `Bearer ${token}` };
    const reply = await fetch(`${url}/v1/contests/${SAMPLE_CONTEST}${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    const text = await reply.text();
    log?.push(performance.now() - started);
    if (!reply.ok) throw new Error(`${method} ${path}: ${text}`);
    return JSON.parse(text);
  }
  const rules = {
    name: "test",
    dataset: "d",
    limits: { total: TRIES },
    feedback: "headline",
    leaderboard: "live",
    counts: "best",
  };
  const define = (closes?: string): Promise<unknown> =>
    call("PUT", "", undefined, { title: "Rush", phases: [{ ...rules, closes }] });

  await define();
  const tokens: string[] = [];
  for (let team = 0; team < TEAMS; team++) {
    tokens.push((await call<TeamToken>("POST", "/participants", undefined, { name: `Team ${team}` })).token);
  }
  const file = new Blob([readFileSync(predictions)]);
  const deadline = Date.now() + RUSH_MS;
  await define(new Date(deadline).toISOString());

  async function submit(token: string, delay: number): Promise<void> {
    await sleep(delay);
    const { upload, uploads } = await call<Uploads>(
      "POST",
      `${PHASE}/uploads`,
      token,
      { files: ["en.conll"] },
      times.signing,
    );
    const form = new FormData();
    for (const [name, value] of Object.entries({ ...uploads[0].fields, file })) form.append(name, value);
    await fetch(uploads[0].url, { method: "POST", body: form });
    await call<Receipt>("POST", `${PHASE}/submissions`, token, { upload }, times.making);
    await call<ContestBoard>("GET", `${PHASE}/leaderboard`, token, undefined, times.board);
  }
  const count = TEAMS * TRIES;
  await Promise.all(
    Array.from({ length: count }, (_, at) => submit(tokens[at % TEAMS], (at * (RUSH_MS - MARGIN_MS)) / count)),
  );

  let statuses = ["queued"];
  while (statuses.includes("queued") && Date.now() < deadline + PATIENCE_MS) {
    await sleep(2000);
    statuses = (await call<SubmissionList>("GET", `${PHASE}/submissions`)).items.map(({ status }) => status);
  }
  const accepted = statuses.filter((status) => status === "accepted").length;
  const [signing, making, board] = Object.values(times).map((log) => Math.ceil(p95(log)));
  const after = time(Math.max(Date.now() - deadline, 0) / 1000);
  return {
    cells: [
      `${accepted} accepted, the last within ${after} of the deadline. 95% took at most ${signing} ms to sign, ${making} ms to make, and ${board} ms to read the board.`,
    ],
    targets: [
      ["submissions accepted", accepted, "≥", count],
      ["ms to make a submission, at the 95th percentile", making, "≤", 200],
      ["ms to read the board, at the 95th percentile", board, "≤", 200],
    ],
  };
}

export const deadlineRush = ({ folder, development }: Setting): Promise<Result> =>
  withServer(folder("rush"), development()[0], ({ url }) => rush(url, development()));
