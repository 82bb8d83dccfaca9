import { Text } from "../../../spans/text.js";
import { TextMap } from "../../../spans/text-map.js";
import { sum } from "../../../statistics/ratios.js";
import { type Problems, placeText, plural, quote } from "../../../text/problems.js";
import { theOption, turnOn } from "../model/advice.js";
import { type Document, type Mention, maximalRuns } from "../model/document.js";
import { refuseLongText } from "../model/limits.js";
import type { CorefOptions } from "../model/options.js";
import { joinedText, placeOf, type Tokens, wholeWords } from "../model/tokens.js";
import { checkRange, checkTokens, type WithTokens } from "./check-tokens.js";
import { unknownSentences } from "./offsets.js";
import { cutWords, moved, sameText, textOfTokens } from "./on-text.js";
import { inPositionOrder } from "./repair.js";

/** Two documents over the same tokens. `cutting` counts the predicted mentions that start or end inside a gold token. */
export type Aligned = { gold: Document; predicted: Document; cutting?: number };

/** Takes a place in one text to the same place in another. */
type Move = (place: number) => number;

/** Characters shown on either side of where two texts begin to differ. */
const CONTEXT = 15;
/** Fewer mentions that cut tokens can all be the system's own mistakes. */
const LEAST_CUTTING = 5;

/** Puts two documents over the same tokens, or records why they cannot be. */
export function overCommonTokens(
  gold: Document,
  predicted: Document,
  options: CorefOptions,
  problems: Problems,
): Aligned {
  if (gold.lacksLengths && predicted.tokens !== undefined) {
    const { code, place, message } = unknownSentences(gold.place);
    problems.error(code, place, message);
    return { gold, predicted };
  }
  const inCharacters = gold.countsCharacters || predicted.countsCharacters;
  // A side without tokens counts in the other's or, where it has a text, in that text's words.
  const goldTokens = gold.tokens ?? (inCharacters ? wholeWords(gold) : undefined);
  const predictedTokens =
    predicted.tokens ?? (inCharacters && goldTokens ? withoutLines(wholeWords({ tokens: goldTokens })) : undefined);
  if (goldTokens && predictedTokens && (inCharacters || goldTokens.text !== predictedTokens.text)) {
    const hasOwnTokens = gold.ownTokens || predicted.ownTokens;
    if (inCharacters || options.retokenize || (hasOwnTokens && sameText(goldTokens.text, predictedTokens.text))) {
      const [ours, theirs] = [
        { ...gold, tokens: goldTokens },
        { ...predicted, tokens: predictedTokens },
      ];
      const aligned = checkRange(gold, goldTokens.count, problems) && retokenized(ours, theirs, options, problems);
      return aligned || { gold, predicted };
    }
  }
  if (!inCharacters) checkTokens(gold, predicted, options, problems);
  else {
    const message = `the offsets count characters, but the gold (${placeText(gold.place)}) counts tokens and has neither them nor a text. Add its tokens to the gold.`;
    problems.error("no-text", predicted.place, message);
  }
  return { gold, predicted };
}

const withoutLines = ({ count, text, literal, sentences }: Tokens): Tokens => ({ count, text, literal, sentences });

function moveBetween(source: Text, target: Text): Move | undefined {
  const map = new TextMap();
  return map.build(source, target) === "same" ? (place) => map.at(place) : undefined;
}

/** For texts that differ and are equally long, as when words are masked: by way of each side's text as it was written. */
function moveByPosition(gold: WithTokens, predicted: WithTokens, source: Text, target: Text): Move | undefined {
  const [from, to] = [predicted, gold].map((side) => Text.of(side.text ?? joinedText(wholeWords(side))));
  const [before, after] = [moveBetween(source, from), moveBetween(to, target)];
  const map = new TextMap();
  return before && after && map.buildByPosition(from, to) ? (place) => after(map.at(before(place))) : undefined;
}

