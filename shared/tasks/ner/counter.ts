import { totalsOf } from "../../statistics/blocks.js";
import type { PartEvidence } from "../../statistics/evidence.js";
import type { Problems } from "../../text/problems.js";
import type { Collector } from "../judged.js";
import type { Walk } from "./align/walk.js";
import { Analyst, type PartAnalysis } from "./analysis/analysis.js";
import { Lister } from "./analysis/lister.js";
import { isUsedSlice, Slices } from "./counts/slices.js";
import { Tally } from "./counts/tally.js";
import { Matcher } from "./match.js";
import type { Counter } from "./measures/measure.js";
import { allMeasures, type NerScores, nerScores } from "./measures/scores.js";
import type { Training } from "./settings.js";

export type PartScores = PartAnalysis & {
  scores: NerScores;
  evidence: PartEvidence;
  /** Header keys that give no slices in this part. */
  unusedKeys: string[];
  /** The ids in the list of noisy sentences that this part has. */
  listed: Set<string>;
  /** The layers that the option `tagColumn` names and neither file has. */
  lacking: string[];
};

/** Turns one part's aligned batches into its counts, scores and analysis. */
export class PartCounter {
  readonly slices: Slices;
  private readonly tally: Tally;
  private readonly matcher: Matcher;
  private readonly counters: Map<string, Counter | undefined>;
  private readonly analyst: Analyst;
  private readonly lister: Lister | undefined;

  constructor(
    part: string,
    private readonly walk: Walk,
    training: Training | undefined,
    collector: Collector | undefined,
  ) {
    const { aligned, labels } = walk;
    const { file, settings } = walk.gold.planned;
    const tally = new Tally(file.name);
    this.tally = tally;
    this.slices = new Slices(settings.noisyIds);
    this.matcher = new Matcher(aligned, labels);
    this.analyst = new Analyst(part, aligned, labels);
    this.lister = collector && new Lister(part, aligned, labels, collector);
    const context = {
      aligned,
      labels,
      settings,
      training,
      tally,
      pairs: this.matcher.pairs,
      matcher: new Matcher(aligned, labels),
    };
    this.counters = new Map(
      allMeasures().map(([name, measure]) => [
        name,
        measure.counter?.({ ...context, counter: (item) => tally.counter(name, item) }),
      ]),
    );
  }

  visit(): void {
    const { tally, slices } = this;
    const { aligned } = this.walk;
    const slicesOf = (unit: number): string[] => slices.of(aligned.unit(unit));
    tally.startBatch();
    for (let unit = 0; unit < aligned.size; unit++) tally.addUnit(slicesOf(unit));
    const pairs = this.matcher.matchAll();
    for (const counter of this.counters.values()) counter?.count();
    this.analyst.note(pairs);
    this.lister?.note(pairs, slicesOf);
  }

  finish(problems: Problems): PartScores {
    const { gold, predictions } = this.walk;
    const unusedKeys = this.slices.unusedKeys();
    const applies = (measure: string): boolean => this.counters.get(measure)?.applies?.() ?? true;
    const counts = this.tally.table((slice) => isUsedSlice(slice, unusedKeys), applies);
    for (const counter of this.counters.values()) counter?.check?.(predictions?.planned.file.name ?? "", problems);
    this.lister?.collector.keep();
    const { right, misses, ...analysis } = this.analyst.finish();
    const ofPredictions = predictions?.reading.plan;
    const isShared = ofPredictions?.hasChosen && gold.planned.settings.predColumn === undefined;
    return {
      ...analysis,
      scores: nerScores(totalsOf([counts]), { measure: applies, slice: () => true }),
      evidence: { counts, right, misses },
      unusedKeys,
      listed: this.slices.listed,
      lacking: (gold.reading.plan.lacking ?? []).filter((layer) => !isShared || ofPredictions.lacking?.includes(layer)),
    };
  }
}
