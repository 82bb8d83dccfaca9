import { cellsOfRow } from "../../../../text/delimited.js";
import { InputError } from "../../../../text/problems.js";
import type { NerSettings } from "../../settings.js";
import { isTag, isTagList } from "../../tags/tags.js";
import { decide, type PlanContext, type Rule } from "../plan.js";
import type { Sample, SampleRow } from "../sample.js";
import { commonest, most, nearlyAll, THRESHOLDS } from "../thresholds.js";
import { findHeader } from "./header.js";
import { tagColumns } from "./tag-columns.js";

/** One of a file's first rows, split in both ways: at any white space, and at tabs or the delimiter alone. */
export type Row = { number: number; text: string; fields: string[]; cells: string[]; indented: boolean };

/** With `tabs`, spaces separate no cells. With a `delimiter`, cells may be in quotes, as a spreadsheet writes them. */
export type Table = { rows: Row[]; tabs: boolean; delimiter?: string };

/** A line such as `<HEADLINE>` or `<doc id="7">`, by which some corpora mark their structure. */
export const isMarkup = (text: string): boolean => /^<\/?[A-Za-z][^<>\t]*>$/.test(text);

const trimmed = (cell: string): string => cell.replace(/^[ \r]+|[ \r]+$/g, "");

export function rowOf({ number, text, raw }: SampleRow): Row {
  const cells = raw.includes("\t") ? raw.split("\t").map(trimmed) : [text];
  return { number, text, fields: text.split(/[ \t\r]+/), cells, indented: /^[ \t\r]/.test(raw) };
}

/** A quote that a tag follows on its line is a token that was not escaped, and opens no cell. */
export const holdsTag = (cells: string[]): boolean => cells.some((cell) => isTag(cell.trim()));

function delimited(rows: SampleRow[], delimiter: string): Row[] {
  return rows.flatMap(({ number, raw }) => {
    const joined = cellsOfRow(raw, delimiter, holdsTag)?.join("\t") ?? "";
    const text = joined.replace(/^[ \t\r]+|[ \t\r]+$/g, "");
    return text === "" || text.startsWith("#") ? [] : [rowOf({ number, text, raw: joined })];
  });
}

type Input = { sample: SampleRow[]; rows: Row[]; settings: NerSettings };

function byDelimiter(name: string, delimiter: string, sign: string): Rule<Input, Table> {
  return {
    name,
    reason: `${name.replace("-", " ")} give the rows the same number of cells, with tags among them`,
    apply({ sample, rows, settings }) {
      // In "Ada B-PER,B-ORG", the comma sets no columns apart.
      if (most(rows, ({ fields }) => fields.length > 1 && isTagList(fields[fields.length - 1]))) return undefined;
      if (most(rows, ({ text }) => !text.includes(sign))) return undefined;
      const hasSpacedTags = tagColumns({ rows: rows.map(({ fields }) => fields.toReversed()), settings }).length > 0;
      const table = { rows: delimited(sample, delimiter), tabs: true, delimiter };
      return regularity(table.rows, settings, 1) >= (hasSpacedTags ? 1 : THRESHOLDS.most) ? table : undefined;
    },
  };
}

const SEPARATORS: Rule<Input, Table>[] = [
  {
    name: "tabs",
    reason: "tabs alone give nearly all rows the same number of cells, with tags among them",
    apply: ({ rows, settings }) =>
      regularity(rows, settings) >= THRESHOLDS.nearlyAll && !isPaddedWithTabs(rows) ? { rows, tabs: true } : undefined,
  },
  byDelimiter("commas", ",", ","),
  byDelimiter("semicolons", ";", ";"),
  byDelimiter("quoted-tabs", "\t", '"'),
  { name: "white-space", reason: "no other separator fits", apply: ({ rows }) => ({ rows, tabs: false }) },
];

export function findTable({ file, lines, rows }: Sample, { settings, decisions }: PlanContext): Table {
  const begin = lines.find(({ text }) => /^"?#\s*begin\s+document/i.test(text));
  if (begin) throw wrongTask(file.name, begin.number);
  // Where every token starts with #, as in a list of hashtags, the rows are those that end in a tag.
  const all =
    rows.length > 0 ? rows : lines.filter(({ text }) => text.startsWith("#") && isTag(text.replace(/.*[ \t]/, "")));
  const others = all.filter(({ text }) => !isMarkup(text));
  const sample = most(others, ({ text }) => /\s/.test(text)) ? others : all;
  return decide("separator", SEPARATORS, { sample, rows: sample.map(rowOf), settings }, decisions) as Table;
}

export function wrongTask(file: string, line: number): InputError {
  const message =
    "this is a coreference file, but the task is NER. Give NER tags, or check the task option and the gold. OntoNotes' (PERSON* brackets are not read: write them as B-PERSON and I-PERSON.";
  return new InputError("wrong-task", { file, line }, message);
}

/** The share of rows with the usual number of cells, or 0 where these have neither column names nor tags. */
function regularity(all: Row[], settings: NerSettings, leastCells = 2): number {
  const table = all.map(({ cells }) => cells);
  const header = findHeader(table, settings);
  const rows = table.slice(Math.max(header, 0));
  const width = usualWidth(rows);
  // A row may lack the last layers of nested entities.
  const isRegular = (row: string[]): boolean => (isLayered(settings) ? row.length > 1 : hasWidth(row, width));
  const regular = rows.filter(isRegular);
  if (width < leastCells) return 0;
  if (header >= 0) return isRegular(rows[0]) ? regular.length / rows.length : 0;
  // In "Ada<tab>B-NP B-PER" and "Ada<tab>B-PER 0.98", a space sets the tag apart.
  const hasSpacedTag = (cell: string): boolean =>
    cell.includes(" ") && (isTagList(cell) || /^O |^[BI]-\S+ [\d.]+$| O$| [BI]-\S+$/.test(cell));
  const hasOwnTags =
    most(regular, (row) => !row.some(hasSpacedTag)) && tagColumns({ rows: regular, settings }).length > 0;
  return hasOwnTags ? regular.length / rows.length : 0;
}

export const isLayered = ({ tagColumn }: NerSettings): boolean => tagColumn?.includes(",") === true;

/** The usual number of cells, without the columns at the end that are always empty. */
export function usualWidth(rows: string[][]): number {
  const filled = (row: string[]): number => row.findLastIndex((cell) => cell !== "") + 1;
  const usual = commonest(rows.map((row) => row.length)) ?? 0;
  return rows.reduce((width, row) => (row.length === usual ? Math.max(width, filled(row)) : width), 0);
}

export const hasWidth = (row: string[], width: number): boolean =>
  row.length >= width && row.every((cell, at) => at < width || cell === "");

/** Whether several tabs only line the columns up. Their number may then change further down. */
function isPaddedWithTabs(rows: Row[]): boolean {
  const table = rows.map(({ cells }) => cells);
  const columns = Array.from({ length: usualWidth(table) }, (_, at) => at);
  const filled = columns.filter((at) => !nearlyAll(table, (row) => !row[at])).length;
  return (
    filled < columns.length &&
    rows.every(({ fields, cells }) => fields.length === filled && !cells.join("").includes(" "))
  );
}
