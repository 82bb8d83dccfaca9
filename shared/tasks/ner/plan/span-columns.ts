import { offsetOf } from "../../../spans/written-offset.js";
import { isJsonObject, parsedJson, scalarText } from "../../../text/json-value.js";
import { InputError, listed, type Place, quote } from "../../../text/problems.js";
import type { NamedTable } from "../../../text/table-rows.js";
import { isTag } from "../tags/tags.js";
import { looksLikeLinks } from "./link-values.js";
import { holdsVerdicts, NO_SECTION } from "./mixed-spans.js";
import { ownField, rivalOf } from "./own-field.js";
import type { Plan, PlanContext } from "./plan.js";
import { type Sample, tableOf } from "./sample.js";
import { SOUNDS, sideInName, stemOf } from "./sounds.js";
import { most, nearlyAll } from "./thresholds.js";

/** What the names of a table's columns sound like, in lower case and without marks between their words. */
const NAMES = {
  start: /start|begin|^off0$|^from$/,
  end: /^end|end$|stop|^off1$|^to$/,
  label: /label|types?$|class$|category|^tag$|^entitygroup$/,
  link: /^(code|link|cui|conceptid|identifier|wikidata(id)?|qid|mesh(id)?)$/,
  confidence: /^(score|confidence|prob(ability)?)$/,
};
/** From the whole to its pieces. Offsets count in the smallest, so all that a table has name its unit. */
const ID_NAMES = [
  /^(file|doc|document|note|article|abstract|record)(id|name)?$|^(pmid|textid)$/,
  /^(section|location|field|passage)(id)?$/,
  /^sent(ence)?(id|idx|index|no)$/,
];
/** A table of predictions may hold several runs. */
const RUN_NAMES = /^(model|system|run|seed)(name|id)?$/;

type Role = keyof typeof NAMES | "text" | "document";

/** PubTator's lines of entities have no names above them, if they come without the titles. Nor have those of TAC. */
const PUBTATOR = ["doc", "start", "end", "text", "label", "link", "score"];

/** A line's cells in PubTator's order. TAC's entity linking has `document:start-last` in the fourth. */
export function unnamedCells(line: string): string[] {
  const cells = line.split("\t");
  const [, id, start, last] = (cells.length > 6 && /^(.+):(\d+)-(\d+)$/.exec(cells[3])) || [];
  return id === undefined ? cells : [id, start, `${Number(last) + 1}`, cells[2], cells[5], cells[4], cells[7]];
}

/** `roles` has the column of each, or -1. `text` is the span's own, and `document` the text that it counts in. */
export type SpanTablePlan = Plan & {
  table: Table;
  ids: number[];
  roles: Record<Role, number>;
  /** The column that says which side a span is of, or -1. */
  verdict: number;
  /** The columns that may set apart rows which would count as one span. */
  dividers: number[];
};

type Table = NamedTable | { names: string[]; rowsAre: "json" | "pubtator" };
type Column = { at: number; name: string; sound: string; cells: string[] };

const soundOf = (name: string): string => name.toLowerCase().replace(/[\s_.-]/g, "");

const hasLabels = (names: string[] = []): boolean => names.some((name) => NAMES.label.test(soundOf(name)));

export const cellOf = (value: unknown): string =>
  scalarText(value) ?? (Array.isArray(value) ? JSON.stringify(value) : "");

