import { InvalidArgumentError, Option } from "commander";
import { lacksScoreText } from "../shared/evaluation/metric-advice.js";
import { isMetric, metricTitle, metricValue } from "../shared/evaluation/metrics.js";
import type { Report } from "../shared/evaluation/schema.js";
import { terminalText } from "../shared/render/terminal.js";
import { taskOf } from "../shared/tasks/lookup.js";
import { percent } from "../shared/text/table.js";
import { repeatable, WRONG_CALL } from "./program.js";

/** The exit code for a run that was scored, and fell short of what the caller asked. */
const FELL_SHORT = 3;

/** The least that a metric, by default the headline, may be, in percent. */
export type Threshold = { metric?: string; least: number };

export function parsePercent(text: string): number {
  if (!/^\d{1,3}([.,]\d+)?\s*%?$/.test(text.trim())) {
    throw new InvalidArgumentError("Give a percentage, such as 57.5, or a metric with one, such as micro-f1=57.5.");
  }
  const value = Number.parseFloat(text.replace(",", "."));
  if (value > 100) throw new InvalidArgumentError("A score is at most 100.");
  // A fraction would let every run pass, and nobody would notice.
  if (value > 0 && value < 1 && !text.includes("%")) {
    throw new InvalidArgumentError(`It is in percent: write ${percent(value)}, or ${text}% if you mean that.`);
  }
  return value;
}

function addThreshold(text: string, earlier: Threshold[] = []): Threshold[] {
  // A metric may hold an equals sign too, as entities.length=1.f1 does.
  const [, metric, least = text] = /^(.+)=([^=]*)$/.exec(text) ?? [];
  if (metric === undefined && earlier.some((threshold) => threshold.metric === undefined)) {
    throw new InvalidArgumentError("The headline has a threshold already. Name each other one: METRIC=PERCENT.");
  }
  return [...earlier, { metric: metric?.trim(), least: parsePercent(least) }];
}

export function failUnderOption(): Option {
  const description = `exit with ${FELL_SHORT} if the headline or the metric, in percent as printed, is below this; repeat it for more`;
  return repeatable(new Option("--fail-under <[metric=]percent>", description).argParser(addThreshold));
}

export function failBuild(reason: string): void {
  process.stderr.write(`${terminalText(reason)}\n`);
  process.exitCode = FELL_SHORT;
}

/** Names each score that falls short, or that the run lacks. A report without a headline has its exit code already. */
export function checkThresholds(report: Report, thresholds: Threshold[] = []): void {
  const { headline } = report;
  if (headline === null) return;
  const unchecked: string[] = [];
  for (const { metric = headline.metric, least } of thresholds) {
    const value = metricValue(report, { metric });
    if (value === undefined) unchecked.push(metric);
    else if (Number(percent(value)) < least) failBuild(`${metricTitle(metric)} ${percent(value)} is under ${least}.`);
  }
  for (const metric of unchecked) {
    process.stderr.write(`${terminalText(`error: --fail-under: the run ${lacksScoreText(report, metric)}`)}\n`);
    process.exitCode = isMetric(taskOf(report), metric) ? 1 : WRONG_CALL;
  }
}
