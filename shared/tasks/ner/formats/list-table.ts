import type { RecordShortcut, RecordSource } from "../../../text/json-record.js";
import { type JsonObject, parsedJson } from "../../../text/json-value.js";
import { InputError, quote } from "../../../text/problems.js";
import { pythonAsJson } from "../../../text/python-literal.js";
import { CellKind, RowsAsJson } from "../../../text/rows-as-json.js";
import { type NamedTable, readTableRows, type TableRow } from "../../../text/table-rows.js";
import { parsedAnswer } from "../plan/records/repeated-keys.js";
import { isJoinedTags } from "../plan/records/shapes.js";
import { type Sample, tableOf } from "../plan/sample.js";
import { most } from "../plan/thresholds.js";
import type { NerFormat } from "../reader/format.js";
import { isTag } from "../tags/tags.js";
import { isJson } from "./json/detect.js";
import { readRecords } from "./json/index.js";
import { type JsonPlan, planJson } from "./json/sample.js";

const PLAIN_STRINGS = /^\['[^'\\]*(?:', '[^'\\]*){0,1000}'\]$/;

/** `holdsLists` has an entry for each column. */
type Table = NamedTable & { holdsLists: boolean[] };

/** CSV or TSV with a sentence on each row, and its tokens, tags or spans as lists in its cells. */
export const listTable: NerFormat<JsonPlan & { table: Table }> = {
  name: "list-table",
  sign: "it is a table with lists in its cells",
  fits: (sample) => !isJson(sample) && listTableOf(sample) !== undefined,
  pairsById: true,

  async plan(sample, context) {
    const table = listTableOf(sample);
    if (table !== undefined) return { ...(await planJson(sample, context, recordsOf(table))), table };
    const message =
      "no column holds lists. Name the columns in the first row, and write lists as JSON or as Python does.";
    throw new InputError("no-column", { file: sample.file.name }, message);
  },

  read: (file, out, plan) => readRecords(file, out, plan, recordsOf(plan.table)),
};

function listTableOf(sample: Sample): Table | undefined {
  const table = tableOf(sample);
  if (table === undefined || table.names.some((name) => /^[[{]/.test(name))) return undefined;
  const { rows, ...named } = table;
  // A sentence beside its tags needs no names above it.
  if (named.names.some(isJoinedTags)) {
    const names = named.names.map((cell) => (isJoinedTags(cell) ? "tags" : "text"));
    const isPair = names.length === 2 && names.includes("text") && most(rows, (cells) => cells.some(isJoinedTags));
    return isPair ? { ...named, names, above: named.above - 1, holdsLists: [false, false] } : undefined;
  }
  const columns = named.names.map((_, at) => rows.map((cells) => cells[at].trim()).filter(Boolean));
  // With a column of tags, each row is a token.
  if (columns.some((cells) => most(cells, (cell) => isTag(cell) && !isJoinedTags(cell)))) return undefined;
  const holdsLists = columns.map((cells) => most(cells.slice(0, 20), (cell) => listIn(cell) !== undefined));
  return holdsLists.includes(true) || columns.some((cells) => most(cells, isJoinedTags))
    ? { ...named, holdsLists }
    : undefined;
}

/** A list or an object, as JSON has it or as Python or NumPy prints it. */
function listIn(cell: string): unknown {
  if (!/^[[{]/.test(cell)) return undefined;
  const parsed = cell[0] === "{" ? parsedAnswer : parsedJson;
  const fromPython = (): unknown => {
    const literal = pythonAsJson(cell);
    return literal?.end === cell.length ? parsed(literal.json) : undefined;
  };
  // Most lists are of plain strings, which lack only JSON's quotes.
  if (PLAIN_STRINGS.test(cell)) return cell.slice(2, -2).split("', '");
  // A failed attempt is slow, so the likelier spelling comes first.
  return /^[[{(\s]+'/.test(cell) ? fromPython() : (parsed(cell) ?? fromPython());
}

function recordsOf(table: Table): RecordSource {
  const { names, holdsLists, delimiter } = table;
  // pandas writes its index in a column without a name.
  const kinds = names.map((name, at) =>
    name === "" || name === "__proto__" ? CellKind.unread : holdsLists[at] ? CellKind.list : CellKind.text,
  );
  const keys = names.filter((_, at) => kinds[at] !== CellKind.unread);
  // An object has a key once, and those that are numbers first.
  const keepsOrder = new Set(keys).size === keys.length && !keys.some((key) => /^\d+$/.test(key));

  function recordOf({ cells, line }: TableRow, file: string): JsonObject {
    const record: JsonObject = {};
    for (const [at, name] of names.entries()) {
      if (kinds[at] === CellKind.unread) continue;
      record[name] = kinds[at] === CellKind.list ? listIn(cells[at].trim()) : cells[at];
      if (record[name] !== undefined) continue;
      const message = `${quote(cells[at])} under ${quote(name)} is no whole list. Name the columns in one row, and write [] for an empty list. NumPy and spreadsheets shorten long ones: then write JSON Lines, with frame.to_json(path, orient='records', lines=True).`;
      throw new InputError("bad-json", { file, line }, message);
    }
    return record;
  }

  return async (file, visit, ofJson) => {
    const json = new RowsAsJson(delimiter.charCodeAt(0), kinds);
    const shortcut: RecordShortcut | undefined =
      ofJson && ((bytes, start, end, line) => ofJson(json.of(bytes, start, end), start, end, line));
    await readTableRows(file, table, (row) => visit({ value: recordOf(row, file.name), line: row.line }), shortcut);
    return keepsOrder ? "rows" : undefined;
  };
}
