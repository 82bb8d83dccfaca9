import type { Storage } from "../../../storage/storage.js";
import { fingerprint } from "../../pipeline/files.js";
import type { Gold } from "../../pipeline/gold.js";
import { getDataset } from "../../records.js";
import { type Contest, changeContest, type SeenGold } from "../records/contests.js";
import type { LogEntry } from "../schema/contest.js";
import type { Phase } from "../schema/definition.js";
import { isoOf } from "../times.js";

/** Logs a change of a phase's gold or of its options, whether it came through the API or the bucket. */
export async function logNewGold(storage: Storage, contest: Contest, phase: Phase, gold: Gold): Promise<void> {
  const { name, dataset } = phase;
  // The gold's own fingerprint also changes with the scoring rules.
  const seen = { phase: name, dataset, fingerprint: fingerprint(gold.files, "") };
  const lastOf = ({ golds }: Contest): SeenGold | undefined => golds?.find((known) => known.phase === name);
  if (lastOf(contest)?.fingerprint === seen.fingerprint) return;
  const { submittedAt, submittedBy, note } = (await getDataset(storage.table, dataset))?.outcome ?? {};
  await changeContest(storage, contest.name, (current) => {
    const last = lastOf(current);
    if (last?.fingerprint === seen.fingerprint) return current;
    const isNewUpload = submittedAt !== undefined && submittedAt !== last?.submittedAt;
    const change = gold.files.length > 0 ? `the files or options of ${dataset} changed` : `${dataset} was deleted`;
    const entry: LogEntry = {
      at: isoOf(Date.now()),
      by: (isNewUpload && submittedBy) || "unknown",
      action: "replace-gold",
      phase: name,
      detail: isNewUpload && note ? `${change}. ${note}` : change,
    };
    // The definition's own entry tells of a phase that is new, or has another dataset.
    const log = last?.dataset === dataset ? [...current.log, entry] : current.log;
    const others = (current.golds ?? []).filter((known) => known !== last);
    return { ...current, golds: [...others, { ...seen, submittedAt }], log };
  });
}
