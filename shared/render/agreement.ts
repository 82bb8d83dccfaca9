import type { Agreement } from "../evaluation/agree/agree.js";
import { taskOf } from "../tasks/lookup.js";
import { type Cell, capitalised, cellText, columns, filled, percent, type Sheet, type Table } from "../text/table.js";
import { csv } from "./csv.js";
import { type Format, jsonText, SHEET_WRITERS } from "./index.js";
import { counted, nearMarks, placeCell, shownOf } from "./review-cells.js";

export const AGREEMENT_LISTS = ["disagreements", "pairs", "labels", "units"] as const;
export type AgreementList = (typeof AGREEMENT_LISTS)[number];

type Row = Agreement["disagreements"]["rows"][number];

/** In the order of the annotators: `none` where one has no such span, and nothing where one lacks the unit. */
const choicesOf = ({ choices }: Row, annotators: string[], none: string): (string | undefined)[] =>
  annotators.map((name) => {
    const own = choices.find(({ annotator }) => annotator === name);
    return own && (own.choice ?? none);
  });

export function agreementSheet(agreement: Agreement): Sheet {
  const { annotators, measure, mean, interval, alpha, pairs, byLabel, byUnit, disagreements } = agreement;
  const [unit, units] = taskOf(agreement).nouns.unit;
  const place = placeCell(agreement.parts);
  const disputed = byUnit.rows.filter((row) => row.mean < 1);
  const tables: Table[] = [
    {
      title: "Pairs",
      columns: [
        ...columns("text", ["A", "B"]),
        ...columns("count", [capitalised(units)]),
        ...columns("score", [capitalised(measure), "95% interval"]),
      ],
      rows: pairs.map((pair): Cell[] => [pair.a, pair.b, pair.units, pair.f1 ?? undefined, pair.interval]),
    },
    {
      title: "Labels",
      columns: [...columns("text", ["Label"]), ...columns("count", ["Spans"]), ...columns("score", ["Mean F1"])],
      rows: byLabel.map((row) => [row.label, row.spans, row.mean ?? undefined]),
    },
    {
      title: `${capitalised(units)} with the least agreement`,
      columns: [...columns("text", [capitalised(unit), "Where"]), ...columns("score", ["Mean"])],
      rows: disputed.map((row) => [row.where, place(row), row.mean]),
    },
    {
      title: "Disagreements",
      columns: columns("text", ["Where", "Text", ...annotators, "Context"]),
      rows: disagreements.rows.map((row) => [
        place(row),
        row.text,
        ...choicesOf(row, annotators, row.kind === "link" ? "(first)" : "(none)"),
        nearMarks(row.example),
      ]),
      note: shownOf(disagreements.rows.length, disagreements.total),
    },
  ];
  const over = `${annotators.length} annotators on ${counted(agreement.units, unit, units)}`;
  const within = interval ? ` (95% interval ${cellText(interval, { kind: "score" })})` : "";
  const lead = [
    mean === null ? `${over} have marked nothing.` : `Mean ${measure} ${percent(mean)}${within}, of ${over}.`,
    ...(alpha === null ? [] : [`Krippendorff's alpha over tokens is ${alpha.toFixed(3)}.`]),
  ];
  return { lead, caption: lead, tables: filled(tables), signature: "" };
}

function agreementCsv({ annotators, pairs, byLabel, byUnit, disagreements }: Agreement, list: AgreementList): string {
  switch (list) {
    case "pairs":
      return csv(
        ["a", "b", "units", "f1", "low", "high"],
        pairs.map(({ a, b, units, f1, interval = [] }) => [a, b, units, f1 ?? "", ...interval]),
      );
    case "labels":
      return csv(
        ["label", "spans", "mean", ...pairs.map(({ a, b }) => `${a} and ${b}`)],
        byLabel.map((row) => [row.label, row.spans, ...[row.mean, ...row.pairs].map((value) => value ?? "")]),
      );
    case "units":
      return csv(
        ["part", "where", "line", "annotators", "mean"],
        byUnit.rows.map((row) => [row.part, row.where, row.line, row.annotators, row.mean]),
      );
    case "disagreements":
      return csv(
        ["kind", "part", "where", "line", "text", ...annotators, "context"],
        disagreements.rows.map((row) => [
          ...[row.kind, row.part, row.where, row.line, row.text],
          ...choicesOf(row, annotators, row.kind === "link" ? "(first)" : "(none)"),
          row.example.tokens.join(" "),
        ]),
      );
  }
}

/** `csv` is one of the lists. */
export function renderAgreement(agreement: Agreement, format: Format, list: AgreementList = "disagreements"): string {
  if (format === "json") return jsonText(agreement);
  return format === "csv" ? agreementCsv(agreement, list) : SHEET_WRITERS[format](agreementSheet(agreement));
}
