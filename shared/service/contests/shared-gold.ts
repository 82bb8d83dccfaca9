import type { Storage } from "../../storage/storage.js";
import { quote } from "../../text/problems.js";
import { concurrently } from "../concurrently.js";
import { knownTexts } from "./gold-texts.js";
import { allContests, type Contest, type GoldTexts, publicationsOf } from "./records/contests.js";
import { type Phase, SAMPLE_CONTEST } from "./schema/definition.js";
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

/** The sample contest's gold comes with the package. So it is no secret, and organisers rehearse on copies of it. */
const secretTexts = async (storage: Storage, contest: Contest): Promise<GoldTexts[]> =>
  contest.name === SAMPLE_CONTEST ? [] : knownTexts(storage, contest);

/**
 * The phases on this one's dataset, or on another that has the text of any of its parts. The phase itself is among
 * them, and `own` stands in for the stored contest of its name.
 */
export async function phasesSharing(storage: Storage, own: Contest, phase: Phase): Promise<[Contest, Phase][]> {
  const contests = [own, ...(await allContests(storage.table)).filter(({ name }) => name !== own.name)];
  const texts = await concurrently(contests, (contest) => secretTexts(storage, contest));
  const hashesOf = (at: number, { dataset }: Phase): string[] =>
    texts[at].find((known) => known.dataset === dataset)?.hashes ?? [];
  const hashes = new Set(hashesOf(0, phase));
  return contests.flatMap((contest, at) =>
    contest.definition.phases
      .filter((other) => other.dataset === phase.dataset || hashesOf(at, other).some((hash) => hashes.has(hash)))
      .map((other): [Contest, Phase] => [contest, other]),
  );
}

/** Those in which the phase is on either side. */
async function clashesOf(storage: Storage, own: Contest, ownPhase: Phase, now: string): Promise<Clash[]> {
  const uses = await concurrently(
    await phasesSharing(storage, own, ownPhase),
    async ([contest, phase]): Promise<Use> => {
      const hasEnded =
        publicationsOf(contest, phase.name).length > 0 && windowOf(phase, undefined, now).state === "closed";
      const settled = hasEnded && (await lateTeams(storage.table, contest.name, phase, now)).length === 0;
      return { contest: contest.name, phase, settled };
    },
  );
  return uses
    .flatMap((scoring) => uses.map((contested) => ({ scoring, contested })))
    .filter((clash) => [clash.scoring.phase, clash.contested.phase].includes(ownPhase) && clashes(clash));
}

/** The clashes of a contest's phases that waiting for a publication does not prevent. */
export async function forbiddenClashes(storage: Storage, contest: Contest, now: string): Promise<Clash[]> {
  const found = await concurrently(contest.definition.phases, async (phase) =>
    // One between two of the contest's own phases is found twice.
    (await clashesOf(storage, contest, phase, now)).filter(
      ({ scoring }) => scoring.phase === phase || scoring.contest !== contest.name,
    ),
  );
  return found.flat().filter(({ scoring, contested }) => !opensAfter(scoring.phase, contested.phase));
}

/** A forbidden clash can be stored too, as when gold is replaced by a copy. The phase that shows more is then held. */
export async function isHeld(storage: Storage, contest: Contest, phase: Phase, now: string): Promise<boolean> {
  if (!givesScores(phase)) return false;
  return (await clashesOf(storage, contest, phase, now)).some(
    ({ scoring, contested }) =>
      scoring.phase === phase && (opensAfter(phase, contested.phase) || openness(phase) > openness(contested.phase)),
  );
}

export function describeClash({ scoring, contested }: Clash): string {
  const named = ({ contest, phase }: Use): string =>
    scoring.contest === contested.contest ? phase.name : `${phase.name} of the contest ${contest}`;
  const wait = givesScores(contested.phase) || !scoring.settled ? ", or let it open after that one's deadline" : "";
  const fault = `The phase ${named(scoring)} gives scores on the gold of the phase ${named(contested)}`;
  const [one, other] = [scoring, contested].map(({ phase }) => quote(phase.dataset));
  const remedy =
    one === other
      ? "Give it a dataset of its own"
      : `The datasets ${one} and ${other} share a part. Give it other text`;
  return `${fault}, which is not yet closed for every team and published. ${remedy}${wait}.`;
}
