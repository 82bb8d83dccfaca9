import { SETTINGS } from "../../inputs/dataset-folder.js";
import type { Storage } from "../../storage/storage.js";
import type { JsonObject } from "../../text/json-value.js";
import { quote } from "../../text/problems.js";
import { apply, changing } from "../changes/change.js";
import { receiptFor } from "../changes/receipts.js";
import { concurrently, manyAtOnce } from "../concurrently.js";
import { decisionsPrefix, goldPrefix, placeOf, receiptKey, runsPrefix } from "../layout.js";
import type { Edit } from "../merge-patch.js";
import { currentGold, type Gold } from "../pipeline/gold.js";
import { queueOrFail } from "../pipeline/jobs.js";
import { noDataset, phasesOn, summarizeDataset } from "../queries/datasets.js";
import { allRuns, getDataset } from "../records.js";
import { Refusal } from "../refusal.js";
import type { DatasetSummary } from "../schema.js";
import { dataIn } from "./gold-draft.js";
import { guarded, type Timed } from "./gold-guard.js";
import { editedOptions, optionsText, requireExtras, storedOptions } from "./options.js";
import { deleteRun } from "./runs.js";

async function existingGold({ objects }: Storage, dataset: string): Promise<Gold> {
  const gold = await currentGold(objects, dataset);
  if (gold.files.length === 0) throw noDataset(dataset);
  return gold;
}

/** The options as they are now. Those of the dataset's description are of its last check. */
export const optionsOf = async (storage: Storage, dataset: string): Promise<JsonObject> =>
  storedOptions(storage.objects, (await existingGold(storage, dataset)).files);

/** Changes the dataset's options, and so has its runs scored again. */
export function setOptions(request: Timed, dataset: string, edit: Edit): Promise<DatasetSummary> {
  const { storage } = request;
  const { objects } = storage;
  return changing(storage, { dataset }, async () => {
    const old = await existingGold(storage, dataset);
    const options = (await editedOptions(objects, old.files, edit)) ?? {};
    requireExtras(objects, options, old.files);
    await guarded(request, { dataset, old, files: old.files, options });
    await objects.put(goldPrefix(dataset) + SETTINGS, optionsText(options));
    await queueOrFail(storage, { dataset }, { listed: true });
    return summarizeDataset(storage, dataset);
  });
}

export function removeGoldFile(request: Timed, dataset: string, name: string, submittedBy?: string): Promise<void> {
  const { storage } = request;
  return changing(storage, { dataset }, async () => {
    const old = await existingGold(storage, dataset);
    const files = old.files.filter(({ file }) => file !== name);
    if (files.length === old.files.length) throw new Refusal(404, `The gold has no file ${quote(name)}.`);
    if (dataIn(files).length === 0)
      throw new Refusal(409, "This is the last gold file. Replace it, or delete the dataset.");
    await guarded(request, { dataset, old, files });
    const receipt = await receiptFor(storage.objects, dataIn(files), {
      submittedAt: new Date().toISOString(),
      submittedBy,
    });
    await apply(
      storage,
      { dataset },
      { add: new Map([[receiptKey({ dataset }), receipt]]), remove: [goldPrefix(dataset) + name] },
    );
  });
}

/** Deletes the runs, each whole, and then the gold. If it is cut short, it can be called again. */
export function deleteDataset(storage: Storage, dataset: string, { force = false } = {}): Promise<void> {
  const { objects, table } = storage;
  const keysUnder = async (prefix: string): Promise<string[]> => (await objects.list(prefix)).map(({ key }) => key);
  return changing(storage, { dataset }, async () => {
    const [gold, ofRuns] = [await keysUnder(goldPrefix(dataset)), await keysUnder(runsPrefix(dataset))];
    if (gold.length + ofRuns.length === 0 && !(await getDataset(table, dataset))?.listed) throw noDataset(dataset);
    if (!force) await refuseIfInContest(storage, dataset);
    await objects.checkChange([], [...gold, ...ofRuns]);
    const runs = new Set([
      ...ofRuns.map(placeOf).flatMap((place) => ("run" in place ? [place.run] : [])),
      ...(await allRuns(table, dataset)).flatMap((run) => (run.listed ? [run.name] : [])),
    ]);
    await concurrently([...runs], (run) => deleteRun(storage, { dataset, run }));
    await manyAtOnce(await keysUnder(decisionsPrefix(dataset)), (key) => objects.remove(key));
    // Not listed anew: a run that is being submitted meanwhile must not lose some of its files.
    const strays = ofRuns.filter((key) => !("run" in placeOf(key)));
    const remove = [...gold, ...strays, receiptKey({ dataset })];
    await apply(storage, { dataset }, { add: new Map(), remove });
  });
}

async function refuseIfInContest(storage: Storage, dataset: string): Promise<void> {
  const [user] = await phasesOn(storage, dataset);
  if (user === undefined) return;
  const use = `The phase ${user.phase} of the contest ${user.contest} uses this dataset`;
  const remedy = "Give the phase another dataset. The command and the API can also force the deletion.";
  throw new Refusal(409, `${use}, and cannot score or publish without it. ${remedy}`);
}
