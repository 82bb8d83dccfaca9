import { InputError, quote } from "../../../../text/problems.js";
import { isBareLabel, isTag } from "../../tags/tags.js";
import type { PlanContext } from "../plan.js";
import type { Sample } from "../sample.js";
import { commonest, most } from "../thresholds.js";
import { refuseForeign } from "./foreign.js";
import { findHeader } from "./header.js";
import { type ColumnPlan, fieldsOf } from "./layout.js";
import { planNamed } from "./named-layout.js";
import { findTable, hasWidth, isLayered, type Row, type Table, usualWidth } from "./table.js";
import { planUnnamed } from "./unnamed-layout.js";

/** Tells a file's layout from its first rows, if it has any. */
export function planColumns(sample: Sample, context: PlanContext): ColumnPlan {
  const table = findTable(sample, context);
  const plan = table.rows.length === 0 ? {} : planRows(sample.file.name, table, context);
  const { layout } = plan;
  if (layout) refuseForeign(layout, table, context.settings);
  return layout
    ? { ...plan, fields: fieldsOf(layout), blindLine: layout.tags.length === 0 ? layout.widthLine : undefined }
    : plan;
}

function planRows(file: string, { rows, tabs, delimiter }: Table, context: PlanContext): ColumnPlan {
  const { settings } = context;
  const table = rows.map((row) => (tabs ? row.cells : row.fields));
  // Names may hold spaces between tabs, even where the rows below are set apart by any white space.
  const asNames = rows.map(({ cells, fields }) => (tabs ? cells : cells.length > 1 ? cells.filter(Boolean) : fields));
  const header = findHeader(asNames, settings);
  if (header >= 0) {
    const body = table.slice(header + 1);
    const width = Math.max(asNames[header].findLastIndex(Boolean) + 1, usualWidth(body));
    const frame = { file, tabs, delimiter, widthLine: rows[header].number };
    const blanksEnd = (column?: number): boolean => !isBrokenByName(rows.slice(header + 1), body, column);
    const plan = planNamed(frame, asNames[header].slice(0, width), body, blanksEnd, context);
    return header > 0 ? { ...plan, notes: ["a title above the column names"] } : plan;
  }

  if (settings.tagColumn === undefined) refuseSplitTags(file, rows, table);
  refuseTitle(file, rows, table);
  const first = rows.find((row, at) => !hasBlankToken(row, table[at + 1])) ?? rows[0];
  const width = tabs ? usualWidth(table) : first.fields.length;
  const whole = isLayered(settings) ? table : table.filter((row) => hasWidth(row, width));
  const widthLine = tabs ? rows[table.indexOf(whole[0])].number : first.number;
  return planUnnamed({ file, tabs, delimiter, widthLine }, width, whole, context);
}

/** Whether a new name alone, with no blank row above it, starts a sentence. Blank rows then mean nothing. */
function isBrokenByName(rows: Row[], table: string[][], column: number | undefined): boolean {
  if (column === undefined) return false;
  const startsSentence = (name = "", before = ""): boolean => !/^[_-]?$/.test(name) && name !== before;
  // A blank row may still have an index and a name.
  const followsToken = (at: number): boolean =>
    rows[at - 1]?.number === rows[at].number - 1 && table[at - 1].filter(Boolean).length > 2;
  return table.some((row, at) => followsToken(at) && startsSentence(row[column], table[at - 1][column]));
}

const hasBlankToken = ({ indented, fields }: Row, next: string[] | undefined): boolean =>
  indented && next?.length === fields.length + 1;

/** As spaCy's `ent_iob_` and `ent_type_` are. The first row may have their names. */
function refuseSplitTags(file: string, rows: Row[], table: string[][]): void {
  const body = table.slice(1);
  const isOutside = (row: string[], at: number): boolean => row[at] === "O" && !row[at + 1];
  const isInside = (row: string[], at: number): boolean => /^[BIESLU]$/.test(row[at]) && isBareLabel(row[at + 1] ?? "");
  const holdsPrefixes = (_: string, at: number): boolean =>
    body.every((row) => isOutside(row, at) || isInside(row, at)) && body.some((row) => isInside(row, at));
  const at = body[0]?.findIndex(holdsPrefixes) ?? -1;
  if (at < 1) return;
  const message = `the tags have their prefixes in column ${at + 1}, and their labels in the next. Join them with a hyphen, as in B-PER.`;
  throw new InputError("bad-tag", { file, line: rows[1].number }, message);
}

function refuseTitle(file: string, [first]: Row[], table: string[][]): void {
  const hasTag = (row: string[]): boolean => row.some(isTag);
  if (hasTag(first.fields)) return;
  const [firstFilled, ...filled] = table.map((row) => row.filter(Boolean).length);
  if (firstFilled === commonest(filled) || most(table, (row) => !hasTag(row))) return;
  const remedy = "If it is a title, remove it or start it with #. If it is a token, give it its tag.";
  const message = `${quote(first.fields.join(" "))} is not like the rows below it. ${remedy}`;
  throw new InputError("bad-first-row", { file, line: first.number }, message);
}
