import { type Route, route } from "../route.js";
import { createStore } from "../store.js";

/* The browser keeps one token of the staff, and one of a team for each contest. */

const STAFF_KEY = "spantally-token";
const TEAM_PREFIX = `${STAFF_KEY}:`;
const AS_TEAM_KEY = "spantally-as-team";

/** `teams` goes by the contest's name. `asTeam` is the contest in which this tab prefers a team's token to the staff's. */
export type SavedTokens = { staff: string | null; teams: Map<string, string>; asTeam: string | null };

/** Empty until `loadToken`: a report in a file needs none, and may have no right to the browser's storage. */
export const savedTokens = createStore<SavedTokens>({ staff: null, teams: new Map(), asTeam: null });

function readStorage(): void {
  const kept = new Map<string, string>([...Object.entries(localStorage), ...Object.entries(sessionStorage)]);
  const teams = [...kept].filter(([key]) => key.startsWith(TEAM_PREFIX));
  savedTokens.set({
    staff: kept.get(STAFF_KEY) ?? null,
    teams: new Map(teams.map(([key, value]) => [key.slice(TEAM_PREFIX.length), value])),
    asTeam: sessionStorage.getItem(AS_TEAM_KEY),
  });
}

export function loadToken(): void {
  readStorage();
  addEventListener("storage", readStorage);
}

/** The contest of this view, if a team's token is saved for it. The view of an invitation is for those outside. */
export function joinedContestAt({ steps: [section, name, view] }: Route, { teams }: SavedTokens): string | undefined {
  return section === "contests" && view !== "join" && teams.has(name) ? name : undefined;
}

function tokenAt(current: Route, saved: SavedTokens): string | null {
  const contest = joinedContestAt(current, saved);
  const asTeam = contest !== undefined && (saved.staff === null || saved.asTeam === contest);
  return asTeam ? (saved.teams.get(contest) ?? null) : saved.staff;
}

/** The token for the view on show. */
export const token = {
  get: (): string | null => tokenAt(route.get(), savedTokens.get()),
  use: (): string | null => tokenAt(route.use(), savedTokens.use()),
};

/** Without a contest, this tab goes back to the staff's token. */
export function actAsTeam(contest?: string): void {
  sessionStorage.setItem(AS_TEAM_KEY, contest ?? "");
  readStorage();
}

/** Here and below, `contest` is that of a team's token, and is left out for the staff's. */
const keyOf = (contest?: string): string => (contest === undefined ? STAFF_KEY : TEAM_PREFIX + contest);

export function saveToken(value: string, lasting: boolean, contest?: string): void {
  sessionStorage.removeItem(keyOf(contest));
  (lasting ? localStorage : sessionStorage).setItem(keyOf(contest), value);
  actAsTeam(contest);
}

export function forgetToken(contest?: string): void {
  sessionStorage.removeItem(keyOf(contest));
  localStorage.removeItem(keyOf(contest));
  readStorage();
}

/** Release 0.1.0 saved a team's token in the staff's place. It moves once the server has said whose it is. */
export function moveTeamToken(value: string, contest: string): void {
  for (const storage of [sessionStorage, localStorage]) {
    if (storage.getItem(STAFF_KEY) !== value) continue;
    storage.setItem(keyOf(contest), value);
    storage.removeItem(STAFF_KEY);
  }
  readStorage();
}
