import type { VNode } from "preact";
import type { PhaseView } from "../../shared/service/contests/schema/contest.js";
import { type Figure, Time } from "../components/blocks.js";
import { durationText, useClock } from "./clock.js";

function Countdown({ to }: { to: string }): VNode {
  return <span role="timer">{useClock((now) => durationText(Date.parse(to) - now))}</span>;
}

/** The next moment that matters, in the reader's own time zone. */
export function deadlineFigure({ state, opensAt, closesAt, held }: PhaseView): Figure {
  if (held)
    return { label: "Opens", value: "Later", detail: "Once the results of another phase on its gold are final." };
  const next = state === "upcoming" ? opensAt : closesAt;
  if (!next) return { label: "Deadline", value: "None", detail: "The phase is open-ended." };
  const detail = <Time iso={next} zone />;
  if (state === "closed") return { label: "Deadline", value: "Passed", detail };
  return { label: state === "upcoming" ? "Opens in" : "Closes in", value: <Countdown to={next} />, detail };
}
