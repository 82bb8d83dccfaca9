import { sum } from "../../statistics/ratios.js";
import { labelOf } from "../../tasks/lookup.js";
import type { Findings } from "../../tasks/review/findings.js";
import type { InputFile } from "../../text/input-file.js";
import { listed, type ProblemLog, Problems, quote } from "../../text/problems.js";
import type { Options } from "../options.js";
import type { Inputs } from "../plan.js";
import { DEFAULT_LIMIT, ofRun, planReview, type Review, readParts, refuseRedact } from "../review.js";
import { signatureOf } from "../signature.js";
import { inconsistencies } from "./inconsistencies.js";
import type { Audit } from "./schema.js";
import { type AuditedPart, rowsWithIds, suspectsOf, topRows } from "./suspects.js";
import { unitsInTraining } from "./training.js";
import { Votes } from "./votes.js";

export type AuditRun = {
  name: string;
  /** The runs of one voter, such as a team or a system's seeds, give one vote. By default, the run's name. */
  voter?: string;
  predictions: readonly InputFile[];
  /** Over those of the gold. */
  options?: Options;
};

/** Plain data, so that it can come from another thread. `parts` is there only if the run has no errors. */
export type RunFindings = { parts?: Map<string, Findings>; log: ProblemLog };

/** Reads one run, given by its position. */
export type RunLane = (run: number) => Promise<RunFindings>;

export type AuditInputs = Inputs & {
  runs: AuditRun[];
  /** Other threads, which read runs beside this one. */
  lanes?: RunLane[];
};

export type Choice = {
  minVotes?: number;
  /** The most rows of each list. */
  limit?: number;
  /** Lists only the suspects with these ids, whatever their votes. */
  ids?: string[];
  /** Leaves out a run with errors, which would otherwise make the audit invalid. */
  skipInvalid?: boolean;
};

/** Lists what the runs agree on against the gold, and what else casts doubt on it. Bad input gives an `invalid` audit. */
export async function audit(inputs: AuditInputs, choice: Choice = {}): Promise<Audit> {
  const { minVotes = 1, limit = DEFAULT_LIMIT, ids } = choice;
  const problems = new Problems();
  const voterNames = inputs.runs.map(({ name, voter }) => voter ?? name);
  const voters = voterNames.map((voter) => voterNames.indexOf(voter));
  // The other threads start on the runs while this one reads the gold.
  const waiting = [...inputs.runs.keys()];
  const outcomes: Omit<RunFindings, "parts">[] = [];
  const answered: (string[] | undefined)[] = [];
  const table = new Votes(voters);
  const reading = readGold(inputs, problems);
  async function drain(lane: RunLane): Promise<void> {
    for (let run = waiting.shift(); run !== undefined; run = waiting.shift()) {
      const [{ parts: found, log }, gold] = await Promise.all([lane(run), reading]);
      if (gold === undefined) return;
      outcomes[run] = { log };
      answered[run] = found && [...found.keys()];
      for (const part of gold.parts) {
        const findings = found?.get(part.part);
        if (findings === undefined) continue;
        table.add(run, part.firstUnit, findings);
        part.voters.add(voters[run]);
      }
    }
  }
  async function inThisThread(): Promise<Pick<Audit, "inconsistencies" | "inTraining"> | undefined> {
    const gold = await reading;
    if (gold === undefined) return undefined;
    const inTraining = await problems.step((own) =>
      unitsInTraining(inputs, gold.parts, gold.review.reviewer, limit, own),
    );
    const found = { inconsistencies: inconsistencies(gold.parts, limit), ...(inTraining && { inTraining }) };
    await drain((run) => findingsOf(inputs, inputs.runs[run], gold.review));
    return found;
  }
  const [gold, ofGold] = await Promise.all([reading, inThisThread(), ...(inputs.lanes ?? []).map(drain)]);

  const ofGoldAlone = problems.list();
  for (const [run, { log }] of outcomes.entries()) {
    const { name } = inputs.runs[run];
    const [cause] = log.error.listed;
    if (!choice.skipInvalid || cause === undefined) problems.merge(ofRun(name, log, ofGoldAlone));
    else problems.warn("run-left-out", { file: name }, `the run has errors, and no vote: ${cause.message}`);
  }
  const blank = { task: null, ...(gold && labelOf(gold.review.task)), signature: "", problems: problems.list() };
  if (gold === undefined || ofGold === undefined || problems.errorCount > 0) {
    const lists = { byVotes: [], suspects: [], inconsistencies: { total: 0, rows: [] } };
    return { status: "invalid", ...blank, parts: [], runs: [], voters: 0, total: 0, ...lists };
  }

  const { review, parts } = gold;
  const votes = table.count();
  const byVotes = Array<number>(new Set(voters).size + 1).fill(0);
  for (let row = 0; row < votes.length; row++) byVotes[votes[row]]++;
  const rows = ids ? rowsWithIds(table, parts, ids) : topRows(table, votes, byVotes, minVotes, limit);
  const names = inputs.runs.map(({ name }) => name);
  const runs = names.flatMap((name, run) => {
    const missing = parts.map(({ part }) => part).filter((part) => !answered[run]?.includes(part));
    return answered[run] ? [{ name, voter: voterNames[run], missing }] : [];
  });
  return {
    status: "audited",
    ...blank,
    signature: await signatureOf(review),
    parts: parts.map(({ part }) => part),
    runs,
    voters: new Set(runs.map(({ voter }) => voter)).size,
    total: ids ? rows.length : sum(byVotes.slice(minVotes)),
    byVotes: byVotes.flatMap((count, each) => (count > 0 ? [{ votes: each, count }] : [])).reverse(),
    suspects: suspectsOf(table.tally(rows, votes).slice(0, ids ? undefined : limit), parts, review.reviewer, names),
    ...ofGold,
  };
}

