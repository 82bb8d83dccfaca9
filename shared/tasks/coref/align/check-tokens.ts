import { withoutSpace } from "../../../text/offsets.js";
import { type Problems, placeText, plural, quote } from "../../../text/problems.js";
import type { Side } from "../../scorer.js";
import type { Document } from "../model/document.js";
import { placeOf, type Tokens, wordAt } from "../model/tokens.js";
import { pastTheEnd } from "./token-offsets.js";

/** Checks that two documents count the same tokens, as far as they show their tokens. */
export function checkTokens(gold: Document, predicted: Document, problems: Problems): void {
  const ours = gold.tokens;
  const theirs = predicted.tokens;
  if (ours === undefined || theirs === undefined) {
    if (ours) checkRange(predicted, ours.count, "predictions", problems);
    if (theirs) checkRange(gold, theirs.count, "gold", problems);
    return;
  }
  const comparable = ours.literal && theirs.literal;
  const differs = (at: number): boolean => comparable && wordAt(ours, at) !== wordAt(theirs, at);
  const contrast = (at: number): string => {
    const word = (tokens: Tokens): string => (at < tokens.count ? quote(wordAt(tokens, at)) : "the end");
    return `token ${at}, with ${word(theirs)} here and ${word(ours)} in the gold (${placeText(placeOf(gold, at))})`;
  };
  const splitOtherwise = (): string | undefined =>
    withoutSpace(ours.text) === withoutSpace(theirs.text)
      ? "The text is the same, so the option retokenize (--retokenize) can score it."
      : undefined;

  if (ours.count !== theirs.count) {
    const at = divergence(ours, theirs, differs);
    const remedy = /(^|\n)(##\p{L}|\[CLS\]\n|[Ġ▁])/u.test(theirs.text)
      ? "These look like subwords: add their subtoken_map."
      : (splitOtherwise() ?? "Keep the gold's tokens, one for one.");
    const where = comparable || (ours.lines && theirs.lines) ? ` They first differ at ${contrast(at)}.` : "";
    const message = `the document ${quote(predicted.name)} has ${plural(theirs.count, "token")}, but the gold has ${ours.count}.${where} ${remedy}`;
    problems.error("token-count", placeOf(predicted, at), message);
  } else if (comparable && ours.text !== theirs.text) {
    const remedy = splitOtherwise();
    const different = Array.from({ length: ours.count }, (_, at) => at).filter(differs);
    const message = `the text differs from the gold's in ${different.length} of ${plural(ours.count, "token")}, first at ${contrast(different[0])}. Tokens are matched by position${remedy ? `. ${remedy}` : ": check that it is the same text."}`;
    problems.warn("token-text", placeOf(predicted, different[0]), message);
  }
}

/** The first token that is out of step, from the first sentence whose length differs. */
function divergence(a: Tokens, b: Tokens, differs: (at: number) => boolean): number {
  const endOf = (tokens: Tokens, sentence: number): number => tokens.sentences[sentence + 1] ?? tokens.count;
  const common = Math.min(a.count, b.count);
  let sentence = 0;
  while (endOf(a, sentence) === endOf(b, sentence)) sentence++;
  for (let at = sentence === 0 ? 0 : endOf(a, sentence - 1); at < common; at++) {
    // One word alone may only be spelled another way.
    if (differs(at) && (at + 1 === common || differs(at + 1))) return at;
  }
  return a.lines && b.lines ? Math.min(endOf(a, sentence), endOf(b, sentence)) : common;
}

/** Whether a document's mentions lie within so many tokens. */
export function checkRange({ mentions, place }: Document, count: number, side: Side, problems: Problems): boolean {
  let furthest = [0, -1];
  for (const { pieces } of mentions) if (pieces[pieces.length - 1] > furthest[1]) furthest = pieces.slice(-2);
  const [start, end] = furthest;
  if (end < count) return true;
  problems.error(
    "offset-range",
    place,
    pastTheEnd(`the mention at tokens ${start} to ${end}`, end, count, "token", side),
  );
  return false;
}
