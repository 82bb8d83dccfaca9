import type { ObjectStore } from "../../storage/objects.js";
import type { Storage } from "../../storage/storage.js";
import { quote } from "../../text/problems.js";
import { apply, type Change, changing } from "../changes/change.js";
import { currentObjects } from "../changes/journal.js";
import { type RunTarget, receiptKey, tagsKey } from "../layout.js";
import { type Edit, edited } from "../merge-patch.js";
import { listRun, type RunFiles } from "../pipeline/files.js";
import { queueOrFail } from "../pipeline/jobs.js";
import { runSummary } from "../pipeline/reports.js";
import { checkTags, readTags, tagsAdvice } from "../pipeline/tags.js";
import { findRun, noRun } from "../queries/runs.js";
import { getRun } from "../records.js";
import { Refusal } from "../refusal.js";
import type { Completion, RunSummary, Tags } from "../schema.js";
import { completeUpload, copiesInto, keysBesides } from "./completion.js";
import { otherTracks, pairingOf } from "./tracks.js";

type Sent = { tags: Edit; submittedBy?: string };

/** Makes an upload the run, or with `keep` a part of it, in one step. */
export async function completeRun(
  storage: Storage,
  target: RunTarget,
  request: Completion & Sent,
): Promise<RunSummary> {
  const { objects } = storage;
  const { upload, keep, replace, submittedBy } = request;
  const provenance = await completeUpload(storage, target, { upload, submittedBy }, async (staged) => {
    const old = await listRun(objects.list, target);
    if (replace === false && old.predictions.length > 0) {
      throw new Refusal(409, `There is a run ${quote(target.run)} already. Choose another name, or replace it.`);
    }
    const tags = await edited(request.tags, () => storedTags(objects, old));
    const newTags = tagsChange(target, old, tags === undefined ? undefined : validTags(tags));
    const kept = keep
      ? await otherTracks(objects, await pairingOf(storage, target), old.predictions, { upload, staged })
      : [];
    // A run that was one file moves into its folder, beside the new ones, and so does a zip that was made again.
    const files = [...kept, ...staged];
    return {
      add: new Map([...copiesInto(target, files), ...newTags]),
      remove: keysBesides(target, files, old.keys),
      files,
    };
  });
  const { tags } = await readTags(objects, (await listRun(objects.list, target)).tags);
  return { ...(await summaryOf(storage, target, tags)), ...provenance };
}

/** The run's tags as they are now. Those of its report are of the last time that it was scored. */
export async function tagsOf({ objects }: Storage, target: RunTarget): Promise<Tags> {
  const files = await listRun(await currentObjects(objects, target), target);
  if (files.predictions.length === 0) throw noRun(target);
  return storedTags(objects, files);
}

/** Changes the run's tags. Its scores are not worked out again. */
export function tagRun(storage: Storage, target: RunTarget, edit: Edit): Promise<RunSummary> {
  const { objects } = storage;
  return changing(storage, target, async () => {
    const old = await listRun(objects.list, target);
    if (old.predictions.length === 0) throw noRun(target);
    const tags = validTags(await edited(edit, () => storedTags(objects, old)));
    await objects.put(tagsKey(target), JSON.stringify(tags));
    await queueOrFail(storage, target, { listed: true });
    return summaryOf(storage, target, tags);
  });
}

/** A file that cannot be read is not taken for an empty one, since a patch would then erase it. */
async function storedTags(objects: ObjectStore, files: RunFiles): Promise<Tags> {
  const {
    tags,
    notes: [fault],
  } = await readTags(objects, files.tags);
  if (fault) throw new Refusal(409, `Mend or delete ${fault.file} in the bucket first. ${fault.message}`);
  return tags;
}

export function deleteRun(storage: Storage, target: RunTarget): Promise<void> {
  return changing(storage, target, async () => {
    const { keys, tags } = await listRun(storage.objects.list, target);
    if (keys.length === 0 && !tags && !(await getRun(storage.table, target))?.listed) throw noRun(target);
    await apply(storage, target, { add: new Map(), remove: [...keys, tagsKey(target), receiptKey(target)] });
  });
}

/** A run that never had tags gets no empty file. */
function tagsChange(target: RunTarget, old: RunFiles, tags: Tags | undefined): Change["add"] {
  const isNeeded = tags !== undefined && (old.tags !== undefined || Object.keys(tags).length > 0);
  return new Map(isNeeded ? [[tagsKey(target), JSON.stringify(tags)]] : []);
}

const summaryOf = async (storage: Storage, target: RunTarget, tags: Tags): Promise<RunSummary> => ({
  ...runSummary(await findRun(storage, target)),
  tags,
});

function validTags(given: unknown): Tags {
  const tags = checkTags(given);
  if (typeof tags === "string") throw new Refusal(400, tagsAdvice(tags));
  return tags;
}
