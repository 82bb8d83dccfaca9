import { ByteList } from "../../../text/byte-list.js";
import { OPEN_LIST } from "../../../text/bytes.js";
import { Cells } from "../../../text/cells.js";
import type { InputFile } from "../../../text/input-file.js";
import { readJsonRecords } from "../../../text/json-records.js";
import { isJsonObject } from "../../../text/json-value.js";
import type { Line } from "../../../text/line.js";
import { InputError, quote } from "../../../text/problems.js";
import { RowStore } from "../../../text/row-store.js";
import { scanTexts } from "../../../text/scanner.js";
import { readTableCells } from "../../../text/table-rows.js";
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
import { MentionRows } from "./mention.js";
import { RELATION } from "./pubtator.js";

const MAX_NAMES = 100;
/** As Python or JSON writes it. `[NIL]` is none. */
const LIST = /^\[(['"\d].*)?\]$/;

/** CSV, TSV, JSON or Parquet with a span on each row, as the Spanish biomedical tasks have it. The rows may be in any order. */
export const spanTable: NerFormat<SpanTablePlan> = {
  name: "span-table",
  sign: "it is a table with a span on each row, and no tags",
  fits: isSpanTable,
  pairsById: true,
  isSparse: true,
  plan: planSpanTable,

  async read(file, out, sampled) {
    const table = { ...sampled.table, names: [...sampled.table.names] };
    const store = new RowStore(file.name);
    const documents = await readDocuments(file, { ...sampled, table }, store);
    const hasLateKeys = table.names.length > sampled.table.names.length;
    const plan = hasLateKeys ? planAgain(table, [...documents.values()].flat(), store, sampled, out) : sampled;
    const { roles, verdict } = plan;
    const verdictsOf = (rows: number[]): string[] => rows.map((row) => store.at(row).cell(verdict)).filter(Boolean);
    const mayMixSides = verdict >= 0 && ![...documents.values()].every((rows) => isAllGold(verdictsOf(rows)));
    const mentions = new MentionRows(out, roles);
    // A row with only its document says that there is no span in it.
    const hasSpan = (row: Line): boolean =>
      [roles.start, roles.end, roles.label, roles.text].some((at) => row.cell(at).trim());

    function addRow(row: Line): void {
      if (mayMixSides)
        refuseOtherSide(table.names[verdict], row.cell(verdict), out.context.side, out.place(row.number));
      if (
        row.has(roles.link) &&
        row.initial(roles.link) === OPEN_LIST &&
        LIST.test(row.cell(roles.link)) &&
        hasSpan(row)
      ) {
        const message = `the link ${quote(row.cell(roles.link))} is a list. Write one id, or A|B for a mention of both.`;
        throw new InputError("bad-value", out.place(row.number), message);
      }
      if (!mentions.addPlain(row) && hasSpan(row)) mentions.addOther(row);
    }

    for (const [id, rows] of documents) {
      if (plan.dividers.length > 0) refuseDivided(rows, store, plan, out);
      for (const row of rows) addRow(store.at(row));
      const first = store.at(rows[0]);
      out.batch.setId(id);
      if (roles.document >= 0) out.batch.setText(first.cell(roles.document));
      out.endSpans(first.number);
    }
    return plan;
  },
};

/** Puts the rows into the store, and gives those of each document. */
async function readDocuments(
  file: InputFile,
  { table, ids }: SpanTablePlan,
  store: RowStore,
): Promise<Map<string, number[]>> {
  const documents = new Map<string, number[]>();
  const lastIds = ids.map(() => new ByteList());
  let rows: number[] = [];
  let count = 0;

  function takeIds(row: Line): string {
    if (row.cell(ids[0]).trim() === "") {
      const message = `the row has nothing under ${quote(table.names[ids[0]])}. Name its document on every row.`;
      throw new InputError("bad-span", { file: file.name, line: row.number }, message);
    }
    for (const [at, id] of ids.entries()) {
      lastIds[at].length = 0;
      lastIds[at].addString(row.cell(id));
    }
    return ids
      .map((id) => row.cell(id).trim())
      .join("/")
      .normalize("NFC");
  }

  await readRows(file, table, (row) => {
    const isAsBefore = ids.every(
      (id, at) => id < row.count && row.equals(id, lastIds[at].bytes, 0, lastIds[at].length),
    );
    if (count === 0 || !isAsBefore) {
      const id = takeIds(row);
      rows = documents.get(id) ?? [];
      documents.set(id, rows);
    }
    rows.push(store.add(row));
    checkRunSize(file.name, documents.size, ++count);
  });
  return documents;
}

/** The rows have been grouped by the sample's ids, so those stay. */
function planAgain(
  table: SpanTablePlan["table"],
  rows: number[],
  store: RowStore,
  { ids }: SpanTablePlan,
  out: Writer,
): SpanTablePlan {
  const filled = rows.map((row) => table.names.map((_, at) => store.at(row).cell(at)));
  return { ...planRows(table, filled, out.place(store.at(rows[0]).number), { ...out.context, decisions: [] }), ids };
}

/** Rows of one document that would count as one span may be of different sentences, or of different runs. */
function refuseDivided(rows: number[], store: RowStore, { table, roles, dividers }: SpanTablePlan, out: Writer): void {
  const identity = roles.start < 0 ? [roles.text, roles.label] : [roles.start, roles.end, roles.label];
  const spans = new Map<string, number>();
  for (const row of rows) {
    const span = identity.map((at) => store.at(row).cell(at)).join("\t");
    const other = spans.get(span);
    const apart =
      other === undefined ? other : dividers.find((at) => store.at(row).cell(at) !== store.at(other).cell(at));
    if (apart !== undefined) throw sameButFor(table.names[apart], out.context.side, out.place(store.at(row).number));
    spans.set(span, row);
  }
}

/** A key of JSON that the sample lacks is added to the table's names. */
function readRows(file: InputFile, table: SpanTablePlan["table"], visit: (row: Line) => void): Promise<unknown> {
  const { names } = table;
  const row = new Cells();
  if ("delimiter" in table) return readTableCells(file, table, visit);
  if (table.rowsAre === "pubtator")
    return scanTexts(file, (text, line) => {
      const cells = unnamedCells(text).map((cell) => cell ?? "");
      if (text !== "" && !RELATION.test(cells.join("\t"))) visit(row.of(cells, line));
    });
  return readJsonRecords(file, { isRecord: isJsonObject }, ({ value, line }) => {
    const record = isJsonObject(value) ? value : {};
    for (const key in record) if (!names.includes(key) && names.length < MAX_NAMES) names.push(key);
    visit(
      row.of(
        names.map((name) => cellOf(record[name])),
        line,
      ),
    );
  });
}
