import { scalarText } from "../../../text/json-value.js";
import { InputError, listed, type Place, quote } from "../../../text/problems.js";
import { parseLink } from "../links.js";
import { namedColumn } from "./column-names.js";
import { decide, type PlanContext, type Rival, type Rule } from "./plan.js";
import { SOUNDS, sideInName, stemOf, wordsOf } from "./sounds.js";

// A system that is given the gold's mentions often writes its answer beside the gold's: `qid` and `pred_qid`.

/** `usual` is the field that would be read whatever the side. `free` are those without a role. `columns` has all. */
export type Fields = { columns: Map<string, unknown[]>; usual: string; free: string[] };

type Input = Fields & Pick<PlanContext, "side">;

/** A value is one id or label, or a ranked list. */
const textsOf = (value: unknown): (string | undefined)[] => [value].flat().map(scalarText);

/** An offset or a rank may equal a number by chance, and a span's text its page's title. */
function sharesValue({ columns, usual }: Fields, name: string, byNumbers = stemOf(name) === ""): boolean {
  const isTelling = (text = ""): boolean => text !== "" && (byNumbers || Number.isNaN(Number(text)));
  const agrees = (value: unknown, at: number): boolean =>
    isTelling(textsOf(value)[0]) && textsOf(columns.get(name)?.[at]).includes(textsOf(value)[0]);
  return !SOUNDS.text(name) && !/mention|word/i.test(name) && columns.get(usual)?.some(agrees) === true;
}

const PLAIN_STEM = /^(entity)? ?(label|type|clas|category|tag|link)? ?(id)?$/;

/** A name that says how the field stands to the usual one. */
const OTHER_LEVEL = /\b(fine|coarse|sub ?type|orig|original)\b/;

/** `second_prediction`, `gold_fine_label` and `expected_type` name a side, but need not replace a field that names none. */
function isQualified(name: string, usual: string): boolean {
  const stem = stemOf(name);
  return stem !== stemOf(usual) && (/expected/i.test(name) || !(PLAIN_STEM.test(stem) || SOUNDS.linkId(stem)));
}

const filled = (names: string[]): string[] | undefined => (names.length > 0 ? names : undefined);

const OWN_FIELDS: Rule<Input, string[]>[] = [
  {
    name: "own-name",
    reason: "it is named for this side, and is like the usual field in its name or its values",
    apply: (input) =>
      filled(
        input.free.filter(
          (name) =>
            sideInName(name) === input.side && (stemOf(name) === stemOf(input.usual) || sharesValue(input, name)),
        ),
      ),
  },
  {
    name: "plain-name",
    reason: "the usual field is named for the other side, and this one has the rest of that name",
    apply: ({ usual, free }) =>
      sideInName(usual) &&
      filled(free.filter((name) => sideInName(name) === undefined && stemOf(name) === stemOf(usual))),
  },
  {
    name: "other-side",
    reason: "the usual field is named for the other side, and this side has fields of its own",
    apply: ({ usual, columns, side }) =>
      sideInName(usual) && [...columns.keys()].some((name) => sideInName(name) === side) ? [] : undefined,
  },
];

/** The field of a span that holds this side's label or link, if any does. */
export function ownField(
  role: "label" | "link",
  fields: Fields,
  { side, settings, decisions }: PlanContext,
  place: Place,
): string | undefined {
  const { usual, columns } = fields;
  const isUsual = (name?: string): boolean => name?.toLowerCase() === usual.toLowerCase();
  // An option that serves both sides does not give one side the other's field.
  const isAsked =
    isUsual(side === "gold" ? settings.tagColumn : settings.predColumn) ||
    (sideInName(usual) === undefined && [settings.keys?.[role], settings.linkColumn].some(isUsual));
  if (isAsked || sideInName(usual) === side) return usual;
  const own = decide(`this side's ${role}`, OWN_FIELDS, { ...fields, side }, decisions);
  if (own === undefined) return usual;
  const open = own.length === 1 && !sideInName(usual) && isQualified(own[0], usual) ? [...own, usual] : own;
  if (open.length > 1) {
    const fixes = open.map((name) => ({ label: `Read ${quote(name)}`, options: { keys: { [role]: name } } }));
    throw new InputError("bad-span", place, `${listed(open.map(quote))} could each hold the ${role}.`, { fixes });
  }
  if (role === "label" && columns.get(own[0])?.includes("O")) {
    const message = `some spans have "O" under ${quote(own[0])}, which is no label. Give each side a file with only its own entities.`;
    throw new InputError("bad-span", place, message);
  }
  return own[0];
}

/** A free field that is like the one that is read, and not the same. Whatever its name, it may be a system's answer. */
export function rivalOf(role: Rival["role"], fields: Fields, { settings }: PlanContext): Rival[] {
  const { columns, usual: read, free } = fields;
  if (SOUNDS.predicted(read) || settings.keys?.[role]?.toLowerCase() === read.toLowerCase()) return [];
  const differs = (name: string): boolean =>
    columns
      .get(read)
      ?.some((value, at) => value !== undefined && textsOf(value)[0] !== textsOf(columns.get(name)?.[at])[0]) === true;
  const mayBeAnswer = (name: string): boolean =>
    SOUNDS.predicted(name) || !(SOUNDS.gold(name) || OTHER_LEVEL.test(wordsOf(name)));
  const unread = free.find((name) => mayBeAnswer(name) && sharesValue(fields, name, true) && differs(name));
  return unread === undefined ? [] : [{ role, read, unread }];
}

/** The same for links that stand beside each token. HIPE's `NEL-METO` is another layer. */
export function tokenRivals(columns: Fields["columns"], usual: string | undefined, context: PlanContext): Rival[] {
  if (usual === undefined || namedColumn([usual], context.settings.linkColumn) === 0) return [];
  const links = columns.get(usual)?.map((cell) => (parseLink([textsOf(cell)[0] ?? "_"]) ? cell : undefined)) ?? [];
  const free = [...columns.keys()].filter((name) => name !== usual && !/^nel.meto$/i.test(name));
  const fields = { columns: new Map([...columns, [usual, links]]), usual, free };
  return rivalOf("link", fields, context).map((rival) => ({ ...rival, option: "linkColumn" }));
}
