import { UNKNOWN_LENGTH } from "../../../spans/batch.js";
import { OFFSET_THRESHOLDS } from "../../../spans/offset-clues.js";
import { type Counting, countsCharacters, describeUnit, type OffsetUnit } from "../../../spans/offsets.js";
import { Fit, fitOf, textAt } from "../../../spans/span-text.js";
import { byBoundaries, mergePieces, type Piece, Spans } from "../../../spans/spans.js";
import { NO_PLACE, type Text } from "../../../spans/text.js";
import type { TextMap } from "../../../spans/text-map.js";
import type { Unit } from "../../../spans/unit.js";
import { Occurrences } from "../../../text/occurrences.js";
import { type Fix, type Place, type Problems, plural, quote } from "../../../text/problems.js";
import type { Side } from "../../scorer.js";
import { type Labels, LEFT_OUT } from "../labels.js";
import type { Placed } from "./aligned.js";
import { type CountingFinder, TOKENS } from "./counting.js";

const MAX_LISTED = 100;
const MAX_PROPOSED = 2;
const OTHER_LINKS =
  " Some differ in their links: each of those is a concept and, unless confidences rank them, a link in the KB.";

export function offsetsFix(side: Side, unit: OffsetUnit): Fix {
  const label = `Read the ${side === "gold" ? "gold's" : "predicted"} offsets as ${describeUnit(unit)}`;
  return { label, options: { [side === "gold" ? "goldOffsets" : "predOffsets"]: unit } };
}

/** Turns one file's offsets into places in the gold's text, and records those that cannot be right. */
export class Placer {
  /** The spans whose own text could be compared with what stands at their offsets. */
  withText = 0;
  /** The way of the unit in hand: the text that its offsets count in, or else their limit; and the map to the ground. */
  source: Text | undefined;
  private limit = UNKNOWN_LENGTH;
  private map: TextMap | undefined;
  private ground: Text | undefined;
  private readonly badSpans: { place: Place; message: string }[] = [];
  private badCount = 0;
  readonly misfits = new Occurrences();
  private readonly repeats = new Occurrences();
  private hasOtherLinks = false;
  private readonly unsorted = new Spans();

  constructor(
    readonly side: Side,
    readonly finder: CountingFinder,
    readonly out: Placed,
    readonly labels: Labels,
  ) {}

  /** For offsets that count up to `limit` tokens of the ground. Without one, they stay the positions that they are. */
  placeOnTokens(own: Unit, ground: Text | undefined, limit: number): void {
    this.source = ground;
    this.limit = limit;
    this.map = this.ground = undefined;
    const { spans, first, last } = own;
    if (!own.isTagged || ground === undefined || own.length > ground.tokenCount) this.placeAll(own, undefined);
    else {
      // Tags cannot mark what is empty or lies past their end.
      for (let span = first; span < last; span++) {
        const start = spans.start[span];
        const end = spans.end[span];
        if (spans.label[span] === LEFT_OUT) continue;
        const placed = this.out.addPlaced(spans, span, ground.tokenStart(start), ground.tokenStart(end));
        this.out.size[placed] = end - start;
      }
    }
  }

  /** For offsets that count in `source`, which `map` takes to the ground. */
  placeOnText(own: Unit, source: Text, map: TextMap, ground: Text): void {
    this.source = source;
    this.limit = UNKNOWN_LENGTH;
    this.map = map;
    this.ground = ground;
    this.placeAll(own, ground);
  }

  /** Where a span of the unit in hand starts under a reading, or `NO_PLACE`. */
  startUnder(counting: Counting, offset: number): number {
    return this.placeOf(offset + counting.startShift, counting);
  }

  endUnder(counting: Counting, offset: number): number {
    return this.placeOf(offset + counting.endShift, counting);
  }

  /** Gives a span places of its own past the end of the text, where it can match nothing. */
  addUnplaced(spans: Spans, span: number, ground: Text, text: string): void {
    const { out } = this;
    const start = ground.length + 1 + out.length - out.ends.get(out.ends.length - 1);
    out.texts.set(out.addPlaced(spans, span, start, start + 1), text);
  }

