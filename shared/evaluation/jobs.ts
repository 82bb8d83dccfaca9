import { sum } from "../statistics/ratios.js";
import type { FileReading } from "../tasks/format.js";
import type { JobLog } from "../tasks/scorer.js";
import { type ProblemLog, Problems } from "../text/problems.js";
import type { Plan } from "./plan.js";
import { shownCollector } from "./redact.js";

/** Plain data, so that it can come from another thread. `counts` is there only if the job went well. */
export type JobOutcome = {
  counts?: unknown;
  /** Of the job's gold files, by part. */
  digests: [part: string, digest: string][];
  /** For a task that pairs by content: the parts that each of the job's prediction files answers, by its position. */
  answers: [position: number, parts: string[]][];
  readAs: FileReading[];
  log: ProblemLog;
};

/** Counts one job of a plan, given by its position. Several lanes work at once. */
export type Lane = (job: number) => Promise<JobOutcome>;

export function planLane({ scorer, jobs, options, skipMisses }: Plan, newCollector?: JobLog["newCollector"]): Lane {
  return async (position) => {
    const job = jobs[position];
    if (job === undefined) throw new Error("The files changed while they were being scored.");
    const problems = new Problems();
    const positions = new Map(job.predictions.map(({ file }, at) => [file, at]));
    const answers: JobOutcome["answers"] = [];
    const readings = new Map<string, FileReading>();
    const counts = await problems.step((own) =>
      scorer.count(job, {
        problems: own,
        skipMisses,
        newCollector: newCollector && (() => shownCollector(newCollector(), options)),
        readAs: ({ name }, side, readAs) => readings.set(`${side} ${name}`, { file: name, side, ...readAs }),
        answers: (file, parts) => answers.push([positions.get(file) as number, parts]),
      }),
    );
    const digests: JobOutcome["digests"] = [];
    for (const { part, file } of counts === undefined ? [] : job.gold) digests.push([part, await file.digest()]);
    return { counts, digests, answers, readAs: [...readings.values()], log: problems.log };
  };
}

/** Counts the largest jobs first, so that the lanes end together. The outcomes are in the order of the jobs. */
export async function countJobs({ jobs }: Plan, lanes: Lane[]): Promise<JobOutcome[]> {
  const sizes = jobs.map(({ gold }) => sum(gold.map(({ file }) => file.size ?? 0)));
  const waiting = [...jobs.keys()].sort((a, b) => sizes[a] - sizes[b]);
  const outcomes: JobOutcome[] = [];
  await Promise.all(
    lanes.map(async (lane) => {
      for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) outcomes[next] = await lane(next);
    }),
  );
  return outcomes;
}
