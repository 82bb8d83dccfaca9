import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { ErrorList } from "../../shared/service/errors/schema.js";
import { taskOf } from "../../shared/tasks/lookup.js";
import { thousands } from "../../shared/text/table.js";
import { Card, Note } from "../components/blocks.js";
import { ExampleItem } from "../report/examples.js";
import { datasetLink, type Query } from "../route.js";
import { Filters } from "./filters.js";
import { Listed, type StoredRun, useListed } from "./listed.js";
import { offsetOf, Pager } from "./pager.js";

const PAGE = 25;
const FILTERS = ["part", "slice", "kind", "label", "gold", "predicted", "shape", "where", "text", "rightIn", "wrongIn"];

export function ErrorsView({ query, ...stored }: StoredRun & { query: Query }): VNode {
  const { dataset, run, report } = stored;
  const offset = offsetOf(query, PAGE);
  const filters = Object.fromEntries(FILTERS.map((name) => [name, query[name]]));
  const errors = useListed<ErrorList>(stored, "errors", { ...filters, offset: String(offset), limit: String(PAGE) });
  // The lists keep their choices while the next reply is on its way.
  const choices = useRef<ErrorList["choices"]>(undefined);
  choices.current = errors.value?.choices ?? choices.current;

  const hasDocuments = taskOf(report).pairsByContent === true;
  const documentLink = (place: Query): string => datasetLink(dataset, ["runs", run, "document"], place);
  const chainsLink = ({ part, where, kind, gold, predicted, start }: ErrorList["items"][number]): VNode => {
    // A wrong link lies in a predicted chain, and a spurious mention in no other.
    const chain =
      kind === "wrong-link" || gold.length === 0 ? { predicted: predicted[0]?.label } : { gold: gold[0].label };
    return <a href={documentLink({ part, where, ...chain, at: String(start) })}>Follow the chain</a>;
  };
  const openButton = (part = Object.keys(report.parts)[0]): VNode => (
    <a class="button" href={documentLink({ part, where: query.where })}>
      Open the document
    </a>
  );
  return (
    <>
      {report.total && <Filters report={report} query={query} choices={choices.current} />}
      <Listed report={report} data={errors}>
        {({ total, items }) => (
          <Card
            title={`${thousands(total)} ${total === 1 ? "error" : "errors"}`}
            actions={hasDocuments && query.where && openButton(query.part || items[0]?.part)}
          >
            {total === 0 && <Note>No error passes these filters.</Note>}
            {total > 0 && !hasDocuments && (
              <Note>Each error is filled, and its sentence's other spans are underlined.</Note>
            )}
            <ul class="examples">
              {items.map((example) => (
                <ExampleItem example={example} predictor="Predicted">
                  {hasDocuments && chainsLink(example)}
                </ExampleItem>
              ))}
            </ul>
            <Pager offset={offset} size={PAGE} total={total} />
          </Card>
        )}
      </Listed>
    </>
  );
}