  /** Compares the spans' own texts with what stands at their offsets. */
  checkTexts(own: Unit, text: Text | undefined): void {
    const { spans } = own;
    const { counting } = this.finder;
    const { texts } = spans;
    for (let span = own.first; text !== undefined && span < own.last; span++) {
      if (!texts.has(span) || !spans.hasOffsets(span)) continue;
      this.withText++;
      const from = text.placeOf(spans.start[span] + counting.startShift, counting.counted);
      const to = text.placeOf(spans.end[span] + counting.endShift, counting.counted);
      const hasPlace = from !== NO_PLACE && from < to;
      if (hasPlace && (texts.isAt(span, text, from, to) || fitOf(text, counting, spans, span) !== Fit.none)) continue;
      const sample = this.misfits.first
        ? ""
        : `${quote(texts.get(span) ?? "")} is written and ${quote(textAt(text, counting, spans, span))} is found`;
      this.misfits.add(own.placeOfSpan(span), 1, sample);
    }
  }

  /** Puts the spans of the unit in hand in text order, each once. Of repeats, the surest stays. */
  sort(own: Unit): void {
    const { out, unsorted, labels } = this;
    const first = out.ends.get(out.ends.length - 1);
    let next = first + 1;
    while (next < out.length && out.start[next - 1] < out.start[next]) next++;
    if (next >= out.length) return;

    unsorted.truncate(0);
    for (let span = first; span < out.length; span++) unsorted.addFrom(out, span);
    const order = (a: number, b: number): number =>
      byBoundaries(unsorted, a, unsorted, b) || labels.compare(unsorted.label[a], unsorted.label[b]);
    const { confidence, link } = unsorted.extras;
    const sureness = (span: number): number => confidence?.[span] ?? -Number.MAX_VALUE;
    const sorted = Array.from({ length: unsorted.length }, (_, span) => span).sort(
      (a, b) => order(a, b) || sureness(b) - sureness(a),
    );
    out.truncate(first);
    let links: string[] = [];
    for (const [at, span] of sorted.entries()) {
      if (at === 0 || order(sorted[at - 1], span) !== 0) {
        out.addFrom(unsorted, span);
        if (links.length > 0) links = [];
      } else if (link?.[span] !== undefined) {
        const kept = out.extras.link?.[out.length - 1];
        if (kept === undefined) out.set("link", out.length - 1, link[span]);
        else {
          this.hasOtherLinks ||= kept[0] !== link[span][0];
          links.push(link[span][0]);
          out.set("repeatedLinks", out.length - 1, links);
        }
      }
    }
    // Layers of tags may well repeat an entity.
    if (!own.isTagged) this.repeats.add(own.place(), unsorted.length - (out.length - first));
  }

  /** Records what shows only at the end of the file. */
  finish(problems: Problems): void {
    const { side, finder, misfits, repeats, badSpans } = this;
    const others = finder
      .possibleUnits()
      .slice(0, MAX_PROPOSED)
      .map((unit) => offsetsFix(side, unit));
    if (misfits.first) {
      const found = `the text of ${plural(misfits.count, "span")} is not at its offsets, read as ${describeUnit(finder.counting.unit)}: here ${misfits.sample}`;
      if (this.withText - misfits.count >= OFFSET_THRESHOLDS.fittingTexts * this.withText) {
        problems.warn(
          "span-text",
          misfits.first,
          `${found}. The others bear this reading out, so these count at their offsets.`,
        );
      } else {
        const byTexts = {
          label: "If a language model made the offsets up, look for the texts",
          options: { predOffsets: "none" },
        };
        const message = `${found}. Give each record the "text" that its offsets count in.`;
        problems.error("span-text", misfits.first, message, side === "gold" ? others : [...others, byTexts]);
      }
    }
    for (const [at, { place, message }] of badSpans.entries())
      problems.error("bad-span", place, message, at === 0 ? others : undefined);
    problems.countUnlisted(this.badCount - badSpans.length);
    if (repeats.first) {
      const ofLinks = this.hasOtherLinks ? OTHER_LINKS : "";
      const message = `${plural(repeats.count, "span")} with the start, end and label of another counted only once.${ofLinks}`;
      problems.warn("repeated-span", repeats.first, message);
    }
  }

  refuse(place: Place, message: string): void {
    if (this.badCount++ < MAX_LISTED) this.badSpans.push({ place, message });
  }

