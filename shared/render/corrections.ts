import type { Corrected } from "../evaluation/audit/correct.js";
import type { Effects } from "../evaluation/audit/effects.js";
import { metricTitle } from "../evaluation/metrics.js";
import { columns, filled, type Table } from "../text/table.js";
import { csv } from "./csv.js";
import { type Format, jsonText, SHEET_WRITERS } from "./index.js";
import { counted } from "./review-cells.js";

/** What accepted suspects do to the runs' scores and ranks. */
export function renderCorrections(
  { applied, skipped }: Pick<Corrected, "applied" | "skipped">,
  effects: Effects,
  format: Format,
): string {
  if (format === "json") return jsonText({ applied, skipped, ...effects });
  const rows = effects.runs.map(({ name, before, after }) => {
    const change = after.value === undefined || before.value === undefined ? undefined : after.value - before.value;
    return [name, before.value, after.value, change, before.rank, after.rank];
  });
  if (format === "csv") return csv(["run", "before", "after", "change", "rankBefore", "rankAfter"], rows);
  const table: Table = {
    title: `What would change${effects.metric ? `: ${metricTitle(effects.metric)}` : ""}`,
    columns: [
      ...columns("text", ["Run"]),
      ...columns("score", ["Before", "After"]),
      ...columns("change", ["Change"]),
      ...columns("count", ["Rank before", "Rank after"]),
    ],
    rows,
  };
  const lead = [
    `The corrected gold has ${applied.length} of ${counted(applied.length + skipped.length, "accepted suspect")}.`,
  ];
  return SHEET_WRITERS[format]({ lead, caption: lead, tables: filled([table]), signature: "" });
}
