const DAY_MS = 86_400_000;

const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?)? ?(Z|UTC|AoE|[+-]\d\d:?\d\d)$/i;
/** "Anywhere on Earth": a deadline holds while it is still that day somewhere. */
const ZONES: Record<string, string> = { aoe: "-12:00", utc: "Z", z: "Z" };

/** The instant that a definition's time names, in milliseconds. A day alone means its start or its end. */
export function instantOf(text: string, edge: "start" | "end"): number | undefined {
  const [, day, minute, seconds = ":00", zone] = TIME.exec(text.trim()) ?? [];
  // Date.parse would take 30 February for a day in March.
  if (day === undefined || new Date(day).toJSON()?.slice(0, 10) !== day) return undefined;
  const wholeDay = edge === "start" ? "00:00:00" : "23:59:59.999";
  const offset = ZONES[zone.toLowerCase()] ?? zone.replace(/(?<=[+-]\d\d)(?=\d)/, ":");
  const instant = Date.parse(`${day}T${minute === undefined ? wholeDay : minute + seconds}${offset}`);
  return Number.isNaN(instant) ? undefined : instant;
}

export const isoOf = (instant: number): string => new Date(instant).toISOString();

/** A day of limits runs from 00:00 UTC. */
export const dayOf = (iso: string): string => iso.slice(0, 10);

export const nextDay = (iso: string): string => isoOf(Date.parse(dayOf(iso)) + DAY_MS);

/** Ends "The phase test …", for one that is not open. */
export function whyShut(window: { state: string; held?: true; opensAt?: string; closesAt?: string }): string {
  if (window.held) return "opens once the results of another phase on its gold are final";
  return window.state === "closed" ? `closed at ${window.closesAt}` : `opens at ${window.opensAt}`;
}
