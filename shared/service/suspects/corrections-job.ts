import { type Corrected, changedOptions, correctGold, goldOf } from "../../evaluation/audit/correct.js";
import type { Inputs } from "../../evaluation/evaluate.js";
import type { Options } from "../../evaluation/options.js";
import { concurrently } from "../concurrently.js";
import { LIMITS } from "../limits.js";
import { acceptedIn } from "./decisions.js";
import type { Panel } from "./panel.js";
import { type Review, refusalOf } from "./review.js";
import {
  correctionsBasis,
  correctionsFolder,
  readCorrections,
  readList,
  type StoredCorrections,
  storeCorrections,
} from "./stored.js";

/** After this a job begins no further entrant, since one may take most of its time. The next reader sends another. */
const TURN_MS = 30_000;

/** Makes the corrected gold, and scores against it those entrants that have no score yet. */
export async function rescore(review: Review, panel: Panel, gold: Inputs): Promise<void> {
  const deadline = Date.now() + TURN_MS;
  const accepted = await acceptedIn(review, (await readList(review))?.suspects ?? []);
  if (accepted.length === 0) return;
  const basis = correctionsBasis(review, panel, accepted);
  const corrected = await correctGold({ ...gold, maxBytes: LIMITS.correctedBytes }, accepted);
  if (!corrected.valid) throw refusalOf("The gold cannot be corrected.", corrected.problems);
  const stored = (await readCorrections(review, basis)) ?? (await storeGold(review, basis, corrected, gold.options));

  const score = await panel.scorerFor({ ...gold, gold: goldOf(corrected), options: corrected.options });
  for (const entrant of panel.entrants.filter(({ result }) => !Object.hasOwn(stored.scores, result))) {
    stored.scores[entrant.result] = await score(entrant);
    if (Date.now() > deadline) break;
  }
  await storeCorrections(review, basis, stored);
}

/** Puts the files that differ in place of any earlier corrected gold. */
async function storeGold(
  review: Review,
  basis: string,
  corrected: Corrected,
  old?: Options,
): Promise<StoredCorrections> {
  const { objects } = review.storage;
  await concurrently(await objects.list(correctionsFolder(review)), ({ key }) => objects.remove(key));
  const changed = corrected.files.filter(({ isChanged, isConverted }) => isChanged || isConverted);
  const files = await concurrently([...changed.entries()], async ([at, { name, bytes, isConverted }]) => {
    const key = `${correctionsFolder(review, basis)}${at}`;
    await objects.put(key, bytes);
    return { file: name, size: bytes.length, converted: isConverted, key };
  });
  const patch = changedOptions(old, corrected.options);
  const optionsPatch = Object.keys(patch).length > 0 ? patch : undefined;
  const stored = { files, skipped: corrected.skipped, optionsPatch, scores: {} };
  await storeCorrections(review, basis, stored);
  return stored;
}
