import { UNKNOWN_LENGTH } from "../../../spans/batch.js";
import { countsCharacters } from "../../../spans/offsets.js";
import { textAt } from "../../../spans/span-text.js";
import type { Text } from "../../../spans/text.js";
import { TextMap } from "../../../spans/text-map.js";
import type { Unit } from "../../../spans/unit.js";
import { Occurrences } from "../../../text/occurrences.js";
import { type Fix, type Problems, plural, quote } from "../../../text/problems.js";
import { SAMPLE_SIZE } from "../../../text/sample-size.js";
import { THRESHOLDS } from "../plan/thresholds.js";
import type { NerSettings } from "../settings.js";
import { type Aligned, Ground } from "./aligned.js";
import { countedText, TOKENS } from "./counting.js";
import { Disagreements, isShifted, textDivergence, tokenDivergence } from "./disagreements.js";
import { OtherOccurrences } from "./other-occurrences.js";
import type { OwnText } from "./own-text.js";
import type { Placer } from "./placer.js";
import { StringFinder } from "./strings.js";

export const LABEL_FIRST: Fix = { label: "Read the label first", options: { keys: { label: "0", text: "1" } } };

/** Puts the spans of a gold unit and of its partner on one ground, and notes where the two disagree. */
export class Aligner {
  readonly found = new Disagreements();
  private readonly map = new TextMap();
  private readonly finder: StringFinder;
  private readonly cuts = new Occurrences();
  private readonly elsewhere: OtherOccurrences;
  /** The predicted spans that met the gold on its text, and those of them that found no place there. */
  strings = 0;
  readonly unplaced = new Occurrences();
  /** Of the first of those, the ones whose label stands in the text. */
  private swapped = 0;
  /** In the last sentences, by how many those with no string placed outnumber those with all placed. */
  lostAtEnd = 0;
  /** Whether the spans of the last predicted unit could be placed. */
  isLinedUp = false;
  /** The number of the sentence in hand, from 1. */
  private number = 0;
  /** That of the last one whose words are not the gold's. */
  private lastUnlike = 0;

  constructor(
    private readonly aligned: Aligned,
    private readonly gold: OwnText,
    private readonly placer: Placer,
    private readonly settings: NerSettings,
    private readonly mayBeRewritten: boolean,
  ) {
    this.finder = new StringFinder(settings.everyOccurrence === true);
    this.elsewhere = new OtherOccurrences(aligned, settings);
  }

  /** Gives the unit's `Ground`. A sentence that does not line up has no predicted spans. */
  align(gold: Unit, predicted: Unit, number: number): number {
    const { placer, settings } = this;
    this.number = number;
    this.isLinedUp = false;
    // Where the texts are the same, their characters need be found only once.
    if (gold.text !== undefined && predicted.text?.hasSameBytes(gold.text)) predicted.text = gold.text;
    const inCharacters = !predicted.isTagged && countsCharacters(placer.finder.counting);
    const needsText =
      predicted.hasStrings() ||
      (gold.words !== undefined && (inCharacters || (settings.retokenize === true && predicted.tokens !== undefined)));
    const ground = this.gold.place(gold, needsText);
    if (!predicted.isTagged) placer.checkTexts(predicted, countedText(placer.finder.counting, predicted, gold));
    if (ground === Ground.tokensAsText || ground === Ground.text) {
      this.meetOnText(gold, predicted, (ground === Ground.text ? gold.text : gold.tokens) as Text);
    } else if (needsText || (gold.words === undefined && !this.countsAlike(gold, predicted, inCharacters))) {
      this.found.wordless.add(predicted.place());
    } else if (this.linesUp(gold, predicted)) {
      this.isLinedUp = true;
      placer.placeOnTokens(
        predicted,
        gold.tokens,
        inCharacters ? UNKNOWN_LENGTH : predicted.length === UNKNOWN_LENGTH ? gold.length : predicted.length,
      );
    }
    placer.sort(predicted);
    return ground;
  }

  /** Whether most strings have no place, while their labels stand in the text. */
  get isLabelFirst(): boolean {
    const { count } = this.unplaced;
    const tried = Math.min(count, THRESHOLDS.unplacedStrings);
    return count > THRESHOLDS.most * this.strings && this.swapped > THRESHOLDS.most * tried;
  }

