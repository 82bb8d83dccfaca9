import type { Counting } from "./offsets.js";
import type { Spans } from "./spans.js";
import { NO_PLACE, type Text } from "./text.js";
import { foldLetters } from "./text-map.js";

/** How well a span's own text fits its offsets. One that lies `inside` them, as a word piece does, contradicts nothing. */
export const Fit = { none: 0, inside: 1, alike: 2, same: 3 } as const;

/** A longer span is no name, and comparing piles of them would take quadratic time. */
const MAX_COMPARED = 1000;

/** What stands at a span's offsets, with a space between its pieces. */
export function textAt(text: Text, counting: Counting, spans: Spans, span: number, limit = MAX_COMPARED): string {
  const { counted, startShift, endShift } = counting;
  const pieces = spans.piecesOf(span).map(([start, end]) => {
    const [from, to] = [text.placeOf(start + startShift, counted), text.placeOf(end + endShift, counted)];
    if (from === NO_PLACE) return "";
    const found = text.slice(from, Math.min(to === NO_PLACE ? text.length : to, from + limit));
    return counted === "tokens" || to === NO_PLACE ? found.trimEnd() : found;
  });
  return pieces.join(" ");
}

/** For a span that has a text of its own. */
export function fitOf(text: Text, counting: Counting, spans: Spans, span: number): number {
  const { counted, startShift, endShift } = counting;
  const from = text.placeOf(spans.start[span] + startShift, counted);
  const to = text.placeOf(spans.end[span] + endShift, counted);
  const last = text.before(counted === "tokens" ? to - 1 : to);
  const isPlain = from !== NO_PLACE && from < to && !spans.hasGaps(span) && !text.isSpace(from) && !text.isSpace(last);
  if (isPlain && spans.texts.isAt(span, text, from, to)) return Fit.same;
  const own = spans.texts.get(span) ?? "";
  const found = textAt(text, counting, spans, span, Math.max(MAX_COMPARED, 8 * own.length));
  if (found === own.trim()) return Fit.same;
  const [plainFound, plainOwn] = [asTokenized(found), asTokenized(own)];
  if (plainFound === plainOwn) return Fit.alike;
  // A span around a word piece has whole words. One that runs into the next word has offsets that were made up.
  return plainFound.includes(plainOwn) && !text.isInsideWord(from) && !text.isInsideWord(to) ? Fit.inside : Fit.none;
}

/** A tokenizer gives a text back with other spaces, the marks of word pieces, and perhaps no case or accents. */
function asTokenized(text: string): string {
  // Upper case, since the lower case of a Greek sigma depends on what follows it.
  return foldLetters(text.replaceAll("Ġ", " "))
    .replace(/#|▁|\p{Mn}/gu, "")
    .toUpperCase();
}
