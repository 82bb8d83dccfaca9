import type { Table } from "../../storage/table.js";
import { concurrently } from "../concurrently.js";
import { allContests, type Contest, publicationsOf } from "./records/contests.js";
import type { Phase } from "./schema/definition.js";
import { instantOf } from "./times.js";
import { lateTeams, windowOf } from "./window.js";

/*
 * No phase may give scores on gold that another phase, of any contest, still contests. A definition that would is
 * refused, unless the phase opens after the other's deadline. It is then held shut until the other has been published.
 */

/** A phase of a contest. It is `settled` once it is published and closed for every team. */
type Use = { contest: string; phase: Phase; settled: boolean };

/** `scoring` gives scores on the gold of `contested`. */
export type Clash = { scoring: Use; contested: Use };

export const givesScores = ({ feedback }: Phase): boolean => feedback !== "none";

const openness = (phase: Phase): number => Number(givesScores(phase)) + Number(phase.leaderboard === "live");

/** False if either time is not set. */
const opensAfter = ({ opens = "" }: Phase, { closes = "" }: Phase): boolean =>
  Number(instantOf(opens, "start")) >= Number(instantOf(closes, "end"));

function clashes({ scoring, contested }: Clash): boolean {
  if (scoring === contested || !givesScores(scoring.phase) || contested.settled) return false;
  // Of two phases with scores, the later one waits for the earlier.
  const comesFirst = scoring.settled || opensAfter(contested.phase, scoring.phase);
  return !(givesScores(contested.phase) && comesFirst);
}

/** The phases on a dataset, with `own` in place of the stored contest of its name. */
export async function phasesOn(table: Table, dataset: string, own: Contest): Promise<[Contest, Phase][]> {
  const others = (await allContests(table)).filter(({ name }) => name !== own.name);
  return [own, ...others].flatMap((contest) =>
    contest.definition.phases
      .filter((phase) => phase.dataset === dataset)
      .map((phase): [Contest, Phase] => [contest, phase]),
  );
}

async function clashesOn(table: Table, dataset: string, own: Contest, now: string): Promise<Clash[]> {
  const uses = await concurrently(await phasesOn(table, dataset, own), async ([contest, phase]): Promise<Use> => {
    const hasEnded =
      publicationsOf(contest, phase.name).length > 0 && windowOf(phase, undefined, now).state === "closed";
    const settled = hasEnded && (await lateTeams(table, contest.name, phase, now)).length === 0;
    return { contest: contest.name, phase, settled };
  });
  return uses.flatMap((scoring) => uses.map((contested) => ({ scoring, contested }))).filter(clashes);
}

/** The clashes of a contest's phases that waiting for a publication does not prevent. */
export async function forbiddenClashes(table: Table, contest: Contest, now: string): Promise<Clash[]> {
  const datasets = new Set(contest.definition.phases.map(({ dataset }) => dataset));
  return (await concurrently([...datasets], (dataset) => clashesOn(table, dataset, contest, now)))
    .flat()
    .filter(({ scoring, contested }) => [scoring.contest, contested.contest].includes(contest.name))
    .filter(({ scoring, contested }) => !opensAfter(scoring.phase, contested.phase));
}

/** A forbidden clash can be stored too, as when two contests are defined at once. The phase that shows more is then held. */
export async function isHeld(table: Table, contest: Contest, phase: Phase, now: string): Promise<boolean> {
  if (!givesScores(phase)) return false;
  return (await clashesOn(table, phase.dataset, contest, now)).some(
    ({ scoring, contested }) =>
      scoring.phase === phase && (opensAfter(phase, contested.phase) || openness(phase) > openness(contested.phase)),
  );
}

export function describeClash({ scoring, contested }: Clash): string {
  const named = ({ contest, phase }: Use): string =>
    scoring.contest === contested.contest ? phase.name : `${phase.name} of the contest ${contest}`;
  const wait = givesScores(contested.phase) || !scoring.settled ? ", or let it open after that one's deadline" : "";
  const fault = `The phase ${named(scoring)} gives scores on the gold of the phase ${named(contested)}`;
  return `${fault}, which is not yet closed for every team and published. Give it a dataset of its own${wait}.`;
}
