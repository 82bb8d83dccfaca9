import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { ErrorList } from "../shared/service/errors/schema.js";
import { ERRORS_PART } from "../shared/service/pipeline/results.js";
import type { Sides } from "./inputs.js";
import { dropRuns, withServer } from "./server.js";
import { type Result, time } from "./table.js";

const PATIENCE_MS = 240_000;

/** It waits for the index by looking at the bucket, so that no request warms the server for the first one. */
export const errorLists = (data: string, sides: Sides): Promise<Result> =>
  withServer(data, sides[0], async (server) => {
    await dropRuns(server, sides, 1);
    const scored = performance.now();
    const results = join(data, "bucket/results/runs/d/0");
    let [index, health]: [string | undefined, number] = [undefined, 0];
    for (; index === undefined; await sleep(50)) {
      const asked = performance.now();
      if (asked - scored > PATIENCE_MS) throw new Error("The run's errors were never listed.");
      await (await fetch(`${server.url}/v1/health`)).text();
      health = Math.max(health, performance.now() - asked);
      index = readdirSync(results).find((name) => name.endsWith(ERRORS_PART));
    }
    const listed = performance.now() - scored;

    const [first, { total, items }] = await server.read<ErrorList>("/runs/0/errors");
    const document = new URLSearchParams({ part: items[0].part, where: String(items[0].where) });
    let later = 0;
    for (const path of [
      "errors?text=an",
      "errors?kind=missed",
      `errors?offset=${total - 25}`,
      `document?${document}`,
    ]) {
      later = Math.max(later, (await server.read(`/runs/0/${path}`))[0]);
    }
    const megabytes = (statSync(join(results, index)).size / 2 ** 20).toFixed(1);
    return {
      cells: [
        `${total.toLocaleString("en")} errors are listed ${time(listed / 1000)} after the score, in ${megabytes} MB. The first page takes ${time(first / 1000)}, and a filter, the last page or a document at most ${time(later / 1000)}.`,
      ],
      targets: [
        ["ms for the first page", first, "≤", 1000],
        ["ms for a later one", later, "≤", 1000],
        ["ms for /v1/health while they are listed", health, "≤", 200],
      ],
    };
  });
