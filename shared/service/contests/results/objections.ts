import { listed, type Problem, quote } from "../../../text/problems.js";
import { errorIn } from "../../pipeline/files.js";
import { goldProblems } from "../jobs/gold.js";
import type { Submission } from "../records/submissions.js";
import type { PhaseRequest } from "../request.js";
import { whyUnscored } from "../submissions/views.js";
import { lateTeams, windowOf } from "../window.js";
import type { Grounds } from "./snapshot.js";
import { countedOf, type Entry, type Field, isCurrent } from "./standings.js";

/** All that speaks against publishing now. Only `force` overrules it. */
export async function objectionsTo(request: PhaseRequest, { field, gold }: Grounds): Promise<Problem[]> {
  const entries = field.entries.filter(({ team }) => !team.disqualified);
  return [
    ...(await stillOpen(request)),
    ...goldProblems({ prepared: gold }, field.phase),
    ...entries.flatMap((entry) => entry.submissions.flatMap((submission) => objectionsToOne(field, entry, submission))),
  ];
}

async function stillOpen({ storage, contest, phase, now }: PhaseRequest): Promise<Problem[]> {
  const objection = (why: string): Problem[] => [
    errorIn(phase.name, "still-open", `${why}. Teams would see their scores while they can still submit.`),
  ];
  const { state, closesAt } = windowOf(phase, undefined, now);
  if (state !== "closed")
    return objection(`The phase ${phase.name} ${closesAt ? `closes only at ${closesAt}` : "has no deadline"}`);
  const late = (await lateTeams(storage.table, contest.name, phase, now)).map(({ name }) => quote(name));
  return late.length > 0 ? objection(`The extension of ${listed(late)} has not ended`) : [];
}

function objectionsToOne({ phase, basis }: Field, { team, submissions }: Entry, submission: Submission): Problem[] {
  const { id, status, score } = submission;
  const objection = (code: string, fault: string): Problem =>
    errorIn(id, code, `The submission ${id} of ${quote(team.name)} ${fault}`);
  const reason = whyUnscored(submission, basis);
  if (reason !== undefined) return [objection("unscored", `would be left out for want of a score. ${reason}`)];
  if (status !== "accepted" || !isCurrent(submission, basis)) return [];
  const [doubt] = score?.doubts ?? [];
  const late = (score?.lateTracks ?? []).filter((track) => !countedOf(phase, submissions, track, basis));
  const lateFault = `does not count for ${listed(late)}, whose gold came later. The team must submit that again.`;
  return [
    ...(doubt ? [objection("doubt", `was scored as it was read, but there is a doubt: ${doubt.message}`)] : []),
    ...(late.length > 0 ? [objection("late-track", lateFault)] : []),
  ];
}
