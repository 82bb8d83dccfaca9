import { randomBytes } from "node:crypto";
import { sum } from "../../../statistics/ratios.js";
import { LIMITS, sizeText } from "../../limits.js";
import { inputFiles } from "../../pipeline/contents.js";
import type { BucketFile } from "../../pipeline/files.js";
import { Refusal } from "../../refusal.js";
import type { UploadRequest, Uploads } from "../../schema.js";
import { stagedFiles, stageUploads } from "../../uploads/staging.js";
import { checkBlind } from "../blind-input.js";
import { findInput } from "../input.js";
import { readKeptBytes } from "../records/store.js";
import { ownTeam, type PhaseRequest } from "../request.js";
import { CONTEST_LIMITS } from "../schema/definition.js";
import type { BlindCheck } from "../schema/submissions.js";
import { admitToday, attemptsPerDay, tryTomorrow } from "./tries.js";

/** An upload may fail, or be checked, without ever becoming a submission. */
const UPLOADS_PER_ATTEMPT = 5;

const ownerOf = (request: PhaseRequest): string =>
  `contests/${request.key.contest}/${request.key.phase}/${ownTeam(request).id}`;

/** Uploads and checks use no try, but cost money, so they share a daily cap. */
async function countUpload(request: PhaseRequest): Promise<void> {
  const { storage, key, phase, now } = request;
  const most = UPLOADS_PER_ATTEMPT * attemptsPerDay(phase);
  const one = { team: ownTeam(request).id, time: now, id: randomBytes(6).toString("hex"), most };
  if (await admitToday(storage.table, "uploads", key, one)) return;
  throw new Refusal(429, `Your team has had ${most} uploads and checks today, which is the limit. ${tryTomorrow(now)}`);
}

const bytesEach = (count: number): number =>
  Math.min(CONTEST_LIMITS.submissionBytes, Math.floor(CONTEST_LIMITS.signedBytes / count));

/** It may be signed outside the phase: only the time of the submission counts. */
export async function signSubmission(request: PhaseRequest, { files, upload }: UploadRequest): Promise<Uploads> {
  if (upload === undefined) await countUpload(request);
  return stageUploads(request.storage.objects, ownerOf(request), files, upload, bytesEach);
}

export async function uploadedFiles(request: PhaseRequest, upload: string): Promise<BucketFile[]> {
  const files = await stagedFiles(request.storage.objects, ownerOf(request), upload);
  const bytes = sum(files.map(({ size }) => size));
  if (bytes <= CONTEST_LIMITS.submissionBytes) return files;
  const limit = sizeText(CONTEST_LIMITS.submissionBytes);
  throw new Refusal(413, `The files have ${sizeText(bytes)}, and the limit is ${limit}. Send them as a zip.`);
}

/** Says what a submission of this upload would find, and makes none. */
export async function checkUpload(request: PhaseRequest, upload: string): Promise<BlindCheck> {
  const { storage, phase } = request;
  const input = await findInput(request);
  const files = await uploadedFiles(request, upload);
  await countUpload(request);
  const predictions = await inputFiles(storage.objects, files);
  const limits = { maxBytes: LIMITS.scoreNowBytes, room: LIMITS.room };
  const { valid, parts, problems } = await checkBlind(
    await readKeptBytes(storage, input.key),
    predictions,
    phase,
    limits,
  );
  return { valid, parts, problems };
}
