import { offsetOf } from "../../../spans/written-offset.js";
import { InputError, listed, quote } from "../../../text/problems.js";
import type { NamedTable } from "../../../text/table-rows.js";
import { isTag } from "../tags/tags.js";
import type { Plan, PlanContext } from "./plan.js";
import { type Sample, tableOf } from "./sample.js";
import { most, nearlyAll } from "./thresholds.js";

/** What the names of a table's columns sound like, in lower case and without marks between their words. */
const NAMES = {
  start: /start|begin|^off0$|^from$/,
  end: /^end|end$|stop|^off1$|^to$/,
  label: /label|type$|class$|category|^tag$|^entitygroup$/,
  link: /^(code|link|cui|conceptid|identifier|wikidata(id)?|qid|mesh(id)?)$/,
  confidence: /^(score|confidence|prob(ability)?)$/,
};
/** From the whole to its pieces. Offsets count in the smallest, so all that a table has name its unit. */
const ID_NAMES = [
  /^(file|doc|document|note|article|abstract|record)(id|name)?$|^(pmid|textid)$/,
  /^(section|location|field|passage)(id)?$/,
  /^sent(ence)?(id|idx|index|no)$/,
];

type Role = keyof typeof NAMES | "text" | "document";

/** `roles` has the column of each, or -1. `text` is the span's own, and `document` the text that it counts in. */
export type SpanTablePlan = Plan & { table: NamedTable; ids: number[]; roles: Record<Role, number> };

type Column = { at: number; name: string; sound: string; cells: string[] };

function columnsOf(sample: Sample): Column[] {
  const { names = [], rows = [] } = tableOf(sample) ?? {};
  const sound = (name: string): string => name.toLowerCase().replace(/[\s_.-]/g, "");
  return names.map((name, at) => ({ at, name, sound: sound(name), cells: rows.map((cells) => cells[at]) }));
}

const holdsOffsets = ({ cells }: Column): boolean => most(cells.filter(Boolean), (cell) => offsetOf(cell) >= 0);

/** A table with a token on each row may have offsets too, but then most of its rows have a tag or no label. */
export function isSpanTable(sample: Sample, { settings: { keys } }: PlanContext): boolean {
  const columns = columnsOf(sample);
  const has = (role: "start" | "end"): boolean =>
    columns.some((column) => (column.name === keys?.[role] || NAMES[role].test(column.sound)) && holdsOffsets(column));
  const holdsTags = ({ cells, sound }: Column): boolean =>
    most(cells, isTag) ||
    (NAMES.label.test(sound) && (cells.includes("O") || most(cells, (cell) => /^[_-]?$/.test(cell))));
  return has("start") && has("end") && !columns.some(holdsTags);
}

export function planSpanTable(sample: Sample, { side, settings }: PlanContext): SpanTablePlan {
  const columns = columnsOf(sample);
  const place = { file: sample.file.name, line: sample.lines[0]?.number };
  const named = (name: string | undefined): Column | undefined =>
    columns.find((column) => column.name.toLowerCase() === name?.toLowerCase());
  const asked: Record<string, string | undefined> = { link: settings.linkColumn, ...settings.keys };
  if (named(settings.tagColumn)) asked.label = settings.tagColumn;

  function refuse(role: string, candidates: Column[]): never {
    const options = (name: string): Record<string, string | Record<string, string>> =>
      role === "label" ? { [side === "gold" ? "tagColumn" : "predColumn"]: name } : { keys: { [role]: name } };
    const fixes = candidates.slice(0, 4).map(({ name }) => ({ label: `Read ${quote(name)}`, options: options(name) }));
    const what = role === "id" ? "document" : role;
    const message = `nothing shows which of the columns ${listed(columns.map(({ name }) => quote(name)))} holds each span's ${what}. Name that one ${what}, and no other like it.`;
    throw new InputError("no-column", place, message, { fixes });
  }
  function find(role: keyof typeof NAMES, test: (column: Column) => boolean = () => true): Column | undefined {
    const candidates = columns.filter((column) => NAMES[role].test(column.sound) && test(column));
    return named(asked[role]) ?? (candidates.length > 1 ? refuse(role, candidates) : candidates[0]);
  }

  const [start, end] = (["start", "end"] as const).map((role) => find(role, holdsOffsets) ?? refuse(role, []));
  const spans = start.cells.flatMap((cell, row) =>
    cell ? { row, to: offsetOf(end.cells[row]), from: offsetOf(cell) } : [],
  );
  const [link, confidence] = [find("link"), find("confidence")];
  const words = columns.filter((column) => !holdsOffsets(column) && column !== link);
  const label = find("label") ?? (link ? undefined : refuse("label", words));
  const texts = words.filter(
    (column) => column !== label && /text|span|mention|entity|word|sentence$/.test(column.sound),
  );
  const text = texts.find(({ cells }) =>
    most(spans, ({ row, from, to }) => Math.abs(cells[row].length - to + from) <= 1),
  );
  const document = texts.find(
    (each) => each !== text && nearlyAll(spans, ({ row, to }) => each.cells[row].length >= to),
  );

  const others = columns.filter((column) => ![start, end, label, link, confidence, text, document].includes(column));
  const [whole, ...pieces] = ID_NAMES.map((sound) => others.find((column) => sound.test(column.sound)));
  // An id that never repeats may number the spans.
  const repeating = others.find(({ sound, cells }) => sound === "id" && new Set(cells).size < cells.length);
  const own = named(asked.id);
  const ids = (own ? [own] : [whole ?? repeating, ...pieces]).flatMap((column) => column ?? []);
  if (ids.length === 0) refuse("id", others);

  const found = { start, end, label, link, confidence, text, document };
  const fields = Object.entries(found).flatMap(([role, column]) => (column ? [[role, column.name]] : []));
  const { delimiter, names, above } = tableOf(sample) as NamedTable;
  return {
    table: { delimiter, names, above },
    ids: ids.map(({ at }) => at),
    roles: Object.fromEntries(
      Object.entries(found).map(([role, column]) => [role, column?.at ?? -1]),
    ) as SpanTablePlan["roles"],
    fields: { id: ids.map(({ name }) => name).join("/"), ...Object.fromEntries(fields) },
    offsets: { unit: /token|word/.test(start.sound) ? "tokens" : "characters" },
    names,
    hasChosen: named(settings.tagColumn) !== undefined,
    read: label?.name,
  };
}
