import { withoutSpace } from "../../../text/offsets.js";
import { type Problems, placeText, plural, quote } from "../../../text/problems.js";
import { type Document, type Mention, maximalRuns, withChainsOf } from "../model/document.js";
import { refuseLongText } from "../model/limits.js";
import type { CorefOptions } from "../model/options.js";
import { placeOf, type Tokens, wholeWords } from "../model/tokens.js";
import { checkRange, checkTokens } from "./check-tokens.js";
import { withoutRepeats } from "./repair.js";
import { cutWords, solidStarts, spansOf } from "./solid-text.js";

/** Two documents over the same tokens. `cutting` counts the predicted mentions that start or end inside a gold token. */
export type Aligned = { gold: Document; predicted: Document; cutting?: number };

type WithTokens = Document & { tokens: Tokens };

/** Characters shown on either side of where two texts part. */
const CONTEXT = 15;

/** Puts two documents over the same tokens, or records why they cannot be. */
export function overCommonTokens(
  gold: Document,
  predicted: Document,
  options: CorefOptions,
  problems: Problems,
): Aligned {
  const inCharacters = gold.countsCharacters || predicted.countsCharacters;
  // A side without tokens counts in the other's or, where it has a text, in that text's words.
  const goldTokens = gold.tokens ?? (inCharacters ? wholeWords(gold) : undefined);
  const predictedTokens = predicted.tokens ?? (inCharacters ? wholeWords(gold) : undefined);
  if (goldTokens && predictedTokens) {
    const mustMeet = inCharacters || options.retokenize;
    const mayMeet = gold.ownTokens || predicted.ownTokens;
    const differ = inCharacters || goldTokens.text !== predictedTokens.text;
    if (differ && (mustMeet || (mayMeet && withoutSpace(goldTokens.text) === withoutSpace(predictedTokens.text)))) {
      const inRange =
        checkRange(gold, goldTokens.count, "gold", problems) &&
        checkRange(predicted, predictedTokens.count, "predictions", problems);
      const [ours, theirs] = [
        { ...gold, tokens: goldTokens },
        { ...predicted, tokens: predicted.tokens ?? withoutLines(predictedTokens) },
      ];
      return inRange && checkTexts(ours, theirs, problems) ? retokenized(ours, theirs, problems) : { gold, predicted };
    }
  }
  if (!inCharacters) checkTokens(gold, predicted, problems);
  else {
    const message = `the offsets count characters, but the gold (${placeText(gold.place)}) counts tokens and has neither them nor a text. Add its tokens to the gold.`;
    problems.error("no-text", predicted.place, message);
  }
  return { gold, predicted };
}

const withoutLines = ({ count, text, literal, sentences }: Tokens): Tokens => ({ count, text, literal, sentences });

function checkTexts(gold: WithTokens, predicted: WithTokens, problems: Problems): boolean {
  const [ours, theirs] = [gold, predicted].map(({ tokens }) => withoutSpace(tokens.text));
  if (ours === theirs) return true;
  let at = 0;
  while (ours[at] === theirs[at]) at++;
  const around = (text: string): string => quote(text.slice(Math.max(at - CONTEXT, 0), at + CONTEXT));
  const placeIn = (document: WithTokens): Document["place"] =>
    placeOf(
      document,
      solidStarts(document.tokens).findLastIndex((start) => start <= at),
    );
  const message = `the text of ${quote(predicted.name)} is not the gold's. White space aside, they part at ${around(theirs)} here and ${around(ours)} in the gold (${placeText(placeIn(gold))}). Give the system the gold's text, unchanged.`;
  problems.error("text-differs", placeIn(predicted), message);
  return false;
}

/** The gold's words, cut wherever a mention of either side starts or ends. */
function retokenized(gold: WithTokens, predicted: WithTokens, problems: Problems): Aligned {
  const words = wholeWords(gold);
  refuseLongText(words.text, gold.place);
  const [keys, responses] = [gold, predicted].map((document) => {
    const spans = spansOf(document.mentions, document.tokens);
    const blank = spans.findIndex(({ pieces }) => pieces.length === 0);
    if (blank >= 0) {
      const message =
        "a mention here holds only white space, so it has no place on the other side's text. Leave it out.";
      problems.error("offset-range", placeOf(document, document.mentions[blank].pieces[0]), message);
    }
    return spans;
  });
  const { tokens, inTokens } = cutWords(words, [...keys, ...responses]);
  const mentionsOf = (spans: Mention[]): Mention[] =>
    spans.map(inTokens).map(({ pieces, chain }) => ({ pieces: maximalRuns(pieces), chain }));
  const offsetsOf = ({ offsets, tokens: own }: WithTokens): Document["offsets"] =>
    offsets && {
      unit: offsets.unit,
      shifted: (start, end) => {
        const shifted = offsets.shifted(start, end).map((pieces) => ({ pieces, chain: 0 }));
        return spansOf(shifted, own).map((span) => inTokens(span).pieces);
      },
    };
  const wordStarts = new Set(solidStarts(words));
  // Where the gold has only a text, its words are a guess, and to cut one is no fault.
  const hasTokens = words.literal || gold.text === undefined;
  const theirs = { ...tokens, parts: tokens.parts && { ...tokens.parts, words: withoutLines(words) } };
  return {
    gold: inPositionOrder({ ...gold, tokens, mentions: mentionsOf(keys), offsets: offsetsOf(gold) }),
    predicted: inPositionOrder({
      ...predicted,
      tokens: theirs,
      mentions: mentionsOf(responses),
      offsets: offsetsOf(predicted),
    }),
    cutting: hasTokens
      ? responses.filter(({ pieces }) => pieces.some((position) => !wordStarts.has(position))).length
      : 0,
  };
}

/** Tokens of white space have gone, which can make two mentions equal, or change their order. */
function inPositionOrder(document: Document): Document {
  return withChainsOf(1, { ...document, mentions: withoutRepeats(document.mentions).mentions });
}

/** One warning for a file. */
export function warnOfCutTokens(pairs: Aligned[], problems: Problems): void {
  const cutting = pairs.filter(({ cutting }) => cutting);
  if (cutting.length === 0) return;
  const count = cutting.reduce((total, pair) => total + (pair.cutting ?? 0), 0);
  const message = `the start or end of ${plural(count, "mention")} lies inside a token of the gold, and counts as a wrong boundary. If that is most of them, check what the offsets count.`;
  problems.warn("cut-token", cutting[0].predicted.place, message);
}