  private placeAll(own: Unit, ground: Text | undefined): void {
    const { spans } = own;
    const counting = own.isTagged ? TOKENS : this.finder.counting;
    for (let span = own.first; span < own.last; span++) {
      if (!spans.hasOffsets(span)) continue;
      const start = spans.start[span];
      const end = spans.end[span];
      const from = this.startUnder(counting, start);
      const to = this.endUnder(counting, end);
      const isEmpty = spans.hasGaps(span)
        ? spans.piecesOf(span).some(([a, b]) => isEmptyUnder(counting, a, b))
        : isEmptyUnder(counting, start, end);
      if (isEmpty || from === NO_PLACE || to === NO_PLACE) this.refuseSpan(own, span, isEmpty);
      else if (spans.label[span] === LEFT_OUT) continue;
      else if (from === to) this.addUnplaced(spans, span, ground as Text, " ");
      else if (spans.hasGaps(span)) this.addPieces(spans, span, counting, ground);
      else {
        const placed = this.out.addPlaced(spans, span, from, to);
        if (!countsCharacters(counting))
          this.out.size[placed] = this.sizeOf(start + counting.startShift, end + counting.endShift);
      }
    }
  }

  /** For a span from one token up to another: their number, if they are just the ground's. Else 0. */
  private sizeOf(first: number, end: number): number {
    const { source, ground } = this;
    if (!source?.hasTokens || (ground ?? source) !== source) return 0;
    // As a text, the ground has no place at a token that starts with white space.
    const isMoved =
      ground !== undefined && (ground.startsBlank(first) || ground.startsBlank(end - 1) || ground.startsBlank(end));
    return isMoved ? 0 : end - first;
  }

  private placeOf(offset: number, { counted }: Counting): number {
    const { source, limit, map } = this;
    if (offset < 0 || (limit !== UNKNOWN_LENGTH && offset > limit)) return NO_PLACE;
    if (source === undefined) return offset;
    // A reading that is only tried: the gold's tokens, in place of the characters of the unit's own text.
    if (counted === "tokens" && !source.hasTokens && this.ground?.hasTokens && countsCharacters(this.finder.counting))
      return this.ground.placeOf(offset, counted);
    const place = source.placeOf(offset, counted);
    return map === undefined || place === NO_PLACE ? place : map.at(place);
  }

  private addPieces(spans: Spans, span: number, counting: Counting, ground: Text | undefined): void {
    const placed = spans
      .piecesOf(span)
      .map(([start, end]): Piece => [this.startUnder(counting, start), this.endUnder(counting, end)]);
    const pieces = mergePieces(placed.filter(([from, to]) => from !== NO_PLACE && from < to));
    if (pieces.length === 0) this.addUnplaced(spans, span, ground as Text, " ");
    else {
      const added = this.out.addPlaced(spans, span, pieces[0][0], pieces[pieces.length - 1][1]);
      this.out.set("pieces", added, pieces.length > 1 ? pieces : undefined);
    }
  }

  private refuseSpan(own: Unit, span: number, isEmpty: boolean): void {
    const { spans } = own;
    const { counting } = this.finder;
    const noun = countsCharacters(counting) ? "character" : "token";
    const length = this.limit === UNKNOWN_LENGTH ? (this.source?.count(counting.counted) ?? 0) : this.limit;
    const isPastEnd = spans.end[span] + counting.endShift > length;
    const fault = isEmpty
      ? `covers no ${noun}`
      : isPastEnd
        ? `ends past the ${plural(length, noun)} of its sentence`
        : `starts or ends at no ${noun}`;
    const text = spans.texts.get(span);
    const entity = `the entity${text === undefined ? "" : ` ${quote(text)}`} from ${spans.start[span]} to ${spans.end[span]}`;
    const notCharacters = isPastEnd && !isEmpty && !countsCharacters(counting) ? ", not characters" : "";
    this.refuse(
      own.placeOfSpan(span),
      `${entity} ${fault}. Offsets here count ${describeUnit(counting.unit)}${notCharacters}.`,
    );
  }
}

const isEmptyUnder = ({ startShift, endShift }: Counting, start: number, end: number): boolean =>
  end + endShift <= start + startShift;
