import { sha256 } from "../../inputs/digests.js";
import type { Storage } from "../../storage/storage.js";
import { currentGold } from "../pipeline/gold.js";
import { Refusal } from "../refusal.js";
import { withClasses } from "./blind-input.js";
import { type PreparedGold, prepareGold } from "./jobs/gold.js";
import { readKeptBytes } from "./records/store.js";
import { type PhaseRequest, windowFor } from "./request.js";
import { whyShut } from "./times.js";

type Input = PreparedGold["input"];

/** The phase's blind input. A job makes it when the contest is defined; a request that comes sooner makes it itself. */
export async function findInput(request: PhaseRequest): Promise<Input> {
  const {
    storage: { objects },
    caller,
    phase,
  } = request;
  const window = await windowFor(request);
  if (window.state === "upcoming" && caller.kind !== "staff") {
    throw new Refusal(403, `The input is not there yet: the phase ${phase.name} ${whyShut(window)}.`);
  }
  const { prepared } = await prepareGold(objects, await currentGold(objects, phase.dataset));
  if (!prepared) throw new Refusal(409, "The phase's data is not ready. The organisers must mend its dataset first.");
  return phase.classes ? listingClasses(request.storage, prepared.input, phase.classes) : prepared.input;
}

async function listingClasses(storage: Storage, input: Input, classes: string[]): Promise<Input> {
  const key = `contests/inputs/${sha256(JSON.stringify([input.key, classes]))}/input.zip`;
  const [known] = await storage.objects.list(key);
  if (known) return { key, size: known.size };
  const zip = await withClasses(await readKeptBytes(storage, input.key), classes);
  await storage.objects.put(key, zip);
  return { key, size: zip.length };
}
