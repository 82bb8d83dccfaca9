import { InputError, type Place, quote } from "../../../../text/problems.js";
import type { Side } from "../../../scorer.js";
import { decide, type PlanContext, type Rule } from "../plan.js";
import { SOUNDS } from "../sounds.js";
import { type Columns, isGiven, isText, namedPath, nameOf } from "./paths.js";
import type { SpanFindings } from "./span-keys.js";

/** Offsets count within a part of the record, such as its title, which each span names at `key`. Each part is a unit. */
export type Sections = { key: string; names: string[]; texts: (string | undefined)[] };

/** For the option `keys`, where spans that differ only in another field are the same. */
export const NO_SECTION = "none";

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

/** The gold alone says what the units are. */
export function sameButFor(field: string, side: Side, place: Place): InputError {
  const apart = {
    label: "If it names the text that their offsets count in, keep them apart",
    options: { keys: { section: field } },
  };
  const fixes = [
    ...(side === "gold" ? [apart] : []),
    { label: "Count them as one", options: { keys: { section: NO_SECTION } } },
  ];
  const remedy = side === "gold" ? "" : ` Keep only the rows of one ${quote(field)}.`;
  return new InputError("bad-span", place, `some entities are the same but for their ${quote(field)}.${remedy}`, {
    fixes,
  });
}
