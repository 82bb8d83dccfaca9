import { randomBytes } from "node:crypto";
import { encodeEvidence } from "../../../evaluation/evidence.js";
import type { Storage } from "../../../storage/storage.js";
import { type InputFile, memoryFile } from "../../../text/input-file.js";
import { concurrently } from "../../concurrently.js";
import { LIMITS } from "../../limits.js";
import { inputFiles } from "../../pipeline/contents.js";
import { currentGold, type Gold, openGold } from "../../pipeline/gold.js";
import { EVIDENCE_PART, JSON_PART } from "../../pipeline/results.js";
import { checkBlind } from "../blind-input.js";
import { basisOf } from "../datasets.js";
import { filesFolder, getContest, phaseOf } from "../records/contests.js";
import { readKeptBytes } from "../records/store.js";
import {
  type Check,
  changeSubmission,
  getSubmission,
  isFinal,
  noteOnSubmission,
  type Score,
  type Submission,
  type SubmissionKey,
} from "../records/submissions.js";
import { CONTEST_LIMITS, type Phase } from "../schema/definition.js";
import { type Checked, scoreChecked } from "../score-checked.js";
import { decide } from "./decide.js";
import { filesIn, type PreparedGold, prepareGold } from "./gold.js";

const PROBLEMS_IN_RECORD = 3;

type Case = {
  storage: Storage;
  key: SubmissionKey;
  phase: Phase;
  gold: Gold;
  prepared: PreparedGold;
  predictions: InputFile[];
};

/**
 * Takes a submission one step at a time to where it should be: checked against the blind input, scored against the
 * present gold, and given its try or refused. Each step is stored, so a job that comes again carries on from there.
 */
export async function judge(storage: Storage, key: SubmissionKey): Promise<void> {
  const { objects, table } = storage;
  const found = await getSubmission(table, key);
  for (let submission = found; submission; ) {
    // The rules and the gold may have changed during the last step.
    const contest = await getContest(table, key.contest);
    const phase = contest && phaseOf(contest, key.phase);
    if (!phase) return;
    if (submission.status === "queued" && submission.check) submission = await decide(storage, key, phase, submission);
    const gold = isFinal(submission) ? undefined : await currentGold(objects, phase.dataset);
    if (!gold || submission.score?.basis === basisOf(gold.fingerprint, phase)) {
      // The job before this one may have died between its write to the table and that to the bucket.
      if (submission === found) await changeSubmission(storage, key, (same) => same);
      return;
    }
    // While the gold is not sound the submission waits. The dataset's job queues it again.
    const { prepared } = await prepareGold(objects, gold);
    if (!prepared) return;
    const predictions = await inputFiles(objects, await filesIn(objects, submission.folder));
    const own = { storage, key, phase, gold, prepared, predictions };
    submission = await (submission.check ? scoreAgain(own, submission.check) : checkAndScore(own));
  }
}

/** It is scored before it takes a try, so that no fault of ours can cost one. */
async function checkAndScore(own: Case): Promise<Submission> {
  const { storage, key, phase } = own;
  const found = await checkCase(own, phase.classes);
  const { valid, parts, problems } = found;
  const check: Check = {
    parts: parts.slice(0, CONTEST_LIMITS.tracks),
    problems: problems.slice(0, PROBLEMS_IN_RECORD),
  };
  if (problems.length > PROBLEMS_IN_RECORD) {
    check.allProblems = `${newResult(key)}.problems.json`;
    await storage.objects.put(check.allProblems, JSON.stringify(problems));
  }
  const outcome: Partial<Submission> = valid
    ? { status: "queued", score: await score(own, { ...found, tried: check.parts }) }
    : { status: "invalid" };
  return noteOnSubmission(storage, key, (submission) =>
    submission.check ? submission : { ...submission, ...outcome, check, fault: undefined },
  );
}

/** It is read against the present input. A list of classes that came after it was accepted is not held against it. */
async function scoreAgain(own: Case, { parts }: Check): Promise<Submission> {
  const fresh = await score(own, { ...(await checkCase(own)), tried: parts });
  return changeSubmission(own.storage, own.key, (submission) => ({ ...submission, score: fresh, fault: undefined }));
}

async function checkCase(
  { storage, phase, prepared, predictions }: Case,
  classes?: string[],
): ReturnType<typeof checkBlind> {
  const input = await readKeptBytes(storage, prepared.input.key);
  return checkBlind(input, predictions, { ...phase, classes }, { maxBytes: LIMITS.runBytes, room: LIMITS.room });
}

async function score({ storage, key, phase, gold, prepared, predictions }: Case, checked: Checked): Promise<Score> {
  const { objects } = storage;
  const { inputs } = await openGold(objects, gold);
  const tidied = await concurrently(prepared.tidied, async ({ part, key: kept }) => ({
    part,
    file: memoryFile(part, await readKeptBytes(storage, kept)),
  }));
  const { report, evidence, score } = await scoreChecked(
    { ...inputs, predictions },
    { ...prepared, tidied },
    phase,
    checked,
  );
  const result = newResult(key);
  if (evidence) await objects.put(result + EVIDENCE_PART, encodeEvidence(evidence));
  await objects.put(result + JSON_PART, JSON.stringify(report));
  return { basis: basisOf(gold.fingerprint, phase), result, ...score };
}

/** Published results point at these, so none is ever replaced or removed. */
const newResult = (key: SubmissionKey): string =>
  `${filesFolder(key)}reports/${key.id}/${randomBytes(6).toString("hex")}`;
