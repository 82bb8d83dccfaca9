import { offsetOf } from "../../../spans/written-offset.js";
import { InputError, quote } from "../../../text/problems.js";
import { readTableRows, type TableRow } from "../../../text/table-rows.js";
import { UNLABELLED } from "../labels.js";
import { checkRunSize } from "../limits.js";
import { isSpanTable, planSpanTable, type SpanTablePlan } from "../plan/span-columns.js";
import type { NerFormat } from "../reader/format.js";
import { addMention } from "./mention.js";

/** CSV or TSV with a span on each row, as the Spanish biomedical tasks have it. The rows may be in any order. */
export const spanTable: NerFormat<SpanTablePlan> = {
  name: "span-table",
  sign: "it is a table with a start and an end on each row, and no tags",
  fits: isSpanTable,
  pairsById: true,
  isSparse: true,
  plan: planSpanTable,

  async read(file, out, { table, ids, roles }) {
    const documents = new Map<string, TableRow[]>();
    let count = 0;
    await readTableRows(file, table, (row) => {
      if (row.cells[ids[0]].trim() === "") {
        const message = `the row has nothing under ${quote(table.names[ids[0]])}. Name its document on every row.`;
        throw new InputError("bad-span", out.place(row.line), message);
      }
      const id = ids.map((at) => row.cells[at].trim().normalize("NFC")).join("/");
      if (!documents.get(id)?.push(row)) documents.set(id, [row]);
      checkRunSize(file.name, documents.size, ++count);
    });

    for (const [id, rows] of documents) {
      for (const { cells, line } of rows) {
        const [start, end, label, text] = [roles.start, roles.end, roles.label, roles.text].map((at) => cells[at]);
        // A row with only its document says that there is no span in it.
        if (![start, end, label, text].some((cell) => cell?.trim())) continue;
        addMention(out, {
          pieces: [[offsetOf(start), offsetOf(end)]],
          label: label ?? UNLABELLED,
          line,
          text,
          ids: cells[roles.link],
          confidence: cells[roles.confidence],
        });
      }
      out.batch.setId(id);
      if (roles.document >= 0) out.batch.setText(rows[0].cells[roles.document]);
      out.endSpans(rows[0].line);
    }
  },
};
