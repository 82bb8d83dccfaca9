import type { Problem, ProblemLog } from "../../text/problems.js";

export function withoutWarnings({ error, warning }: ProblemLog, isNeedless: (problem: Problem) => boolean): ProblemLog {
  const listed = warning.listed.filter((problem) => !isNeedless(problem));
  return { error, warning: { listed, count: warning.count - (warning.listed.length - listed.length) } };
}