async function readGold(
  inputs: Inputs,
  problems: Problems,
): Promise<{ review: Review; parts: AuditedPart[] } | undefined> {
  refuseRedact(inputs, problems);
  const review = await planReview(inputs, undefined, problems);
  const read = review && (await readParts(review, problems));
  if (review === undefined || read === undefined || problems.errorCount > 0) return undefined;
  let units = 0;
  const parts = read.map((part) => {
    units += part.corpus.size;
    return { ...part, firstUnit: units - part.corpus.size, voters: new Set<number>() };
  });
  return { review, parts };
}

/** Where one run differs from the gold. The files of `known` have been hashed already, which spares doing it again. */
export async function findingsOf(
  inputs: Inputs,
  run: Pick<AuditRun, "predictions" | "options">,
  known?: Pick<Review, "gold">,
): Promise<RunFindings> {
  const problems = new Problems();
  const parts = new Map<string, Findings>();
  const review = await planReview(
    { ...inputs, options: { ...inputs.options, ...run.options } },
    run.predictions,
    problems,
  );
  for (const { gold, predictions } of review?.jobs ?? []) {
    const own = gold.map(({ part, file }) => ({
      part,
      file: { ...file, open: (known?.gold.find((each) => each.part === part)?.file ?? file).open },
    }));
    const found = await problems.step(async (each) => review?.reviewer.find({ gold: own, predictions }, each));
    for (const [part, findings] of found ?? []) parts.set(part, findings);
  }
  if (!inputs.keepDoubts) problems.refuseDoubts();
  const missing = review?.gold.map(({ part }) => part).filter((part) => !parts.has(part)) ?? [];
  if (problems.errorCount === 0 && missing.length > 0) {
    const place = { file: review?.predictions[0]?.file.name ?? "predictions" };
    const remedy = `Name each file after its part (${listed(missing)}).`;
    if (parts.size === 0) problems.error("nothing-pairs", place, `no prediction file pairs with the gold. ${remedy}`);
    else
      problems.warn(
        "missing-part",
        place,
        `the run has no predictions for ${listed(missing.map(quote))}, and no vote there.`,
      );
  }
  return { ...(problems.errorCount === 0 && { parts }), log: problems.log };
}
