import type { Storage } from "../../storage/storage.js";
import { taskOf } from "../../tasks/lookup.js";
import { memory } from "../memory.js";
import type { GoldDetails } from "../pipeline/dataset-job.js";
import { JSON_PART, parseJson } from "../pipeline/results.js";
import { getDataset, labelIn } from "../records.js";
import { rankingMetric } from "./results/figures.js";
import type { Phase } from "./schema/definition.js";

/** What the last check of a phase's gold found. `basis` is that of current scores, if the gold was sound. */
export type KnownGold = {
  label: ReturnType<typeof labelIn>;
  parts: string[];
  fingerprint?: string;
  basis?: string;
  metric?: string;
};

export const basisOf = (fingerprint: string, { metric }: Pick<Phase, "metric">): string =>
  `${fingerprint} ${metric ?? ""}`;

const rememberParts = memory<string[]>();

export async function knownGold(
  { table, objects }: Storage,
  phase: Pick<Phase, "dataset" | "metric">,
): Promise<KnownGold> {
  const outcome = (await getDataset(table, phase.dataset))?.outcome;
  if (outcome?.result === undefined) return { label: { task: null }, parts: [], metric: phase.metric };
  const { result, status, gold } = outcome;
  const parts = await rememberParts([result], async () => {
    const bytes = await objects.get(result + JSON_PART);
    return bytes && parseJson<GoldDetails>(bytes).parts.map(({ part }) => part);
  });
  const label = labelIn(outcome);
  return {
    label,
    metric: label.task ? rankingMetric(taskOf(label), phase, outcome) : phase.metric,
    parts: parts ?? [],
    fingerprint: gold,
    basis: status === "ready" ? basisOf(gold, phase) : undefined,
  };
}
