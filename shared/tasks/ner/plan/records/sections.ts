import type { Place } from "../../../../text/problems.js";
import { NO_SECTION, sameButFor } from "../mixed-spans.js";
import { decide, type PlanContext, type Rule } from "../plan.js";
import { SOUNDS } from "../sounds.js";
import { type Columns, isGiven, isText, namedPath, nameOf } from "./paths.js";
import type { SpanFindings } from "./span-keys.js";

/** Offsets count within a part of the record, such as its title, which each span names at `key`. Each part is a unit. */
export type Sections = { key: string; names: string[]; texts: (string | undefined)[] };

/** The record's text for a section is the string under its name. */
const textOf = (columns: Columns, name: unknown): string | undefined =>
  [...columns].find(([path, values]) => nameOf(path) === name && values.some(isText))?.[0];

/** `gold` are the gold's sections, which predictions must follow. */
export function findSections(
  { keys, sample }: SpanFindings,
  columns: Columns,
  { side, settings, gold, decisions }: PlanContext,
  place: Place,
): Sections | undefined {
  const option = settings.keys?.section;
  if (option === NO_SECTION) return undefined;
  const valuesAt = (path: string): unknown[] => [...new Set(sample.columns.get(path)?.filter(isGiven))];
  const spare = [...sample.columns.keys()].filter(
    (path) => !Object.values(keys).includes(path) && !SOUNDS.aside(path) && valuesAt(path).every(isText),
  );
  const ofGold = (gold as { sections?: Sections } | undefined)?.sections;
  const rules: Rule<undefined, string>[] = [
    { name: "as-the-gold", reason: "the gold has them", apply: () => ofGold?.key },
    {
      name: "option",
      reason: "an option names it",
      apply: () => (gold ? undefined : namedPath(sample.columns, option)),
    },
    {
      name: "names-a-text",
      reason: "its values name several texts of the record",
      apply: () =>
        spare.find(
          (path) => !gold && valuesAt(path).length > 1 && valuesAt(path).every((name) => textOf(columns, name)),
        ),
    },
  ];
  const key = decide("sections", rules, undefined, decisions);
  if (key !== undefined) {
    const names = ofGold?.names ?? valuesAt(key).map(String);
    return { key, names, texts: names.map((name) => textOf(columns, name)) };
  }

  const identity = [keys.start, keys.end, keys.length, keys.pieces, keys.label];
  const countBy = (paths: (string | undefined)[]): number =>
    new Set(
      sample.records.map((record, at) =>
        JSON.stringify([record, ...paths.map((path) => path && sample.columns.get(path)?.[at])]),
      ),
    ).size;
  const mayMerge = side === "gold" && (keys.start ?? keys.pieces) !== undefined;
  const apart = spare.find((path) => mayMerge && countBy([...identity, path]) > countBy(identity));
  if (apart === undefined) return undefined;
  throw sameButFor(apart, side, place);
}
