import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { ChainError } from "../../shared/tasks/coref/analysis/schema.js";
import type { AnyFields } from "../../shared/tasks/coref/any-scores.js";
import { corefCharts } from "../../shared/tasks/coref/charts.js";
import type { CorefFields, CorefScores } from "../../shared/tasks/coref/schema.js";
import * as tables from "../../shared/tasks/coref/tables.js";
import { type TaskLabel, taskOf } from "../../shared/tasks/lookup.js";
import { plural } from "../../shared/text/problems.js";
import { percent, type Table, thousands } from "../../shared/text/table.js";
import { Card, type Figure, Note, Pair } from "../components/blocks.js";
import { chartCards } from "../components/charts.js";
import { TableCard } from "../components/table.js";
import { ErrorLinks, LinkedTableCard } from "../errors/links.js";
import { useRemembered } from "../history.js";
import { Examples } from "./examples.js";
import { MarkedText } from "./marked-text.js";
import { PartPicker } from "./part-picker.js";
import type { CardsProps, ReportParts } from "./part-types.js";

export type LabelledFields = AnyFields & TaskLabel;

function figures(_: CorefFields, { exact, partial }: CorefScores): Figure[] {
  const [found, gold] = exact.mentions.recallCounts.map(thousands);
  return [
    { label: "CoNLL F1, partial", value: percent(partial.conll), detail: "mentions may match in part" },
    { label: "LEA F1", value: percent(exact.lea.f1), detail: "exact matching" },
    { label: "Mention F1", value: percent(exact.mentions.f1), detail: `${found} of ${gold} mentions found` },
  ];
}

function Chain({ error, open }: { error: ChainError; open: boolean }): VNode {
  const { kind, part, document, chain, size, groupCount, groups } = error;
  const [side, other] = kind === "split" ? (["gold", "predicted"] as const) : (["predicted", "gold"] as const);
  const link = useContext(ErrorLinks)?.({ part, where: document, [side]: chain, at: "break" }, "document");
  const [isOpen, setOpen] = useRemembered(JSON.stringify([kind, part, document, chain]), open);
  return (
    <details class="chain" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <strong>{kind}</strong>
        {` ${side} chain ${chain} has ${plural(size, "mention")}, in ${groupCount} ${other} chains `}
        <small>{link ? <a href={link}>{document}</a> : document}</small>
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

/** A lone document has no table to be chosen from. */
function DocumentLink(place: { part: string; where: string }): VNode | null {
  const linkTo = useContext(ErrorLinks);
  if (!linkTo) return null;
  return (
    <p>
      <a href={linkTo(place, "document")}>Open the document</a>
    </p>
  );
}

/** `part` narrows the cards to one of several parts. The counts of errors are kept only for the whole run. */
export function CorefCards({ report, total: pooled, part }: CardsProps<LabelledFields>): VNode {
  const { analysis } = report;
  const parts = Object.keys(report.parts);
  const chosen = parts.length > 1 ? parts.find((each) => each === part) : undefined;
  const total = chosen ? report.parts[chosen] : pooled;
  const ofChosen = <Item extends { part: string }>(items: Item[] = []): Item[] =>
    items.filter((item) => !chosen || item.part === chosen);
  const task = taskOf(report);
  const suffix = chosen ? `, ${chosen}` : "";
  const titled = (table: Table, end = suffix): Table => ({ ...table, title: table.title + end });
  const examples = ofChosen(analysis?.examples);
  const documents = ofChosen(report.documents);
  return (
    <>
      {parts.length > 1 && (
        <div class="controls pinned">
          <PartPicker label="Scores and errors of" task={task} parts={parts} part={chosen} />
        </div>
      )}
      {documents.length === 1 && <DocumentLink part={documents[0].part} where={documents[0].name} />}
      <Pair>{chartCards(corefCharts({ total }, suffix))}</Pair>
      <TableCard table={titled(tables.metricsTable(total))} />
      <LinkedTableCard
        table={titled(tables.shapesTable(total))}
        column={0}
        filtersOf={([shape]) => ({ part: chosen, shape: String(shape) })}
      />
      <TableCard table={titled(tables.distancesTable(total))} />
      {analysis && (
        <TableCard table={titled(tables.corefErrorsTable(analysis), chosen && `, all ${task.nouns.part[1]}`)} />
      )}
      {examples.length > 0 && (
        <Card title={`Examples${suffix}`}>
          {examples.some(({ gold, predicted }) => [...gold, ...predicted].some((mark) => "head" in mark)) && (
            <Note>A mention's head is in bold, and ∅ is an empty node.</Note>
          )}
          <Examples examples={examples} />
        </Card>
      )}
      <WorstChains chains={ofChosen(analysis?.worstChains)} />
      <LinkedTableCard
        table={titled(tables.documentsTable(total, { ...report, documents }))}
        column={1}
        filtersOf={([own = chosen, name]) => ({ part: own?.toString(), where: String(name) })}
      />
    </>
  );
}

export const corefParts: ReportParts<CorefFields> = { figures, Cards: CorefCards };
