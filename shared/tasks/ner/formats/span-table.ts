import { offsetOf } from "../../../spans/written-offset.js";
import type { InputFile } from "../../../text/input-file.js";
import { readJsonRecords } from "../../../text/json-records.js";
import { isJsonObject } from "../../../text/json-value.js";
import { InputError, quote } from "../../../text/problems.js";
import { scanTexts } from "../../../text/scanner.js";
import { readTableRows, type TableRow } from "../../../text/table-rows.js";
import { UNLABELLED } from "../labels.js";
import { checkRunSize } from "../limits.js";
import { isAllGold, refuseOtherSide, sameButFor } from "../plan/mixed-spans.js";
import {
  cellOf,
  isSpanTable,
  planRows,
  planSpanTable,
  type SpanTablePlan,
  unnamedCells,
} from "../plan/span-columns.js";
import type { NerFormat } from "../reader/format.js";
import type { Writer } from "../reader/writer.js";
import { addMention } from "./mention.js";
import { RELATION } from "./pubtator.js";

const MAX_NAMES = 100;
/** As Python or JSON writes it. `[NIL]` is none. */
const LIST = /^\[(['"\d].*)?\]$/;

/** A list is slow to say that it has nothing at -1. */
const cellAt = (cells: string[], at: number): string => (at < 0 ? "" : (cells[at] ?? ""));

/** CSV, TSV, JSON or Parquet with a span on each row, as the Spanish biomedical tasks have it. The rows may be in any order. */
export const spanTable: NerFormat<SpanTablePlan> = {
  name: "span-table",
  sign: "it is a table with a span on each row, and no tags",
  fits: isSpanTable,
  pairsById: true,
  isSparse: true,
  plan: planSpanTable,

  async read(file, out, sampled) {
    const { ids } = sampled;
    const table = { ...sampled.table, names: [...sampled.table.names] };
    const documents = new Map<string, TableRow[]>();
    let last: TableRow[] = [];
    let count = 0;
    await readRows(file, table, (row) => {
      if (row.cells[ids[0]].trim() === "") {
        const message = `the row has nothing under ${quote(table.names[ids[0]])}. Name its document on every row.`;
        throw new InputError("bad-span", out.place(row.line), message);
      }
      if (last.length === 0 || ids.some((at) => row.cells[at] !== last[0].cells[at])) {
        const id = ids
          .map((at) => cellAt(row.cells, at).trim())
          .join("/")
          .normalize("NFC");
        last = documents.get(id) ?? [];
        documents.set(id, last);
      }
      last.push(row);
      checkRunSize(file.name, documents.size, ++count);
    });

    const hasLateKeys = table.names.length > sampled.table.names.length;
    const plan = hasLateKeys ? planAgain(table, [...documents.values()].flat(), sampled, out) : sampled;
    const { roles, verdict } = plan;
    const verdictsOf = (rows: TableRow[]): string[] => rows.map(({ cells }) => cells[verdict]).filter(Boolean);
    const mayMixSides = verdict >= 0 && ![...documents.values()].every((rows) => isAllGold(verdictsOf(rows)));
    for (const [id, rows] of documents) {
      if (plan.dividers.length > 0) refuseDivided(rows, plan, out);
      for (const { cells, line } of rows) {
        if (mayMixSides) refuseOtherSide(table.names[verdict], cells[verdict], out.context.side, out.place(line));
        const start = cellAt(cells, roles.start);
        const end = cellAt(cells, roles.end);
        const label = cellAt(cells, roles.label);
        const text = cellAt(cells, roles.text);
        // A row with only its document says that there is no span in it.
        if (!(start.trim() || end.trim() || label.trim() || text.trim())) continue;
        const link = cellAt(cells, roles.link);
        if (LIST.test(link)) {
          const message = `the link ${quote(link)} is a list. Write one id, or A|B for a mention of both.`;
          throw new InputError("bad-value", out.place(line), message);
        }
        addMention(out, {
          pieces: roles.start < 0 && text ? undefined : [[offsetOf(start), offsetOf(end)]],
          label: roles.label < 0 ? UNLABELLED : label,
          line,
          text,
          ids: link,
          confidence: cellAt(cells, roles.confidence),
        });
      }
      out.batch.setId(id);
      if (roles.document >= 0) out.batch.setText(rows[0].cells[roles.document]);
      out.endSpans(rows[0].line);
    }
    return plan;
  },
};

/** The rows have been grouped by the sample's ids, so those stay. */
function planAgain(
  table: SpanTablePlan["table"],
  rows: TableRow[],
  { ids }: SpanTablePlan,
  out: Writer,
): SpanTablePlan {
  const filled = rows.map(({ cells }) => table.names.map((_, at) => cellAt(cells, at)));
  return { ...planRows(table, filled, out.place(rows[0].line), { ...out.context, decisions: [] }), ids };
}

/** Rows of one document that would count as one span may be of different sentences, or of different runs. */
function refuseDivided(rows: TableRow[], { table, roles, dividers }: SpanTablePlan, out: Writer): void {
  const identity = roles.start < 0 ? [roles.text, roles.label] : [roles.start, roles.end, roles.label];
  const spans = new Map<string, string[]>();
  for (const { cells, line } of rows) {
    const span = identity.map((at) => cellAt(cells, at)).join("\t");
    const other = spans.get(span);
    const apart = other && dividers.find((at) => cellAt(cells, at) !== cellAt(other, at));
    if (apart !== undefined) throw sameButFor(table.names[apart], out.context.side, out.place(line));
    spans.set(span, cells);
  }
}

/** A key of JSON that the sample lacks is added to the table's names. */
function readRows(file: InputFile, table: SpanTablePlan["table"], visit: (row: TableRow) => void): Promise<unknown> {
  const { names } = table;
  if ("delimiter" in table) return readTableRows(file, table, visit);
  if (table.rowsAre === "pubtator")
    return scanTexts(file, (text, line) => {
      const cells = unnamedCells(text);
      if (text !== "" && !RELATION.test(cells.join("\t"))) visit({ cells, line });
    });
  return readJsonRecords(file, { isRecord: isJsonObject }, ({ value, line }) => {
    const record = isJsonObject(value) ? value : {};
    for (const key in record) if (!names.includes(key) && names.length < MAX_NAMES) names.push(key);
    visit({ cells: names.map((name) => cellOf(record[name])), line });
  });
}
