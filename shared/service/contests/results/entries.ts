import type { Table } from "../../../storage/table.js";
import { concurrently } from "../../concurrently.js";
import type { PhaseKey } from "../records/contests.js";
import { CHANGING, readMarks } from "../records/marks.js";
import { listSubmissions, type Submission } from "../records/submissions.js";
import { allTeams, getTeam, type Team } from "../records/teams.js";

type Entry = { team: Team; submissions: Submission[] };

/** Up to this many changed teams are read one by one. */
const FEW_TEAMS = 16;

export async function allEntries(table: Table, key: PhaseKey): Promise<Entry[]> {
  const [submissions, teams] = await Promise.all([listSubmissions(table, key), allTeams(table, key.contest)]);
  const byTeam = new Map(teams.map(({ id }): [string, Submission[]] => [id, []]));
  for (const submission of submissions) byTeam.get(submission.team)?.push(submission);
  return teams.map((team) => ({ team, submissions: byTeam.get(team.id) ?? [] }));
}

async function entriesOf(table: Table, key: PhaseKey, ids: string[]): Promise<Entry[]> {
  const found = await concurrently(ids, async (id) => {
    const [team, submissions] = await Promise.all([getTeam(table, key.contest, id), listSubmissions(table, key, id)]);
    return team ? [{ team, submissions }] : [];
  });
  return found.flat();
}

type Known = Map<string, { mark: string; entry?: Entry }>;

/** Only the teams whose marks have changed are read again. */
async function refreshed(table: Table, key: PhaseKey, before: Known): Promise<Known> {
  const marks = await readMarks(table, key.contest);
  const changed = [...marks].filter(([id, mark]) => mark === CHANGING || before.get(id)?.mark !== mark);
  const ids = new Set(changed.map(([id]) => id));
  const read = ids.size > FEW_TEAMS ? await allEntries(table, key) : await entriesOf(table, key, [...ids]);
  const fresh = new Map(read.map((entry) => [entry.team.id, entry]));
  return new Map(
    [...marks].map(([id, mark]) => [id, { mark, entry: ids.has(id) ? fresh.get(id) : before.get(id)?.entry }]),
  );
}

/** `last` ends with the newest refresh, and never fails. `waiting` is one that has not begun. */
type Cache = { last: Promise<Known>; waiting?: Promise<Known> };

const caches = new WeakMap<Table, Map<string, Cache>>();

function cacheOf(table: Table, { contest, phase }: PhaseKey): Cache {
  const ofTable = caches.get(table) ?? new Map<string, Cache>();
  const cache = ofTable.get(`${contest}/${phase}`) ?? { last: Promise.resolve(new Map()) };
  caches.set(table, ofTable.set(`${contest}/${phase}`, cache));
  return cache;
}

/**
 * The entries, as far as a board depends on them. While no result changes, that takes one read of the table. Requests
 * that come during a refresh share the next, so a crowd costs no more than two.
 */
export async function boardEntries(table: Table, key: PhaseKey): Promise<Entry[]> {
  const cache = cacheOf(table, key);
  if (!cache.waiting) {
    const { last } = cache;
    cache.waiting = last.then((before) => {
      cache.waiting = undefined;
      return refreshed(table, key, before);
    });
    cache.last = cache.waiting.catch(() => last);
  }
  return [...(await cache.waiting).values()].flatMap(({ entry }) => entry ?? []);
}
