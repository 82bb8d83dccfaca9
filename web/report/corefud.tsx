import type { VNode } from "preact";
import { mean } from "../../shared/statistics/ratios.js";
import { type AnyScores, matchingsOf } from "../../shared/tasks/coref/any-scores.js";
import { datasetsTable } from "../../shared/tasks/coref/corefud/tables.js";
import { percent, thousands } from "../../shared/text/table.js";
import type { Figure } from "../components/blocks.js";
import { TableCard } from "../components/table.js";
import { CorefCards, type LabelledFields } from "./coref.js";
import type { CardsProps, ReportParts } from "./part-types.js";

function figures({ parts, filesAre }: LabelledFields, total: AnyScores): Figure[] {
  const { all, main } = matchingsOf(total);
  const datasets = filesAre ? [total] : Object.values(parts);
  const conll = all
    .filter(({ name }) => name !== main.name)
    .map(({ name, of }) => ({
      label: `CoNLL F1, ${name}`,
      value: percent(mean(datasets.map((scores) => of(scores).conll))),
      detail: datasets.length > 1 ? `mean of ${datasets.length} datasets` : `${name} matching`,
    }));
  const { zero, mentions } = main.of(total);
  const hasZeros = zero !== undefined && zero.recallCounts[1] > 0;
  const { f1, recallCounts } = hasZeros ? zero : mentions;
  const [right, gold] = recallCounts.map(thousands);
  const label = `${hasZeros ? "Zero" : "Mention"} F1${datasets.length > 1 ? ", pooled" : ""}`;
  const detail = `${right} of ${gold} ${hasZeros ? "zeros linked" : "mentions found"}`;
  return [...conll, { label, value: percent(f1), detail }];
}

function Cards(props: CardsProps<LabelledFields>): VNode {
  return (
    <>
      <TableCard table={datasetsTable(props.total, props.report)} />
      <CorefCards {...props} />
    </>
  );
}

export const corefudParts: ReportParts<LabelledFields> = { figures, Cards };
