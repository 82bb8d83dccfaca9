import type { RunInputs } from "../../evaluation/evaluate.js";
import type { ObjectStore } from "../../storage/objects.js";
import { currentObjects } from "../changes/journal.js";
import type { RunTarget } from "../layout.js";
import { inputFiles } from "./contents.js";
import { type BucketFile, fingerprint, listRun } from "./files.js";
import { currentGold, openGold } from "./gold.js";
import { isResultOf } from "./results.js";

/** A run's files, if they are the ones that gave this result against the gold of this fingerprint. */
export async function predictionsOf(
  objects: ObjectStore,
  target: RunTarget,
  result: string,
  gold: string,
): Promise<BucketFile[] | undefined> {
  const { predictions } = await listRun(await currentObjects(objects, target), target);
  return isResultOf(result, fingerprint(predictions, gold)) ? predictions : undefined;
}

/** A run's files and its gold, if they are still the ones that gave this result. */
export async function reopenRun(
  objects: ObjectStore,
  { dataset, run }: RunTarget,
  result: string,
): Promise<RunInputs | undefined> {
  const gold = await currentGold(objects, dataset);
  const predictions = await predictionsOf(objects, { dataset, run }, result, gold.fingerprint);
  if (!predictions) return undefined;
  return { ...(await openGold(objects, gold)).inputs, predictions: await inputFiles(objects, predictions) };
}
