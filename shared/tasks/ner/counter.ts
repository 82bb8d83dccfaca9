import { totalsOf } from "../../statistics/blocks.js";
import { MAX_MISSES, type PartEvidence } from "../../statistics/evidence.js";
import type { Ranking } from "../../statistics/ranking.js";
import { summaryOf } from "../../statistics/ranking-summary.js";
import type { Problems } from "../../text/problems.js";
import type { JobLog } from "../scorer.js";
import type { Walk } from "./align/walk.js";
import { Analyst, type PartAnalysis } from "./analysis/analysis.js";
import { Lister } from "./analysis/lister.js";
import { PairKinds } from "./counts/pair-kinds.js";
import { isUsedSlice, Slices } from "./counts/slices.js";
import { Tally } from "./counts/tally.js";
import { UNLABELLED } from "./labels.js";
import { Matcher } from "./match.js";
import type { Counter } from "./measures/measure.js";
import { allMeasures, type NerScores, nerScores } from "./measures/scores.js";
import type { Training } from "./settings.js";

export type PartScores = PartAnalysis & {
  scores: NerScores;
  evidence: PartEvidence;
  /** For each class, unless some predicted span has no confidence. */
  rankings?: Map<string, Ranking>;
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
  private readonly kinds: PairKinds;
  private readonly analyst: Analyst;
  private readonly lister: Lister | undefined;

  constructor(
    part: string,
    private readonly walk: Walk,
    training: Training | undefined,
    { newCollector, skipMisses }: Pick<JobLog, "newCollector" | "skipMisses">,
  ) {
    const { aligned, labels } = walk;
    const { file, settings } = walk.gold.planned;
    const tally = new Tally(file.name);
    this.tally = tally;
    this.slices = new Slices(settings);
    this.matcher = new Matcher(aligned, labels);
    this.analyst = new Analyst(part, aligned, labels, skipMisses ? 0 : MAX_MISSES);
    this.lister = newCollector && new Lister(part, aligned, labels, newCollector());
    const context = {
      aligned,
      labels,
      hasLabels: () => this.hasLabels(),
      comparesLinks: () => this.comparesLinks(),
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
    const counters = [...this.counters.values()];
    this.kinds = new PairKinds(tally, (kind) => {
      const own: number[] = [];
      for (const counter of counters) if (counter?.ofPair) own.push(...counter.ofPair(kind));
      return own;
    });
  }

  visit(): void {
    const { tally, slices } = this;
    const { aligned } = this.walk;
    const slicesOf = (unit: number): string[] => slices.of(aligned, unit);
    for (let unit = 0; unit < aligned.size; unit++) tally.addUnit(slicesOf(unit));
    const pairs = this.matcher.matchAll(this.hasLabels());
    if (this.comparesLinks()) this.matcher.findWrongLinks();
    this.kinds.count(pairs, aligned);
    for (const counter of this.counters.values()) counter?.count?.();
    tally.endBatch();
    this.analyst.note(pairs, this.comparesLinks());
    this.lister?.note(pairs, this.comparesLinks(), slicesOf);
  }

  finish(problems: Problems): PartScores {
    const { gold, predictions } = this.walk;
    const unusedKeys = this.slices.unusedKeys();
    const applies = (measure: string): boolean => this.counters.get(measure)?.applies?.() ?? true;
    this.checkLabelled(problems);
    this.slices.check(gold.planned.file.name);
    for (const counter of this.counters.values()) counter?.finish?.();
    const rankings = this.counters.get("confidence")?.rankings?.();
    const counts = this.tally.table((slice) => isUsedSlice(slice, unusedKeys), applies);
    for (const counter of this.counters.values()) counter?.check?.(predictions?.planned.file.name ?? "", problems);
    this.lister?.collector.keep();
    const { right, misses, ...analysis } = this.analyst.finish(this.kinds.kinds.values());
    const ofPredictions = predictions?.reading.plan;
    const isShared = ofPredictions?.hasChosen && gold.planned.settings.predColumn === undefined;
    return {
      ...analysis,
      scores: nerScores(
        totalsOf([counts]),
        { measure: applies, slice: () => true },
        rankings && summaryOf(rankings.all),
      ),
      rankings: rankings?.byClass,
      evidence: { counts, right, misses },
      unusedKeys,
      listed: this.slices.listed,
      lacking: (gold.reading.plan.lacking ?? []).filter((layer) => !isShared || ofPredictions.lacking?.includes(layer)),
    };
  }

  /** The labels that the gold and the predictions have had so far. */
  private sideLabels(): string[][] {
    const { labels, predictions } = this.walk;
    return [labels.goldNames(), labels.names.filter((_, label) => predictions?.labelPlaces[label] !== undefined)];
  }

  private hasLabels(): boolean {
    return !this.sideLabels().some((names) => names.length === 1 && names[0] === UNLABELLED);
  }

  private comparesLinks(): boolean {
    const { aligned, gold } = this.walk;
    const haveLinks = aligned.gold.extras.link !== undefined && aligned.predicted.extras.link !== undefined;
    return haveLinks && gold.planned.settings.links !== "ignore";
  }

  private checkLabelled(problems: Problems): void {
    const { gold, predictions, labels } = this.walk;
    const side = this.hasLabels() ? this.sideLabels().findIndex((names) => names.includes(UNLABELLED)) : -1;
    if (side < 0) return;
    const place = side === 0 ? undefined : predictions?.labelPlaces[labels.names.indexOf(UNLABELLED)];
    const message = "some spans have a label, and some have none. Give every span a label, or none of them.";
    problems.error("no-label", place ?? { file: gold.planned.file.name }, message);
  }
}
