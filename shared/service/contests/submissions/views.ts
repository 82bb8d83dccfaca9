import type { Report } from "../../../evaluation/schema.js";
import { mean } from "../../../statistics/ratios.js";
import { labelOf, taskOf } from "../../../tasks/lookup.js";
import type { Problem } from "../../../text/problems.js";
import { errorIn } from "../../pipeline/files.js";
import { JSON_PART } from "../../pipeline/results.js";
import { publicationsOf } from "../records/contests.js";
import { readKept } from "../records/store.js";
import { figuresOf, type Submission } from "../records/submissions.js";
import type { Team } from "../records/teams.js";
import type { PhaseRequest } from "../request.js";
import { countedOf, isCurrent, overallTracks } from "../results/standings.js";
import { type Feedback, feedbackSchema } from "../schema/definition.js";
import type { SubmissionSummary, SubmissionView } from "../schema/submissions.js";

/*
 * Every reply about a submission is built here, field by field. `blindFields` are the same whatever the gold's labels.
 * All else is added only where `may` allows it, and is not even read otherwise.
 */

/** A submission among its team's others. `basis` is that of current scores. */
export type Subject = {
  submission: Submission;
  team: Pick<Team, "name" | "disqualified">;
  ofTeam: Submission[];
  basis?: string;
};

function may(request: PhaseRequest, { submittedAt }: Submission, wanted: Feedback): boolean {
  if (request.caller.kind === "staff") return true;
  const publishedAt = publicationsOf(request.contest, request.phase.name).at(-1)?.publishedAt;
  const isPublished = publishedAt !== undefined && submittedAt <= publishedAt;
  const levels = feedbackSchema.options;
  return (isPublished && wanted !== "full") || levels.indexOf(request.phase.feedback) >= levels.indexOf(wanted);
}

function blindFields({ submission, team }: Subject): SubmissionSummary {
  const { id, status, submittedAt, member, description, files } = submission;
  // A queued submission's check is held back, since it is stored only once the scoring has ended too.
  const { parts = [], problems = [] } = (status !== "queued" && submission.check) || {};
  return {
    id,
    status,
    submittedAt,
    participant: team.name,
    member,
    description,
    files,
    parts,
    problems: withVerdict(submission, problems),
  };
}

const withVerdict = ({ status, refusal, files }: Submission, problems: Problem[]): Problem[] => [
  ...(status === "failed" ? [failedProblem(files[0])] : refusal ? [refusal] : []),
  ...problems,
];

/** The cause is left out: an error of ours could quote the gold. */
const failedProblem = (file: string): Problem =>
  errorIn(
    file,
    "failed",
    "the service failed on this submission, which used no try. It keeps its time: ask the organisers to retry it.",
  );

/** A refused submission was scored too, but to show that would give a try for free. */
const shownScore = ({ submission, basis }: Subject): Submission["score"] =>
  ["accepted", "withdrawn"].includes(submission.status) && isCurrent(submission, basis) ? submission.score : undefined;

function countingFields(request: PhaseRequest, subject: Subject): Partial<SubmissionSummary> {
  const { phase, caller } = request;
  const { submission, team, ofTeam, basis } = subject;
  if (phase.counts === "best" && phase.feedback === "none" && caller.kind !== "staff") return {};
  const score = shownScore(subject);
  // Whether it has a score can depend on the labels. Whether it fits the input cannot.
  const isScored = (track?: string): boolean =>
    may(request, submission, "headline") ? Boolean(score && figuresOf(submission, track)) : !score?.misfit;
  const counts = (track?: string): boolean =>
    !team.disqualified && isScored(track) && countedOf(phase, ofTeam, track, basis)?.id === submission.id;
  if (!phase.tracks) return { counts: counts() };
  const countsFor = (submission.check?.parts ?? []).filter(counts);
  return { counts: countsFor.length > 0, countsFor };
}

function headlineFields({ phase }: PhaseRequest, subject: Subject): Partial<SubmissionSummary> {
  const score = shownScore(subject);
  if (!score || score.error !== undefined) return {};
  const valueOn = (part?: string): number => Number(figuresOf(subject.submission, part)?.value);
  if (!phase.tracks) return { headline: { metric: score.metric, value: valueOn() } };
  const tracks = score.figures.flatMap(({ part }) => part ?? []);
  return {
    headline: { metric: score.metric, value: mean(overallTracks(score, tracks).map(valueOn)) },
    values: Object.fromEntries(tracks.map((track) => [track, valueOn(track)])),
  };
}

/** Why an organiser cannot publish a submission's score yet, if that is so. */
export function whyUnscored(submission: Submission, basis?: string): string | undefined {
  const { status, score, fault } = submission;
  if (status === "failed") return `It failed. ${fault ?? ""} Run \`spantally retry\`.`;
  if (status === "queued") return "It is queued. If it stays so, see whether the dataset's gold is valid.";
  if (status !== "accepted") return undefined;
  return isCurrent(submission, basis) ? score?.error : `It is being scored again. ${fault ?? ""}`.trim();
}

export const summaryOf = (request: PhaseRequest, subject: Subject): SubmissionSummary => ({
  ...blindFields(subject),
  ...countingFields(request, subject),
  ...(may(request, subject.submission, "headline") && headlineFields(request, subject)),
  ...(request.caller.kind === "staff" && {
    unscored: whyUnscored(subject.submission, subject.basis),
    doubts: shownScore(subject)?.doubts,
  }),
});

export async function viewOf(request: PhaseRequest, subject: Subject): Promise<SubmissionView> {
  const { submission } = subject;
  const view: SubmissionView = summaryOf(request, subject);
  const allProblems = view.problems.length > 0 ? submission.check?.allProblems : undefined;
  if (allProblems) view.problems = withVerdict(submission, await readKept<Problem[]>(request.storage, allProblems));
  const score = may(request, submission, "scores") ? shownScore(subject) : undefined;
  const isStaff = request.caller.kind === "staff";
  if (!score || (score.error !== undefined && !isStaff)) return view;

  const report = await readKept<Report>(request.storage, score.result + JSON_PART);
  const means = "means" in report ? report.means : undefined;
  view.scores = {
    ...labelOf(taskOf(report)),
    total: report.total,
    parts: report.parts,
    means,
  };
  if (may(request, submission, "full")) view.report = isStaff ? report : { ...report, problems: view.problems };
  return view;
}