function rowsOf(sample: Sample): (Table & { rows: string[][] }) | undefined {
  const lines = sample.lines.map(({ text }) => text);
  const rows = lines.some((line) => line.includes("\t")) ? lines.map(unnamedCells) : [];
  if (most(rows, ([, start, end, text, label]) => label?.length > 0 && text.length === offsetOf(end) - offsetOf(start)))
    return {
      names: PUBTATOR,
      rowsAre: "pubtator",
      rows: rows.map((cells) => PUBTATOR.map((_, at) => cells[at] ?? "")),
    };
  const json = lines.join("");
  if (!/^(\[\s*)?\{\s*"/.test(json)) return tableOf(sample);
  if (/":\s*[[{]|\]\[/.test(json)) return undefined;
  const records = (json.match(/\{[^{}]*\}/g) ?? []).map(parsedJson).filter(isJsonObject);
  const names = [...new Set(records.flatMap(Object.keys))];
  return { names, rowsAre: "json", rows: records.map((record) => names.map((name) => cellOf(record[name]))) };
}

const columnsOf = ({ names = [], rows = [] }: Partial<ReturnType<typeof rowsOf>> = {}): Column[] =>
  names.map((name, at) => ({ at, name, sound: soundOf(name), cells: rows.map((cells) => cells[at]) }));

const holdsOffsets = ({ cells }: Column): boolean => most(cells.filter(Boolean), (cell) => offsetOf(cell) >= 0);

/** Also under a name that has a word for its side, or that JSON's links may have. */
const holdsLinks = ({ name }: Column): boolean => NAMES.link.test(soundOf(stemOf(name))) || SOUNDS.linkId(stemOf(name));

/** Such as `annotator_id` or `predicted_by`. */
const describesRow = ({ name }: Column): boolean => SOUNDS.aside(name.replace(/id$/i, ""));

const mayBePredicted = (column: Column): boolean =>
  SOUNDS.predicted(column.name) && !SOUNDS.confidence(column.name) && !describesRow(column);

const holdsTextOf = (spans: Column, { cells }: Column): boolean =>
  nearlyAll([...cells.keys()], (row) => cells[row].includes(spans.cells[row])) &&
  cells.some((cell, row) => cell !== spans.cells[row]);

/** Without offsets: the column of the spans' texts, and that of the texts which they stand in. */
function stringsOf(columns: Column[]): [text?: Column, document?: Column] {
  const text = columns.find(({ sound }) => /^(entit(y|ies)|(mention|span|term)s?)(text|name)?$/.test(sound));
  return [text, text && columns.find((column) => holdsTextOf(text, column))];
}

/** The columns that name a row's document. An id that never repeats may number the spans. */
function idsAmong(columns: Column[]): Column[] {
  const [whole, ...pieces] = ID_NAMES.map((sound) => columns.find((column) => sound.test(column.sound)));
  const repeating = columns.find(({ sound, cells }) => sound === "id" && new Set(cells).size < cells.length);
  return [whole ?? repeating, ...pieces].flatMap((column) => column ?? []);
}

/** A table with a token on each row may have offsets too, but then most of its rows have a tag or no label. */
export function isSpanTable(sample: Sample, { settings: { keys } }: PlanContext): boolean {
  const table = rowsOf(sample);
  const columns = columnsOf(table);
  const has = (role: "start" | "end"): boolean =>
    columns.some((column) => (column.name === keys?.[role] || NAMES[role].test(column.sound)) && holdsOffsets(column));
  const holdsTags = ({ cells, sound }: Column): boolean =>
    most(cells, isTag) ||
    (NAMES.label.test(sound) && (cells.includes("O") || most(cells, (cell) => /^[_-]?$/.test(cell))));
  const [text, document] = stringsOf(columns);
  const hasIds = idsAmong(columns).length > 0 || columns.some(({ name }) => name === keys?.id);
  const hasSpans =
    has("start") && has("end")
      ? hasIds || "delimiter" in (table as Table)
      : text && (document || (hasIds && hasLabels(table?.names)));
  return Boolean(hasSpans) && !columns.some(holdsTags);
}

export function planSpanTable(sample: Sample, context: PlanContext): SpanTablePlan {
  const { rows, ...table } = rowsOf(sample) ?? { rows: [], names: [], rowsAre: "json" };
  return planRows(table, rows, { file: sample.file.name, line: sample.lines[0]?.number }, context);
}

export function planRows(table: Table, rows: string[][], place: Place, context: PlanContext): SpanTablePlan {
  const { side, settings } = context;
  const columns = columnsOf({ ...table, rows });
  const named = (name: string | undefined): Column | undefined =>
    columns.find((column) => column.name.toLowerCase() === name?.toLowerCase());
  const asked: Record<string, string | undefined> = { link: settings.linkColumn, ...settings.keys };
  // In a table of links alone, the column that is scored is that of the links.
  const hasOnlyLinks = !hasLabels(table.names) && columns.some(holdsLinks);
  const chosen = named(settings.tagColumn);
  if (chosen) asked[hasOnlyLinks && (holdsLinks(chosen) || mayBePredicted(chosen)) ? "link" : "label"] = chosen.name;

  function refuse(role: string, candidates: Column[]): never {
    const options = (name: string): Record<string, string | Record<string, string>> =>
      role === "label" && side !== "gold" ? { predColumn: name } : { keys: { [role]: name } };
    const fixes = candidates.slice(0, 4).map(({ name }) => ({ label: `Read ${quote(name)}`, options: options(name) }));
    const what = role === "id" ? "document" : role;
    const message = `nothing shows which of the columns ${listed(columns.map(({ name }) => quote(name)))} holds each span's ${what}. Name that one ${what}, and no other like it.`;
    throw new InputError("no-column", place, message, { fixes });
  }
  function find(role: keyof typeof NAMES, test: (column: Column) => boolean = () => true): Column | undefined {
    const candidates = columns.filter((column) => NAMES[role].test(column.sound) && test(column));
    return named(asked[role]) ?? (candidates.length > 1 ? refuse(role, candidates) : candidates[0]);
  }

  /** Links that differ only in their side count as one here. */
  function onlyLinks(): Column | undefined {
    const candidates = columns.filter(holdsLinks);
    return new Set(candidates.map(({ name }) => stemOf(name))).size === 1 ? candidates[0] : undefined;
  }

  const [start, end] = (["start", "end"] as const).map((role) => find(role, holdsOffsets));
  const mayName = (column: Column): boolean =>
    column.sound === "id" || [named(asked.id), named(asked.label), ...idsAmong(columns)].includes(column);
  const likeIds = columns.find(
    (column) => hasLabels(table.names) && !mayName(column) && !describesRow(column) && looksLikeLinks(column.cells),
  );
  const [usualLink, confidence] = [find("link") ?? onlyLinks() ?? likeIds, find("confidence")];
  const words = columns.filter((column) => !holdsOffsets(column) && column !== usualLink);
  let [text, document] = stringsOf(words);
  const usualLabel = find("label") ?? (usualLink || (document && !start) ? undefined : refuse("label", words));
  const cells = new Map(columns.map(({ name, cells }) => [name, cells]));
  function own(role: "label" | "link", usual: Column | undefined): Column | undefined {
    const free = columns.filter((column) => ![start, end, confidence, usualLabel, usualLink].includes(column));
    const fields = usual && { columns: cells, usual: usual.name, free: free.map(({ name }) => name) };
    return fields && named(ownField(role, fields, context, place));
  }
  const [label, link] = [own("label", usualLabel), own("link", usualLink)];
  if (side !== "gold" && link && nearlyAll(link.cells, (cell) => cell.includes("|"))) {
    const message = `the links under ${quote(link.name)} look like rankings, but in a table A|B means both ids. Keep each span's first id, or write JSON records with a list under "link".`;
    throw new InputError("bad-value", place, message);
  }
  if (start && end) {
    const spans = rows
      .filter((row) => row[start.at])
      .map((row) => ({ row, from: offsetOf(row[start.at]), to: offsetOf(row[end.at]) }));
    const texts = words.filter(
      (column) => column !== label && column !== link && /text|span|mention|entity|word|sentence$/.test(column.sound),
    );
    text = texts.find(({ at }) => most(spans, ({ row, from, to }) => Math.abs(row[at].length - to + from) <= 1));
    document = texts.find((each) => each !== text && nearlyAll(spans, ({ row, to }) => row[each.at].length >= to));
  } else if (text === undefined || start || end) refuse(start ? "end" : "start", []);

  const found = { start, end, label, link, confidence, text, document };
  const others = columns.filter((column) => !Object.values(found).includes(column));
  const namesText = ({ name, sound, cells }: Column): boolean =>
    sound.endsWith("id") &&
    name !== usualLink?.name &&
    !sideInName(name) &&
    new Set(cells).size === new Set(document?.cells).size;
  const documentIds =
    [[named(asked.id)], idsAmong(others), [others.find(namesText) ?? document]].find(([first]) => first) ??
    refuse("id", others);
  const ids = [...new Set([...documentIds, ...[named(asked.section) ?? []].flat()])];
  // A column that numbers a document's rows sets none apart.
  const groupsRows = ({ at }: Column): boolean =>
    new Set(rows.map((row) => `${ids.map((id) => row[id?.at ?? -1])}\t${row[at]}`)).size < rows.length;
  // Of rows for each candidate, only a confidence shows which one counts.
  const mayDivide = (column: Column): boolean =>
    side === "gold"
      ? start !== undefined && !sideInName(column.name) && groupsRows(column)
      : RUN_NAMES.test(column.sound) || (column.sound === "rank" && confidence === undefined);
  const hasOwnAnswer = [label, link].some((column) => column && SOUNDS.predicted(column.name));
  const spare = others.filter((column) => !ids.includes(column));
  const rivals = (["label", "link"] as const).flatMap((role) => {
    const usual = found[role] === named(asked[role]) ? undefined : found[role]?.name;
    return usual ? rivalOf(role, { columns: cells, usual, free: spare.map(({ name }) => name) }, context) : [];
  });
  const entries = Object.entries(found);
  const fields = entries.flatMap(([role, column]) => (column ? [[role, column.name]] : []));
  return {
    table,
    ids: ids.map((column) => column?.at ?? -1),
    roles: Object.fromEntries(entries.map(([role, column]) => [role, column?.at ?? -1])) as SpanTablePlan["roles"],
    verdict: spare.find(({ cells }) => holdsVerdicts(cells))?.at ?? -1,
    dividers: asked.section === NO_SECTION ? [] : spare.filter(mayDivide).map(({ at }) => at),
    rivals,
    fields: { id: ids.map((column) => column?.name).join("/"), ...Object.fromEntries(fields) },
    offsets: { unit: /token|word/.test(start?.sound ?? "") ? "tokens" : "characters" },
    names: table.names,
    spanFields: table.names,
    hasChosen: chosen !== undefined,
    read: (label ?? link)?.name,
    unread: hasOwnAnswer ? undefined : others.find(mayBePredicted)?.name,
  };
}
