import { isJsonObject } from "../../../../text/json-value.js";
import { InputError, listed, type Place, quote } from "../../../../text/problems.js";
import { holdsVerdicts, isAllGold, refuseOtherSide } from "../mixed-spans.js";
import { ownField, rivalOf } from "../own-field.js";
import type { PlanContext, Rival } from "../plan.js";
import { SOUNDS, sideInName, stemOf } from "../sounds.js";
import { type Columns, getter, isFilled, isText, pathTo } from "./paths.js";
import { holdsLinks, type SpanKeys } from "./span-keys.js";

export const SIDED_ROLES = ["label", "link"] as const;

const freePaths = (columns: Columns, keys: SpanKeys): string[] =>
  [...columns.keys()].filter((path) => path !== "" && !Object.values(keys).includes(path));

/** A system's field is its own even if it is `null` throughout. */
function withNullAnswers(columns: Columns): Columns {
  const names = new Set(columns.get("")?.filter(isJsonObject).flatMap(Object.keys));
  const paths = [...names].filter(SOUNDS.predicted).map((name) => pathTo("", name));
  return new Map([...columns, ...paths.map((path): [string, unknown[]] => [path, columns.get(path) ?? []])]);
}

/** The keys of spans, with this side's label and link where they have both sides'. */
export function ownKeys(keys: SpanKeys, given: Columns, context: PlanContext, place: Place): SpanKeys {
  const { side, settings } = context;
  const columns = withNullAnswers(given);
  const own = { ...keys };
  const free = freePaths(columns, { ...keys, label: undefined, link: undefined });
  for (const role of SIDED_ROLES) {
    const [usual, asked = ""] = [keys[role], settings.keys?.[role]];
    // The system's field may first show after the sample.
    if (side !== "gold" && SOUNDS.predicted(asked) && !SOUNDS.predicted(usual ?? "")) own[role] = asked;
    else if (usual !== undefined) own[role] = ownField(role, { columns, usual, free }, context, place);
  }
  // By its values alone, the second of two labels may pass for a link, and the second of two links for a label.
  if (own.link === own.label) own[SOUNDS.label(keys.label ?? "") ? "link" : "label"] = undefined;
  for (const path of freePaths(columns, own)) {
    const values = columns.get(path) ?? [];
    if (holdsVerdicts(values) && !isAllGold(values))
      for (const value of values) refuseOtherSide(path, value, side, place);
  }
  if (settings.keys?.link?.toLowerCase() !== own.link?.toLowerCase()) refuseSplitLinks(own, columns, place);
  if (side === "gold") return own;
  refuseUnreadOffsets(own, free, columns, place);
  refuseUnreadAnswer(own, columns, context, place);
  return own;
}

export const rivalsOf = (keys: SpanKeys, columns: Columns, context: PlanContext): Rival[] =>
  SIDED_ROLES.flatMap((role) => {
    const usual = keys[role];
    return usual === undefined ? [] : rivalOf(role, { columns, usual, free: freePaths(columns, keys) }, context);
  });

/** Links that stand under one key in some spans, and under another in the rest, would be read only in part. */
function refuseSplitLinks(keys: SpanKeys, columns: Columns, place: Place): void {
  const { link } = keys;
  if (link === undefined) return;
  const spans = columns.get("") ?? [];
  const lacksLink = (at: number): boolean => getter(link)(spans[at]) === undefined;
  const other = [...columns].find(
    ([path, values]) =>
      path !== link &&
      sideInName(path) === sideInName(link) &&
      holdsLinks(path, values) &&
      values.every((value, at) => !isFilled(value) || lacksLink(at)),
  )?.[0];
  if (other === undefined) return;
  // A key that first shows after the sample cannot be chosen.
  const fixes = (columns.has(link) ? [link, other] : [link]).map((path) => ({
    label: `Read only ${quote(path)}`,
    options: { keys: { link: path } },
  }));
  const message = `some entities have their link under ${quote(link)}, and others under ${quote(other)}. Write all under one key.`;
  throw new InputError("mixed-keys", place, message, { fixes });
}

function refuseUnreadOffsets({ start }: SpanKeys, free: string[], columns: Columns, place: Place): void {
  const holdsWords = (path: string): boolean =>
    columns.get(path)?.some((value) => isText(value) && /^\D/.test(value)) === true;
  const unread = free.find((path) => SOUNDS.predicted(path) && SOUNDS.start(path) && !holdsWords(path));
  if (unread === undefined || start === undefined || SOUNDS.predicted(start)) return;
  const message = `the entities have ${quote(unread)} beside ${quote(start)}, which may be the gold's. Give each side a file with only its own entities.`;
  throw new InputError("bad-span", place, message);
}

/** A span's `prediction` that is unlike its label and its link may still be meant to replace one of them. */
function refuseUnreadAnswer(keys: SpanKeys, columns: Columns, { settings }: PlanContext, place: Place): void {
  const read = SIDED_ROLES.flatMap((role) => (keys[role] === undefined ? [] : [{ role, path: keys[role] }]));
  const isSettled = read.some(({ role, path }) => SOUNDS.predicted(path) || settings.keys?.[role] !== undefined);
  const [unread] =
    [...columns].find(
      ([path, values]) =>
        SOUNDS.predicted(path) &&
        stemOf(path) === "" &&
        (values.length === 0 || values.some(isText)) &&
        !Object.values(keys).includes(path),
    ) ?? [];
  if (unread === undefined || isSettled || read.length === 0) return;
  const fixes = [...read.map(({ role }) => ({ role, path: unread })), read[0]].map(({ role, path }) => ({
    label: `Read ${quote(path)} as the ${role}`,
    options: { keys: { [role]: path } },
  }));
  const message = `the entities have ${quote(unread)} beside ${listed(read.map(({ path }) => quote(path)))}, which may be the gold's.`;
  throw new InputError("bad-span", place, message, { fixes });
}
