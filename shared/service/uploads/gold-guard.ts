import type { Storage } from "../../storage/storage.js";
import { InputError, type Problem } from "../../text/problems.js";
import { checkGold, type GoldCheck } from "../pipeline/gold.js";
import { Refusal } from "../refusal.js";
import type { Draft } from "./gold-draft.js";

/** A request's storage, and the time until its function is ended. */
export type Timed = { storage: Storage; msLeft: () => number };

/** What a check leaves of a request's time, for the copies that follow it. */
const RESERVE_MS = 15_000;
/** So much is read in any case, which is enough to find the task and to check the options. */
const LEAST_BYTES = 2 ** 20;
const OUT_OF_TIME = "out-of-time";

const UNCHECKED: Problem = {
  severity: "warning",
  code: "partly-checked",
  file: "gold",
  message:
    "it is too large to be checked in one request. What was read has no error, and the rest is checked once it is in place.",
};

/** From the worst to the best. A dataset without gold is `waiting`. */
const STATES: GoldCheck["status"][] = ["invalid", "waiting", "ready"];

/** Reads the gold as a change would leave it, and refuses a change that leaves the dataset worse off than it is. */
export async function guarded(request: Timed, { dataset, old, files, options }: Draft): Promise<GoldCheck> {
  const after = await checkInTime(request, { dataset, files, options });
  if (after.status === "ready") return after;
  const before = await checkInTime(request, { dataset, files: old.files });
  if (STATES.indexOf(after.status) >= STATES.indexOf(before.status)) return after;
  const outcome = old.files.length > 0 ? "nothing was changed" : "no dataset was made";
  const state = after.status === "invalid" ? "invalid" : "incomplete";
  throw new Refusal(422, `The gold would be ${state}, so ${outcome}.`, after.problems);
}

async function checkInTime(
  { storage, msLeft }: Timed,
  { dataset, files, options }: Omit<Draft, "old">,
): Promise<GoldCheck> {
  const onProgress = (bytesRead: number): void => {
    if (bytesRead > LEAST_BYTES && msLeft() < RESERVE_MS)
      throw new InputError(OUT_OF_TIME, { file: "gold" }, UNCHECKED.message);
  };
  const check = await checkGold(storage.objects, dataset, { files }, { options, onProgress });
  if (!check.problems.some(({ code }) => code === OUT_OF_TIME)) return check;
  const found = check.problems.filter(({ code }) => code !== OUT_OF_TIME && code !== "more-problems");
  if (found.some(({ severity }) => severity === "error")) return { ...check, problems: found };
  return { ...check, status: "ready", parts: [], problems: [UNCHECKED, ...found] };
}
