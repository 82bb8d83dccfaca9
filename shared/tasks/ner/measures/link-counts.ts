import { byBoundaries, type Spans } from "../../../spans/spans.js";
import { type Fix, type Problems, quote } from "../../../text/problems.js";
import type { Placed } from "../align/aligned.js";
import { CUTOFFS, conceptsOf, idInKb, isSameLink, kindOfId, NIL, withoutPrefix } from "../links.js";
import { CORRECT, EXTRA, HIT, MISS } from "../outcomes.js";
import type { CountContext, Counter } from "./measure.js";

const MAX_REMEMBERED = 500_000;
/** A linker may get fewer ids than this all wrong. */
const MANY_IDS = 10;

/** The item that counts the predicted spans with a link. */
export const LINKED = "linked";

const isLinked = (spans: Spans, span: number): boolean => spans.extras.link?.[span] !== undefined;

/** Spans without a link are left out on their side. */
export function linkCounter({ aligned, matcher, settings, tally, counter }: CountContext): Counter {
  const { gold, predicted } = aligned;
  const [strict, fuzzy] = ["strict", "fuzzy"].map((rule) => CUTOFFS.map((cutoff) => counter(`at${cutoff}.${rule}`)));
  const [linked, inKb, disambiguation, concepts] = [LINKED, "inKb", "disambiguation", "concepts"].map(counter);
  const ids = new SharedIds();

  function addScore(item: number, unit: number, hits: number, golds: number, predicteds: number): void {
    tally.add(item + HIT, unit, hits);
    tally.add(item + MISS, unit, golds - hits);
    tally.add(item + EXTRA, unit, predicteds - hits);
  }

  function countPairs(unit: number, counters: number[]): void {
    const { pairs, freeGold, freePredicted } = matcher;
    const ranks = Array.from({ length: pairs.length }, (_, at) => {
      const right = gold.extras.link?.[pairs.gold.get(at)]?.[0] ?? "";
      return predicted.extras.link?.[pairs.predicted.get(at)]?.findIndex((id) => isSameLink(id, right)) ?? -1;
    });
    for (const [at, cutoff] of CUTOFFS.entries()) {
      const hits = ranks.filter((rank) => rank >= 0 && rank < cutoff).length;
      addScore(counters[at], unit, hits, freeGold.length + pairs.length, freePredicted.length + pairs.length);
    }
    pairs.clear();
  }

  function countInKb(unit: number): void {
    const [golds, predicteds] = [gold, predicted].map((spans) => mentionsOf(spans, unit));
    let [hits, shared] = [0, 0];
    for (let g = 0, p = 0; g < golds.length && p < predicteds.length; ) {
      const sign = byBoundaries(gold, golds[g].span, predicted, predicteds[p].span);
      if (sign === 0) {
        hits += sharedCount(golds[g].ids, predicteds[p].ids);
        shared += Math.min(golds[g].ids.length, predicteds[p].ids.length);
      }
      if (sign <= 0) g++;
      if (sign >= 0) p++;
    }
    const [inGold, inPredicted] = [golds, predicteds].map((side) => side.reduce((all, { ids }) => all + ids.length, 0));
    addScore(inKb, unit, hits, inGold, inPredicted);
    addScore(disambiguation, unit, hits, shared, hits);
  }

  function countConcepts(unit: number): void {
    const written = [gold, predicted].map((spans) => conceptsIn(spans, unit));
    const all = new Set(written.flat());
    const [golds, predicteds] = written.map(
      (side) => new Set(side.map((id) => (all.has(withoutPrefix(id)) ? withoutPrefix(id) : id))),
    );
    addScore(concepts, unit, [...golds].filter((id) => predicteds.has(id)).length, golds.size, predicteds.size);
  }

  return {
    count() {
      if (gold.extras.link === undefined && predicted.extras.link === undefined) return;
      ids.note(gold, predicted);
      matcher.pairs.clear();
      for (let unit = 0; unit < aligned.size; unit++) {
        tally.add(linked, unit, matcher.start(unit, isLinked).freePredicted.length);
        if (matcher.freeGold.length + matcher.freePredicted.length === 0) continue;
        matcher.takeEqual("nothing", CORRECT);
        countPairs(unit, strict);
        matcher.start(unit, isLinked).takeOverlapping("nothing", CORRECT);
        countPairs(unit, fuzzy);
        countInKb(unit);
        countConcepts(unit);
      }
    },
    applies: () => ids.gold.size > 0 && settings.links !== "ignore",
    check(file, problems) {
      if (settings.links === undefined) ids.check(file, problems);
    },
  };
}

