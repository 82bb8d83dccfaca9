import { UNKNOWN_LENGTH } from "../../../spans/batch.js";
import { countsCharacters } from "../../../spans/offsets.js";
import type { Text } from "../../../spans/text.js";
import { TextMap } from "../../../spans/text-map.js";
import type { Unit } from "../../../spans/unit.js";
import { quote } from "../../../text/problems.js";
import { LEFT_OUT } from "../labels.js";
import { Ground } from "./aligned.js";
import { countedText, TOKENS } from "./counting.js";
import type { Placer } from "./placer.js";
import { StringFinder } from "./strings.js";

const NO_TEXT = 'has no offsets, and its record has no "text" or "tokens" to find it in. Give the gold one of them.';
const NOT_FOUND =
  "is not in its sentence, or not as often as it is listed. Spell it as the text does, or give offsets.";
const BLANK = "covers only white space. Remove it.";

/** Places a file's entities on its own tokens or text: the gold's, and those of a file that is checked alone. */
export class OwnText {
  private readonly map = new TextMap();
  private readonly strings: StringFinder;

  constructor(
    readonly placer: Placer,
    everyOccurrence: boolean,
  ) {
    this.strings = new StringFinder(everyOccurrence);
  }

  /** Gives the unit's `Ground`. With `needsText` that is a text, if the unit has the words for one. */
  place(unit: Unit, needsText: boolean): number {
    const { placer } = this;
    const inCharacters = !unit.isTagged && countsCharacters(placer.finder.counting);
    const hasStrings = unit.hasStrings();
    // Predictions that are checked alone may count in the gold's text.
    const hasWords = placer.side === "gold" ? unit.words !== undefined : unit.text !== undefined;
    if (!unit.isTagged && placer.side === "gold")
      placer.checkTexts(unit, countedText(placer.finder.counting, unit, unit));

    let ground: number = unit.tokens === undefined || inCharacters ? Ground.positions : Ground.tokens;
    if (hasWords && (inCharacters || ((needsText || hasStrings) && this.hasKnownTokens(unit)))) {
      ground = this.placeOnText(unit, inCharacters);
    } else {
      placer.placeOnTokens(unit, inCharacters ? undefined : unit.tokens, inCharacters ? UNKNOWN_LENGTH : unit.length);
      for (let span = unit.first; hasStrings && span < unit.last; span++) {
        if (!unit.spans.hasOffsets(span) && unit.spans.label[span] !== LEFT_OUT)
          this.refuse(unit, unit.spans.texts.get(span), NO_TEXT);
      }
    }
    placer.sort(unit);
    return ground;
  }

  /** Whether any of the unit's spans counts tokens past so many. */
  endsPast(unit: Unit, tokens: number): boolean {
    const counting = unit.isTagged ? TOKENS : this.placer.finder.counting;
    return (
      !countsCharacters(counting) &&
      unit.spans.end.subarray(unit.first, unit.last).some((end) => end + counting.endShift > tokens)
    );
  }

  /** A gold that counts tokens and has only a text counts the words between white space, if its tags or spans fit those. */
  private hasKnownTokens(unit: Unit): boolean {
    const { tokenCount, hasTokens } = unit.words as Text;
    return (
      hasTokens || (unit.length === UNKNOWN_LENGTH ? !this.endsPast(unit, tokenCount) : unit.length === tokenCount)
    );
  }

  private placeOnText(unit: Unit, inCharacters: boolean): number {
    const { placer, map } = this;
    const { out } = placer;
    const first = out.length;
    let ground = unit.words as Text;
    const source = inCharacters ? (unit.text ?? ground) : ground;
    // Tokens that were respelled cannot be found in the text, so its words stand in for them.
    if (map.build(source, ground) !== "same") {
      ground = source;
      map.build(source, ground);
    }
    placer.placeOnText(unit, source, map, ground);
    if (unit.hasStrings()) this.strings.place(unit, ground, placer);
    for (let span = first; span < out.length; span++) {
      const text = out.texts.get(span);
      if (out.start[span] > ground.length) this.refuse(unit, text, text?.trim() ? NOT_FOUND : BLANK);
    }
    return ground.hasTokens ? Ground.tokensAsText : Ground.text;
  }

  /** In the gold, an entity without a place is an error. In predictions, it waits for the gold's text. */
  private refuse(unit: Unit, text: string | undefined, fault: string): void {
    if (this.placer.side === "gold") this.placer.refuse(unit.place(), `the entity ${quote(text ?? "")} ${fault}`);
  }
}
