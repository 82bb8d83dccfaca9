import type { NamedMetric, Task } from "../../task.js";
import { COREF_METRICS, COREFUD_METRICS } from "../any-scores.js";

/** The shared task ranks by the mean of its datasets' CoNLL scores: `partial` in 2022, and `head` since. */
export const NAMED_METRICS: Record<string, NamedMetric> = {
  "conll-f1": { title: "CoNLL F1", path: "head.conll", mean: true },
  "partial-conll-f1": { title: "Partial-match CoNLL F1", path: "partial.conll", mean: true },
  "exact-conll-f1": { title: "Exact-match CoNLL F1", path: "exact.conll", mean: true },
};

export const USUAL_METRICS: Task["usualMetrics"] = [
  ...[...COREF_METRICS, ...COREFUD_METRICS].map(([metric, title]): [string, string] => [`head.${metric}.f1`, title]),
  ["conll-f1", "CoNLL F1"],
  ["partial-conll-f1", "Partial"],
  ["exact-conll-f1", "Exact"],
];
