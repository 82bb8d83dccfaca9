import { quote } from "../../../text/problems.js";
import { authorize } from "../../access/callers.js";
import { Refusal } from "../../refusal.js";
import { changeSubmission, type Submission } from "../records/submissions.js";
import { logEntry, type PhaseRequest, requireOpen } from "../request.js";
import type { SubmissionSummary } from "../schema/submissions.js";
import { findSubmission, subjectOf } from "./read.js";
import { summaryOf } from "./views.js";

function requireAccepted({ status }: Submission, verb: string): void {
  if (status !== "accepted")
    throw new Refusal(409, `The submission is ${status}. Only an accepted one can be ${verb}.`);
}

/** Makes a submission the one that counts, for the whole or for some of its tracks. The latest choice holds. */
export async function chooseSubmission(
  request: PhaseRequest,
  id: string,
  asked?: string[],
): Promise<SubmissionSummary> {
  const { storage, key, phase, now } = request;
  await findSubmission(request, id);
  await requireOpen(request);
  if (phase.counts !== "chosen") {
    throw new Refusal(409, `In this phase the ${phase.counts} submission counts, so there is nothing to choose.`);
  }
  if (asked && !phase.tracks) throw new Refusal(400, "The phase has no tracks. Leave `parts` out.");
  const chosen = await changeSubmission(storage, { ...key, id }, (submission) => {
    requireAccepted(submission, "chosen");
    const answered = submission.check?.parts ?? [];
    const stray = asked?.find((part) => !answered.includes(part));
    if (stray !== undefined) {
      throw new Refusal(400, `The submission does not answer ${quote(stray)}. It has ${answered.join(", ")}.`);
    }
    const parts = phase.tracks ? answered.filter((part) => !asked || asked.includes(part)) : [undefined];
    const others = (submission.choices ?? []).filter((choice) => !parts.some((part) => part === choice.part));
    return { ...submission, choices: [...others, ...parts.map((part) => ({ part, at: now }))] };
  });
  return summaryOf(request, await subjectOf(request, chosen));
}

/** A team can withdraw while the phase is open to it, and an admin at any time. No try comes back. */
export async function withdrawSubmission(request: PhaseRequest, id: string, reason = ""): Promise<SubmissionSummary> {
  const { storage, key, caller } = request;
  if (caller.kind === "staff") authorize(caller, "admin");
  const { team } = await subjectOf(request, await findSubmission(request, id));
  if (caller.kind !== "staff") await requireOpen(request);
  const entry = logEntry(request, {
    action: "withdraw",
    participant: team.name,
    phase: key.phase,
    detail: `${id} ${reason}`.trim(),
  });
  const withdrawn = await changeSubmission(storage, { ...key, id }, (submission) => {
    if (submission.status === "withdrawn") return submission;
    requireAccepted(submission, "withdrawn");
    return { ...submission, status: "withdrawn", log: [entry] };
  });
  return summaryOf(request, await subjectOf(request, withdrawn));
}
