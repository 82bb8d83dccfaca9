import { randomBytes } from "node:crypto";
import { shortHash } from "../../../inputs/digests.js";
import { FORMAT } from "../../../storage/table.js";
import { type Problem, plural, quote } from "../../../text/problems.js";
import { currentGold } from "../../pipeline/gold.js";
import { Refusal } from "../../refusal.js";
import { basisOf } from "../datasets.js";
import { prepareGold } from "../jobs/gold.js";
import { sendJob } from "../jobs/job.js";
import { type Contest, changeContest, filesFolder, type Publication, publicationsOf } from "../records/contests.js";
import { logEntry, type PhaseRequest } from "../request.js";
import type { PublishRequest, Results } from "../schema/results.js";
import { allEntries } from "./entries.js";
import { objectionsTo } from "./objections.js";
import { readResults } from "./read.js";
import { type Grounds, SNAPSHOT_FILES, type Snapshot } from "./snapshot.js";
import { boardsOf, metricOf } from "./standings.js";

const MAX_OBJECTIONS = 100;
const OBJECTIONS_IN_MESSAGE = 5;

/** A version that is asked for. `digest` is of its grounds. */
type Wanted = { phase: string; note: string; version?: number; digest?: string };

/** Freezes the standings as the next version of the official results. A repeat gives the same version. */
export async function publish(request: PhaseRequest, { note = "", force, version }: PublishRequest): Promise<Results> {
  const { storage, key, contest, now } = request;
  const wanted: Wanted = { phase: key.phase, note, version };
  let folder = "";
  let objections: Problem[] = [];
  if (!earlierOf(contest, wanted)) {
    const grounds = await groundsOf(request);
    wanted.digest = shortHash(grounds);
    objections = await objectionsTo(request, grounds);
    if (objections.length > 0 && !force) await refuse(request, objections);
    folder = await storeVersion(request, grounds);
  }

  const published = await changeContest(storage, key.contest, (current) => {
    if (earlierOf(current, wanted)) return current;
    const next = publicationsOf(current, key.phase).length + 1;
    const detail = `version ${next}${overruled(objections)}. ${note}`.trim();
    const publication = { phase: key.phase, version: next, publishedAt: now, note, folder, digest: wanted.digest };
    const log = [...current.log, logEntry(request, { action: "publish", phase: key.phase, detail })];
    return { ...current, publications: [...current.publications, publication], log };
  });
  const made = Number(earlierOf(published, wanted)?.version);
  await sendJob(storage, { kind: "ties", ...key, version: made });
  return readResults({ ...request, contest: published }, made);
}

/** The version that this request has made already: the one of its number, or else the newest if nothing has changed. */
function earlierOf(contest: Contest, { phase, note, version, digest }: Wanted): Publication | undefined {
  const all = publicationsOf(contest, phase);
  const next = all.length + 1;
  if (version !== undefined && version !== next) {
    if (all[version - 1]?.note === note) return all[version - 1];
    throw new Refusal(409, `The next version is ${next}, not ${version}. See what has been published first.`);
  }
  const newest = all.at(-1);
  return digest && newest?.digest === digest && newest.note === note ? newest : undefined;
}

async function groundsOf({ storage, key, phase, contest }: PhaseRequest): Promise<Grounds> {
  const gold = await currentGold(storage.objects, phase.dataset);
  const { prepared } = await prepareGold(storage.objects, gold);
  if (!prepared)
    throw new Refusal(409, `The gold of ${quote(phase.dataset)} cannot be used. See its problems, and the phase's.`);
  const entries = (await allEntries(storage.table, key)).map(
    ({ team: { id, name, affiliation, baseline, disqualified }, submissions }) => ({
      team: { id, name, affiliation, baseline, disqualified },
      submissions,
    }),
  );
  const field = { phase, parts: prepared.parts, entries, basis: basisOf(gold.fingerprint, phase) };
  return { definition: contest.definition, field, gold: prepared };
}

async function refuse({ storage, key }: PhaseRequest, objections: Problem[]): Promise<never> {
  if (objections.some(({ code }) => code === "unscored")) await sendJob(storage, { kind: "phase", ...key });
  const shown = objections.slice(0, OBJECTIONS_IN_MESSAGE).map(({ message }) => message);
  const rest = objections.length - shown.length;
  const message = [...shown, ...(rest > 0 ? [`And ${rest} more.`] : []), "Publish later, or with force."].join(" ");
  throw new Refusal(409, message, objections.slice(0, MAX_OBJECTIONS));
}

/** Gives the version's folder. */
async function storeVersion({ storage: { objects }, key }: PhaseRequest, grounds: Grounds): Promise<string> {
  const { definition, field, gold } = grounds;
  const snapshot: Snapshot = {
    ...{ title: definition.title, phase: key.phase, tracks: field.phase.tracks, signature: gold.signature },
    metric: metricOf(field),
    boards: boardsOf(field),
  };
  const folder = `${filesFolder(key)}results/${randomBytes(8).toString("hex")}/`;
  await objects.put(folder + SNAPSHOT_FILES.grounds, JSON.stringify({ format: FORMAT, ...grounds }));
  await objects.put(folder + SNAPSHOT_FILES.published, JSON.stringify(snapshot));
  return folder;
}

/** For the log: what `force` has overruled. */
function overruled(objections: Problem[]): string {
  const count = (kind: string): number => objections.filter(({ code }) => code === kind).length;
  const words = [
    count("still-open") > 0 && "while teams could submit",
    count("unscored") > 0 && `without ${plural(count("unscored"), "unscored submission")}`,
    count("unlisted-class") > 0 && "with gold classes that are not listed",
    count("doubt") > 0 && `with ${plural(count("doubt"), "submission")} in doubt`,
    count("late-track") > 0 && `with ${plural(count("late-track"), "submission")} not counted for a late track`,
  ];
  return words.flatMap((some) => (some ? `, ${some}` : [])).join("");
}
