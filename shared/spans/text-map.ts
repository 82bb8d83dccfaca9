import { IntList } from "../text/int-list.js";
import { spaceAt, withoutSpace } from "./characters.js";
import type { Text } from "./text.js";

/** The Penn Treebank's escapes and XML's. All quotes become apostrophes, as the Treebank does not keep their kind. */
const ESCAPES: Record<string, string> = {
  ...{ "-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}", "\\/": "/", "\\*": "*" },
  ...{ "`": "'", "‘": "'", "’": "'", '"': "''", "“": "''", "”": "''" },
  ...{ "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": "''", "&apos;": "'", "&nbsp;": "" },
};
const ESCAPE = /-[lr][rsc]b-|\\[/*]|& ?(?:amp|lt|gt|quot|apos|nbsp) ?;|[`‘’"“”]/giu;
const ESCAPE_OR_CHARACTER = new RegExp(`${ESCAPE.source}|.`, "isuy");

const unescaped = (sign: string): string => ESCAPES[withoutSpace(sign).toLowerCase()] ?? sign;

/** What `fold` makes of a text, but for the order of the marks on a letter. */
export const foldLetters = (text: string): string =>
  /^\w*$/.test(text) ? text : withoutSpace(text.replace(ESCAPE, unescaped).normalize("NFKD"));

const MAX_REMEMBERED = 20_000;
const foldedSigns = new Map<string, string>();

/** The same for one character or escape, of which a language has few. */
function foldSign(sign: string): string {
  if (foldedSigns.size === MAX_REMEMBERED) foldedSigns.clear();
  if (!foldedSigns.has(sign)) foldedSigns.set(sign, foldLetters(sign));
  return foldedSigns.get(sign) as string;
}

/** By their codes: ASCII's letters and digits, which stay as they are and start no escape. */
const PLAIN = Array.from({ length: 0x80 }, (_, code) => /\w/.test(String.fromCharCode(code)));
const isPlain = (code: number): boolean => code < PLAIN.length && PLAIN[code];

/** A text without white space, escapes or composed characters. `places` has where each of its UTF-16 units came from. */
export type Folded = { text: string; places: number[] };

/** In `source`, from which `written` was decoded, a replacement character may stand for one to three bytes that are not UTF-8. */
export function fold(written: string, source?: Text): Folded {
  const places: number[] = [];
  let text = "";
  let place = 0;
  for (let at = 0; at < written.length; ) {
    const isKept = isPlain(written.charCodeAt(at));
    if (isKept || written[at] === " ") {
      if (isKept) {
        text += written[at];
        places.push(place);
      }
      at++;
      place++;
      continue;
    }
    ESCAPE_OR_CHARACTER.lastIndex = at;
    ESCAPE_OR_CHARACTER.test(written);
    const sign = written.slice(at, ESCAPE_OR_CHARACTER.lastIndex);
    text += foldSign(sign);
    while (places.length < text.length) places.push(place);
    const replaced = sign === "\uFFFD" && [3, 2, 1].find((width) => source?.slice(place, place + width) === sign);
    at += sign.length;
    place += replaced || Buffer.byteLength(sign);
  }
  places.push(place);
  // This puts the marks on one letter in their order, and keeps the length.
  return { text: text.normalize("NFKD"), places };
}

export const foldText = (text: Text): Folded => fold(text.slice(0, text.length), text);

/** A `prefix` is the start of the other text. */
export type Likeness = "same" | "prefix" | "different";

/** Takes places from one text to another that differs only in white space, Unicode normal form or escapes. */
export class TextMap {
  /** Unless the texts are the same: the places at which they begin to differ. */
  readonly divergence = { source: 0, target: 0 };
  private readonly places = new IntList();
  /** Set where the two texts are the same bytes. */
  private identical: Text | undefined;

  build(source: Text, target: Text): Likeness {
    this.identical = source === target || source.hasSameBytes(target) ? target : undefined;
    if (this.identical) return "same";
    this.places.reserve(source.length + 1);
    return this.mapPastSpaces(source, target) ? "same" : this.mapFolded(source, target);
  }

  /**
   * For a text that differs from `original`, as when words are masked: takes each character to the one in its position
   * there, and from there to the target.
   */
  buildByPosition(source: Text, original: Text, target: Text = original): boolean {
    const count = source.count("characters");
    const onward = new TextMap();
    if (count !== original.count("characters") || onward.build(original, target) !== "same") return false;
    this.identical = undefined;
    const places = this.places.reserve(source.length + 1).fill(target.length, 0, source.length + 1);
    for (let offset = 0; offset < count; offset++) {
      places[source.placeOf(offset, "characters")] = onward.at(original.placeOf(offset, "characters"));
    }
    return true;
  }

  /** The place in the target, past any white space. */
  at(place: number): number {
    return this.identical ? this.identical.skipSpace(place) : this.places.values[place];
  }

  private mapPastSpaces({ bytes, start, length }: Text, target: Text): boolean {
    const places = this.places.values;
    let to = target.skipSpace(0);
    for (let from = 0; from < length; ) {
      places[from] = to;
      const space = spaceAt(bytes, start + from);
      if (space > 0) from += space;
      else if (to < target.length && bytes[start + from++] === target.bytes[target.start + to])
        to = target.skipSpace(to + 1);
      else return false;
    }
    places[length] = to;
    return to === target.length;
  }

  private mapFolded(source: Text, target: Text): Likeness {
    // After a lost sentence every text differs, and most of them at once.
    const [first, other] = [source.bytes[source.start], target.bytes[target.start]];
    if (first !== other && isPlain(first) && isPlain(other) && source.length > 0 && target.length > 0) {
      this.divergence.source = this.divergence.target = 0;
      return "different";
    }
    const [from, to] = [foldText(source), foldText(target)];
    let same = 0;
    while (same < from.text.length && from.text[same] === to.text[same]) same++;
    this.divergence.source = from.places[same];
    this.divergence.target = to.places[same];
    if (same < from.text.length) return "different";
    for (let place = 0, index = 0; place <= source.length; place++) {
      while (index < same && from.places[index] < place) index++;
      this.places.values[place] = Math.min(to.places[index], target.length);
    }
    return same === to.text.length ? "same" : "prefix";
  }
}
