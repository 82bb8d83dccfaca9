import type { Table } from "../../storage/table.js";
import { grantOf, type Team } from "./records/teams.js";
import { boardEntries } from "./results/entries.js";
import type { PhaseView } from "./schema/contest.js";
import type { Phase } from "./schema/definition.js";
import { instantOf, isoOf } from "./times.js";

export type Window = Pick<PhaseView, "state" | "opensAt" | "closesAt" | "held">;

/** When a phase is open to a team, by the clock. An extension can only lengthen it, and a baseline has no deadline. */
export function windowOf(phase: Phase, team: Pick<Team, "grants" | "baseline"> | undefined, now: string): Window {
  const opens = instantOf(phase.opens ?? "", "start");
  const forAll = team?.baseline ? undefined : instantOf(phase.closes ?? "", "end");
  const extension = instantOf(grantOf(team, phase.name).closes ?? "", "end");
  const closes = forAll === undefined ? undefined : Math.max(forAll, extension ?? forAll);
  const instant = Date.parse(now);
  return {
    state: instant < (opens ?? instant) ? "upcoming" : instant > (closes ?? instant) ? "closed" : "open",
    opensAt: opens === undefined ? undefined : isoOf(opens),
    closesAt: closes === undefined ? undefined : isoOf(closes),
  };
}

/** The ranked teams for which a phase has not closed. */
export async function lateTeams(table: Table, contest: string, phase: Phase, now: string): Promise<Team[]> {
  return (await boardEntries(table, { contest, phase: phase.name }))
    .map(({ team }) => team)
    .filter((team) => !team.baseline && !team.disqualified && windowOf(phase, team, now).state !== "closed");
}
