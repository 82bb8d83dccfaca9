import { useEffect, useState } from "preact/hooks";
import type { PhaseView } from "../../shared/service/contests/schema/contest.js";
import { get } from "../api/client.js";
import { token } from "../api/token.js";
import { asCaller } from "../caller.js";

/** Deadlines are the server's, and this device's clock may be wrong. */
let serverAhead = 0;

export const serverNow = (): number => Date.now() + serverAhead;

/** Sets the clock by a reply, and leaves its time out, so that it differs from the last only if there is news. */
export async function getWithTime<Reply extends { now: string }>(path: string, bearer = token.get()): Promise<Reply> {
  const reply = await get<Reply>(asCaller(path, bearer), bearer);
  serverAhead = Date.parse(reply.now) - Date.now();
  return JSON.parse(JSON.stringify(reply, (key, value) => (key === "now" ? undefined : value)));
}

/** Gives what `read` makes of the time, and draws the component again when that changes. */
export function useClock<Reading extends string>(read: (now: number) => Reading): Reading {
  const [, setReading] = useState(read(serverNow()));
  useEffect(() => {
    const timer = setInterval(() => setReading(read(serverNow())), 500);
    return () => clearInterval(timer);
  }, [read]);
  return read(serverNow());
}

export function stateAt({ opensAt, closesAt, held }: PhaseView, now: number): PhaseView["state"] {
  if (held || (opensAt && now < Date.parse(opensAt))) return "upcoming";
  return closesAt && now > Date.parse(closesAt) ? "closed" : "open";
}

const UNITS = { d: 86_400, h: 3600, min: 60, s: 1 };

/** The two largest units, rounded down, so that nobody thinks they have more time than they have. */
export function durationText(milliseconds: number): string {
  let seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const counts = Object.entries(UNITS).map(([unit, length]) => {
    const count = Math.floor(seconds / length);
    seconds -= count * length;
    return { count, unit };
  });
  const shown = counts.slice(counts.findIndex(({ count }) => count > 0)).slice(0, 2);
  return shown.map(({ count, unit }) => `${count} ${unit}`).join(" ");
}
