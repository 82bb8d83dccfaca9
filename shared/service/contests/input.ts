import { currentGold } from "../pipeline/gold.js";
import { Refusal } from "../refusal.js";
import { type PreparedGold, prepareGold } from "./jobs/gold.js";
import { type PhaseRequest, windowFor } from "./request.js";
import { whyShut } from "./times.js";

/** The phase's blind input. A job makes it when the contest is defined; a request that comes sooner makes it itself. */
export async function findInput(request: PhaseRequest): Promise<PreparedGold["input"]> {
  const {
    storage: { objects },
    caller,
    phase,
  } = request;
  const window = await windowFor(request);
  if (window.state === "upcoming" && caller.kind !== "staff") {
    throw new Refusal(403, `The input is not there yet: the phase ${phase.name} ${whyShut(window)}.`);
  }
  const prepared = await prepareGold(objects, await currentGold(objects, phase.dataset));
  if (!prepared) throw new Refusal(409, "The phase's data is not ready. The organisers must mend its dataset first.");
  return prepared.input;
}
