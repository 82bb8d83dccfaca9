import { listed, placeText, quote } from "../text/problems.js";
import type { Evaluation } from "./evaluate.js";
import type { Evidence } from "./evidence.js";
import { lacksScoreText } from "./metric-advice.js";
import { metricValue, type Scope } from "./metrics.js";

/** Runs that cannot be compared as asked. The message is for the user. */
export class ComparisonError extends Error {
  override name = "ComparisonError";
}

export type NamedEvaluation = Evaluation & { name: string };
export type ScoredRun = NamedEvaluation & { evidence: Evidence };

/** One run, or several that differ only in their training seed. */
export type System<Run = NamedEvaluation> = { name: string; runs: Run[] };

/** Runs with one `group` are seeds of one system. The systems are in the order of their first runs. */
export function systemsOf<Run extends { group: string }>(runs: Run[]): System<Run>[] {
  const names = [...new Set(runs.map(({ group }) => group))];
  return names.map((name) => ({ name, runs: runs.filter(({ group }) => group === name) }));
}

export function requireOneSignature(runs: NamedEvaluation[]): void {
  if (runs.every(({ report }) => report.signature === runs[0].report.signature)) return;
  throw new ComparisonError("The runs were scored on different gold or with different options. Score both again.");
}

export function requireScore(run: NamedEvaluation, scope: Scope): ScoredRun {
  const { name, report, evidence } = run;
  if (evidence === null) {
    const cause = report.problems.find(({ severity }) => severity === "error");
    const reason = cause ? ` ${placeText(cause)}: ${cause.message}` : "";
    throw new ComparisonError(`The run ${quote(name)} is ${report.status}, and has no scores to compare.${reason}`);
  }
  if (metricValue(report, scope) !== undefined) return { ...run, evidence };
  if (scope.part !== undefined && !evidence.parts.has(scope.part)) {
    throw new ComparisonError(
      `The run ${quote(name)} has no part ${quote(scope.part)}. It has ${listed([...evidence.parts.keys()])}.`,
    );
  }
  if (scope.part === undefined && report.status === "partial") {
    throw new ComparisonError(
      `The run ${quote(name)} lacks the parts ${listed(report.missing)}. Compare the runs on one part.`,
    );
  }
  throw new ComparisonError(`The run ${quote(name)} ${lacksScoreText(report, scope.metric ?? "")}`);
}