/** How the response's places lie in the gold's words, which are `target`. */
function moveToGold(
  gold: WithTokens,
  predicted: WithTokens,
  [source, target]: Text[],
  options: CorefOptions,
  problems: Problems,
): Move | undefined {
  const map = new TextMap();
  if (map.build(source, target) === "same") return (place) => map.at(place);
  const byPosition = moveByPosition(gold, predicted, source, target);
  if (byPosition && options.trustOffsets) return byPosition;

  const { divergence } = map;
  const around = (text: Text, place: number): string =>
    quote((text.slice(0, place).slice(-CONTEXT) + text.slice(place, text.length).slice(0, CONTEXT)).trim());
  const inGold = placeOf({ ...gold, tokens: wholeWords(gold) }, target.tokenAt(divergence.target));
  const masked = byPosition ? ` If words are only masked, set ${theOption("trustOffsets")}.` : "";
  const message = `the text of ${quote(predicted.name)} is not the gold's. They first differ at ${around(source, divergence.source)} here and ${around(target, divergence.target)} in the gold (${placeText(inGold)}). Give the system the gold's text, unchanged.${masked}`;
  problems.error(
    "text-differs",
    placeOf(predicted, source.tokenAt(divergence.source)),
    message,
    byPosition && [turnOn("trustOffsets")],
  );
  return undefined;
}

/** A document's mentions on the gold's words. `text` is that of its own tokens. */
function onGold(document: WithTokens, text: Text, move: Move, problems: Problems): Mention[] {
  const mentions = document.mentions.map((mention) =>
    moved(mention, (token, isEnd) => move(text.tokenStart(isEnd ? token + 1 : token))),
  );
  const blank = mentions.findIndex(({ pieces }) => pieces.length === 0);
  if (blank >= 0) {
    const message = "a mention here holds only white space, so it has no place on the other side's text. Leave it out.";
    problems.error("offset-range", placeOf(document, document.mentions[blank].pieces[0]), message);
  }
  return mentions;
}

/** The gold's words, cut wherever a mention of either side starts or ends. */
function retokenized(
  gold: WithTokens,
  predicted: WithTokens,
  options: CorefOptions,
  problems: Problems,
): Aligned | undefined {
  const words = wholeWords(gold);
  refuseLongText(words.text, gold.place);
  const [target, source] = [words, predicted.tokens].map(textOfTokens);
  const move = moveToGold(gold, predicted, [source, target], options, problems);
  if (move === undefined) return undefined;
  // The gold's own tokens are its words, or parts of them.
  const ofGold = gold.tokens === words ? target : textOfTokens(gold.tokens);
  const keys = onGold(gold, ofGold, moveBetween(ofGold, target) as Move, problems);
  const responses = onGold(predicted, source, move, problems);

  const { tokens, inTokens } = cutWords(words, target, [...keys, ...responses]);
  const mentionsOf = (onText: Mention[]): Mention[] =>
    onText.map(inTokens).map(({ pieces, chain }) => ({ pieces: maximalRuns(pieces), chain }));
  // Where the gold has only a text, its words are a guess, and to cut one is no fault.
  const hasTokens = words.literal || gold.text === undefined;
  const theirs = { ...tokens, parts: tokens.parts && { ...tokens.parts, words: withoutLines(words) } };
  return {
    gold: inPositionOrder({ ...gold, tokens, mentions: mentionsOf(keys) }),
    predicted: inPositionOrder({ ...predicted, tokens: theirs, mentions: mentionsOf(responses) }),
    cutting: hasTokens
      ? responses.filter(({ pieces }) => !pieces.every((place) => target.isBoundary(place))).length
      : 0,
  };
}

/** A few of a file's mentions that cut tokens are wrong. Where most do, the offsets were misread. */
export function checkCutTokens(pairs: Aligned[], { trustOffsets }: CorefOptions, problems: Problems): void {
  const first = pairs.find(({ cutting }) => cutting)?.predicted;
  if (first === undefined) return;
  const count = sum(pairs.map(({ cutting = 0 }) => cutting));
  const total = sum(pairs.map(({ predicted }) => predicted.mentions.length));
  const found = `the start or end of ${plural(count, "mention")}, of ${total}, lies inside a token of the gold`;
  if (trustOffsets || count < LEAST_CUTTING || 2 * count <= total) {
    problems.warn("cut-token", first.place, `${found}, and counts as a wrong boundary.`);
  } else {
    const message = `${found}, so the offsets seem to count in another text or unit. Mend them or, to score them as wrong boundaries, set ${theOption("trustOffsets")}.`;
    problems.error("cut-token", first.place, message, [turnOn("trustOffsets")]);
  }
}
