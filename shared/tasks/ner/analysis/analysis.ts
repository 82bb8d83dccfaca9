import { byBoundaries } from "../../../spans/spans.js";
import { MAX_MISSES, type PartEvidence } from "../../../statistics/evidence.js";
import type { Example } from "../../../statistics/schema.js";
import { IntList } from "../../../text/int-list.js";
import type { Aligned } from "../align/aligned.js";
import { type Labels, MAX_LABELS } from "../labels.js";
import type { Pairs } from "../match.js";
import { CORRECT, ERROR_KINDS, NO_SPAN, WRONG_LABEL } from "../outcomes.js";
import type { TrackAnalysis } from "../schema.js";
import { excerptOf } from "./examples.js";
import { type ErrorCounts, ErrorTally } from "./frequent.js";
import { MarkedUnit } from "./marked.js";

export const EXAMPLES_OF_A_KIND = 10;
const MAX_CONFUSIONS = 5000;
const NO_LABEL = MAX_LABELS;

/** A part's own analysis, and all its errors' counts, from which the commonest of several parts are found. */
export type PartAnalysis = { analysis: TrackAnalysis; errorCounts: ErrorCounts };

export function commonestCells(cells: TrackAnalysis["confusion"]): TrackAnalysis["confusion"] {
  return cells.sort((a, b) => b.count - a.count).slice(0, MAX_CONFUSIONS);
}

/** The number of a gold span in its batch. Spans with the same boundaries go by their labels' names, whatever the groups. */
export function itemOf({ gold }: Aligned, unit: number, span: number, { names }: Labels): number {
  const isLevel = (other: number): boolean => byBoundaries(gold, other, gold, span) === 0;
  const goesFirst = (other: number): boolean => names[gold.label[other]] < names[gold.label[span]];
  let item = span;
  for (let other = span - 1; other >= gold.firstOf(unit) && isLevel(other); other--) if (!goesFirst(other)) item--;
  for (let other = span + 1; other < gold.lastOf(unit) && isLevel(other); other++) if (goesFirst(other)) item++;
  return item;
}

/** Gathers what explains one part's scores. */
export class Analyst {
  /** For each gold label, the counts of the predicted ones. */
  private readonly confusion: (Int32Array | undefined)[] = new Array(NO_LABEL + 1).fill(undefined);
  private readonly confused: [gold: number, predicted: number][] = [];
  private readonly errors = new ErrorTally();
  private readonly examples = ERROR_KINDS.map((): Example[] => []);
  /** The gold spans are numbered through the part. These are the numbers of those that are not correct. */
  private readonly wrong = new IntList();
  private items = 0;
  private readonly misses: PartEvidence["misses"] = [];
  private showsLinks = false;
  private marked: MarkedUnit | undefined;

  constructor(
    private readonly part: string,
    private readonly aligned: Aligned,
    private readonly labels: Labels,
  ) {}

  note(pairs: Pairs, showsLinks: boolean): void {
    this.showsLinks = showsLinks;
    const { gold, predicted } = this.aligned;
    this.marked = undefined;
    for (let at = 0; at < pairs.length; at++) {
      const outcome = pairs.outcome.get(at);
      const g = pairs.gold.get(at);
      const p = pairs.predicted.get(at);
      const goldLabel = g === NO_SPAN ? NO_LABEL : gold.label[g];
      const predictedLabel = p === NO_SPAN ? NO_LABEL : predicted.label[p];
      const sameBoundaries = outcome === CORRECT || outcome === WRONG_LABEL;
      if (g !== NO_SPAN) this.addToCell(goldLabel, sameBoundaries ? predictedLabel : NO_LABEL);
      if (p !== NO_SPAN && !sameBoundaries) this.addToCell(NO_LABEL, predictedLabel);
      if (pairs.errorAt(at) !== CORRECT) this.noteError(pairs.unit.get(at), pairs.errorAt(at), g, p);
    }
    this.items += gold.length;
  }

  finish(): PartAnalysis & Omit<PartEvidence, "counts"> {
    const { names } = this.labels;
    const confusion = this.confused.map(([gold, predicted]) => ({
      gold: names[gold] ?? null,
      predicted: names[predicted] ?? null,
      count: (this.confusion[gold] as Int32Array)[predicted],
    }));
    const right = new Uint8Array(this.items).fill(1);
    for (let at = 0; at < this.wrong.length; at++) right[this.wrong.get(at)] = 0;
    return {
      analysis: {
        confusion: commonestCells(confusion),
        frequent: this.errors.commonest(names, () => this.part),
        examples: this.examples.flat(),
      },
      errorCounts: this.errors.data(names),
      right,
      misses: this.misses,
    };
  }

  private noteError(unit: number, outcome: number, g: number, p: number): void {
    this.errors.note(this.aligned, unit, outcome, g, p);
    const examples = this.examples[outcome];
    if (examples.length < EXAMPLES_OF_A_KIND) examples.push(this.example(unit, outcome, g, p));
    if (g === NO_SPAN) return;
    const item = this.items + itemOf(this.aligned, unit, g, this.labels);
    this.wrong.push(item);
    if (this.misses.length < MAX_MISSES) this.misses.push({ item, example: this.example(unit, outcome, g, p) });
  }

  private addToCell(gold: number, predicted: number): void {
    this.confusion[gold] ??= new Int32Array(NO_LABEL + 1);
    if (this.confusion[gold][predicted]++ === 0) this.confused.push([gold, predicted]);
  }

  private example(unit: number, outcome: number, g: number, p: number): Example {
    const { aligned } = this;
    if (this.marked?.at !== unit) this.marked = new MarkedUnit(aligned, unit, this.labels.names, this.showsLinks);
    const gold = g === NO_SPAN ? [] : [this.marked.markOf(aligned.gold, g)];
    const predicted = p === NO_SPAN ? [] : [this.marked.markOf(aligned.predicted, p)];
    return { kind: ERROR_KINDS[outcome], part: this.part, ...excerptOf(this.marked, gold, predicted) };
  }
}
