import { prefixed, type RecordRow, type Records } from "../../text/table.js";
import { prfCells } from "../prf-columns.js";
import { type AnyFields, type AnyScores, matchingsOf, metricsOf } from "./any-scores.js";
import type { Ratios } from "./metrics/schema.js";

const HEADER = [
  ...["part", "document", "matching", "metric", "precision", "recall", "f1"],
  ...["precision_numerator", "precision_denominator", "recall_numerator", "recall_denominator"],
];

export function scoreRows(scores: AnyScores): RecordRow[] {
  const cells = (ratios: Ratios): RecordRow => [...prfCells(ratios), ...ratios.precisionCounts, ...ratios.recallCounts];
  return matchingsOf(scores).all.flatMap((matching) => {
    const metrics = matching.of(scores);
    return prefixed(
      [matching.name],
      [
        ...metricsOf(scores).map(([name]) => [
          name,
          ...(name === "blanc" ? prfCells(metrics.blanc) : cells(metrics[name] as Ratios)),
        ]),
        ["conll", "", "", metrics.conll],
        ...Object.entries(metrics.shapes).map(([shape, ratios]) => [`shapes.${shape}`, ...cells(ratios)]),
        ...Object.entries(metrics.distances).map(([distance, { recall, recallCounts }]) => [
          ...[`distances.${distance}`, "", recall, "", "", ""],
          ...recallCounts,
        ]),
      ],
    );
  });
}

export function corefRecords({ total, documents = [] }: AnyFields): Records {
  const each = documents.length > 1 ? documents : [];
  const rows = [
    ...(total ? prefixed(["(total)", "(total)"], scoreRows(total)) : []),
    ...each.flatMap(({ part, name, scores }) => prefixed([part, name], scoreRows(scores))),
  ];
  return { header: HEADER, rows };
}