  /** Whether no word of the last predicted unit differs from its partner's. */
  get endsAlike(): boolean {
    return this.lastUnlike < this.number;
  }

  /** Records what shows only at the end of the file. */
  finish(problems: Problems): void {
    const { cuts, unplaced } = this;
    this.elsewhere.finish(problems);
    if (cuts.first) {
      const message = `${plural(cuts.count, "span")} with a start or end inside a gold token, such as ${quote(cuts.sample)} here. Each has a wrong boundary.`;
      problems.warn("cut-token", cuts.first, message);
    }
    if (unplaced.first && this.isLabelFirst) {
      const message = `the labels stand in the gold's text, and the strings, such as ${quote(unplaced.sample)}, do not. Write each entity as ["Lund", "LOC"].`;
      problems.error("label-first", unplaced.first, message, [LABEL_FIRST]);
    } else if (unplaced.first) {
      const message = `${plural(unplaced.count, "string")} found no place in the gold's text, such as ${quote(unplaced.sample)} here. Each counts as a spurious entity. A string must be spelled as in the text, and not be listed more often than it occurs.`;
      problems.warn("unplaced-string", unplaced.first, message);
    }
  }

  /** Without a text, offsets can be compared only as they are, and so only if both sides count alike. */
  private countsAlike(gold: Unit, predicted: Unit, inCharacters: boolean): boolean {
    const ofGold = gold.isTagged ? TOKENS : this.gold.placer.finder.counting;
    if (!predicted.isTagged && predicted.first === predicted.last) return true;
    return ofGold.counted === (inCharacters ? this.placer.finder.counting.counted : "tokens");
  }

  /** Whether the predicted tokens line up with the gold's, one by one. */
  private linesUp(gold: Unit, predicted: Unit): boolean {
    const { found } = this;
    const hasSameWords = this.compareWords(gold, predicted);
    if (found.lengths.count === 0) {
      if (hasSameWords) found.drift = undefined;
      else if (found.words.count < SAMPLE_SIZE) found.drift ??= tokenDivergence(this.number, gold, predicted);
    }
    if (predicted.length === UNKNOWN_LENGTH) return true;
    if (predicted.length === gold.length && (hasSameWords || !isShifted(gold, predicted))) return true;
    if (gold.length === UNKNOWN_LENGTH) {
      // A gold without tokens of its own counts those of the predictions.
      if (!this.settings.pad && this.gold.endsPast(gold, predicted.length)) found.wordless.add(predicted.place());
      return true;
    }
    const isCut = predicted.length < gold.length && hasSameWords;
    if (isCut && this.pad(predicted, gold.length - predicted.length)) return true;
    found.onlyCut &&= isCut;
    found.lengths.note(() => tokenDivergence(this.number, gold, predicted));
    return false;
  }

  /** Whether the predictions' words, if both sides have any, are the gold's or the first of them. */
  private compareWords(gold: Unit, predicted: Unit): boolean {
    const own = predicted.words;
    const golds = gold.words;
    if (own === undefined || golds === undefined) return true;
    if (own.hasTokens && golds.hasTokens) {
      if (predicted.hasSameTokens(gold) || (predicted.length < gold.length && own.isStartOf(golds))) return true;
    } else if (this.spells(own, gold) || (predicted.text !== undefined && this.spells(predicted.text, gold)))
      return true;
    this.found.words.note(() => tokenDivergence(this.number, gold, predicted));
    this.found.remember(golds, own, predicted.place());
    this.lastUnlike = this.number;
    return false;
  }

  private spells(own: Text, { tokens, text }: Unit): boolean {
    return (
      (tokens !== undefined && this.map.build(own, tokens) === "same") ||
      (text !== undefined && this.map.build(own, text) === "same")
    );
  }

