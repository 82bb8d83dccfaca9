import { randomBytes } from "node:crypto";
import { FORMAT } from "../../../storage/table.js";
import { plural, quote } from "../../../text/problems.js";
import { currentGold } from "../../pipeline/gold.js";
import { Refusal } from "../../refusal.js";
import { basisOf } from "../datasets.js";
import { prepareGold } from "../jobs/gold.js";
import { sendJob } from "../jobs/job.js";
import { changeContest, filesFolder, publicationsOf } from "../records/contests.js";
import { logEntry, type PhaseRequest } from "../request.js";
import type { PublishRequest, Results } from "../schema/results.js";
import { whyUnscored } from "../submissions/views.js";
import { allEntries } from "./entries.js";
import { readResults } from "./read.js";
import { type Grounds, SNAPSHOT_FILES, type Snapshot } from "./snapshot.js";
import { boardsOf, type Field, metricOf } from "./standings.js";

/** Freezes the standings as the next version of the official results. */
export async function publish(request: PhaseRequest, { note = "", force }: PublishRequest): Promise<Results> {
  const { storage, key, phase, contest, now } = request;
  const gold = await currentGold(storage.objects, phase.dataset);
  const prepared = await prepareGold(storage.objects, gold);
  if (!prepared)
    throw new Refusal(409, `The gold of ${quote(phase.dataset)} is not valid. See the dataset's problems.`);
  const entries = (await allEntries(storage.table, key)).map(
    ({ team: { id, name, affiliation, baseline, disqualified }, submissions }) => ({
      team: { id, name, affiliation, baseline, disqualified },
      submissions,
    }),
  );
  const field: Field = { phase, parts: prepared.parts, entries, basis: basisOf(gold.fingerprint, phase) };
  const unscored = unscoredIn(field);
  if (unscored.length > 0 && !force) {
    await sendJob(storage, { kind: "phase", ...key });
    const count = `${plural(unscored.length, "submission")} would be left out for want of a score.`;
    throw new Refusal(409, `${count} Publish later, or with force. ${unscored.slice(0, 3).join(" ")}`);
  }

  const { definition } = contest;
  const grounds: Grounds = { definition, field, gold: prepared };
  const snapshot: Snapshot = {
    ...{ title: definition.title, phase: phase.name, tracks: phase.tracks, signature: prepared.signature },
    metric: metricOf(field),
    boards: boardsOf(field),
  };
  const folder = `${filesFolder(key)}results/${randomBytes(8).toString("hex")}/`;
  await storage.objects.put(folder + SNAPSHOT_FILES.grounds, JSON.stringify({ format: FORMAT, ...grounds }));
  await storage.objects.put(folder + SNAPSHOT_FILES.published, JSON.stringify(snapshot));

  const published = await changeContest(storage, key.contest, (current) => {
    if (current.publications.some((known) => known.folder === folder)) return current;
    const version = publicationsOf(current, phase.name).length + 1;
    const without = unscored.length > 0 ? `, without ${plural(unscored.length, "unscored submission")}` : "";
    const entry = logEntry(request, {
      action: "publish",
      phase: phase.name,
      detail: `version ${version}${without}. ${note}`.trim(),
    });
    const publication = { phase: phase.name, version, publishedAt: now, note, folder };
    return { ...current, publications: [...current.publications, publication], log: [...current.log, entry] };
  });
  const version = Number(published.publications.find((known) => known.folder === folder)?.version);
  await sendJob(storage, { kind: "ties", ...key, version });
  return readResults({ ...request, contest: published }, version);
}

function unscoredIn({ entries, basis }: Field): string[] {
  return entries
    .filter(({ team }) => !team.disqualified)
    .flatMap(({ team, submissions }) =>
      submissions.flatMap((submission) => {
        const reason = whyUnscored(submission, basis);
        return reason === undefined ? [] : [`${submission.id}, of ${quote(team.name)}: ${reason}`];
      }),
    );
}
