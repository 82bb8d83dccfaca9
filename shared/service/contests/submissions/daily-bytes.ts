import { sizeText } from "../../limits.js";
import { Refusal } from "../../refusal.js";
import { nextVersion, untilUncontested } from "../records/store.js";
import { ownTeam, type PhaseRequest } from "../request.js";
import { CONTEST_LIMITS } from "../schema/definition.js";
import { dayOf } from "../times.js";
import { tryTomorrow } from "./tries.js";

/** Counts a submission's bytes toward its team's daily cap, once however often it is repeated. */
export async function countBytes(request: PhaseRequest, id: string, bytes: number): Promise<void> {
  const { storage, key, now } = request;
  const item = { pk: `bytes/${key.contest}/${key.phase}`, sk: `${ownTeam(request).id}/${dayOf(now)}` };
  await untilUncontested(async () => {
    const counted = await storage.table.get(item);
    const ids = String(counted?.ids ?? "");
    if (ids.includes(id)) return true;
    const total = Number(counted?.total ?? 0) + bytes;
    if (total > CONTEST_LIMITS.bytesPerDay) throw pastLimit(bytes, now);
    const fields = { version: nextVersion(counted), ids: `${ids} ${id}`, total };
    return (await storage.table.replace(item, counted && Number(counted.version), fields)) || undefined;
  });
}

function pastLimit(bytes: number, now: string): Refusal {
  const limit = `your team's submissions would pass the limit of ${sizeText(CONTEST_LIMITS.bytesPerDay)} a day`;
  return new Refusal(429, `With these ${sizeText(bytes)}, ${limit}. A zip may still fit. ${tryTomorrow(now)}`);
}
