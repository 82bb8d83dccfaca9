import { ComparisonError } from "../../evaluation/systems.js";
import { listed, quote } from "../../text/problems.js";
import { stepOf } from "../client/tag-value.js";
import type { Tags } from "../schema.js";

type TaggedRun = { name: string; tags?: Tags };

/** A run without a `group` tag is a group of its own. */
export const groupOf = ({ name, tags }: TaggedRun): string => String(tags?.group ?? name);

const seedOf = ({ tags }: TaggedRun): string => String(tags?.seed ?? "");

/**
 * The runs of one system that stand for its seeds. The checkpoints of a training are no independent seeds, so only its
 * final run counts: the one without a numeric `step`, or else the one with the last. Runs that have no `seed` and are
 * equally far are taken for different seeds.
 */
export function furthestRuns<Run extends TaggedRun>(runs: Run[]): Run[] {
  const progressOf = ({ tags }: Run): number => stepOf(tags) ?? Number.POSITIVE_INFINITY;
  const last = new Map<string, number>();
  for (const run of runs) last.set(seedOf(run), Math.max(last.get(seedOf(run)) ?? -Infinity, progressOf(run)));
  return runs.filter((run) => progressOf(run) === last.get(seedOf(run)));
}

/** The same, but no seed may have two. */
export function finalRuns<Run extends TaggedRun>(runs: Run[]): Run[] {
  const finals = furthestRuns(runs);
  for (const seed of new Set(finals.map(seedOf))) {
    const names = finals.filter((run) => seedOf(run) === seed).map(({ name }) => name);
    if (seed === "" || names.length === 1) continue;
    throw new ComparisonError(
      `The runs ${listed(names)} have one group and the seed ${quote(seed)}, and no step says which is the last. Give them different steps, seeds or groups.`,
    );
  }
  return finals;
}
