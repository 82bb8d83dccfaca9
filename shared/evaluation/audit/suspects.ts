import { shortHash } from "../../inputs/digests.js";
import type { Mark } from "../../statistics/schema.js";
import type { JudgedUnit } from "../../tasks/judged.js";
import type { Finding } from "../../tasks/review/findings.js";
import { startOf } from "../../tasks/review/marks.js";
import type { Reviewer } from "../../tasks/review/reviewer.js";
import { exampleOf } from "../errors/excerpt.js";
import { errorRows } from "../errors/rows.js";
import { type ReadPart, type UnitView, viewer } from "../unit-view.js";
import type { Suspect } from "./schema.js";
import type { Tallied, Votes } from "./votes.js";

/** A part of the gold with the number of its first unit among all, and how many voters answer it. */
export type AuditedPart = ReadPart & { firstUnit: number; voters: Set<number> };

const partOf = (parts: AuditedPart[], unit: number): AuditedPart =>
  parts.findLast(({ firstUnit }) => firstUnit <= unit) as AuditedPart;

/** Finds suspects' ids in any text. An id starts with its unit's number, so that few rows need be hashed to find it. */
export const SUSPECT_ID = /\bu(\d+)-[\da-f]{10}\b/g;

function idOf(view: UnitView, { start, end, claim }: Omit<Finding, "detail">, parts: AuditedPart[]): string {
  // A lone file's name says nothing, and a corrected copy has another.
  const part = parts.length === 1 ? "" : view.of.part;
  return `u${view.unit + 1}-${shortHash([part, view.hash, start, end, claim]).slice(0, 10)}`;
}

/** Gives the views of units that are numbered over all parts. */
function viewerOf(parts: AuditedPart[]): (unit: number) => UnitView {
  const view = viewer();
  return (unit) => view(partOf(parts, unit), unit - partOf(parts, unit).firstUnit);
}

/** The rows that have these ids. */
export function rowsWithIds(table: Votes, parts: AuditedPart[], ids: string[]): number[] {
  const wanted = new Set(ids);
  const numbers = [...ids.join(" ").matchAll(SUSPECT_ID)].map(([, number]) => Number(number) - 1);
  const units = new Set(parts.flatMap(({ firstUnit }) => numbers.map((number) => firstUnit + number)));
  const rows: number[] = [];
  for (let row = 0; row < table.size; row++) if (units.has(table.unitOf(row))) rows.push(row);
  const viewOf = viewerOf(parts);
  return rows
    .sort((a, b) => table.unitOf(a) - table.unitOf(b))
    .filter((row) => wanted.has(idOf(viewOf(table.unitOf(row)), table.findingOf(row), parts)));
}

/** Rows that hold the first `limit` of those with `minVotes` or more. `byVotes` counts the rows with each number of votes. */
export function topRows(table: Votes, votes: Int32Array, byVotes: number[], minVotes: number, limit: number): number[] {
  let least = byVotes.length - 1;
  let room = limit;
  while (least > minVotes && byVotes[least] < room) room -= byVotes[least--];
  least = Math.max(least, minVotes);
  // Of those with the fewest votes, only the first units are needed.
  const units = new Int32Array(byVotes[least] ?? 0);
  for (let row = 0, at = 0; row < votes.length; row++) if (votes[row] === least) units[at++] = table.unitOf(row);
  const lastUnit = units.sort()[Math.min(room, units.length) - 1];
  const rows: number[] = [];
  for (let row = 0; row < votes.length; row++) {
    if (votes[row] > least || (votes[row] === least && table.unitOf(row) <= lastUnit)) rows.push(row);
  }
  return rows;
}

/** `names` are those of the runs. */
export function suspectsOf(all: Tallied[], parts: AuditedPart[], reviewer: Reviewer, names: string[]): Suspect[] {
  const viewOf = viewerOf(parts);
  const suspects = Array<Suspect>(all.length);
  for (const [at, found] of [...all.entries()].sort(([, a], [, b]) => a.unit - b.unit)) {
    const view = viewOf(found.unit);
    suspects[at] = {
      id: idOf(view, found, parts),
      votes: found.votes,
      voters: partOf(parts, found.unit).voters.size,
      runs: found.runs.map((run) => names[run]),
      ...described(found, view, reviewer),
    };
  }
  return suspects;
}

/** An example shows no span that is further from its own. */
const NEAR_BYTES = 4000;

type Description = Omit<Suspect, "id" | "votes" | "voters" | "runs">;

function described(found: Finding, view: UnitView, reviewer: Reviewer): Description {
  const { unit, marks: all } = view;
  const { corpus } = view.of;
  const quoted = (mark: Mark): string => `"${view.wordsOf(mark)}"`;
  const { kind, shape, gold, predicted, edit, action } = reviewer.explain(found, all, quoted);
  // A document's other mentions are not shown.
  const isNear = (mark: Mark): boolean => Math.abs(startOf(mark) - found.start) < NEAR_BYTES;
  const others = corpus.hasChains ? [] : all.filter((mark) => isNear(mark) && !gold.includes(mark));
  const { shown, onTokens } = view.show([...gold, ...others, ...predicted]);
  const line = corpus.lineAt(unit, startOf(gold[0] ?? predicted[0]));
  const error = { kind, shape, line, gold: [...gold.keys()], predicted: [...predicted.keys()] };
  const judged: JudgedUnit = {
    ...shown,
    gold: [...gold, ...others].map(onTokens),
    predicted: predicted.map(onTokens),
    errors: [error],
  };
  return {
    action,
    ...errorRows(judged)[0],
    example: exampleOf(judged, error, true),
    change: { unit, text: view.hash, ...edit },
  } as Description;
}
