import type { Storage } from "../../../storage/storage.js";
import { concurrently } from "../../concurrently.js";
import { currentGold } from "../../pipeline/gold.js";
import { reasonOf } from "../../pipeline/jobs.js";
import { buildArchive } from "../archive/build.js";
import { basisOf } from "../datasets.js";
import { noteTexts } from "../gold-texts.js";
import { getContest, type PhaseKey, phaseOf } from "../records/contests.js";
import { isFinal, listSubmissions, noteOnSubmission } from "../records/submissions.js";
import { findTies } from "../results/ties.js";
import { prepareGold } from "./gold.js";
import { logNewGold } from "./gold-log.js";
import { type ContestJob, sendJob } from "./job.js";
import { judge } from "./judge.js";

export async function doContestJob(storage: Storage, job: ContestJob): Promise<void> {
  if (job.kind === "submission") return judge(storage, job);
  if (job.kind === "phase") return catchUp(storage, job);
  const contest = await getContest(storage.table, job.contest);
  const publication = contest?.publications.find(
    ({ phase, version }) => phase === job.phase && version === job.version,
  );
  if (!publication) return;
  return job.kind === "ties" ? findTies(storage, publication, job) : buildArchive(storage, publication, job);
}

/** Makes the blind input of a phase's gold, and queues the submissions that have no score against it. */
async function catchUp(storage: Storage, { contest: name, phase: phaseName }: PhaseKey): Promise<void> {
  const key = { contest: name, phase: phaseName };
  const contest = await getContest(storage.table, name);
  const phase = contest && phaseOf(contest, phaseName);
  if (!phase) return;
  const gold = await currentGold(storage.objects, phase.dataset);
  await logNewGold(storage, contest, phase, gold);
  const { prepared } = await prepareGold(storage.objects, gold);
  if (!prepared) return;
  await noteTexts(storage, contest, phase.dataset, prepared);
  const behind = (await listSubmissions(storage.table, key)).filter(
    (one) => !isFinal(one) && (one.status === "queued" || one.score?.basis !== basisOf(gold.fingerprint, phase)),
  );
  await concurrently(behind, ({ id }) => sendJob(storage, { kind: "submission", ...key, id }));
}

/** Keeps a job's error for the organisers, since its dead letter will not carry it. */
export async function noteContestFault(storage: Storage, job: ContestJob, error: unknown): Promise<void> {
  if (job.kind === "submission") await noteOnSubmission(storage, job, (one) => ({ ...one, fault: reasonOf(error) }));
}
