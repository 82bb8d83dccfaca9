import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { instantOf, isoOf } from "../../../shared/service/contests/times.js";
import { Time } from "../../components/blocks.js";
import { type Choice, Input, Select } from "../../components/fields.js";

type Zone = "AoE" | "UTC" | "own";
type Edge = "start" | "end";

const ZONES: Choice<Zone>[] = [
  ["AoE", "AoE"],
  ["UTC", "UTC"],
  ["own", "Your own"],
];
const MINUTE_MS = 60_000;

const zoneOf = (time: string): Zone => (/(aoe|-12:?00)$/i.test(time) ? "AoE" : /(z|utc)$/i.test(time) ? "UTC" : "own");

/** The reader's own offset is that of the day in question, as summer time may lie between. */
const minutesAhead = (zone: Zone, date: Date): number => ({ AoE: -720, UTC: 0, own: -date.getTimezoneOffset() })[zone];

function clockText(instant: number, zone: Zone): string {
  return isoOf(instant + minutesAhead(zone, new Date(instant)) * MINUTE_MS).slice(0, "2027-01-31T23:59".length);
}

/** A deadline includes its last minute. */
function timeText(clock: string, zone: Zone, edge: Edge): string {
  const time = `${clock}:${edge === "end" ? "59" : "00"}`;
  if (zone !== "own") return `${time} ${zone}`;
  const ahead = minutesAhead(zone, new Date(clock));
  return `${time}${ahead < 0 ? "-" : "+"}${isoOf(Math.abs(ahead) * MINUTE_MS).slice(11, 16)}`;
}

type TimeProps = {
  label: string;
  edge: Edge;
  value?: string;
  fault?: string;
  onChange: (value: string | undefined) => void;
};

/** A time of a definition. One that is not touched stays as it was written. */
export function TimeField({ label, edge, value, fault, onChange }: TimeProps): VNode {
  const instant = value === undefined ? undefined : instantOf(value, edge);
  const [zone, setZone] = useState<Zone>(value ? zoneOf(value) : "AoE");
  const [clock, setClock] = useState(instant === undefined ? "" : clockText(instant, zone));
  const change = (newClock: string, newZone: Zone): void => {
    setClock(newClock);
    setZone(newZone);
    onChange(newClock === "" ? undefined : timeText(newClock, newZone, edge));
  };
  const hint =
    instant === undefined ? "Optional. AoE is Anywhere on Earth." : ["That is ", <Time iso={isoOf(instant)} zone />];
  return (
    <fieldset class="time" aria-label={`When it ${label.toLowerCase()}`}>
      <Input
        label={label}
        hint={hint}
        fault={fault}
        type="datetime-local"
        value={clock}
        onChange={(typed) => change(typed, zone)}
      />
      <Select label="Time zone" choices={ZONES} value={zone} onChange={(chosen) => change(clock, chosen)} />
    </fieldset>
  );
}
