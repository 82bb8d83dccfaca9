import { byBoundaries, overlap } from "../../spans/spans.js";
import { IntList } from "../../text/int-list.js";
import type { Aligned, Placed } from "./align/aligned.js";
import { type Labels, MAX_LABELS } from "./labels.js";
import { idInKb, isSameLink, NIL } from "./links.js";
import { BOTH_WRONG, CORRECT, MISSED, NO_SPAN, SPURIOUS, WRONG_BOUNDARY, WRONG_LABEL, WRONG_LINK } from "./outcomes.js";

/** Pairs of a gold span and a predicted one, in columns. Either may be `NO_SPAN`. */
export class Pairs {
  readonly unit = new IntList();
  readonly outcome = new IntList();
  readonly gold = new IntList();
  readonly predicted = new IntList();
  /** After `matchAll`: the pairs of unit `at` end at `ends.get(at + 1)`. */
  readonly ends = new IntList();
  /** The positions of the correct pairs whose ids differ. */
  readonly wrongLinks = new Set<number>();

  get length(): number {
    return this.unit.length;
  }

  add(unit: number, outcome: number, gold: number, predicted: number): void {
    this.unit.push(unit);
    this.outcome.push(outcome);
    this.gold.push(gold);
    this.predicted.push(predicted);
  }

  /** The outcome as a list of errors has it. */
  errorAt(at: number): number {
    return this.wrongLinks.size > 0 && this.wrongLinks.has(at) ? WRONG_LINK : this.outcome.get(at);
  }

  clear(): void {
    if (this.wrongLinks.size > 0) this.wrongLinks.clear();
    this.unit.length = this.outcome.length = this.gold.length = this.predicted.length = 0;
    this.ends.length = 1;
  }
}

/** What two spans must share, besides their boundaries or a part of them. */
export type Shared = "label" | "group" | "nothing";

const NONE = -1;

/** Pairs one unit's spans in steps. Each step takes from the spans that are still free, and adds to `pairs`. */
export class Matcher {
  readonly pairs = new Pairs();
  readonly freeGold = new IntList();
  readonly freePredicted = new IntList();
  private unit = 0;
  /** For each label, a linked list of positions in `freeGold`. */
  private readonly firstFree = new Int32Array(MAX_LABELS);
  private readonly nextFree = new IntList();

  constructor(
    private readonly aligned: Aligned,
    private readonly labels: Labels,
  ) {}

  /** Frees the unit's spans, or those of them that are wanted. */
  start(unit: number, isWanted?: (spans: Placed, span: number) => boolean): this {
    this.unit = unit;
    const { gold, predicted } = this.aligned;
    listSpans(gold, gold.firstOf(unit), unit, this.freeGold, isWanted);
    listSpans(predicted, predicted.firstOf(unit), unit, this.freePredicted, isWanted);
    return this;
  }

  get canPair(): boolean {
    return this.freeGold.length > 0 && this.freePredicted.length > 0;
  }

  /** Pairs the spans that have the same boundaries. */
  takeEqual(shared: Shared, outcome: number): this {
    const { freeGold, freePredicted, labels } = this;
    const { gold, predicted } = this.aligned;
    const golds = freeGold.values;
    const predicteds = freePredicted.values;
    let g = 0;
    let p = 0;
    let goldLeft = 0;
    let predictedLeft = 0;
    while (g < freeGold.length && p < freePredicted.length) {
      let sign = byBoundaries(gold, golds[g], predicted, predicteds[p]);
      if (sign === 0 && shared !== "nothing") {
        sign = labels.compare(gold.label[golds[g]], predicted.label[predicteds[p]], shared === "group");
      }
      if (sign === 0) this.pairs.add(this.unit, outcome, golds[g++], predicteds[p++]);
      else if (sign < 0) golds[goldLeft++] = golds[g++];
      else predicteds[predictedLeft++] = predicteds[p++];
    }
    while (g < freeGold.length) golds[goldLeft++] = golds[g++];
    while (p < freePredicted.length) predicteds[predictedLeft++] = predicteds[p++];
    freeGold.length = goldLeft;
    freePredicted.length = predictedLeft;
    return this;
  }

  /** Each predicted span in turn takes the first gold span that it overlaps. */
  takeOverlapping(shared: "label" | "nothing", outcome: number): this {
    const { freeGold, freePredicted, firstFree } = this;
    const { gold, predicted } = this.aligned;
    const golds = freeGold.values;
    const predicteds = freePredicted.values;
    const nextFree = this.nextFree.reserve(freeGold.length);
    // Where the label does not matter, all spans are in list 0.
    const mask = shared === "label" ? -1 : 0;
    for (let p = 0; p < freePredicted.length; p++) firstFree[predicted.label[predicteds[p]] & mask] = NONE;
    for (let g = freeGold.length - 1; g >= 0; g--) {
      nextFree[g] = firstFree[gold.label[golds[g]] & mask];
      firstFree[gold.label[golds[g]] & mask] = g;
    }
    for (let p = 0; p < freePredicted.length; p++) {
      const g = this.unlinkOverlapping(predicteds[p], predicted.label[predicteds[p]] & mask);
      if (g === NONE) continue;
      this.pairs.add(this.unit, outcome, golds[g], predicteds[p]);
      golds[g] = predicteds[p] = NO_SPAN;
    }
    dropTaken(freeGold);
    dropTaken(freePredicted);
    return this;
  }

