import type { Audit } from "../evaluation/audit/schema.js";
import { ERROR_FIELDS } from "../evaluation/errors/rows.js";
import { taskOf } from "../tasks/lookup.js";
import { columns, filled, type Sheet, type Table, thousands } from "../text/table.js";
import { csv } from "./csv.js";
import { doubtTables } from "./doubts.js";
import { type Format, jsonText, SHEET_WRITERS } from "./index.js";
import { counted, nearMarks, placeCell, shownOf } from "./review-cells.js";

export const AUDIT_LISTS = ["suspects", "inconsistencies", "training"] as const;
export type AuditList = (typeof AUDIT_LISTS)[number];

export function auditSheet(audit: Audit): Sheet {
  const { suspects, total, voters, runs, inconsistencies, inTraining } = audit;
  const [unit, units] = taskOf(audit).nouns.unit;
  const place = placeCell(audit.parts);
  const tables: Table[] = [
    {
      title: "Suspects by votes",
      columns: columns("count", ["Votes", "Suspects"]),
      rows: audit.byVotes.map(({ votes, count }) => [votes, count]),
    },
    {
      title: "Suspects",
      columns: [...columns("count", ["Votes"]), ...columns("text", ["Where", "Change", "Context", "Id"])],
      rows: suspects.map((each) => [each.votes, place(each), each.action, nearMarks(each.example), each.id]),
      note: shownOf(suspects.length, total),
    },
    ...doubtTables(audit, units, place),
  ];
  const who = counted(runs.length, "run") + (voters < runs.length ? `, with ${counted(voters, "vote")} in all` : "");
  const lead = [
    ...(runs.length > 0
      ? [`${counted(total, "suspect")} from ${who}. A suspect is no proof: runs share their mistakes too.`]
      : []),
    `The gold labels ${counted(inconsistencies.total, "text")} in several ways in the same context.`,
    ...(inTraining
      ? [
          `The training data has ${thousands(inTraining.total)} of the gold's ${counted(inTraining.units, unit, units)}.`,
        ]
      : []),
  ];
  return { lead, caption: lead, tables: filled(tables), signature: audit.signature };
}

function auditCsv({ suspects, inconsistencies, inTraining }: Audit, list: AuditList): string {
  if (list === "training") {
    const fields = ["part", "where", "line", "trainFile", "trainLine", "text"] as const;
    return csv(
      [...fields],
      (inTraining?.rows ?? []).map((row) => fields.map((field) => row[field])),
    );
  }
  if (list === "inconsistencies") {
    const rows = inconsistencies.rows.flatMap(({ text, context, ways }) =>
      ways.map(({ label, count, places: [{ part, where, line }] }) => [text, context, label, count, part, where, line]),
    );
    return csv(["text", "context", "label", "count", "part", "where", "line"], rows);
  }
  return csv(
    ["id", "votes", "runs", "action", ...ERROR_FIELDS],
    suspects.map((row) => [
      row.id,
      row.votes,
      row.runs.join(" "),
      row.action,
      ...ERROR_FIELDS.map((field) => row[field] ?? ""),
    ]),
  );
}

/** `csv` is one of the lists. */
export function renderAudit(audit: Audit, format: Format, list: AuditList = "suspects"): string {
  if (format === "json") return jsonText(audit);
  return format === "csv" ? auditCsv(audit, list) : SHEET_WRITERS[format](auditSheet(audit));
}
