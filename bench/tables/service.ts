import { setTimeout as sleep } from "node:timers/promises";
import type { Comparison } from "../../shared/evaluation/schema.js";
import { errorLists } from "../errors.js";
import { writeSides } from "../inputs.js";
import { inParts } from "../ner-formats.js";
import { ofSystem } from "../ner-sentences.js";
import { deadlineRush } from "../rush.js";
import { dropRuns, untilScored, withServer } from "../server.js";
import type { Setting } from "../setting.js";
import { type Result, type Table, time } from "../table.js";

async function manyRuns({ folder, development }: Setting): Promise<Result> {
  const sides = development();
  const { seconds, reads, p95 } = await withServer(folder("load"), sides[0], (server) => dropRuns(server, sides, 200));
  return {
    cells: [`All scored in ${time(seconds)}. Of ${reads} reads meanwhile, 95% took at most ${Math.ceil(p95)} ms.`],
    targets: [["ms at the 95th percentile", p95, "≤", 100]],
  };
}

const storedCounts = ({ folder, large }: Setting): Promise<Result> =>
  withServer(folder("ranking"), large()[0], async (server) => {
    await dropRuns(server, large(), 20);
    const first = async (path: string): Promise<string> => time((await server.read(path))[0] / 1000);
    const [board, comparison] = [await first("/leaderboard"), await first("/compare?a=0&b=1")];
    return { cells: [`The first leaderboard takes ${board}, and the first comparison ${comparison}.`] };
  });

/** The runs are scored by another server, so that the memory is that of the comparison. */
async function comparisonOfParts({ folder, sentences }: Setting): Promise<Result> {
  const some = sentences().slice(0, 30_000);
  const runs = [some, ofSystem(some, 1)].map((own, at) => writeSides(folder(`compared-${at}`), inParts(1000), own));
  const [data, [gold]] = [folder("compared"), runs[0]];
  await withServer(data, gold, async (server) => {
    for (const [at, [, predictions]] of runs.entries()) server.drop(`runs/d/${at}`, predictions);
    await untilScored(server, runs.length);
  });
  return withServer(data, gold, async (server) => {
    await untilScored(server, runs.length);
    // A start writes each report anew.
    await sleep(2000);
    const before = server.megabytes("VmRSS");
    const [milliseconds, { p }] = await server.read<Comparison>("/compare?a=0&b=1");
    if (p === undefined) throw new Error("The runs were not compared.");
    const [seconds, megabytes] = [milliseconds / 1000, server.megabytes("VmHWM") - before];
    return {
      cells: [
        `It takes ${time(seconds)}, and ${Math.round(megabytes)} MB beyond the ${Math.round(before)} MB of the idle server.`,
      ],
      targets: [
        ["s", seconds, "≤", 5],
        ["MB", megabytes, "≤", 400],
      ],
    };
  });
}

export const service: Table = {
  columns: ["On the local server", "Result"],
  rows: [
    { name: "server-load", title: "200 runs of 871 sentences, dropped at once", run: manyRuns },
    { name: "server-board", title: "20 stored runs of 100,000 sentences", run: storedCounts },
    { name: "server-compare", title: "A comparison of 30,000 sentences in 1,000 parts", run: comparisonOfParts },
    {
      name: "errors-ner",
      title: "Every error of 100,000 sentences",
      run: ({ folder, large }) => errorLists(folder("errors-ner"), large()),
    },
    {
      name: "errors-craft",
      title: "Every error of the 30 CRAFT articles",
      run: ({ folder, craft }) => errorLists(folder("errors-craft"), craft()),
    },
    {
      name: "contest-rush",
      title: "200 teams make 3 submissions each, of 871 sentences, in the last minute",
      run: deadlineRush,
    },
  ],
};
