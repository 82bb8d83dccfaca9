import { type Fix, InputError, listed, type Place, quote } from "../../../../text/problems.js";
import type { Side } from "../../../scorer.js";
import { isPredicted, tagColumn } from "../column-names.js";
import { decide, type PlanContext, type Rule } from "../plan.js";
import { only } from "../thresholds.js";
import { firstNamed, sideOf, USUAL } from "./names.js";
import { nameOf } from "./paths.js";
import { isEntityName, type Source } from "./sources.js";

/** `open` are the sources that are not named for the other side. `chosen` is this side's option, and `added` both sides'. */
type Input = { side: Side; sources: Source[]; open: Source[]; chosen?: string; added?: string };

export const MAX_FIXES = 4;

const pathsOf = (sources: Source[]): string[] => sources.map(({ path }) => path);

const at = (sources: Source[], path: string | undefined): Source | undefined =>
  sources.find((source) => source.path === path) ??
  only(sources.filter((source) => source.path.startsWith(`${path}.*`)));

/** `entities` and `spans` win even where they are empty. Other lists that are always empty give way, as spaCy's `ents` does. */
function usual(sources: Source[], side: Side): Source | undefined {
  const lists = sources.filter(({ shape, isFilled }) => isFilled || shape !== undefined);
  const among = (some: Source[]): string | undefined => {
    const paths = pathsOf(some);
    const tags = paths[tagColumn(paths, side)] ?? paths[tagColumn(paths.map(nameOf), side)];
    return tags ?? firstNamed(paths, [...USUAL.spans, ...USUAL.answer]);
  };
  const first = USUAL.spans.slice(0, 2).find((name) => pathsOf(lists).includes(name));
  return at(sources, first ?? among(lists.filter(({ isFilled }) => isFilled)) ?? among(lists));
}

/** A model's raw answer is often kept beside the list that was made of it. */
function withoutAnswers(sources: Source[]): Source[] {
  const lists = sources.filter(({ holds }) => holds !== "answer");
  return lists.length > 0 ? lists : sources;
}

function ownSide({ side, sources, added }: Input): Source | undefined {
  const own = sources.filter(
    ({ path, isSure, isFilled }) =>
      sideOf(path) === side &&
      (isSure || !isFilled || tagColumn([nameOf(path)], side) === 0 || /entit|span|ner|tag|label/i.test(path)),
  );
  const filled = own.filter(({ isFilled }) => isFilled);
  const best = filled.length > 0 ? withoutAnswers(filled) : own;
  return (
    at(own, added) ??
    only(best) ??
    only(best.filter(({ path }) => isPredicted(path))) ??
    (filled.length === 0 ? own[0] : undefined)
  );
}

const RULES: Rule<Input, Source>[] = [
  {
    name: "option",
    reason: "an option names it",
    apply: ({ side, sources, chosen, added }) => {
      const isOverruled = side !== "gold" && sources.some(({ path }) => sideOf(path) === side);
      return (
        at(sources, chosen) ?? (isOverruled && at(sources, added)?.holds !== "answer" ? undefined : at(sources, added))
      );
    },
  },
  { name: "named-for-side", reason: "its name says that it is this side's", apply: ownSide },
  {
    name: "tool-habit",
    reason: "ELEVANT keeps the gold under labels, and a linker's output under entity_mentions",
    apply: ({ side, sources }) =>
      side !== "gold" && at(sources, "labels")?.holds === "spans" ? at(sources, "entity_mentions") : undefined,
  },
  {
    name: "usual-name",
    reason: "tools write entities under this name",
    apply: ({ side, open }) =>
      open.some(({ path, isSure }) => isSure && sideOf(path) === side) ? undefined : usual(open, side),
  },
  {
    name: "whole-record",
    reason: "each record is its entities",
    apply: ({ open }) => open.find(({ path, isFilled }) => path === "" && isFilled),
  },
  {
    name: "only-entities",
    reason: "nothing else holds entities",
    apply: ({ open }) => only(withoutAnswers(open.filter(({ isSure }) => isSure))),
  },
  {
    name: "other-side",
    reason: "the file has only what is named for the other side",
    apply: ({ sources, open }) =>
      open.some(({ isSure }) => isSure) ? undefined : only(sources.filter((source) => !open.includes(source))),
  },
  {
    name: "none-found",
    reason: "nothing holds any entity",
    apply: ({ sources }) =>
      sources.some(({ isFilled }) => isFilled)
        ? undefined
        : (sources.find(({ path }) => isEntityName(path)) ?? sources[0]),
  },
];

/** One file may be both sides, and these options leave the other side its own key. */
export const fixFor = (side: Side, path: string): Fix => ({
  label: `Read ${quote(path)}`,
  options: side === "gold" ? { keys: { spans: path } } : { predColumn: path },
});

/** Gives `undefined` where nothing could hold entities, and throws where several could. */
export function chooseSource(
  sources: Source[],
  named: { chosen?: string; added?: string },
  { side, decisions }: PlanContext,
  place: Place,
): Source | undefined {
  const open = sources.filter(({ path }) => (sideOf(path) ?? side) === side);
  const source = decide("entities", RULES, { side, sources, open, ...named }, decisions);
  const [sure, filled] = [open.filter(({ isSure }) => isSure), sources.filter(({ isFilled }) => isFilled)];
  const isNamed = source !== undefined && [named.chosen, named.added].includes(source.path);
  // Predictions that are empty are doubted once the gold is known.
  const mayBeWrong = side === "gold" && !isNamed && source?.isFilled === false && sure.length > 0;
  if (source === undefined ? filled.length === 0 : !mayBeWrong) return source;
  const paths = pathsOf([...(sure.length > 0 ? sure : filled), ...(source ? [source] : [])]).slice(0, MAX_FIXES);
  const which = listed(paths.map(quote));
  const message =
    paths.length > 1
      ? `each of ${which} could hold the entities.`
      : `no key is sure to hold the entities, but ${which} could.`;
  throw new InputError(paths.length > 1 ? "other-tags" : "no-tags", place, message, {
    fixes: paths.map((path) => fixFor(side, path)),
  });
}
