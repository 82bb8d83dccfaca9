import { randomBytes } from "node:crypto";
import { en } from "zod/locales";
import { headlineMetric, isMetric } from "../../evaluation/metrics.js";
import type { Storage } from "../../storage/storage.js";
import { taskOf } from "../../tasks/lookup.js";
import { quote } from "../../text/problems.js";
import type { Caller } from "../access/callers.js";
import { concurrently } from "../concurrently.js";
import { goldPrefix, nameFault } from "../layout.js";
import { currentGold } from "../pipeline/gold.js";
import { Refusal } from "../refusal.js";
import { knownGold } from "./datasets.js";
import { differences } from "./differences.js";
import { sendJob } from "./jobs/job.js";
import { CONTESTS, type Contest, changeContest, getContest, publicationsOf } from "./records/contests.js";
import { changeRecord } from "./records/store.js";
import { listSubmissions } from "./records/submissions.js";
import { type ContestRequest, logEntry } from "./request.js";
import {
  CONTEST_LIMITS,
  type DefinitionRequest,
  definitionSchema,
  NAME_RULE,
  nameSchema,
  type Phase,
} from "./schema/definition.js";
import { isoOf } from "./times.js";

/** Makes or changes a contest. */
export async function defineContest(
  storage: Storage,
  caller: Caller,
  name: string,
  given: unknown,
): Promise<ContestRequest> {
  if (!nameSchema.safeParse(name).success) throw new Refusal(400, `The contest's name is wrong. ${NAME_RULE}.`);
  const { invite: askedInvite, ...definition } = await validDefinition(storage, given);
  const before = await getContest(storage.table, name);
  if (before) await refuseLosses(storage, before, definition.phases);

  const now = isoOf(Date.now());
  const contest = await changeRecord<Contest>(storage, { pk: CONTESTS, sk: name }, (old) => {
    const invite = askedInvite === undefined ? old?.invite : (askedInvite ?? undefined);
    const changes = old ? differences(old.definition, definition) : ["made the contest"];
    if (invite !== old?.invite)
      changes.push(invite === undefined ? "ended the invitation" : "set the invitation's code");
    if (old && changes.length === 0) return old;
    const entry = logEntry({ caller, now }, { action: "define", detail: changes.join("; ") });
    return { name, definition, invite, publications: old?.publications ?? [], log: [...(old?.log ?? []), entry] };
  });
  await concurrently(definition.phases, (phase) =>
    sendJob(storage, { kind: "phase", contest: name, phase: phase.name }),
  );
  return { storage, caller, contest, now };
}

async function validDefinition(storage: Storage, given: unknown): Promise<DefinitionRequest> {
  const parsed = definitionSchema.safeParse(given, { error: en().localeError });
  const faults = (parsed.error?.issues ?? []).map(
    ({ path, message }) => `${path.join(".") || "definition"}: ${message}`,
  );
  // The datasets are looked at even beside other faults, so that one reply names them all.
  const { phases } = Object(given);
  for (const [at, phase] of (Array.isArray(phases) ? phases : []).slice(0, CONTEST_LIMITS.phases).entries()) {
    faults.push(...(await datasetFaults(storage, Object(phase))).map((fault) => `phases.${at}.${fault}`));
  }
  if (parsed.success && faults.length === 0) return parsed.data;
  throw new Refusal(400, `The definition is wrong. ${faults.slice(0, 50).join(". ")}.`);
}

async function datasetFaults(
  storage: Storage,
  { dataset, metric, tracks }: Record<string, unknown>,
): Promise<string[]> {
  if (typeof dataset !== "string" || dataset === "") return [];
  if (nameFault("dataset", dataset) || (await currentGold(storage.objects, dataset)).files.length === 0) {
    return [`dataset: There is no gold in ${quote(goldPrefix(dataset))}. Upload it first`];
  }
  const { label, parts } = await knownGold(storage, { dataset });
  const task = label.task && taskOf(label);
  const faults: string[] = [];
  if (task && typeof metric === "string" && !isMetric(task, metric)) {
    faults.push(`metric: There is no metric ${quote(metric)}. Give ${headlineMetric(task)}, or a path in the scores`);
  }
  if (tracks === true && parts.length > CONTEST_LIMITS.tracks) {
    faults.push(`tracks: The dataset has ${parts.length} parts, and the limit is ${CONTEST_LIMITS.tracks} tracks`);
  }
  return faults;
}

/** Submissions were checked and counted under their phase's name and `tracks`, which must therefore stay. */
async function refuseLosses({ table }: Storage, old: Contest, phases: Phase[]): Promise<void> {
  for (const { name, tracks } of old.definition.phases) {
    const kept = phases.find((phase) => phase.name === name);
    if (kept?.tracks === tracks) continue;
    const submissions = await listSubmissions(table, { contest: old.name, phase: name });
    if (submissions.length + publicationsOf(old, name).length === 0) continue;
    const change = kept ? "its `tracks` cannot change" : "it cannot be removed or renamed";
    throw new Refusal(409, `The phase ${name} has submissions or results, so ${change}. Close it, and add another.`);
  }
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
