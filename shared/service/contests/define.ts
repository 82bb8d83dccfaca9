import { randomBytes } from "node:crypto";
import { concurrently } from "../concurrently.js";
import { Refusal } from "../refusal.js";
import { refuseUnsafe, validDefinition } from "./definition-faults.js";
import { differences } from "./differences.js";
import { textsAtOnce, withTexts } from "./gold-texts.js";
import { sendJob } from "./jobs/job.js";
import { CONTESTS, type Contest, changeContest, getContest, phaseKeys, revisionOf } from "./records/contests.js";
import { changeRecord } from "./records/store.js";
import { type Arrival, type ContestRequest, logEntry } from "./request.js";
import { type DefinitionRequest, NAME_RULE, nameSchema } from "./schema/definition.js";

/** Makes or changes a contest. `ifMatch` is a revision that the request gives outside its body. */
export async function defineContest(
  arrival: Arrival,
  name: string,
  given: unknown,
  ifMatch?: string,
): Promise<ContestRequest> {
  const { storage, now } = arrival;
  if (!nameSchema.safeParse(name).success) throw new Refusal(400, `The contest's name is wrong. ${NAME_RULE}.`);
  const asked = { revision: ifMatch, ...(await validDefinition(storage, given)) };
  const texts = await textsAtOnce(storage, asked.phases);
  const edit = (old?: Contest): Contest => {
    const next = redefined(arrival, name, old, asked);
    return next === old ? old : withTexts(next, texts);
  };
  const before = await getContest(storage.table, name);
  await refuseUnsafe(storage, before, edit(before), now);
  const contest = await changeRecord(storage, { pk: CONTESTS, sk: name }, edit);
  await concurrently(phaseKeys(contest), (key) => sendJob(storage, { kind: "phase", ...key }));
  return { ...arrival, contest };
}

function redefined(arrival: Arrival, name: string, old: Contest | undefined, asked: DefinitionRequest): Contest {
  const { invite: askedInvite, revision, ...definition } = asked;
  const invite = askedInvite === undefined ? old?.invite : (askedInvite ?? undefined);
  const changes = old ? differences(old.definition, definition) : ["made the contest"];
  if (invite !== old?.invite) changes.push(invite === undefined ? "ended the invitation" : "set the invitation's code");
  // Before the revision is looked at, so that a request can be repeated.
  if (old && changes.length === 0) return old;
  if (revision === null && old) throw new Refusal(412, `There is a contest ${name} already. Choose another name.`);
  if (typeof revision === "string" && revision !== (old && revisionOf(old))) {
    const remedy = old ? "Fetch it again, and make your change in that" : "To make a new contest, leave `revision` out";
    throw new Refusal(412, `The definition of ${name} is not the one that this revision was read from. ${remedy}.`);
  }
  const entry = logEntry(arrival, { action: "define", detail: changes.join("; ") });
  return { publications: [], ...old, name, definition, invite, log: [...(old?.log ?? []), entry] };
}

/** A code in place of any earlier one. */
export async function renewInvitation(request: ContestRequest): Promise<{ invite: string }> {
  const invite = randomBytes(12).toString("hex");
  await setInvitation(request, invite, "made a code");
  return { invite };
}

export const endInvitation = (request: ContestRequest): Promise<void> =>
  setInvitation(request, undefined, "ended the invitation");

async function setInvitation(request: ContestRequest, invite: string | undefined, detail: string): Promise<void> {
  await changeContest(request.storage, request.contest.name, (contest) =>
    contest.invite === invite
      ? contest
      : { ...contest, invite, log: [...contest.log, logEntry(request, { action: "invite", detail })] },
  );
}
