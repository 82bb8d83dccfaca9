import { sum } from "../../../statistics/ratios.js";
import type { Storage } from "../../../storage/storage.js";
import { fingerprint } from "../../pipeline/files.js";
import { Refusal } from "../../refusal.js";
import { pinFiles } from "../../uploads/staging.js";
import { knownGold } from "../datasets.js";
import { sendJob } from "../jobs/job.js";
import { filesFolder } from "../records/contests.js";
import { changeRecord } from "../records/store.js";
import {
  getSubmission,
  listSubmissions,
  type Submission,
  type SubmissionKey,
  submissionIdOf,
  submissionKey,
} from "../records/submissions.js";
import { ownTeam, type PhaseRequest, requireOpen } from "../request.js";
import type { Receipt, SubmissionRequest } from "../schema/submissions.js";
import { countBytes } from "./daily-bytes.js";
import { admitToday, attemptsPerDay, isSpent, leftOf, tryTomorrow } from "./tries.js";
import { uploadedFiles } from "./uploads.js";

const LISTED_FILES = 50;

/** Makes an upload a submission. Repeated, even after the deadline, it gives the same one. */
export async function makeSubmission(request: PhaseRequest, body: SubmissionRequest): Promise<Receipt> {
  const { storage, key } = request;
  const team = ownTeam(request);
  const id = submissionIdOf(team.id, body.upload);
  const earlier = await listSubmissions(storage.table, key, team.id);
  const draft = earlier.find((known) => known.id === id) ?? (await admit(request, id, body, earlier));
  const { status, submittedAt } = await record(storage, { ...key, id }, draft);
  if (status === "queued") await sendJob(storage, { kind: "submission", ...key, id });
  return { id, status, submittedAt };
}

/** Once the table has it, it is made, and its team must be told so. If the bucket took no copy, its job makes one. */
async function record(storage: Storage, key: SubmissionKey, draft: Submission): Promise<Submission> {
  try {
    return await changeRecord<Submission>(storage, submissionKey(key), (made) => made ?? draft);
  } catch (error) {
    const made = await getSubmission(storage.table, key);
    if (!made) throw error;
    return made;
  }
}

/** Holds a submission to the phase's rules, and pins its files. */
async function admit(
  request: PhaseRequest,
  id: string,
  body: SubmissionRequest,
  earlier: Submission[],
): Promise<Submission> {
  const { storage, key, phase, caller, now } = request;
  const team = ownTeam(request);
  await requireOpen(request);
  const left = leftOf(phase, team, earlier, phase.tracks ? (await knownGold(storage, phase)).parts : [], now);
  if (isSpent(left)) {
    throw new Refusal(
      429,
      left.total === 0 ? "Your team has no try left." : `Your team has no try left today. ${tryTomorrow(now)}`,
    );
  }

  const files = await uploadedFiles(request, body.upload);
  await countBytes(request, id, sum(files.map(({ size }) => size)));
  const most = attemptsPerDay(phase);
  if (!(await admitToday(storage.table, "attempts", key, { team: team.id, time: now, id, most }))) {
    const advice = `${tryTomorrow(now)} \`spantally contest check\` checks a file for free.`;
    throw new Refusal(429, `Your team has made ${most} submissions today, valid or not, which is the limit. ${advice}`);
  }

  // The folder names the versions, so a repeated request that finds others cannot write over these.
  const folder = `${filesFolder(key)}submissions/${id}/${fingerprint(files, id)}/`;
  await pinFiles(storage.objects, files, folder);
  return {
    id,
    team: team.id,
    member: caller.kind === "participant" ? caller.name : "",
    submittedAt: now,
    description: body.description ?? "",
    folder,
    files: files.slice(0, LISTED_FILES).map(({ file }) => file),
    status: "queued",
    queuedAt: now,
  };
}
