// Variation n-grams (Dickinson and Meurers, 2003): the same words between the same neighbours should be labelled alike.

import { Text } from "../../spans/text.js";
import type { Corpus } from "../../tasks/review/corpus.js";
import { IntList } from "../../text/int-list.js";
import type { ReadPart } from "../unit-view.js";
import type { Inconsistency } from "./schema.js";

/** The most tokens of a span that is looked for. Each length has a bit. */
const MAX_TOKENS = 16;
/** In a long document, a span around a text is looked for among about so many spans before it. */
const NEAR_SPANS = 32;
const MAX_PLACES = 3;
const FILTER_BITS = 22;
/** Keys of this size stay small integers. */
const KEY_MASK = 2 ** 30 - 1;

const NOT_MARKED = "(not marked)";
const OTHER_BOUNDS = "(other boundaries)";
const MENTION = "mention";

const mix = (hash: number, next: number): number => Math.imul(hash ^ next, 0x9e3779b1) ^ (hash >>> 15);

/** A span where it first stands: its unit, first token and number of tokens, and by how much it lies inside those. */
type Phrase = { unit: number; first: number; count: number; from: number; to: number };

/** One unit after another, with a hash for each token. Those before the first and after the last are 0. */
class HashedUnit {
  text = new Text();
  count = 0;
  private readonly hashes = new IntList();

  moveTo(corpus: Corpus, unit: number): boolean {
    const { text } = this;
    if (corpus.text(unit, text) === undefined) return false;
    const { bytes, start, tokenCount } = text;
    const hashes = this.hashes.reserve(tokenCount + 2);
    for (let token = 0, at = start + text.tokenStart(0); token < tokenCount; token++) {
      let hash = 1;
      for (const end = start + text.tokenStart(token + 1); at < end; at++) {
        if (bytes[at] > 0x20) hash = Math.imul(hash, 31) + bytes[at];
      }
      hashes[token + 1] = hash;
    }
    hashes[tokenCount + 1] = 0;
    this.count = tokenCount;
    return true;
  }

  /** Of a token and the one before it. */
  head(first: number): number {
    const { values } = this.hashes;
    return mix(mix(1, values[first]), values[first + 1]) >>> (32 - FILTER_BITS);
  }

  /** Of some tokens and their two neighbours, in 53 bits, so that two phrases hardly ever share one. */
  hash(first: number, count: number): [key: number, check: number] {
    const { values } = this.hashes;
    let [key, check] = [count, 0];
    for (let at = first; at < first + count + 2; at++) {
      key = mix(key, values[at]);
      check = (Math.imul(check, 0x01000193) + values[at]) | 0;
    }
    return [key & KEY_MASK, check];
  }
}

/** The gold's spans in their contexts, each once, and every place where the same tokens stand. */
class Phrases {
  private readonly hashed = new HashedUnit();
  /** For the hash of a first token with its neighbour: a bit for each length that such a phrase has. */
  private readonly lengths = new Uint16Array(2 ** FILTER_BITS);
  private readonly numbers = new Map<number, number>();
  /** For each phrase. */
  private readonly checks = new IntList();
  private readonly columns = {
    unit: new IntList(),
    first: new IntList(),
    count: new IntList(),
    from: new IntList(),
    to: new IntList(),
  };

  constructor(private readonly corpus: Corpus) {
    const { spans } = corpus;
    const { hashed, columns } = this;
    for (let unit = 0; unit < corpus.size; unit++) {
      if (corpus.firstOf(unit) === corpus.lastOf(unit) || !hashed.moveTo(corpus, unit)) continue;
      const { text } = hashed;
      for (let span = corpus.firstOf(unit); span < corpus.lastOf(unit); span++) {
        const [start, end] = [spans.start[span], spans.end[span]];
        const first = text.tokenAt(start);
        const count = text.tokenAt(end - 1) + 1 - first;
        if (count > MAX_TOKENS || start >= end || end > text.length || spans.hasGaps(span)) continue;
        const [key, check] = hashed.hash(first, count);
        const free = this.keyOf(key, check);
        if (this.numbers.has(free)) continue;
        this.numbers.set(free, this.checks.length);
        this.checks.push(check);
        this.lengths[hashed.head(first)] |= 1 << (count - 1);
        columns.unit.push(unit);
        columns.first.push(first);
        columns.count.push(count);
        columns.from.push(start - text.tokenStart(first));
        columns.to.push(end === text.tokenStart(first + count) ? 0 : end - text.tokenStart(first + count - 1));
      }
    }
  }

  get size(): number {
    return this.checks.length;
  }

  phrase(number: number): Phrase {
    const { unit, first, count, from, to } = this.columns;
    return {
      unit: unit.get(number),
      first: first.get(number),
      count: count.get(number),
      from: from.get(number),
      to: to.get(number),
    };
  }

