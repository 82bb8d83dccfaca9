import type { VNode } from "preact";
import type { ChainError } from "../../shared/tasks/coref/analysis/schema.js";
import { type AnyFields, type AnyMetrics, matchingsOf, metricsOf } from "../../shared/tasks/coref/any-scores.js";
import type { CorefFields, CorefScores } from "../../shared/tasks/coref/schema.js";
import * as tables from "../../shared/tasks/coref/tables.js";
import { plural } from "../../shared/text/problems.js";
import { percent, thousands } from "../../shared/text/table.js";
import { Card, type Figure, Note, Pair } from "../components/blocks.js";
import { BarCard, type Series } from "../components/charts.js";
import { TableCard } from "../components/table.js";
import { LinkedTableCard } from "../errors/links.js";
import { Examples } from "./examples.js";
import { MarkedText } from "./marked-text.js";
import type { CardsProps, ReportParts } from "./part-types.js";

function figures(_: CorefFields, { exact, partial }: CorefScores): Figure[] {
  const [found, gold] = exact.mentions.recallCounts.map(thousands);
  return [
    { label: "CoNLL F1, partial", value: percent(partial.conll), detail: "mentions may match in part" },
    { label: "LEA F1", value: percent(exact.lea.f1), detail: "exact matching" },
    { label: "Mention F1", value: percent(exact.mentions.f1), detail: `${found} of ${gold} mentions found` },
  ];
}

function Chain({ error, open }: { error: ChainError; open: boolean }): VNode {
  const { kind, document, chain, size, groupCount, groups } = error;
  const [side, other] = kind === "split" ? (["gold", "predicted"] as const) : (["predicted", "gold"] as const);
  return (
    <details class="chain" open={open}>
      <summary>
        <strong>{kind}</strong>
        {` ${side} chain ${chain} has ${plural(size, "mention")}, in ${groupCount} ${other} chains `}
        <small>{document}</small>
      </summary>
      <dl>
        {groups.map((group) => (
          <>
            <dt>{`${thousands(group.size)} in ${other} chain ${group.chain}`}</dt>
            <dd>
              {group.examples.map((example) => (
                <MarkedText
                  example={example}
                  marks={example[other].length > 0 ? example[other] : example[side]}
                  side={other}
                />
              ))}
            </dd>
          </>
        ))}
      </dl>
    </details>
  );
}

function WorstChains({ chains }: { chains: ChainError[] }): VNode | null {
  if (chains.length === 0) return null;
  return (
    <Card title="Worst chains">
      {chains.map((error, at) => (
        <Chain error={error} open={at === 0} />
      ))}
    </Card>
  );
}

export function CorefCards({ report, total }: CardsProps<AnyFields>): VNode {
  const { analysis } = report;
  const byMatching = (scores: (metrics: AnyMetrics) => Series["scores"]): Series[] =>
    matchingsOf(total).all.map(({ title, of }) => ({ name: title, scores: scores(of(total)) }));
  const distances = Object.keys(total.exact.distances).filter((key) => total.exact.distances[key].recallCounts[1] > 0);
  return (
    <>
      <Pair>
        <BarCard
          title="F1 by metric"
          labels={metricsOf(total).map(([, title]) => title)}
          series={byMatching((metrics) => metricsOf(total).map(([metric]) => metrics[metric]?.f1))}
        />
        {distances.length > 0 && (
          <BarCard
            title="Link recall by distance in tokens"
            labels={distances}
            series={byMatching((metrics) => distances.map((distance) => metrics.distances[distance].recall))}
          />
        )}
      </Pair>
      <TableCard table={tables.metricsTable(total)} />
      <LinkedTableCard
        table={tables.shapesTable(total)}
        column={0}
        filtersOf={([shape]) => ({ shape: String(shape) })}
      />
      <TableCard table={tables.distancesTable(total)} />
      {analysis && <TableCard table={tables.corefErrorsTable(analysis)} />}
      {analysis && analysis.examples.length > 0 && (
        <Card title="Examples">
          {analysis.examples.some(({ gold, predicted }) => [...gold, ...predicted].some((mark) => "head" in mark)) && (
            <Note>A mention's head is in bold, and ∅ is an empty node.</Note>
          )}
          <Examples examples={analysis.examples} />
        </Card>
      )}
      <WorstChains chains={analysis?.worstChains ?? []} />
      <LinkedTableCard
        table={tables.documentsTable(total, report)}
        column={1}
        filtersOf={([part, name]) => ({ part: part?.toString(), where: String(name) })}
      />
    </>
  );
}

export const corefParts: ReportParts<CorefFields> = { figures, Cards: CorefCards };
