import { sha256 } from "../../../inputs/digests.js";
import type { Storage } from "../../../storage/storage.js";
import type { Key, Table } from "../../../storage/table.js";
import type { TaskLabel } from "../../../tasks/lookup.js";
import type { Problem } from "../../../text/problems.js";
import type { LogEntry } from "../schema/contest.js";
import type { SubmissionStatus } from "../schema/submissions.js";
import type { PhaseKey } from "./contests.js";
import { marked } from "./marks.js";
import { changeRecord, readRecord, readRecords } from "./store.js";

/** A submission's score on one part, or on the whole dataset. */
export type Figures = { part?: string; value: number; clean?: number; noisy?: number };

/** All that depends on the gold's labels. Only `views.ts` and the boards may pass any of it on. */
export type Score = {
  /** The gold's fingerprint and the phase's metric. The score is stale under any other. */
  basis: string;
  label: TaskLabel;
  metric: string;
  /** The prefix of the keys of the report and the counts. */
  result: string;
  figures: Figures[];
  /** Why there are no figures, although the check against the blind input was passed. */
  error?: string;
  /** It fails the check against the present input. Unlike the rest, this does not depend on the labels. */
  misfit?: true;
  /** What the gold's labels suggest against the way it was read. */
  doubts?: Problem[];
  /** Tracks that it answers, but whose gold came after its check. It took no try for them, and has no score there. */
  lateTracks?: string[];
};

/** What the check against the blind input found. */
export type Check = {
  parts: string[];
  /** The first few. */
  problems: Problem[];
  /** The key of the whole list, where that is longer. */
  allProblems?: string;
};

export type Submission = {
  id: string;
  team: string;
  member: string;
  submittedAt: string;
  description: string;
  /** Holds the pinned files, and nothing else. */
  folder: string;
  files: string[];
  status: SubmissionStatus;
  queuedAt: string;
  check?: Check;
  score?: Score;
  /** Why it was refused. */
  refusal?: Problem;
  /** When the team last chose it, for one track or for the whole. */
  choices?: { part?: string; at: string }[];
  /** The last error that its job met, for staff. */
  fault?: string;
  log?: LogEntry[];
};

export type SubmissionKey = PhaseKey & { id: string };

const TEAM_DIGITS = 12;
const SUBMISSION_ID = /^[0-9a-f]{24}$/;

export const submissionsOf = ({ contest, phase }: PhaseKey): string => `submissions/${contest}/${phase}`;

export const submissionKey = (key: SubmissionKey): Key => ({ pk: submissionsOf(key), sk: key.id });

/** An upload makes one submission, however often it is posted. The id starts with the team's, to list them by. */
export const submissionIdOf = (team: string, upload: string): string => team + sha256(upload).slice(0, 12);

export const getSubmission = async (table: Table, key: SubmissionKey): Promise<Submission | undefined> =>
  SUBMISSION_ID.test(key.id) ? readRecord(table, submissionKey(key)) : undefined;

/** A phase's submissions, or one team's, oldest first. */
export async function listSubmissions(table: Table, phase: PhaseKey, team?: string): Promise<Submission[]> {
  const submissions = await readRecords<Submission>(table, submissionsOf(phase), team);
  return submissions.sort((a, b) => Date.parse(a.submittedAt) - Date.parse(b.submittedAt));
}

type Edit = (submission: Submission) => Submission;

/** For a change that no board shows. */
export const noteOnSubmission = (storage: Storage, key: SubmissionKey, edit: Edit): Promise<Submission> =>
  changeRecord<Submission>(storage, submissionKey(key), (submission) => {
    if (!submission) throw new Error(`The table has lost the submission ${key.id}. Run \`spantally rebuild\`.`);
    return edit(submission);
  });

export const changeSubmission = (storage: Storage, key: SubmissionKey, edit: Edit): Promise<Submission> =>
  marked(storage.table, key.contest, key.id.slice(0, TEAM_DIGITS), () => noteOnSubmission(storage, key, edit));

/** No job has anything to do for such a submission, whatever becomes of the gold. */
export const isFinal = ({ status }: Submission): boolean => status !== "queued" && status !== "accepted";

export const figuresOf = ({ score }: Submission, part?: string): Figures | undefined =>
  score?.figures.find((figures) => figures.part === part);