  /** Puts every span of the batch into exactly one outcome. Where a side has no labels, any label is right. */
  matchAll(hasLabels: boolean): Pairs {
    const { pairs } = this;
    const { gold, predicted } = this.aligned;
    const hasGaps = (gold.extras.pieces ?? predicted.extras.pieces) !== undefined;
    pairs.clear();
    for (let unit = 0; unit < this.aligned.size; unit++) {
      const goldEnd = gold.lastOf(unit);
      const predictedEnd = predicted.lastOf(unit);
      let g = gold.firstOf(unit);
      let p = predicted.firstOf(unit);
      // Most units have only such pairs, and `takeEqual` would start with them too.
      while (!hasGaps && g < goldEnd && p < predictedEnd && areEqual(gold, g, predicted, p))
        pairs.add(unit, CORRECT, g++, p++);
      if (g < goldEnd || p < predictedEnd) this.matchRest(unit, g, p, hasLabels ? "label" : "nothing");
      pairs.ends.push(pairs.length);
    }
    return pairs;
  }

  /** A span without a link counts as NIL. */
  findWrongLinks(): void {
    const { pairs, aligned } = this;
    for (let at = 0; at < pairs.length; at++) {
      if (pairs.outcome.get(at) !== CORRECT) continue;
      const right = idInKb(aligned.gold, pairs.gold.get(at)) ?? NIL;
      if (!isSameLink(right, idInKb(aligned.predicted, pairs.predicted.get(at)) ?? NIL)) pairs.wrongLinks.add(at);
    }
  }

  private matchRest(unit: number, firstGold: number, firstPredicted: number, shared: "label" | "nothing"): void {
    const { pairs, freeGold, freePredicted } = this;
    this.unit = unit;
    listSpans(this.aligned.gold, firstGold, unit, freeGold);
    listSpans(this.aligned.predicted, firstPredicted, unit, freePredicted);
    if (this.canPair) this.takeEqual(shared, CORRECT);
    // Nested spans can share their boundaries. Pairing them by group first makes the coarse count the largest.
    if (this.canPair) this.takeEqual("group", WRONG_LABEL);
    if (this.canPair) this.takeEqual("nothing", WRONG_LABEL);
    if (this.canPair) this.takeOverlapping(shared, WRONG_BOUNDARY);
    if (this.canPair) this.takeOverlapping("nothing", BOTH_WRONG);
    for (let g = 0; g < freeGold.length; g++) pairs.add(unit, MISSED, freeGold.get(g), NO_SPAN);
    for (let p = 0; p < freePredicted.length; p++) pairs.add(unit, SPURIOUS, NO_SPAN, freePredicted.get(p));
  }

  private unlinkOverlapping(span: number, list: number): number {
    const { gold, predicted } = this.aligned;
    const golds = this.freeGold.values;
    const nextFree = this.nextFree.values;
    let previous = NONE;
    for (let at = this.firstFree[list]; at !== NONE && gold.start[golds[at]] < predicted.end[span]; at = nextFree[at]) {
      const overlaps = overlap(gold, golds[at], predicted, span);
      // One that ends before this span starts can overlap no later one either.
      if (!overlaps && gold.end[golds[at]] > predicted.start[span]) previous = at;
      else if (previous === NONE) this.firstFree[list] = nextFree[at];
      else nextFree[previous] = nextFree[at];
      if (overlaps) return at;
    }
    return NONE;
  }
}

const areEqual = (these: Placed, a: number, those: Placed, b: number): boolean =>
  ((these.start[a] ^ those.start[b]) | (these.end[a] ^ those.end[b]) | (these.label[a] ^ those.label[b])) === 0;

function listSpans(
  spans: Placed,
  first: number,
  unit: number,
  list: IntList,
  isWanted?: (spans: Placed, span: number) => boolean,
): void {
  list.length = 0;
  for (let span = first, last = spans.lastOf(unit); span < last; span++) {
    if (isWanted === undefined || isWanted(spans, span)) list.push(span);
  }
}

function dropTaken(list: IntList): void {
  const { values, length } = list;
  list.length = 0;
  for (let at = 0; at < length; at++) if (values[at] !== NO_SPAN) values[list.length++] = values[at];
}
