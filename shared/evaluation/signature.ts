import { filesHash, sortedHash } from "../inputs/digests.js";
import { SEED } from "../statistics/random.js";
import { RESAMPLES } from "../statistics/sizes.js";
import type { Plan } from "./plan.js";

/** Raise it with any change that moves a score, an interval or a p-value: stored runs are then scored again. */
export const RULES_VERSION = 3;

/** Names all but the predictions that a figure depends on. `known` holds the digests of gold that has been read. */
export async function signatureOf({ task, scorer, options, gold }: Plan, known?: Map<string, string>): Promise<string> {
  const fields = {
    spantally: RULES_VERSION,
    task: task.name,
    rules: task.rules,
    ...(await scorer.signature()),
    "gold-format": options.goldFormat?.toLowerCase(),
    "pred-format": options.predFormat?.toLowerCase(),
    "gold-offsets": options.goldOffsets,
    "pred-offsets": options.predOffsets,
    offsets: options.trustOffsets ? "trusted" : undefined,
    files: options.filesAre,
    keys: sortedHash(options.keys && Object.entries(options.keys)),
    gold: await filesHash(gold, known),
    resamples: RESAMPLES,
    seed: SEED,
  };
  return Object.entries(fields)
    .flatMap(([key, value]) => (value === undefined ? [] : [`${key}:${value}`]))
    .join("|");
}

export const goldHashOf = (signature: string): string => /\|gold:([^|]*)/.exec(signature)?.[1] ?? "";
