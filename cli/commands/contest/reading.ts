import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import type { Format } from "../../../shared/render/index.js";
import { renderProblems } from "../../../shared/render/terminal.js";
import { sheetText } from "../../../shared/render/text.js";
import { renderBoard, renderOfficial } from "../../../shared/service/contests/results/render.js";
import type { Log } from "../../../shared/service/contests/schema/contest.js";
import type { ContestBoard, Results } from "../../../shared/service/contests/schema/results.js";
import type { SubmissionList, SubmissionView } from "../../../shared/service/contests/schema/submissions.js";
import { taskOf } from "../../../shared/tasks/lookup.js";
import { contestLines, leftLines, print, submissionLine } from "./lines.js";
import { findContest, findPhase, ownRoute, queryText, type Where } from "./place.js";

const POLL_MS = 1000;
/** Longer than a job may run. */
const MAX_POLLS = 300;

export async function show(options: Where & { definition?: boolean }, command: Command): Promise<void> {
  const { api, contest } = await findContest(options, command);
  if (!options.definition) return print(contestLines(contest));
  if (!contest.definition) api.stop("the definition takes an admin's token.");
  print(JSON.stringify(contest.definition, null, 2).split("\n"));
}

export async function submissions(id: string | undefined, options: Where, command: Command): Promise<void> {
  const { api, path } = await findPhase(options, command, "current");
  const query = queryText({ as: options.as });
  if (id === undefined) {
    const { items, left } = await api.json<SubmissionList>("GET", `${path}/submissions${query}`);
    return print([
      ...(items.length > 0 ? items.map(submissionLine) : ["No submissions yet."]),
      ...(left ? leftLines(left) : []),
    ]);
  }
  const submission = await api.json<SubmissionView>("GET", `${path}/submissions/${encodeURIComponent(id)}${query}`);
  const { scores, report, problems } = submission;
  print([submissionLine(submission)]);
  if (scores)
    process.stdout.write(
      sheetText({ lead: [], tables: taskOf(scores).tables(report ?? scores, "terminal"), signature: "" }),
    );
  process.stderr.write(renderProblems([...problems, ...(submission.doubts ?? [])]));
}

export async function board(
  options: Where & { part?: string; live?: boolean; format: Format },
  command: Command,
): Promise<void> {
  const { api, path } = await findPhase(options, command, "current");
  const { part, live, as, format } = options;
  process.stdout.write(
    renderBoard(
      await api.json<ContestBoard>("GET", `${ownRoute(path)}/leaderboard${queryText({ part, live, as })}`),
      format,
    ),
  );
}

export async function results(options: Where & { of?: number; format: Format }, command: Command): Promise<void> {
  const { api, path } = await findPhase(options, command, "published");
  for (let polls = 0; ; polls++) {
    const found = await api.json<Results>("GET", `${ownRoute(path)}/results${queryText({ version: options.of })}`);
    if (found.tested) return void process.stdout.write(renderOfficial(found, options.format));
    if (polls === MAX_POLLS)
      api.stop(
        "the paired tests have not ended. Ask again later, and if they never do, have an admin run `spantally retry`.",
      );
    if (polls === 2) console.error("Waiting for the paired tests.");
    await sleep(POLL_MS);
  }
}

export async function log(options: Where, command: Command): Promise<void> {
  const { api, path } = await findContest(options, command);
  const { items } = await api.json<Log>("GET", `${path}/log`);
  print(
    items.map(({ at, by, action, participant, phase, detail }) =>
      [at, by, action.replace("-", " "), participant, phase, detail].filter(Boolean).join("  "),
    ),
  );
}
