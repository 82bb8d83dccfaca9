import { prefixed, type RecordRow, type Records } from "../../text/table.js";
import { prfCells } from "../prf-columns.js";
import { headlineRows, valueRow, type WithHeadline } from "../value-rows.js";
import { type AnyFields, type AnyScores, matchingsOf, metricsOf } from "./any-scores.js";
import type { Ratios } from "./metrics/schema.js";

const HEADER = [
  ...["part", "document", "matching", "metric", "precision", "recall", "f1"],
  ...["precision_numerator", "precision_denominator", "recall_numerator", "recall_denominator", "value"],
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

function errorRows({ analysis }: AnyFields): RecordRow[] {
  return Object.entries(analysis ? { mentions: analysis.mentions, chains: analysis.chains } : {}).flatMap(
    ([of, counts]) =>
      Object.entries<number>(counts).map(([kind, count]) =>
        valueRow(HEADER, ["(total)", "(total)", "", `errors.${of}.${kind}`], count),
      ),
  );
}

export function corefRecords(report: AnyFields & WithHeadline): Records {
  const { total, documents = [] } = report;
  const each = documents.length > 1 ? documents : [];
  const rows = [
    ...(total ? prefixed(["(total)", "(total)"], scoreRows(total)) : []),
    ...errorRows(report),
    ...each.flatMap(({ part, name, scores }) => prefixed([part, name], scoreRows(scores))),
    ...headlineRows(HEADER, report),
  ];
  return { header: HEADER, rows };
}
