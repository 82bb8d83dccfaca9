import { isJsonObject } from "../../../../text/json-value.js";
import { type Fix, InputError, listed, type Place, quote } from "../../../../text/problems.js";
import type { Side } from "../../../scorer.js";
import { linkColumn } from "../column-names.js";
import { tokenRivals } from "../own-field.js";
import { decide, type Plan, type PlanContext } from "../plan.js";
import { SOUNDS, sideInName } from "../sounds.js";
import { listsWithCommas } from "./answers.js";
import { chooseSource, MAX_FIXES } from "./choice.js";
import { type FieldInput, ID, nearPaths, TEXT, TOKENS, unorderedKey } from "./fields.js";
import { habitOf, ROLES, sideOf } from "./names.js";
import { ownKeys, rivalsOf, SIDED_ROLES } from "./own-keys.js";
import { type Columns, columnsOf, isFilled, isGiven, keyOf, namedPath, nameOf } from "./paths.js";
import { findSections, type Sections } from "./sections.js";
import type { Shape } from "./shapes.js";
import { findSources, groundsOf, isEntityName, type Source } from "./sources.js";
import type { SpanKeys } from "./span-keys.js";

export type RecordPlan = Plan & {
  /** Of `tags`, `spans` and `answer`, one at most is set. */
  paths: {
    id?: string;
    text?: string;
    tokens?: string;
    tags?: string;
    spans?: string;
    answer?: string;
    links?: string;
  };
  shape?: Shape;
  span?: SpanKeys;
  /** The paths at which some span of the sample has a value. */
  spanFields: string[];
  sections?: Sections;
  /** Whether the sample has any entity, and the keys at the top of its records. */
  isFilled: boolean;
  keys: string[];
  /** Whether any other path could hold entities, and those that do in records that have the one that is read. */
  hasRivals: boolean;
  beside: string[];
  /** Whether a line that is not JSON is a model's answer, and no fault of the user's. */
  hasAnswerLines: boolean;
  splitsCommas: boolean;
};

/** A file's first records. `isKeyed` says that they came from an object keyed by id. */
export type RecordSample = { records: unknown[]; isKeyed: boolean; place: Place };

/** Throws `InputError` where the sample leaves open how to read the records. */
export function planRecords({ records, isKeyed, place }: RecordSample, context: PlanContext): RecordPlan {
  const { side, settings, decisions } = context;
  const given = settings.keys ?? {};
  const unknown = Object.keys(given).find((role) => !ROLES.includes(role));
  if (unknown !== undefined) {
    const message = `the keys option names ${quote(unknown)}, which NER records do not have. Choose among ${ROLES.join(", ")}.`;
    throw new InputError("unknown-key", { file: place.file }, message);
  }
  const columns = columnsOf(records);
  const [chosen, ...added] = [settings.tagColumn, given.answer, given.spans, given.tags].map((path) =>
    namedPath(columns, path),
  );
  const allGrounds = groundsOf(columns);
  const sources = findSources(columns, given, [chosen, ...added], allGrounds);
  const source = chooseSource(sources, { chosen, added: added.find(Boolean) }, context, place);
  if (source === undefined) refuseCoreference(columns, place);
  decisions.push(...(source?.spans?.decisions ?? []));
  if (settings.predOffsets !== "none" || side === "gold") refuseOpenKeys(source, side, place);

  const isOwn = (path: string): boolean =>
    !sources.some(
      (other) => (other.isSure || other.holds === "tags") && other.isFilled && `${path}.`.startsWith(`${other.path}.`),
    );
  const grounds = allGrounds.filter(({ path }) => isOwn(path) && source?.path !== "");
  const input: FieldInput = {
    columns,
    grounds,
    near: nearPaths(columns, source),
    source,
    given,
    isGold: side === "gold",
  };
  const sections = source?.spans && findSections(source.spans, columns, context, place);
  const text = sections?.texts.some(isGiven) ? undefined : decide("text", TEXT, input, decisions);
  const tokens = decide("tokens", TOKENS, { ...input, text }, decisions);
  const id = decide("id", ID, { ...input, isKeyed }, decisions);
  const span = source?.spans && ownKeys(source.spans.keys, source.spans.sample.columns, context, place);
  if ((id ?? text ?? tokens ?? span?.text ?? settings.pairBy) === undefined && side !== "gold" && !isKeyed)
    refuseUnordered(input, place);

  const lists = input.near.filter((path) => columns.get(path)?.some(Array.isArray));
  const links = source?.holds === "tags" ? lists[linkColumn(lists.map(nameOf), side, settings.linkColumn)] : undefined;
  const byToken = (): Columns =>
    new Map(lists.flatMap((path) => (links && path !== tokens ? [[path, columns.get(path)?.flat() ?? []]] : [])));
  const paths = { id, text, tokens, ...(source && { [source.holds]: source.path }), links };
  const others = sources.filter(
    (other) => other !== source && (other.isFilled || (other.shape && isEntityName(other.path))),
  );
  const isWith = ({ path }: Source): boolean =>
    columns.get(path)?.some((value, at) => isGiven(value) && isGiven(columns.get(source?.path ?? "")?.[at])) ?? true;
  const hasStrings = source?.isFilled === true && span !== undefined && (span.start ?? span.pieces) === undefined;
  const isOpen = ({ path }: Source): boolean =>
    sideOf(path) !== "gold" && path !== "" && !source?.path.startsWith(`${path}.`);
  const ownRoles = SIDED_ROLES.filter((role) => sideInName(span?.[role] ?? "")).map((role) => [role, span?.[role]]);
  const fields = [...Object.entries(paths), ...ownRoles].flatMap(([role, path]) => (path ? [[role, keyOf(path)]] : []));
  return {
    paths,
    shape: source?.shape,
    span,
    spanFields: [...(source?.spans?.sample.columns ?? [])].flatMap(([path, values]) =>
      path && values.some(isFilled) ? path : [],
    ),
    sections,
    fields: records.some(isJsonObject) ? Object.fromEntries(fields) : undefined,
    offsets: offsetsOf(source, input, { text, tokens }, settings.tagColumn),
    notes: notesOn(source, sections),
    names: [...new Set([...lists, ...sources.map(({ path }) => path)])].filter(Boolean),
    hasChosen: chosen !== undefined,
    read: source?.path || undefined,
    unread:
      sideOf(source?.path ?? "") === "predictions"
        ? undefined
        : (others.filter(isOpen).find(({ isSure }) => isSure) ?? others.find(isOpen))?.path,
    rivals:
      source?.spans && span
        ? rivalsOf(span, source.spans.sample.columns, context)
        : tokenRivals(byToken(), links, context),
    isFilled: source?.isFilled === true,
    keys: [...new Set(records.flatMap((record) => (isJsonObject(record) ? Object.keys(record) : [])))],
    hasRivals: sources.length > 1,
    beside: others.filter(isWith).map(({ path }) => path),
    hasAnswerLines: side !== "gold" && hasStrings && (source.holds !== "answer" || source.path === ""),
    splitsCommas: source?.holds === "answer" && listsWithCommas(columns.get(source.path) ?? []),
  };
}

