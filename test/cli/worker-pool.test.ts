import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { workerPool } from "../../cli/embedded/worker-pool.js";
import { scratchFolder } from "../support/command.js";

const SCRIPT = `
  import { threadId } from "node:worker_threads";
  export default async ({ call, started }) => {
    started.postMessage(null);
    if (call === "exit") process.exit(1);
    while (call === "spin");
    return threadId;
  };`;

function poolOf(settings) {
  const script = pathToFileURL(join(scratchFolder({ "worker.mjs": SCRIPT }), "worker.mjs"));
  return workerPool({ script, size: 1, timeoutMs: 60_000, onNotice: () => {}, ...settings });
}

test("a thread that dies fails its own call, and another takes the calls that wait", async () => {
  const invoke = poolOf({});
  const [first, dead, next] = await Promise.allSettled(["answer", "exit", "answer"].map(invoke));
  expect(dead.reason.message).toContain("exited");
  expect(next.value).toBeGreaterThan(first.value);
});

test("a call that runs out of time is stopped, and the wait behind it does not count against the next", async () => {
  const invoke = poolOf({ timeoutMs: 1000 });
  const [stopped, next] = await Promise.allSettled(["spin", "answer"].map(invoke));
  expect(stopped.reason.cause).toContain("ran out of time");
  expect(next.status).toBe("fulfilled");
});
