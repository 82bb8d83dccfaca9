import type { Evidence } from "../../../evaluation/evidence.js";
import { pathOf, type Scope } from "../../../evaluation/metrics.js";
import { measuresOf } from "../../../evaluation/strata.js";
import {
  addTo,
  type Difference,
  differenceOf,
  noDifference,
  type Trades,
  tradesOf,
} from "../../../statistics/all-pairs.js";
import type { Statistic } from "../../../statistics/evidence.js";
import { holm } from "../../../statistics/holm.js";
import { randomisationP } from "../../../statistics/p-values.js";
import { WeightStore } from "../../../statistics/sums.js";
import { taskOf } from "../../../tasks/lookup.js";
import type { Task } from "../../../tasks/task.js";
import { SIGNIFICANCE } from "../../../text/table.js";
import type { Submission } from "../records/submissions.js";
import type { Board } from "../schema/results.js";
import { type Field, metricOf, type Placing, placingsOf } from "./standings.js";

/** The pairs grow with the square of this. */
const TESTED_TEAMS = 50;
const KEPT_WEIGHT_BYTES = 64 * 2 ** 20;

type Load = (submission: Submission) => Promise<Evidence>;

/** Two teams of a board, in the order of their ids, so that they are the same pair on every board. */
type Pair = { places: [Placing, Placing]; difference: Difference };

/** What the tests need of a team's run: the trades of each term that its score is the mean of. */
type Run = { task: Task; terms: Trades[] };

/** What one track gives: the ties on its own board, and its share of each overall pair's difference, if it has one. */
export type TrackTests = { ties: string[][]; shares: Difference[] };

/** A phase without tracks is tested in one piece. */
export const testedTracks = ({ phase, parts }: Field): (string | undefined)[] => (phase.tracks ? parts : [undefined]);

/** One track's counts serve its own board and the overall one. */
export async function testTrack(field: Field, track: string | undefined, load: Load): Promise<TrackTests> {
  const metric = metricOf(field) ?? undefined;
  const own = track === undefined ? [] : pairsOn(field, track);
  const overall = pairsOn(field).filter(({ places }) => sourceOf(places[0], track));
  const pairs = [...own, ...overall];
  addDifferences(pairs, await runsOf(pairs, { part: track, metric }, load), metric);
  return { ties: tiedAmong(own), shares: overall.map(({ difference }) => difference) };
}

/** Tests every pair of teams on the overall board and on each track's. The pairs of a board are one family. */
export async function withTies(
  field: Field,
  boards: Board[],
  testsOf: (track: string | undefined) => Promise<TrackTests>,
): Promise<Board[]> {
  const overall = pairsOn(field);
  const ties = new Map<string | undefined, string[][]>();
  for (const track of testedTracks(field)) {
    const tests = await testsOf(track);
    for (const [at, share] of tests.shares.entries()) addTo(overall[at].difference, share, 1);
    ties.set(track, tests.ties);
  }
  ties.set(undefined, tiedAmong(overall));
  return boards.map((board) => boardWithTies(board, ties.get(board.part)));
}

function pairsOn(field: Field, track?: string): Pair[] {
  const tested = placingsOf(field, track)
    .slice(0, TESTED_TEAMS)
    .sort((a, b) => (a.team.id < b.team.id ? -1 : 1));
  return tested.flatMap((first, at) =>
    tested.slice(at + 1).map((second): Pair => ({ places: [first, second], difference: noDifference() })),
  );
}

const sourceOf = ({ sources }: Placing, track?: string): Submission | undefined =>
  sources.find(({ part }) => part === track)?.submission;

/** By team id. */
async function runsOf(pairs: Pair[], scope: Scope, load: Load): Promise<Map<string, Run>> {
  const { part } = scope;
  const store = new WeightStore(KEPT_WEIGHT_BYTES);
  const runs = new Map<string, Run>();
  for (const place of pairs.flatMap(({ places }) => places)) {
    if (runs.has(place.team.id)) continue;
    const evidence = await load(sourceOf(place, part) as Submission);
    const terms = measuresOf([evidence], [scope])[0].map(({ statistic, strata }) => {
      // Each track tosses coins of its own, even where the task itself has no tracks.
      const own =
        part === undefined ? strata : strata.map((one) => ({ ...one, stream: evidence.goldParts.indexOf(part) }));
      return tradesOf(own, statistic.columns, store);
    });
    runs.set(place.team.id, { task: taskOf(evidence), terms });
  }
  return runs;
}

/** Adds to each pair the share of its difference that these runs make. */
function addDifferences(pairs: Pair[], runs: Map<string, Run>, metric?: string): void {
  const all = [...runs.values()];
  for (const at of all[0]?.terms.keys() ?? []) {
    const [{ task, terms }] = all;
    // A class that only some runs predict is in their counts alone.
    const columns = new Set(all.flatMap((run) => [...run.terms[at].keys()]));
    const statistic = task.statistic(pathOf(task, metric), columns) as Statistic;
    const known = new Map<string, Difference>();
    for (const { places, difference } of pairs) {
      const ids = places.map(({ team }) => team.id);
      const [first, second] = ids.map((id) => (runs.get(id) as Run).terms[at]);
      const ofTerm = known.get(ids.join()) ?? differenceOf(statistic, first, second);
      known.set(ids.join(), ofTerm);
      addTo(difference, ofTerm, 1 / (terms.length * places[0].sources.length));
    }
  }
}

/** The names of each pair that cannot be told apart. */
function tiedAmong(pairs: Pair[]): string[][] {
  const adjusted = holm(pairs.map(({ difference: { traded, observed } }) => randomisationP(traded, observed).bounded));
  return pairs.filter((_, at) => adjusted[at] >= SIGNIFICANCE).map(({ places }) => places.map(({ team }) => team.name));
}

/** A part that is no track has no ties. */
function boardWithTies(board: Board, ties?: string[][]): Board {
  if (!ties) return board;
  const names = board.items.map(({ participant }) => participant);
  const tiedWith = (name: string): string[] => {
    const inPairs = new Set(ties.filter((pair) => pair.includes(name)).flat());
    return names.filter((other) => other !== name && inPairs.has(other));
  };
  const items = board.items.map((item, at) =>
    at < TESTED_TEAMS ? { ...item, tiedWith: tiedWith(item.participant) } : item,
  );
  return { ...board, items };
}