function offsetsOf(
  source: Source | undefined,
  { columns }: FieldInput,
  { text, tokens }: RecordPlan["paths"],
  chosen?: string,
): Plan["offsets"] {
  const span = source?.spans?.keys;
  if (source === undefined || span === undefined) return undefined;
  if (span.pieces === "index") return { unit: "tokens", isCertain: true };
  if (source.shape === "by-label-and-text") return { unit: "characters-inclusive" };
  if (span.start !== undefined && (span.end ?? span.length) === undefined) return { unit: "characters" };
  // A key that the user had to name, in a record without a text, is their own and not a tool's.
  const isOwnKey = text === undefined && tokens !== "tokenized_text" && source.path === chosen;
  const hasTokenOffsets = ["0", "-1"].some((at) => columns.has(`${tokens}.${at}.start`));
  const isDoccano = source.path === "label" && span.size !== undefined && text !== undefined && tokens === undefined;
  const unit =
    habitOf([span.label, span.start]) ??
    (hasTokenOffsets ? "characters" : isDoccano ? "utf16" : habitOf([tokens, isOwnKey ? undefined : source.path]));
  return unit && { unit };
}

/** What only the values have shown of the spans' keys. */
function notesOn(source: Source | undefined, sections: Sections | undefined): string[] {
  const { keys, decisions = [] } = source?.spans ?? {};
  const isUsual = ({ rule, decides }: { rule: string; decides: string }): boolean =>
    rule === "name" || rule === "option" || decides.endsWith("confidence");
  const pairs = Object.entries(keys ?? {}).flatMap(([role, path]) => (path === undefined ? [] : [`${role}=${path}`]));
  return [
    ...(keys?.size === undefined && !decisions.every(isUsual) ? [`a span's keys are ${pairs.join(",")}`] : []),
    ...(sections ? [`a unit for each ${sections.key} (${listed(sections.names, 5)})`] : []),
  ];
}

function refuseOpenKeys(source: Source | undefined, side: Side, place: Place): void {
  if (source?.spans === undefined) return;
  const { open, sample, keys } = source.spans;
  const fields = listed([...sample.columns.keys()].filter(Boolean).map(quote), 10);
  const hasPlaces =
    (keys.start ?? keys.pieces) !== undefined || sample.grounds.some(({ values }) => values.some(isFilled));
  // In such rows the span's text is only a guess, so a message that names it could mislead.
  if (side === "gold" && !hasPlaces && (open?.what === "label" || (!open && Number(keys.size) > 3))) {
    const message = `the entities have neither offsets nor a text to find them in, only ${keys.size ? `${keys.size} values each` : fields}. Give each its "start", "end" and "label", or list them under "entities" beside their sentence's "text".`;
    throw new InputError("bad-span", place, message);
  }
  if (open === undefined) return;
  const fixes = open.ways
    .slice(0, MAX_FIXES)
    .map((keys) => ({ label: `Read ${Object.values(keys).map(quote).join(" and ")}`, options: { keys } }));
  const byTexts = { label: "Go by their texts", options: { predOffsets: "none" } };
  const message = `the entities have ${fields}, and nothing shows which of these hold their ${open.what}.`;
  throw new InputError("bad-span", place, message, { fixes: open.what === "label" ? fixes : [...fixes, byTexts] });
}

/** Without words or ids, nothing else would show that records were shuffled. */
function refuseUnordered(input: FieldInput, { file }: Place): void {
  const key = unorderedKey(input);
  if (key === undefined) return;
  const fixes: Fix[] = [
    { label: "If that is their id, pair them by it", options: { keys: { id: key } } },
    { label: "If they are in the gold's order, pair them by position", options: { pairBy: "position" } },
  ];
  throw new InputError(
    "sentence-order",
    { file },
    `the records have neither an id nor words, and their ${quote(key)} is out of order.`,
    { fixes },
  );
}

function refuseCoreference(columns: Columns, place: Place): void {
  if (![...columns.keys()].some((path) => SOUNDS.otherLayer(path) && path.includes("clusters"))) return;
  const message =
    "this is a coreference file, but the task is NER. Give NER tags, or check the task option and the gold.";
  throw new InputError("wrong-task", place, message);
}
