import { decodeEvidence, type Evidence } from "../../evaluation/evidence.js";
import { isOnlyRight } from "../../evaluation/only-right.js";
import { hasScores } from "../../evaluation/report.js";
import type { PartEvidence } from "../../statistics/evidence.js";
import type { Storage } from "../../storage/storage.js";
import { quote } from "../../text/problems.js";
import { concurrently } from "../concurrently.js";
import { EVIDENCE_PART, readResult } from "../pipeline/results.js";
import { findRun } from "../queries/runs.js";
import { type DatasetRecord, statusOf } from "../records.js";
import { Refusal } from "../refusal.js";
import type { AskedErrors } from "./schema.js";

/** For each part, the test of a gold item that `rightIn` and `wrongIn` ask for. Nothing if neither is given. */
export async function itemTests(
  storage: Storage,
  dataset: string,
  record: DatasetRecord | undefined,
  { rightIn, wrongIn }: AskedErrors,
): Promise<((part: string) => (item: number) => boolean) | undefined> {
  if (rightIn === undefined && wrongIn === undefined) return undefined;

  async function evidenceOf(run: string): Promise<[run: string, Evidence]> {
    const target = { dataset, run };
    const found = await findRun(storage, target);
    const status = statusOf(found, record);
    const bytes =
      hasScores(status) && (await readResult(storage, target, String(found.outcome?.result), EVIDENCE_PART));
    if (bytes) return [run, decodeEvidence(bytes)];
    throw new Refusal(409, `The run ${quote(run)} has no scores now. Only runs with scores can be compared.`);
  }

  const [won, lost] = await Promise.all(
    [rightIn, wrongIn].map((runs) => concurrently(runs?.split("/") ?? [], evidenceOf)),
  );
  return (part) => {
    const ofPart = ([run, { parts }]: [string, Evidence]): PartEvidence => {
      const evidence = parts.get(part);
      if (evidence) return evidence;
      throw new Refusal(409, `The run ${quote(run)} has no part ${quote(part)}. Ask for a part that both runs have.`);
    };
    return isOnlyRight(won.map(ofPart), lost.map(ofPart));
  };
}
