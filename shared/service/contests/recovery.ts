import type { Storage } from "../../storage/storage.js";
import { removeToken } from "../access/tokens.js";
import { concurrently } from "../concurrently.js";
import { resumeArchive } from "./archive/state.js";
import { requeue, sendJob } from "./jobs/job.js";
import { storeToken } from "./members.js";
import { allContests, CONTESTS, type Contest, type PhaseKey, phaseKeys } from "./records/contests.js";
import { renewMarks } from "./records/marks.js";
import { reconcile } from "./records/store.js";
import { listSubmissions, type Submission, submissionsOf } from "./records/submissions.js";
import { type Team, teamsOf } from "./records/teams.js";
import { readTested } from "./results/snapshot.js";
import { admitToday } from "./submissions/tries.js";
import { dayOf, isoOf } from "./times.js";

/** Brings back from the bucket all that the table has lost. Tries used follow from the submissions. */
export async function rebuildContests(storage: Storage): Promise<void> {
  // A contest comes back last, so that it takes no submission before its tries used are known again.
  const contests = await reconcile<Contest>(storage, CONTESTS, async (contest) => {
    const teams = await reconcile<Team>(storage, teamsOf(contest.name));
    for (const key of phaseKeys(contest)) await rebuildPhase(storage, key);
    await renewMarks(
      storage.table,
      contest.name,
      teams.map(({ id }) => id),
    );
    await concurrently(teams, async ({ id, members, revoked }) => {
      for (const member of members) await storeToken(storage, contest.name, id, member);
      for (const token of revoked) await removeToken(storage.table, token);
    });
  });
  for (const contest of contests) await queueUnfinished(storage, contest);
}

async function rebuildPhase(storage: Storage, key: PhaseKey): Promise<void> {
  const today = dayOf(isoOf(Date.now()));
  const submissions = await reconcile<Submission>(storage, submissionsOf(key));
  await concurrently(
    submissions.filter(({ submittedAt }) => dayOf(submittedAt) === today),
    ({ id, team, submittedAt: time }) =>
      admitToday(storage.table, "attempts", key, { team, time, id, most: submissions.length }),
  );
}

/** Queues again the submissions that failed, and all else that is not done. Gives the number that had failed. */
export async function retryContests(storage: Storage, dataset?: string): Promise<number> {
  let count = 0;
  for (const contest of await allContests(storage.table)) {
    for (const key of phaseKeys(contest, dataset)) {
      const failed = (await listSubmissions(storage.table, key)).filter(({ status }) => status === "failed");
      await concurrently(failed, (submission) => requeue(storage, key, submission));
      count += failed.length;
    }
    await queueUnfinished(storage, contest, dataset);
  }
  return count;
}

async function queueUnfinished(storage: Storage, contest: Contest, dataset?: string): Promise<void> {
  await concurrently(phaseKeys(contest, dataset), (key) => sendJob(storage, { kind: "phase", ...key }));
  await concurrently(contest.publications, async (publication) => {
    const { phase, version } = publication;
    if (!(await readTested(storage, publication)))
      await sendJob(storage, { kind: "ties", contest: contest.name, phase, version });
    await resumeArchive(storage, contest.name, publication);
  });
}