  /** Calls `visit` with each place where a phrase stands, marked or not. */
  forEachPlace(visit: (phrase: number, unit: number, start: number, end: number) => void): void {
    const { corpus, hashed, columns } = this;
    for (let unit = 0; unit < corpus.size; unit++) {
      if (!hashed.moveTo(corpus, unit)) continue;
      const { text } = hashed;
      for (let first = 0; first < hashed.count; first++) {
        for (
          let bits = this.lengths[hashed.head(first)], count = 1;
          bits > 0 && first + count <= hashed.count;
          bits >>= 1, count++
        ) {
          const phrase = bits & 1 ? this.numbers.get(this.keyOf(...hashed.hash(first, count))) : undefined;
          if (phrase === undefined) continue;
          const to = columns.to.get(phrase);
          const end = to === 0 ? text.tokenStart(first + count) : text.tokenStart(first + count - 1) + to;
          visit(phrase, unit, text.tokenStart(first) + columns.from.get(phrase), end);
        }
      }
    }
  }

  /** The key that this phrase has, or else the next free one. */
  private keyOf(first: number, check: number): number {
    for (let key = first; ; key = (key + 1) & KEY_MASK) {
      const known = this.numbers.get(key);
      if (known === undefined || this.checks.get(known) === check) return key;
    }
  }
}

/** How the gold labels what stands between two places. A span around it counts only where nothing has its bounds. */
function wayOf(corpus: Corpus, unit: number, start: number, end: number): string {
  const { spans, labels, hasChains } = corpus;
  let way = "";
  let isTouched = false;
  let first = corpus.firstOf(unit);
  for (let last = corpus.lastOf(unit); last - first > 2 * NEAR_SPANS; ) {
    const middle = (first + last) >> 1;
    if (spans.start[middle] < start) first = middle - NEAR_SPANS / 2;
    else last = middle;
  }
  for (let span = first; span < corpus.lastOf(unit) && spans.start[span] < end; span++) {
    isTouched ||= spans.end[span] > start;
    if (spans.start[span] !== start || spans.end[span] !== end || spans.hasGaps(span)) continue;
    way = hasChains ? MENTION : way === "" ? labels[spans.label[span]] : `${way} + ${labels[spans.label[span]]}`;
  }
  return way || (isTouched && !hasChains ? OTHER_BOUNDS : NOT_MARKED);
}

type Found = {
  part: ReadPart;
  phrase: Phrase;
  count: number;
  ways: Map<string, { count: number; places: number[][] }>;
};

function inconsistentIn(part: ReadPart): Found[] {
  const { corpus } = part;
  const phrases = new Phrases(corpus);
  const firstWays = new Array<string | undefined>(phrases.size).fill(undefined);
  const found = new Map<number, Found>();
  const places = new IntList();
  phrases.forEachPlace((phrase, unit, start, end) => {
    const way = wayOf(corpus, unit, start, end);
    firstWays[phrase] ??= way;
    if (way !== firstWays[phrase] && !found.has(phrase))
      found.set(phrase, { part, phrase: phrases.phrase(phrase), count: 0, ways: new Map() });
    places.push(phrase);
    places.push(unit);
    places.push(start);
    places.push(end);
  });
  for (let at = 0; at < places.length; at += 4) {
    const own = found.get(places.get(at));
    if (own === undefined) continue;
    const [, unit, start, end] = places.values.subarray(at, at + 4);
    const label = wayOf(corpus, unit, start, end);
    const way = own.ways.get(label) ?? { count: 0, places: [] };
    own.ways.set(label, way);
    own.count++;
    if (way.count++ < MAX_PLACES) way.places.push([unit, start]);
  }
  return [...found.values()];
}

function rowOf({
  part: { part, corpus },
  phrase: { unit, first, count, from, to },
  ways,
  ...found
}: Found): Inconsistency {
  const text = corpus.text(unit) as Text;
  const between = (start: number, end: number): string => text.slice(start, end).trim().replace(/\s+/g, " ");
  const end = to === 0 ? text.tokenStart(first + count) : text.tokenStart(first + count - 1) + to;
  return {
    text: between(text.tokenStart(first) + from, end),
    context: between(text.tokenStart(Math.max(first - 1, 0)), text.tokenStart(first + count + 1)),
    count: found.count,
    ways: [...ways]
      .map(([label, way]) => ({
        label,
        count: way.count,
        places: way.places.map(([at, place]) => ({ part, where: corpus.where(at), line: corpus.lineAt(at, place) })),
      }))
      .sort((a, b) => b.count - a.count),
  };
}

/** The texts that a part labels in several ways between the same two tokens. The commonest come first. */
export function inconsistencies(parts: ReadPart[], limit: number): { total: number; rows: Inconsistency[] } {
  const found = parts.flatMap(inconsistentIn).sort((a, b) => b.count - a.count);
  return { total: found.length, rows: found.slice(0, limit).map(rowOf) };
}
