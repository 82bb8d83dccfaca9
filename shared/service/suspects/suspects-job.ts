import { type AuditRun, audit } from "../../evaluation/audit/audit.js";
import type { Inputs } from "../../evaluation/evaluate.js";
import { sum } from "../../statistics/ratios.js";
import { concurrently } from "../concurrently.js";
import { LIMITS, sizeText } from "../limits.js";
import { inputFiles } from "../pipeline/contents.js";
import type { BucketFile } from "../pipeline/files.js";
import type { Ballot, Panel, Voter } from "./panel.js";
import { type Review, refusalOf, tooLarge } from "./review.js";
import { listBasis, readList, storeList } from "./stored.js";

type Cast = { name: string; ballot: Ballot; files: BucketFile[] };

/** Holds the voters' predictions against the gold, and stores the suspects with the most votes. */
export async function findSuspects(review: Review, panel: Panel, gold: Inputs): Promise<void> {
  const basis = listBasis(review, panel);
  if ((await readList(review))?.basis === basis) return;
  const deadline = Date.now() + LIMITS.votingMs;
  const onProgress = (): void => {
    if (Date.now() > deadline) throw tooLarge("Reading the files takes longer than a job may run.");
  };
  const runs = await runsOf(review, panel, await withinLimits(panel.voters, gold));
  const found = await audit({ ...gold, runs, onProgress }, { limit: LIMITS.suspects, skipInvalid: true });
  if (found.status === "invalid") throw refusalOf("The suspects cannot be listed.", found.problems);

  const voted = new Set(found.runs.map(({ voter }) => voter));
  await storeList(review, {
    basis,
    voters: [...voted],
    leftOut: panel.voters.map(({ name }) => name).filter((name) => !voted.has(name)),
    unlisted: found.total - found.suspects.length,
    inconsistencies: shortened(found.inconsistencies),
    inTraining: found.inTraining && shortened(found.inTraining),
    suspects: found.suspects.map(({ id, example, change, action, votes, voters, runs: names }) => ({
      ...{ id, part: example.part, example, change, action },
      ...{ votes, voters, runs: [...new Set(names)] },
    })),
  });
}

const shortened = <List extends { rows: unknown[] }>(list: List): List => ({
  ...list,
  rows: list.rows.slice(0, LIMITS.doubts),
});

/** The ballots of as many of the best voters as a job can read. It takes two to agree. */
async function withinLimits(voters: Voter[], { gold }: Inputs): Promise<Cast[]> {
  const sizeOf = (files: readonly { size?: number }[]): number => sum(files.map(({ size = 0 }) => size));
  const listed = await concurrently(voters.slice(0, LIMITS.voters), ({ name, ballots }) =>
    concurrently(ballots, async (ballot) => ({ name, ballot, files: await ballot.files() })),
  );
  let bytes = 0;
  const fitting = listed.filter((casts) => {
    // A team's ballots share the tracks between them, while each seed answers all the gold.
    const readings = Math.max(casts.filter(({ ballot }) => !ballot.parts).length, 1);
    bytes += readings * sizeOf(gold) + sizeOf(casts.flatMap(({ files }) => files));
    return bytes <= LIMITS.votingBytes;
  });
  if (fitting.length >= Math.min(2, listed.length)) return fitting.flat();
  const limit = `the limit is ${sizeText(LIMITS.votingBytes)}, with the gold counted once for each run or team`;
  throw tooLarge(`The files are too large for a vote: ${limit}.`);
}

async function runsOf({ storage }: Review, panel: Panel, casts: Cast[]): Promise<AuditRun[]> {
  // All at once, so that the limit on the files that are held is for all voters together.
  const all = casts.flatMap(({ files }) => files);
  const opened = await inputFiles(storage.objects, all);
  return concurrently(casts, async ({ name, ballot, files }) => ({
    name,
    predictions: opened.slice(all.indexOf(files[0])).slice(0, files.length),
    options: await panel.optionsOf?.(ballot),
  }));
}
