import { isJsonObject } from "../../../../text/json-value.js";
import { isIdName, isMeasureName, stepsBack } from "../../../id-keys.js";
import { tokenColumn } from "../column-names.js";
import type { Rule } from "../plan.js";
import { SOUNDS } from "../sounds.js";
import { most, THRESHOLDS } from "../thresholds.js";
import { firstNamed, USUAL } from "./names.js";
import { bestSupport, type Ground } from "./offsets.js";
import { type Columns, getter, isGiven, isInList, isText, namedPath, nameOf, parentOf } from "./paths.js";
import type { Source } from "./sources.js";

/** `near` are the paths at the top of a record and beside its entities, where a name can be trusted. */
export type FieldInput = {
  columns: Columns;
  grounds: Ground[];
  near: string[];
  source?: Source;
  given: Partial<Record<string, string>>;
  isGold: boolean;
};

const MAX_ID_LENGTH = 200;

const option = (role: string, holds: (value: unknown) => boolean): Rule<FieldInput, string> => ({
  name: "option",
  reason: "an option names it",
  apply: ({ columns, given }) => {
    const path = namedPath(columns, given[role]);
    return path !== undefined && columns.get(path)?.some(holds) ? path : undefined;
  },
});

const nearWith = ({ columns, near }: FieldInput, holds: (value: unknown) => boolean): string[] =>
  near.filter((path) => columns.get(path)?.some(holds));

/** The one of these grounds that the spans lie in. A prompt holds a model's strings too, so those show only the gold's. */
function underSpans({ source, isGold }: FieldInput, grounds: Ground[]): string | undefined {
  if (source?.spans === undefined || grounds.length === 0) return undefined;
  const { keys, sample } = source.spans;
  if (!isGold && (keys.start ?? keys.pieces) === undefined) return undefined;
  const { share, ground } = bestSupport({ ...sample, grounds }, keys, keys.text);
  return share >= THRESHOLDS.nearlyAll ? ground?.path : undefined;
}

export const TEXT: Rule<FieldInput, string>[] = [
  option("text", isText),
  { name: "name", reason: "its name says so", apply: (input) => firstNamed(nearWith(input, isText), USUAL.text) },
  {
    name: "under-spans",
    reason: "the spans lie on its words",
    apply: (input) =>
      underSpans(
        input,
        input.grounds.filter(({ values }) => values.some(isText)),
      ),
  },
];

/** Lists of strings, the most varied first: parts of speech repeat more than words do. */
function wordLists({ grounds }: FieldInput): Ground[] {
  const variety = ({ values }: Ground): number => new Set(values.flat()).size;
  return grounds
    .filter(({ path, values }) => values.some(Array.isArray) && !SOUNDS.otherLayer(path))
    .sort((a, b) => variety(b) - variety(a));
}

function asLongAsTags(input: FieldInput): string[] {
  if (input.source?.holds !== "tags") return [];
  const tags = (input.columns.get("") as unknown[]).map(getter(input.source.path));
  const lengthOf = (list: unknown): number => (Array.isArray(list) ? list.length : -1);
  return wordLists(input)
    .filter(({ values }) => most([...tags.keys()], (at) => lengthOf(values[at]) === lengthOf(tags[at])))
    .map(({ path }) => path);
}

export const TOKENS: Rule<FieldInput & { text?: string }, string>[] = [
  option("tokens", Array.isArray),
  { name: "beside-tags", reason: "each tag stands beside its token", apply: ({ source }) => source?.tokens },
  {
    name: "name",
    reason: "its name says so",
    apply: (input) => {
      const fitting = asLongAsTags(input);
      // A list under `text` may as well hold the entities' texts.
      const givesWay = (path: string): boolean => path === "text" && fitting.length > 0 && !fitting.includes(path);
      const lists = nearWith(input, Array.isArray).filter((path) => !givesWay(path));
      return lists[tokenColumn(lists.map(nameOf))] ?? firstNamed(lists, USUAL.tokens);
    },
  },
  {
    name: "as-long-as-tags",
    reason: "it has a word for each tag",
    apply: (input) => asLongAsTags(input)[0],
  },
  {
    name: "under-spans",
    reason: "the spans lie on its words",
    apply: (input) => (input.text === undefined ? underSpans(input, wordLists(input)) : undefined),
  },
];

/** The paths that have a short value in each record, and another in each. */
function distinct({ columns }: FieldInput, paths: string[]): string[] {
  const couldBeId = (value: unknown): boolean =>
    isText(value) ? value.length <= MAX_ID_LENGTH : Number.isInteger(value);
  return paths.filter((path) => {
    const values = columns.get(path) as unknown[];
    return (
      values.length > 1 &&
      !isMeasureName(nameOf(path)) &&
      values.every(couldBeId) &&
      new Set(values).size === values.length
    );
  });
}

export const ID: Rule<FieldInput & { isKeyed: boolean }, string>[] = [
  option("id", isGiven),
  {
    name: "batch-output",
    reason: "a provider's own id names the request, and custom_id the unit",
    apply: ({ columns, source }) =>
      source?.holds === "answer" && source.path.includes(".") && columns.has("custom_id") ? "custom_id" : undefined,
  },
  {
    name: "name",
    reason: "its name says so",
    // An object under `id` is refused later. Under another key it is the user's own data.
    apply: ({ columns, near }) =>
      firstNamed(
        near.filter((path) => path === "id" || !columns.get(path)?.some(isJsonObject)),
        USUAL.id,
      ),
  },
  {
    name: "differs-in-each",
    reason: "it sounds or looks like an id, and differs in each record",
    apply: (input) => {
      if (input.isKeyed) return undefined;
      const isNumbered = (value: unknown): boolean => isText(value) && /^[^\d\s]+\d+$/.test(value);
      return (
        distinct(input, input.near).find((path) => isIdName(nameOf(path))) ??
        distinct(input, [...input.columns.keys()]).find(
          (path) => !isInList(path) && input.columns.get(path)?.every(isNumbered),
        )
      );
    },
  },
];

/** A number that may be the records' id, and is out of order. */
export function unorderedKey(input: FieldInput): string | undefined {
  return distinct(input, input.near).find((path) => {
    const values = input.columns.get(path) as unknown[];
    return values.length >= THRESHOLDS.unorderedRecords && stepsBack(values.map(String));
  });
}

export function nearPaths(columns: Columns, source: Source | undefined): string[] {
  const isAbove = (parent: string): boolean =>
    parent === "" || (source?.holds !== "answer" && source?.path.startsWith(`${parent}.`) === true);
  return [...columns.keys()].filter((path) => path !== "" && path !== source?.path && isAbove(parentOf(path)));
}