/** A unit's distinct boundaries that link to the knowledge base, in order, each with one span and its distinct ids. */
function mentionsOf(spans: Placed, unit: number): { span: number; ids: string[] }[] {
  const mentions: { span: number; ids: string[] }[] = [];
  for (let span = spans.firstOf(unit); span < spans.lastOf(unit); span++) {
    // Confidences rank a span's repeats, and only the surest is its answer.
    const repeats = spans.extras.confidence?.[span] === undefined ? spans.extras.repeatedLinks?.[span] : undefined;
    for (const id of [idInKb(spans, span) ?? NIL, ...(repeats ?? [])]) {
      if (id === NIL) continue;
      const last = mentions.at(-1);
      if (last === undefined || byBoundaries(spans, last.span, spans, span) !== 0) mentions.push({ span, ids: [id] });
      else if (!last.ids.includes(id)) last.ids.push(id);
    }
  }
  return mentions;
}

function sharedCount(golds: string[], predicteds: string[]): number {
  return Math.min(golds.filter((id) => predicteds.some((other) => isSameLink(id, other))).length, predicteds.length);
}

function conceptsIn(spans: Placed, unit: number): string[] {
  const links: string[] = [];
  for (let span = spans.firstOf(unit); span < spans.lastOf(unit); span++) {
    links.push(idInKb(spans, span) ?? NIL);
    for (const link of spans.extras.repeatedLinks?.[span] ?? []) links.push(link);
  }
  return links.flatMap(conceptsOf).filter((id) => id !== NIL);
}

/** The ids of each side, until they share one that is not NIL. */
class SharedIds {
  readonly gold = new Set<string>();
  private readonly predicted = new Set<string>();
  private isShared = false;

  note(gold: Spans, predicted: Spans): void {
    for (const [spans, own, other] of [
      [gold, this.gold, this.predicted],
      [predicted, this.predicted, this.gold],
    ] as const) {
      const links = this.isShared ? [] : (spans.extras.link ?? []).flatMap((link) => link ?? []);
      for (const id of links.flatMap(conceptsOf).map(withoutPrefix)) {
        if (own.size < MAX_REMEMBERED) own.add(id);
        this.isShared ||= id !== NIL && other.has(id);
      }
    }
  }

  /** Sides without an id in common link to different knowledge bases, unless a linker has a few ids all wrong. */
  check(file: string, problems: Problems): void {
    const [gold, predicted] = [this.gold, this.predicted].map((ids) => [...ids].filter((id) => id !== NIL));
    const fewest = Math.min(gold.length, predicted.length);
    const kinds = new Set(gold.map(kindOfId));
    if (this.isShared || fewest === 0 || (fewest < MANY_IDS && predicted.some((id) => kinds.has(kindOfId(id))))) return;
    const message = `the predictions share no link with the gold: they have links such as ${quote(predicted[0])}, and the gold such as ${quote(gold[0])}. Link both sides to the same knowledge base.`;
    const fixes: Fix[] = [
      { label: "Leave the links out", options: { links: "ignore" } },
      { label: "Score them as they are", options: { links: "score" } },
    ];
    problems.doubt("no-shared-link", { file }, message, fixes);
  }
}
