import { isAscii } from "node:buffer";
import type { Batch } from "../../../spans/batch.js";
import { OffsetClues, type Presumption } from "../../../spans/offset-clues.js";
import { type Counting, countingOf, countsCharacters, type OffsetUnit } from "../../../spans/offsets.js";
import { NO_OFFSET } from "../../../spans/spans.js";
import type { Text } from "../../../spans/text.js";
import type { Unit } from "../../../spans/unit.js";
import type { Decision } from "../../format.js";
import { decide, type Rule } from "../plan/plan.js";
import type { Planned } from "../reading.js";

export const TOKENS = countingOf("tokens");

/** The first byte of nearly every character that takes two UTF-16 units. */
const ASTRAL = 0xf0;

/** The text that a side's offsets count in: its own, or else the gold's. The gold gives itself twice. */
export function countedText(counting: Counting, own: Unit, gold: Unit): Text | undefined {
  if (!countsCharacters(counting)) return own.tokens ?? gold.words ?? own.text;
  return own.text ?? (counting.joined ? gold.words : (gold.text ?? gold.tokens)) ?? own.tokens;
}

/** What a file's first batch with offsets has. Before there is one, `hasStrings` says whether it has only strings. */
type Signs = { planned: Planned; hasTokens: boolean; hasText: boolean; hasStrings: boolean; goldUnit: OffsetUnit };

const presumed = (unit: OffsetUnit | undefined, isCertain = false, mayCountTokens = false): Presumption | undefined =>
  unit && { unit, isCertain, mayCountTokens };

function optionOf({ side, settings }: Planned): OffsetUnit | undefined {
  const option = side === "gold" ? settings.goldOffsets : settings.predOffsets;
  return option === "none" ? undefined : option;
}

const PRESUMPTIONS: Rule<Signs, Presumption>[] = [
  {
    name: "format",
    reason: "the format says so",
    apply: ({ planned: { plan } }) => (plan.offsets?.isCertain ? presumed(plan.offsets.unit, true) : undefined),
  },
  { name: "option", reason: "an option says so", apply: ({ planned }) => presumed(optionOf(planned), true) },
  {
    name: "only-strings",
    reason: "the spans have no offsets",
    apply: ({ hasStrings }) => presumed(hasStrings ? "characters" : undefined),
  },
  {
    name: "tool-habit",
    reason: "the tool that writes such files counts so",
    apply: ({ planned }) => presumed(planned.plan.offsets?.unit),
  },
  {
    name: "beside-tokens",
    reason: "the records list their tokens",
    apply: ({ hasTokens }) => presumed(hasTokens ? "tokens" : undefined),
  },
  {
    name: "beside-text",
    reason: "the records have only a text",
    apply: ({ hasText }) => presumed(hasText ? "characters" : undefined, false, true),
  },
  {
    name: "as-the-gold",
    reason: "the records have no words",
    apply: ({ goldUnit }) => presumed(goldUnit, false, true),
  },
];

const REASONS = {
  "span-texts": "the spans' own texts stand at their offsets",
  "word-boundaries": "the spans then start and end where words do",
};

/** Finds what one file's offsets count, as its batches come. */
export class CountingFinder {
  counting = TOKENS;
  /** Set where a later batch has shown that the earlier ones were read wrongly. */
  isContradicted = false;
  /** There once the file has shown a span with offsets. */
  private clues: OffsetClues | undefined;
  private presumption: Presumption | undefined;
  private presumedBy: Decision[] = [];
  private hasStrings = false;
  private hasChosen = false;

  /** `known` is what an earlier reading of the whole file has shown. */
  constructor(
    private readonly planned: Planned,
    private readonly known: Counting | undefined,
  ) {}

  get hasOffsets(): boolean {
    return this.clues !== undefined;
  }

  /** Whether an option or the format says what the offsets count. */
  get isCertain(): boolean {
    return this.presumption?.isCertain === true;
  }

  /** Whether the format or the user says so, and not only a contest's check. */
  get isVouchedFor(): boolean {
    const { side, settings, plan } = this.planned;
    return this.isCertain && (side === "gold" || !settings.keepDoubts || plan.offsets?.isCertain === true);
  }

  /** Looks at the batches that are about to be placed, and says whether their spans should be weighed. */
  look(batches: Batch[], gold: Batch, goldUnit: OffsetUnit): boolean {
    for (const batch of this.clues ? [] : batches) this.presume(batch, goldUnit);
    if (this.clues === undefined || this.clues.isSampling) return this.hasOffsets;
    const hasOwnText = batches.every(({ texts }) => texts.length > 0);
    const texts = hasOwnText
      ? batches.map((batch) => batch.texts.filled())
      : [gold.texts.filled(), gold.words.filled()];
    const { counted, joined } = this.clues.choose().counting;
    return this.clues.rivals().some((rival) => {
      if (
        rival.joined !== joined &&
        !hasOwnText &&
        gold.words.length > 0 &&
        gold.texts.length > 0 &&
        !texts[0].equals(texts[1])
      )
        return true;
      if (rival.counted === counted) return false;
      return texts.some((bytes) =>
        [rival.counted, counted].includes("utf8") ? !isAscii(bytes) : bytes.includes(ASTRAL),
      );
    });
  }

  /** Gives `false` once no more of these batches need be weighed. */
  weigh(own: Unit, gold: Unit): boolean {
    const clues = this.clues as OffsetClues;
    const wasSampling = clues.isSampling;
    if (!own.isTagged) clues.weigh(own.spans, own.first, own.last, (counting) => countedText(counting, own, gold));
    return wasSampling === clues.isSampling;
  }

  choose(): void {
    if (this.clues === undefined) return;
    const counting = this.known ?? this.clues.choose().counting;
    this.isContradicted ||= this.hasChosen && counting !== this.counting;
    this.counting = counting;
    this.hasChosen = true;
  }

  possibleUnits(): OffsetUnit[] {
    return this.clues?.possibleUnits() ?? [];
  }

  decisions(): Decision[] {
    if (this.clues === undefined) return this.hasStrings ? this.presumedBy : [];
    const rule = this.isCertain ? "presumed" : this.clues.choose().rule;
    return rule === "presumed" ? this.presumedBy : [{ decides: "offsets", rule, reason: REASONS[rule] }];
  }

  private presume(batch: Batch, goldUnit: OffsetUnit): void {
    if (this.clues !== undefined || !batch.hasWrittenSpans) return;
    const starts = batch.spans.start.subarray(0, batch.spans.length);
    const hasOffsets = starts.some((start) => start !== NO_OFFSET);
    this.hasStrings = !hasOffsets && (this.hasStrings || starts.length > 0);
    const { planned, hasStrings } = this;
    const signs = { planned, hasStrings, goldUnit, hasTokens: batch.words.length > 0, hasText: batch.texts.length > 0 };
    this.presumedBy = [];
    this.presumption = decide("offsets", PRESUMPTIONS, signs, this.presumedBy) as Presumption;
    this.counting = countingOf(this.presumption.unit);
    if (hasOffsets) this.clues = new OffsetClues(this.presumption);
  }
}
