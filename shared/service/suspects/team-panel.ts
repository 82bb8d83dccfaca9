import { type BlindGold, blindGold, optionsAsChecked } from "../../evaluation/blind.js";
import type { Inputs } from "../../evaluation/evaluate.js";
import type { Options } from "../../evaluation/options.js";
import type { Report } from "../../evaluation/schema.js";
import type { Storage } from "../../storage/storage.js";
import { quote } from "../../text/problems.js";
import { checkBlind, openInput, packInput } from "../contests/blind-input.js";
import { knownGold } from "../contests/datasets.js";
import { filesIn, readPreparation } from "../contests/jobs/gold.js";
import type { PhaseKey } from "../contests/records/contests.js";
import { readKept, readKeptBytes } from "../contests/records/store.js";
import type { Submission } from "../contests/records/submissions.js";
import { boardEntries } from "../contests/results/entries.js";
import { boardOf, boardsOf, countedOf, type Entry, type Field, isCurrent } from "../contests/results/standings.js";
import type { Phase } from "../contests/schema/definition.js";
import { scoreChecked } from "../contests/score-checked.js";
import { inputFiles } from "../pipeline/contents.js";
import { JSON_PART } from "../pipeline/results.js";
import { Refusal } from "../refusal.js";
import type { Entrant, Panel, Ranking, Scores } from "./panel.js";

/** A submission that counts, with the tracks for which it does. */
type Counted = { submission: Submission; parts?: string[] };

/** Each team that is not disqualified votes once, with the submission that counts for it in each track. */
export async function teamPanel(storage: Storage, key: PhaseKey, phase: Phase): Promise<Panel> {
  const { objects, table } = storage;
  const [{ parts, basis, metric, fingerprint }, all] = await Promise.all([
    knownGold(storage, phase),
    boardEntries(table, key),
  ]);
  const preparation = await readPreparation(objects, String(fingerprint));
  if (preparation && !preparation.prepared) throw cannotServe(`The gold of ${quote(phase.dataset)}`);
  const entries = all.filter(({ team }) => !team.disqualified);
  const field = { phase, parts, entries, basis };
  const accepted = entries.flatMap(({ submissions }) => submissions).filter(({ status }) => status === "accepted");
  const byResult = new Map(accepted.map((submission) => [resultOf(submission), submission]));
  const entrantOf = (submission: Submission): Entrant => ({
    result: resultOf(submission),
    files: () => filesIn(objects, submission.folder),
  });
  const teams = entries
    .map((entry) => ({ name: entry.team.name, counted: countedFor(field, entry) }))
    .sort((a, b) => bestOf(b.counted) - bestOf(a.counted) || (a.name < b.name ? -1 : 1));
  // Under another gold, another of a team's submissions may be its best.
  const deciding =
    phase.counts === "best" ? accepted : teams.flatMap(({ counted }) => counted.map(({ submission }) => submission));
  let inputOptions: Promise<Options> | undefined;

  return {
    // One whose job has failed is on no board either, and may stay so.
    pending: accepted.some((submission) => !isCurrent(submission, basis) && submission.fault === undefined),
    metric,
    voters: teams.flatMap(({ name, counted }) => {
      const ballots = counted
        .filter(({ submission }) => isCurrent(submission, basis) && submission.score?.error === undefined)
        .map(({ submission, parts }) => ({ ...entrantOf(submission), parts }));
      return ballots.length > 0 ? [{ name, ballots }] : [];
    }),
    async optionsOf({ result, parts: tracks }) {
      inputOptions ??= optionsOfInput(storage, String(fingerprint));
      const { inputs, readAs = [] } = await readKept<Report>(storage, result + JSON_PART);
      const files = inputs.filter(({ part }) => !tracks || tracks.includes(String(part))).map(({ file }) => file);
      return { ...optionsAsChecked(files, { options: await inputOptions, readAs }), ...(tracks && { parts: tracks }) };
    },
    entrants: deciding.filter((submission) => isCurrent(submission, basis)).map(entrantOf),
    async scorerFor(gold) {
      const { input, tidied } = await blindInputOf(gold);
      const { maxBytes, room } = gold;
      return async ({ result, files }) => {
        const predictions = await inputFiles(objects, await files());
        const check = await checkBlind(input, predictions, { ...phase, classes: undefined }, { maxBytes, room });
        const tried = byResult.get(result)?.check?.parts ?? [];
        const { score } = await scoreChecked({ ...gold, predictions }, { parts, tidied }, phase, { ...check, tried });
        return score.figures;
      };
    },
    rankings: async (scores) => rankingsOf(scores ? rescored(field, scores) : field),
  };
}

const resultOf = ({ score }: Submission): string => String(score?.result);

const cannotServe = (gold: string): Refusal => new Refusal(409, `${gold} cannot serve a contest.`);

async function optionsOfInput(storage: Storage, fingerprint: string): Promise<Options> {
  const key = (await readPreparation(storage.objects, fingerprint))?.prepared?.input.key;
  return (await openInput(await readKeptBytes(storage, String(key)))).options ?? {};
}

async function blindInputOf(gold: Inputs): Promise<Pick<BlindGold, "tidied"> & { input: Uint8Array }> {
  const blind = await blindGold(gold);
  if ("problems" in blind) throw cannotServe("The corrected gold");
  return { input: await packInput(blind, Object.values(gold.extras ?? {}).flat()), tidied: blind.tidied };
}

const bestOf = (counted: Counted[]): number =>
  Math.max(-1, ...counted.flatMap(({ submission }) => submission.score?.figures.map(({ value }) => value) ?? []));

function countedFor({ phase, parts, basis }: Field, { submissions }: Entry): Counted[] {
  return submissions.flatMap((submission): Counted[] => {
    const countsFor = (track?: string): boolean => countedOf(phase, submissions, track, basis) === submission;
    if (!phase.tracks) return countsFor() ? [{ submission }] : [];
    const tracks = parts.filter(countsFor);
    return tracks.length > 0 ? [{ submission, parts: tracks }] : [];
  });
}

function rescored(field: Field, scores: Scores): Field {
  const withScore = (submission: Submission): Submission => ({
    ...submission,
    score: submission.score && { ...submission.score, figures: scores[resultOf(submission)] ?? [], error: undefined },
  });
  return {
    ...field,
    entries: field.entries.map(({ team, submissions }) => ({ team, submissions: submissions.map(withScore) })),
  };
}

const rankingsOf = (field: Field): Ranking[] =>
  (field.phase.tracks ? boardsOf(field) : [boardOf(field)]).map(({ part, items }) => ({
    part,
    items: items.map(({ participant: name, rank, value }) => ({ name, rank, value })),
  }));
