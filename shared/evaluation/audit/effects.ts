import { evaluate } from "../evaluate.js";
import type { Inputs } from "../plan.js";
import { settingAside } from "../review.js";
import type { Report } from "../schema.js";
import type { AuditRun } from "./audit.js";
import { type Corrected, goldOf } from "./correct.js";

/** A run that lacks a part has no headline, and no rank. */
export type Standing = { value?: number; rank?: number };
export type Effects = { metric?: string; runs: { name: string; before: Standing; after: Standing }[] };

/** Each run's headline and rank on the gold as it is, and as it is corrected. */
export async function effectsOf(inputs: Inputs, corrected: Corrected, runs: AuditRun[]): Promise<Effects> {
  async function headlines({ gold, options }: Inputs): Promise<Report["headline"][]> {
    const found: Report["headline"][] = [];
    for (const { predictions, options: own } of runs) {
      const run = { ...inputs, gold, predictions, options: { ...options, ...own }, skipInterval: true };
      // The training data moves no headline, unless that is a score of what it lacks.
      const { report } = await evaluate(options?.metric === undefined ? settingAside(run, ["train"]) : run);
      found.push(report.headline);
    }
    return found;
  }
  const before = await headlines(inputs);
  const after = await headlines({ gold: goldOf(corrected), options: corrected.options });
  const metric = before.find((headline) => headline !== null)?.metric;
  const standing = (all: Report["headline"][], run: number): Standing => {
    const values = all.map((headline) => (headline?.metric === metric ? headline?.value : undefined));
    const value = values[run];
    return value === undefined ? {} : { value, rank: 1 + values.filter((other) => (other ?? value) > value).length };
  };
  return {
    metric,
    runs: runs.map(({ name }, run) => ({ name, before: standing(before, run), after: standing(after, run) })),
  };
}