  private meetOnText(gold: Unit, predicted: Unit, ground: Text): void {
    const { placer, map } = this;
    const counting = predicted.isTagged ? TOKENS : placer.finder.counting;
    const inCharacters = countsCharacters(counting);
    const first = placer.out.length;
    // A contest's check, which sees no offsets in the gold, has lined these tokens up one by one.
    const isChecked = this.settings.keepDoubts && !this.settings.retokenize && !predicted.hasStrings();
    const tokens = isChecked ? undefined : predicted.tokens;
    const source = inCharacters ? (countedText(counting, predicted, gold) as Text) : (tokens ?? ground);
    const hasOnlyStrings = inCharacters && !placer.finder.hasOffsets && !this.mayBeRewritten;
    // Strings are looked for in the gold's text, and tokens are counted in it, so their own text may differ.
    if (hasOnlyStrings || (!inCharacters && source === ground)) this.compareWords(gold, predicted);
    if (hasOnlyStrings) this.isLinedUp = true;
    else if (this.mayBeRewritten && map.build(source, ground) !== "same") {
      this.found.rewritten.add(predicted.place());
      this.lastUnlike = this.number;
      this.found.remember(ground, source, predicted.place());
      const { spans } = predicted;
      for (let span = predicted.first; span < predicted.last; span++)
        spans.texts.set(span, textAt(source, counting, spans, span));
      this.finder.place(predicted, ground, placer, true);
    } else if (
      this.isSameText(gold, predicted, ground, source) &&
      (source !== ground || inCharacters || this.hasGoldsLength(gold, predicted, ground))
    ) {
      this.isLinedUp = true;
      placer.placeOnText(predicted, source, map, ground);
    } else return;
    if (predicted.hasStrings()) {
      const firstString = placer.out.length;
      this.finder.place(predicted, ground, placer);
      this.elsewhere.note(predicted, ground, firstString);
    }
    this.noteOddSpans(predicted, ground, first);
  }

  private isSameText(gold: Unit, predicted: Unit, ground: Text, source: Text): boolean {
    const { map } = this;
    const likeness = map.build(source, ground);
    if (likeness === "same") return true;
    if (likeness === "prefix" && this.pad(predicted, ground.tokenCount - ground.tokenAt(map.divergence.target)))
      return true;
    if (this.settings.trustOffsets && map.buildByPosition(source, gold.text ?? ground, ground)) return true;
    this.found.texts.note(() => textDivergence(this.number, [gold, predicted], [ground, source], map.divergence));
    this.found.onlyCut &&= likeness === "prefix";
    this.found.remember(ground, source, predicted.place());
    return false;
  }

  /** For predictions that count the gold's tokens. */
  private hasGoldsLength(gold: Unit, predicted: Unit, ground: Text): boolean {
    const missing = predicted.length === UNKNOWN_LENGTH ? 0 : ground.tokenCount - predicted.length;
    if (missing === 0 || (missing > 0 && this.pad(predicted, missing))) return true;
    this.found.onlyCut &&= missing > 0;
    this.found.lengths.note(() => tokenDivergence(this.number, gold, predicted, ground.tokenCount));
    return false;
  }

  private pad(predicted: Unit, tokens: number): boolean {
    if (!this.settings.pad) return false;
    this.found.padded.add(predicted.place());
    this.found.paddedTokens += tokens;
    return true;
  }

  private noteOddSpans(predicted: Unit, ground: Text, first: number): void {
    const { out, labels } = this.placer;
    const count = out.length - first;
    const unplacedBefore = this.unplaced.count;
    this.strings += count;
    let goldEdges: Set<number> | undefined;
    const isEdge = (place: number): boolean => {
      if (ground.isBoundary(place)) return true;
      goldEdges ??= this.aligned.gold.openEdges();
      return goldEdges.has(place);
    };
    for (let span = first; span < out.length; span++) {
      const start = out.start[span];
      if (start > ground.length) {
        this.unplaced.add(predicted.place(), 1, out.texts.get(span));
        if (
          this.unplaced.count <= THRESHOLDS.unplacedStrings &&
          ground.toString().includes(labels.names[out.label[span]])
        )
          this.swapped++;
      } else if (
        !(out.hasGaps(span) ? out.piecesOf(span).flat().every(isEdge) : isEdge(start) && isEdge(out.end[span]))
      ) {
        this.cuts.add(predicted.place(), 1, this.cuts.first ? "" : ground.slice(start, out.end[span]).trim());
      }
    }
    const lost = this.unplaced.count - unplacedBefore;
    if (count > 0) this.lostAtEnd = Math.max(0, this.lostAtEnd + Number(lost === count) - Number(lost === 0));
  }
}
