import type { VNode } from "preact";
import { isMeanOfParts, metricTitle } from "../../shared/evaluation/metrics.js";
import type { Dataset } from "../../shared/service/schema.js";
import { taskOf } from "../../shared/tasks/lookup.js";
import { type Choice, Picker } from "../components/fields.js";
import { LeftOutPartsNote, PartPicker } from "../report/part-picker.js";
import type { Query } from "../route.js";

/** Over several tracks it says which of the two figures it is, as they can lie points apart. */
export function scoreTitle(dataset: Dataset, { metric = dataset.metrics[0]?.metric, part }: Query): string {
  if (!metric) return "Score";
  const task = taskOf(dataset);
  const title = metricTitle(metric);
  if (part) return `${title}, ${part}`;
  if (!task.hasTracks || dataset.partCount < 2) return title;
  return `${title}, ${isMeanOfParts(task, { metric }) ? `mean of ${task.nouns.part[1]}` : "pooled"}`;
}

/** The headline needs no name in a link. A link may name a metric that the list lacks. */
export function ScorePickers({ dataset, query: { metric, part } }: { dataset: Dataset; query: Query }): VNode {
  const [headline, ...others] = dataset.metrics.map((each) => each.metric);
  const chosen = metric === headline ? undefined : metric;
  const names = [...new Set([...others, ...(chosen ? [chosen] : [])])];
  const metrics = names.map((name): Choice => [name, metricTitle(name)]);
  const choice = { task: taskOf(dataset), parts: dataset.parts.map((each) => each.part), part };
  return (
    <>
      {headline && (
        <Picker label="Metric" name="metric" choices={[["", metricTitle(headline)], ...metrics]} value={chosen} />
      )}
      <PartPicker {...choice} />
      <LeftOutPartsNote {...choice} />
    </>
  );
}
