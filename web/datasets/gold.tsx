import type { VNode } from "preact";
import { readAsText } from "../../shared/render/reading.js";
import type { Dataset, Ignored } from "../../shared/service/schema.js";
import { taskOf } from "../../shared/tasks/lookup.js";
import { capitalised, columns, type Table } from "../../shared/text/table.js";
import { useRole } from "../caller.js";
import { Card, Empty, Signature } from "../components/blocks.js";
import { Picker, plainChoices } from "../components/fields.js";
import { ProblemsCard } from "../components/problems.js";
import { DataTable, TableCard } from "../components/table.js";
import { GoldActions } from "./gold-changes.js";
import { optionText } from "./option-values.js";
import { GoldFilesCard } from "./stored-files.js";
import type { TabProps } from "./use-runs.js";

export function IgnoredCard({ ignored }: { ignored: Ignored }): VNode {
  const rows = ignored.map(({ key, reason }) => [key, reason]);
  return (
    <TableCard table={{ title: "Files that were not used", columns: columns("text", ["File", "Reason"]), rows }} />
  );
}

function partsTable(dataset: Dataset): Table {
  const { part, unit, item } = taskOf(dataset).nouns;
  const readings = dataset.parts.map(({ readAs }) => readAs && readAsText(readAs));
  const common = new Set(readings).size === 1 ? readings[0] : undefined;
  return {
    title: capitalised(part[1]),
    columns: [
      ...columns("text", [capitalised(part[0]), "File"]),
      ...columns("count", [unit[1], "tokens", item[1]].map(capitalised)),
      ...columns("text", common ? [] : ["Read as"]),
    ],
    rows: dataset.parts.map((each, at) => [
      each.part,
      each.file,
      each.units,
      each.tokens,
      each.items,
      ...(common ? [] : [readings[at]]),
    ]),
    note: common && `Read as ${common}.`,
  };
}

/** What a wrong column or offset would garble at first sight. */
function SamplesCard({ dataset, query }: TabProps): VNode | null {
  const parts = dataset.parts.filter(({ samples = [] }) => samples.length > 0);
  const shown = parts.find(({ part }) => part === query.part) ?? parts[0];
  if (!shown) return null;
  const { part, unit, item } = taskOf(dataset).nouns;
  const table = {
    title: `The first ${item[1]}, as they were read`,
    columns: columns("text", ["Label", "Text", capitalised(unit[0])]),
    rows: (shown.samples ?? []).map(({ where, label, texts }) => [label, texts.join(" | "), where]),
  };
  const choices = plainChoices(parts.map((each) => each.part));
  const picker = parts.length > 1 && (
    <Picker label={capitalised(part[0])} name="part" choices={choices} value={shown.part} />
  );
  return (
    <Card title={table.title} actions={picker}>
      <DataTable table={table} />
    </Card>
  );
}

export function GoldTab({ dataset, query }: TabProps): VNode {
  const { status, parts, missing, options, problems } = dataset;
  const isAdmin = useRole("admin");
  const folder = <code>gold/{dataset.dataset}/</code>;
  const rows = Object.entries(options).map(([option, value]) => [option, optionText(value)]);
  return (
    <>
      {isAdmin && <GoldActions dataset={dataset} />}
      <ProblemsCard problems={problems} />
      {missing.length > 0 && (
        <Card title="Missing parts">
          <p>
            Add {missing.join(", ")} to the gold, here or in {folder} of the bucket.
          </p>
        </Card>
      )}
      {status !== "queued" && parts.length + problems.length === 0 && (
        <Empty title="No gold yet">
          <p>Add the gold files, here or in {folder} of the bucket.</p>
        </Empty>
      )}
      <TableCard table={partsTable(dataset)} />
      <SamplesCard dataset={dataset} query={query} />
      <TableCard table={{ title: "Options", columns: columns("text", ["Option", "Value"]), rows }} />
      {isAdmin && <GoldFilesCard dataset={dataset} />}
      <IgnoredCard ignored={dataset.ignored} />
      <Signature signature={dataset.signature} />
    </>
  );
}
