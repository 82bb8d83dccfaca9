import type { ContestView, PhaseView } from "../../shared/service/contests/schema/contest.js";
import { pathOf, type Query } from "../route.js";

export const contestPath = (contest: string, rest: string[] = [], query?: Query): string =>
  pathOf(["contests", contest, ...rest], query);

export const contestLink = (contest: string, rest?: string[], query?: Query): string =>
  `#${contestPath(contest, rest, query)}`;

/** What every view of a contest is given. */
export type Scope = {
  contest: ContestView;
  /** The chosen one, with its state at this moment. */
  phase: PhaseView;
  query: Query;
  /** What follows the tab in the link, such as a submission's id. */
  item?: string;
  /** Both are false in a preview, which is drawn from the previewed caller's replies alone. */
  isStaff: boolean;
  isAdmin: boolean;
};

/** A route of the phase, as the previewed caller would get it. */
export const phasePath = ({ contest, phase, query }: Scope, rest: string[] = [], more: Query = {}): string =>
  contestPath(contest.contest, ["phases", phase.name, ...rest], { as: query.as, ...more });

/** A link within the contest, which keeps the phase, the track and the preview. */
export const linkWithin = (
  { contest, query: { phase, part, as } }: Scope,
  rest: string[] = [],
  more: Query = {},
): string => contestLink(contest.contest, rest, { phase, part, as, ...more });

const deadlineOf = ({ closesAt }: PhaseView): number => (closesAt ? Date.parse(closesAt) : Number.MAX_SAFE_INTEGER);

/** Soonest first. Of those with the same deadline, or with none, the later phase comes first. */
const byDeadline = (phases: PhaseView[], state: PhaseView["state"]): PhaseView[] =>
  phases
    .filter((phase) => phase.state === state)
    .reverse()
    .sort((a, b) => deadlineOf(a) - deadlineOf(b));

/** The phase that a visitor most likely came for. */
export const currentPhase = (phases: PhaseView[]): PhaseView =>
  byDeadline(phases, "open")[0] ?? byDeadline(phases, "closed").at(-1) ?? phases[0];

/** The phase whose results are the newest, or are awaited. */
export const resultsPhase = (phases: PhaseView[]): PhaseView =>
  byDeadline(phases, "closed").at(-1) ?? phases.find(({ published }) => published > 0) ?? currentPhase(phases);

/** A button's title, which names the phase where there are several. `link` joins the two, as in "Submit to". */
export const namingPhase = ({ contest, phase }: Scope, title: string, link: string): string =>
  contest.phases.length > 1 ? `${title} ${link} “${phase.name}”` : title;
