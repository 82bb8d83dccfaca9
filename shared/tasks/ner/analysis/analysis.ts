import { byBoundaries } from "../../../spans/spans.js";
import type { PartEvidence } from "../../../statistics/evidence.js";
import type { Example } from "../../../statistics/schema.js";
import { IntList } from "../../../text/int-list.js";
import type { Aligned } from "../align/aligned.js";
import type { CountedKind } from "../counts/pair-kinds.js";
import { type Labels, MAX_LABELS } from "../labels.js";
import type { Pairs } from "../match.js";
import { CORRECT, ERROR_KINDS, NO_SPAN, WRONG_LABEL } from "../outcomes.js";
import type { TrackAnalysis } from "../schema.js";
import { excerptOf } from "./examples.js";
import { type ErrorCounts, ErrorTally } from "./frequent.js";
import { MarkedUnit } from "./marked.js";

export const EXAMPLES_OF_A_KIND = 10;
const MAX_CONFUSIONS = 5000;

/** A part's own analysis, and all its errors' counts, from which the commonest of several parts are found. */
export type PartAnalysis = { analysis: TrackAnalysis; errorCounts: ErrorCounts };

export function commonestCells(cells: TrackAnalysis["confusion"]): TrackAnalysis["confusion"] {
  return cells.sort((a, b) => b.count - a.count).slice(0, MAX_CONFUSIONS);
}

/** A span without a partner on the same boundaries is confused with nothing. */
function confusionOf(kinds: Iterable<CountedKind>, names: string[]): TrackAnalysis["confusion"] {
  const cells = new Map<number, TrackAnalysis["confusion"][number]>();
  function add(gold: number, predicted: number, count: number): void {
    const key = gold * (MAX_LABELS + 1) + predicted;
    const before = cells.get(key)?.count ?? 0;
    cells.set(key, { gold: names[gold] ?? null, predicted: names[predicted] ?? null, count: before + count });
  }
  for (const { outcome, gold, predicted, count } of kinds) {
    const sameBoundaries = outcome === CORRECT || outcome === WRONG_LABEL;
    if (gold !== NO_SPAN) add(gold, sameBoundaries ? predicted : NO_SPAN, count);
    if (predicted !== NO_SPAN && !sameBoundaries) add(NO_SPAN, predicted, count);
  }
  return commonestCells([...cells.values()]);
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
    private readonly maxMisses: number,
  ) {}

  note(pairs: Pairs, showsLinks: boolean): void {
    this.showsLinks = showsLinks;
    this.marked = undefined;
    for (let at = 0; at < pairs.length; at++) {
      const outcome = pairs.errorAt(at);
      if (outcome !== CORRECT) this.noteError(pairs.unit.get(at), outcome, pairs.gold.get(at), pairs.predicted.get(at));
    }
    this.items += this.aligned.gold.length;
  }

  finish(kinds: Iterable<CountedKind>): PartAnalysis & Omit<PartEvidence, "counts"> {
    const { names } = this.labels;
    const right = new Uint8Array(this.items).fill(1);
    for (let at = 0; at < this.wrong.length; at++) right[this.wrong.get(at)] = 0;
    return {
      analysis: {
        confusion: confusionOf(kinds, names),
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
    if (this.misses.length < this.maxMisses) this.misses.push({ item, example: this.example(unit, outcome, g, p) });
  }

  private example(unit: number, outcome: number, g: number, p: number): Example {
    const { aligned } = this;
    if (this.marked?.at !== unit) this.marked = new MarkedUnit(aligned, unit, this.labels.names, this.showsLinks);
    const gold = g === NO_SPAN ? [] : [this.marked.markOf(aligned.gold, g)];
    const predicted = p === NO_SPAN ? [] : [this.marked.markOf(aligned.predicted, p)];
    return { kind: ERROR_KINDS[outcome], part: this.part, ...excerptOf(this.marked, gold, predicted) };
  }
}
