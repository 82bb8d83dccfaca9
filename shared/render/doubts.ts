import type { Audit, Inconsistency } from "../evaluation/audit/schema.js";
import { placeText } from "../text/problems.js";
import { capitalised, columns, type Table } from "../text/table.js";
import { type Place, shownOf } from "./review-cells.js";

/** What casts doubt on a gold without any run. `units` is the task's word for them. */
export function doubtTables(
  { inconsistencies, inTraining }: Pick<Audit, "inconsistencies" | "inTraining">,
  units: string,
  place: (place: Place) => string,
): Table[] {
  const wayText = ({ label, count, places: [first] }: Inconsistency["ways"][number]): string =>
    `${label} ×${count} (${place(first)})`;
  return [
    {
      title: "Labelled in several ways",
      columns: columns("text", ["Text", "Context", "Ways"]),
      rows: inconsistencies.rows.map(({ text, context, ways }) => [text, context, ways.map(wayText).join(", ")]),
      note: shownOf(inconsistencies.rows.length, inconsistencies.total),
    },
    {
      title: `${capitalised(units)} in the training data`,
      columns: columns("text", ["Where", "In training", "Text"]),
      rows: (inTraining?.rows ?? []).map((row) => [
        place(row),
        placeText({ file: row.trainFile, line: row.trainLine || undefined }),
        row.text,
      ]),
      note: inTraining && shownOf(inTraining.rows.length, inTraining.total),
    },
  ];
}
