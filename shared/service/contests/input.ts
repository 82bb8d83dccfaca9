import { currentGold } from "../pipeline/gold.js";
import { Refusal } from "../refusal.js";
import { type PreparedGold, prepareGold } from "./jobs/gold.js";
import { type PhaseRequest, windowOf } from "./request.js";

/** The phase's blind input. A job makes it when the contest is defined; a request that comes sooner makes it itself. */
export async function findInput({
  storage: { objects },
  caller,
  phase,
  team,
  now,
}: PhaseRequest): Promise<PreparedGold["input"]> {
  const { state, opensAt } = windowOf(phase, team, now);
  if (state === "upcoming" && caller.kind !== "staff") {
    throw new Refusal(403, `The input is there once the phase ${phase.name} opens, at ${opensAt}.`);
  }
  const prepared = await prepareGold(objects, await currentGold(objects, phase.dataset));
  if (!prepared) throw new Refusal(409, "The phase's data is not ready. The organisers must mend its dataset first.");
  return prepared.input;
}
