import { taskOf } from "../tasks/lookup.js";
import type { Evidence } from "./evidence.js";
import { headlineMetric, metricValue } from "./metrics.js";
import type { Headline, Report } from "./schema.js";
import { Resampler, whyNoInterval } from "./statistics.js";

/** With its interval, given the evidence. */
export function headlineOf(report: Report, evidence?: Evidence, chosen?: string): Headline | null {
  const metric = chosen ?? headlineMetric(taskOf(report), [report]);
  const value = metricValue(report, { metric });
  if (value === undefined) return null;
  if (evidence === undefined) return { metric, value };
  const interval = new Resampler({ keptBytes: 0 }).interval(evidence, { metric });
  const note = whyNoInterval(evidence, { metric });
  return { metric, value, ...(interval && { interval }), ...(note && { note }) };
}
