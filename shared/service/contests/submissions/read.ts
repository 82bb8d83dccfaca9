import { quote } from "../../../text/problems.js";
import { concurrently } from "../../concurrently.js";
import { Refusal } from "../../refusal.js";
import { knownGold } from "../datasets.js";
import { reviveIfLost } from "../jobs/job.js";
import { getSubmission, listSubmissions, type Submission } from "../records/submissions.js";
import { getTeam } from "../records/teams.js";
import type { PhaseRequest } from "../request.js";
import { allEntries } from "../results/entries.js";
import type { SubmissionList, SubmissionView } from "../schema/submissions.js";
import { leftOf } from "./tries.js";
import { type Subject, summaryOf, viewOf } from "./views.js";

export async function readSubmissions(request: PhaseRequest): Promise<SubmissionList> {
  const { storage, key, phase, team, now } = request;
  const [{ parts, basis }, entries] = await Promise.all([
    knownGold(storage, phase),
    team
      ? listSubmissions(storage.table, key, team.id).then((submissions) => [{ team, submissions }])
      : allEntries(storage.table, key),
  ]);
  const subjects = entries.flatMap(({ team: owner, submissions }) =>
    submissions.map((submission) => ({ submission, team: owner, ofTeam: submissions, basis })),
  );
  await concurrently(subjects, ({ submission }) => reviveIfLost(storage, key, submission));
  const time = ({ submission }: Subject): number => Date.parse(submission.submittedAt);
  return {
    items: subjects.sort((a, b) => time(a) - time(b)).map((subject) => summaryOf(request, subject)),
    left: team ? leftOf(phase, team, entries[0].submissions, parts, now) : null,
  };
}

/** Another team's submission is as absent as one that was never made. */
export async function findSubmission({ storage, key, team }: PhaseRequest, id: string): Promise<Submission> {
  const submission = await getSubmission(storage.table, { ...key, id });
  if (submission && (team === undefined || submission.team === team.id)) return submission;
  throw new Refusal(404, `There is no submission ${quote(id)} in this phase.`);
}

export async function subjectOf({ storage, key, phase, team }: PhaseRequest, submission: Submission): Promise<Subject> {
  const [{ basis }, ofTeam, owner] = await Promise.all([
    knownGold(storage, phase),
    listSubmissions(storage.table, key, submission.team),
    team ?? getTeam(storage.table, key.contest, submission.team),
  ]);
  const newest = ofTeam.find(({ id }) => id === submission.id) ?? submission;
  return { submission: newest, team: owner ?? { name: "", disqualified: false }, ofTeam, basis };
}

export async function readSubmission(request: PhaseRequest, id: string): Promise<SubmissionView> {
  const submission = await findSubmission(request, id);
  await reviveIfLost(request.storage, request.key, submission);
  return viewOf(request, await subjectOf(request, submission));
}
