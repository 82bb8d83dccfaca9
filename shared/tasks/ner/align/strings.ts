import { codePointAt, spaceAt, withoutSpace } from "../../../spans/characters.js";
import type { Piece } from "../../../spans/spans.js";
import { NO_PLACE, type Text } from "../../../spans/text.js";
import { type Folded, fold, foldText } from "../../../spans/text-map.js";
import type { Unit } from "../../../spans/unit.js";
import { ByteList } from "../../../text/byte-list.js";
import { LEFT_OUT } from "../labels.js";
import { MAX_SENTENCE_ENTITIES, sentenceTooLarge } from "../limits.js";
import type { Placer } from "./placer.js";

/** Each string is a search through the text. This allows 2,000 different ones in half a million characters. */
const MAX_SEARCHED = 1_000_000_000;

/** In a longer text, it pays to take out the white space once, and to search with `indexOf`. */
const SHORT_TEXT = 2000;
const FEW_SPANS = 8;

/** Places the entities that are given by their text alone. */
export class StringFinder {
  private readonly wanted = new ByteList();
  private folded: Folded | undefined;

  constructor(private readonly everyOccurrence: boolean) {}

  /**
   * The k-th listing of a string with one label takes its k-th occurrence between token boundaries, or with
   * `everyOccurrence` all of them. Without `isAll`, spans that have offsets are passed over.
   */
  place(own: Unit, ground: Text, placer: Placer, isAll = false): void {
    const { spans } = own;
    const { out } = placer;
    const first = out.length;
    let searchFrom: Map<string, number> | undefined;
    this.folded = undefined;
    for (let span = own.first; span < own.last; span++) {
      if ((spans.hasOffsets(span) && !isAll) || spans.label[span] === LEFT_OUT) continue;
      this.wanted.length = 0;
      spans.texts.copy(span, this.wanted);
      const key = mayRepeat(own, span) ? `${spans.label[span]} ${withoutSpace(this.written())}` : undefined;
      const earlier = key === undefined ? undefined : searchFrom?.get(key);
      if (this.everyOccurrence && earlier !== undefined) continue;
      const before = out.length;
      let from = earlier ?? 0;
      do {
        const found = this.find(ground, from);
        from = (found?.[0] ?? ground.length) + 1;
        if (found) out.addPlaced(spans, span, found[0], found[1]);
      } while (this.everyOccurrence && from < ground.length && out.length - first <= MAX_SENTENCE_ENTITIES);
      if (out.length === before) placer.addUnplaced(spans, span, ground, this.written());
      if (out.length - first > MAX_SENTENCE_ENTITIES)
        throw sentenceTooLarge(own.place(), MAX_SENTENCE_ENTITIES, "entities");
      if (key === undefined) continue;
      searchFrom = (searchFrom ?? new Map<string, number>()).set(key, from);
      const maxStrings = Math.floor(MAX_SEARCHED / ground.length);
      if (searchFrom.size > maxStrings)
        throw sentenceTooLarge(own.place(), maxStrings, "different strings, for its length,");
    }
  }

  private written(): string {
    return this.wanted.bytes.toString("utf8", 0, this.wanted.length);
  }

  private find(ground: Text, from: number): Piece | undefined {
    return (
      (ground.length <= SHORT_TEXT ? this.findBytes(ground, from) : undefined) ??
      this.findFolded(this.written(), ground, from)
    );
  }

  private findBytes(ground: Text, from: number): Piece | undefined {
    const { wanted } = this;
    const { bytes, start, length } = ground;
    const initial = wanted.bytes[this.pastSpace(0)];
    if (this.pastSpace(0) === wanted.length) return undefined;
    for (let at = from; at < length; at++) {
      if (bytes[start + at] !== initial || spaceAt(bytes, start + at) > 0) continue;
      const end = this.endOfMatch(ground, at);
      if (end !== NO_PLACE && ground.isBoundary(at) && mayEnd(ground, end)) return [at, end];
    }
    return undefined;
  }

  private endOfMatch(ground: Text, from: number): number {
    const { bytes, length } = this.wanted;
    let at = from;
    for (let next = this.pastSpace(0); next < length; next = this.pastSpace(next + 1), at = ground.skipSpace(at + 1)) {
      if (at >= ground.length || ground.bytes[ground.start + at] !== bytes[next]) return NO_PLACE;
    }
    return at;
  }

  /** The first place in the wanted string, from this one on, that holds no white space. */
  private pastSpace(place: number): number {
    const { bytes, length } = this.wanted;
    let at = place;
    while (at < length && spaceAt(bytes, at) > 0) at += spaceAt(bytes, at);
    return at;
  }

  /** This finds a string in another normal form too, or with other escapes. */
  private findFolded(string: string, ground: Text, from: number): Piece | undefined {
    this.folded ??= foldText(ground);
    const { text, places } = this.folded;
    const wanted = fold(string).text;
    const isEdge = (at: number): boolean => places[at] !== places[at - 1];
    for (
      let at = text.indexOf(wanted, firstFrom(places, from));
      at >= 0 && wanted !== "";
      at = text.indexOf(wanted, at + 1)
    ) {
      const end = at + wanted.length;
      if (isEdge(at) && isEdge(end) && ground.isBoundary(places[at]) && mayEnd(ground, places[end]))
        return [places[at], places[end]];
    }
    return undefined;
  }
}

/** Whether another of a few spans has its label, or there are many. */
function mayRepeat({ spans: { label }, first, last }: Unit, span: number): boolean {
  if (last - first > FEW_SPANS) return true;
  for (let other = first; other < last; other++) if (other !== span && label[other] === label[span]) return true;
  return false;
}

/** In a running text of Korean, a name ends inside its word, before a particle. */
function mayEnd(ground: Text, place: number): boolean {
  if (ground.isBoundary(place)) return true;
  const code = codePointAt(ground.bytes, ground.start + place);
  const startsSyllable = (code >= 0xac00 && code <= 0xd7a3) || (code >= 0x1100 && code <= 0x1112);
  return startsSyllable && !ground.hasTokens;
}

/** The position of the first of some ascending numbers that is at least `least`. */
function firstFrom(numbers: number[], least: number): number {
  let low = 0;
  for (let high = numbers.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (numbers[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}
