import { totalsOf } from "../../statistics/blocks.js";
import { poolRankings, type Ranking } from "../../statistics/ranking.js";
import { summaryOf } from "../../statistics/ranking-summary.js";
import { mean } from "../../statistics/ratios.js";
import { InputError, listed as listing, type Problems, plural, quote } from "../../text/problems.js";
import type { Combined } from "../scorer.js";
import { poolAnalyses } from "./analysis/pool.js";
import type { PartScores } from "./counter.js";
import { isUsedSlice } from "./counts/slices.js";
import { UNLABELLED } from "./labels.js";
import { checkRunSize, checkSliceSize } from "./limits.js";
import { allMeasures, type NerScores, nerScores } from "./measures/scores.js";
import { pooledParts } from "./metrics.js";
import type { NerAnalysis, NerMeans } from "./schema.js";

export function combineTracks(scored: Map<string, PartScores>): {
  total: NerScores;
  means: NerMeans;
  analysis: NerAnalysis;
  rankings: Combined["rankings"];
} {
  const parts = pooledParts([...scored.keys()]);
  const pooled = parts.map((part) => scored.get(part) as PartScores);
  // A key that gives no slices in some part would give a total that lacks that part's sentences.
  const unusedKeys = [...new Set(pooled.flatMap((part) => part.unusedKeys))];
  const rankings = pooledRankings(pooled);
  const shown = allMeasures().filter(([name, { optional = "every" }]) =>
    pooled[optional](({ scores }) => name in scores),
  );
  const total = nerScores(
    totalsOf(pooled.map(({ evidence }) => evidence.counts)),
    {
      measure: (name) => shown.some(([each]) => each === name) && (name !== "confidence" || rankings !== undefined),
      slice: (name) => isUsedSlice(name, unusedKeys),
    },
    rankings && (pooled.length === 1 ? pooled[0].scores.confidence : summaryOf(poolRankings([...rankings.values()]))),
  );
  const withBoth = pooled.flatMap(({ scores: { slices } }) => (slices?.clean && slices.noisy ? [slices] : []));
  const [clean, noisy] = ["clean", "noisy"].map((name) => meanMacro(withBoth.map((slices) => slices[name])));
  const means = {
    parts,
    ...(total.fine && { macroF1: meanMacro(pooled.map(({ scores }) => scores)) }),
    ...(total.fine && withBoth.length > 0 && { noise: { clean, noisy, drop: clean - noisy } }),
  };
  return {
    total,
    means,
    analysis: poolAnalyses(scored, parts),
    rankings: rankings && { total: rankings, parts: pooled.flatMap((part) => part.rankings ?? []) },
  };
}

const meanMacro = (all: NerScores[]): number => mean(all.flatMap(({ fine }) => fine?.macro.f1 ?? []));

/** A part without any predicted span counts too, by its gold. */
function pooledRankings(parts: PartScores[]): Map<string, Ranking> | undefined {
  if (!parts.every(({ rankings }) => rankings) || !parts.some(({ scores }) => scores.confidence)) return undefined;
  const hasLabels = parts.every(({ scores }) => scores.fine);
  const byLabel = new Map<string, Ranking[]>();
  for (const [own, ranking] of parts.flatMap(({ rankings = [] }) => [...rankings])) {
    const label = hasLabels ? own : UNLABELLED;
    byLabel.set(label, [...(byLabel.get(label) ?? []), ranking]);
  }
  return new Map([...byLabel].map(([label, all]) => [label, poolRankings(all)]));
}

/** A key that the option `sliceBy` names may be missing from some parts, but not from all. */
export function checkSliceKeys(keys: string[], parts: PartScores[], file: string): void {
  const slices = parts.flatMap(({ scores }) => Object.keys(scores.slices ?? {}));
  const lacking = keys.find((key) => !slices.some((slice) => slice.startsWith(`${key}=`)));
  if (lacking === undefined) return;
  const message = `no record or header of the gold has a field ${quote(lacking)}. Give the sliceBy option (--slice-by) one that holds a text or a number.`;
  throw new InputError("no-slice-key", { file }, message);
}

/** Adds up the parts of a run, so that its limits hold for all of them together. */
export class RunSize {
  private sentences = 0;
  private entities = 0;
  private columns = 0;

  add({ scores, evidence }: PartScores): void {
    this.sentences += scores.sentences;
    this.entities += Math.max(scores.boundaries.gold, scores.boundaries.predicted);
    if (scores.slices) this.columns += evidence.counts.columns.size;
  }

  /** Throws `InputError` if the parts so far are past a limit. */
  check(file: string): void {
    checkRunSize(file, this.sentences, this.entities);
    checkSliceSize(file, this.columns, 0);
  }
}

/** A file may have fewer layers than another, but some file must have each that the option names. */
export function checkLayers(parts: PartScores[], file: string): void {
  const lacking = parts[0]?.lacking.filter((layer) => parts.every((part) => part.lacking.includes(layer))) ?? [];
  if (lacking.length === 0) return;
  throw new InputError(
    "no-column",
    { file },
    `no file has a column ${listing(lacking)}. Leave it out of the tagColumn option (--tag-column).`,
  );
}

/** Says how much of the list of noisy sentences the gold lacks. `listed` gives each part's ids, as they are needed. */
export async function checkNoisyList(
  file: string,
  ids: ReadonlySet<string>,
  listed: AsyncIterable<Set<string>>,
  problems: Problems,
): Promise<void> {
  const unmatched = new Set(ids);
  for await (const part of listed) {
    for (const id of part) unmatched.delete(id);
    if (unmatched.size === 0) break;
  }
  if (unmatched.size === ids.size) {
    const message =
      "the list of noisy sentences matches no id of the gold. Give the ids of its `# id` headers, one on each line.";
    problems.error("noisy-unmatched", { file }, message);
  } else if (unmatched.size > 0) {
    const [first] = unmatched;
    const found = `${unmatched.size} of the ${plural(ids.size, "id")} in the list of noisy sentences ${unmatched.size === 1 ? "matches" : "match"} nothing in the gold`;
    const message = `${found}, the first ${quote(first)}. The sentences that the list does name are the noisy ones.`;
    problems.warn("noisy-unmatched", { file }, message);
  }
}
