import type { Storage } from "../../storage/storage.js";
import { type Problem, placeText, quote } from "../../text/problems.js";
import { getContest, phaseOf } from "../contests/records/contests.js";
import { REVIEW_PART } from "../pipeline/results.js";
import { noDataset } from "../queries/datasets.js";
import type { DatasetRecord } from "../records.js";
import { Refusal } from "../refusal.js";
import { pathOf, type Subject } from "./jobs.js";
import type { Panel } from "./panel.js";
import { runPanel } from "./run-panel.js";
import { teamPanel } from "./team-panel.js";

/**
 * The review of one version of a gold, whose fingerprint is `gold`. `folder` holds what jobs have worked out. It is a
 * part of the result of that gold's check, so nothing in it can pass for another gold's, and it is swept away with it.
 */
export type Review = { storage: Storage; subject: Subject; record: DatasetRecord; gold: string; folder: string };

/** Nothing while the gold is being checked. */
export function reviewOf(storage: Storage, subject: Subject, record?: DatasetRecord): Review | undefined {
  if (!record?.listed) throw noDataset(subject.dataset);
  const { settled, failure, outcome } = record;
  if (!settled) return undefined;
  if (failure !== undefined || outcome?.status !== "ready") {
    throw new Refusal(409, `The gold of ${quote(subject.dataset)} cannot be scored against. See its problems.`);
  }
  return { storage, subject, record, gold: outcome.gold, folder: `${outcome.result}${REVIEW_PART}${pathOf(subject)}/` };
}

export async function panelOf({ storage, subject: { dataset, phase: key }, record }: Review): Promise<Panel> {
  if (!key) return runPanel(storage, record);
  const contest = await getContest(storage.table, key.contest);
  const phase = contest && phaseOf(contest, key.phase);
  if (phase?.dataset !== dataset) throw new Refusal(409, "The phase has just been changed. Ask again.");
  return teamPanel(storage, key, phase);
}

export function refusalOf(failure: string, problems: Problem[]): Refusal {
  const cause = problems.find(({ severity }) => severity === "error");
  return new Refusal(422, cause ? `${failure} ${placeText(cause)}: ${cause.message}` : failure);
}

export const tooLarge = (fault: string): Refusal =>
  new Refusal(413, `${fault} List the suspects from the files with \`spantally audit\`.`);
