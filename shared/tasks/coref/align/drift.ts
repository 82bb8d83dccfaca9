import { sum } from "../../../statistics/ratios.js";
import { type Problems, plural, quote } from "../../../text/problems.js";
import { theOption, turnOn } from "../model/advice.js";
import { type Document, forEachEqual, type Mention } from "../model/document.js";
import type { Aligned } from "./common-tokens.js";

/** A stretch is so many predicted mentions in a row. One is tried if it has `MOST_EQUAL` exact matches or fewer. */
const STRETCH = 12;
const STEP = 4;
const MOST_EQUAL = 3;
/** So many must match under one move, and at most half as many under any other. */
const LEAST_MOVED = 9;
const MOST_TRIED = 500;
const MAX_SHIFT = 30;
/** In documents shorter than a stretch, so many mentions must have drifted, and this share of those without a match. */
const LEAST_DRIFTED = 3;
const DRIFTED_SHARE = 1 / 3;
/** From one start or end to the next, a tokenizer adds or drops at most so many tokens. */
const MAX_GROWTH = 3;
/** So many show one shift in a short document whose chains are not the gold's. */
const LEAST_SHIFTED = 5;

const OWN_TOKENS = `If the system has tokens of its own, add them as "tokens" and set ${theOption("retokenize")}. If it counts subwords, add their subtoken_map.`;
const AS_READ = `To score them as they were read, set ${theOption("trustOffsets")}.`;

/** What is added to each start and end: the other kind of end, and each shift of whole mentions. */
const MOVES = [
  [0, -1],
  [0, 1],
  ...Array.from({ length: 2 * MAX_SHIFT + 1 }, (_, at) => [at - MAX_SHIFT, at - MAX_SHIFT]),
];

/**
 * Raises a doubt where a stretch of mentions lies beside the gold's. The offsets then count other tokens from some
 * point on, or the file was joined from two that count otherwise. Says whether it did.
 */
export function doubtDrift(pairs: Aligned[], problems: Problems): boolean {
  let tried = 0;
  for (const { gold, predicted } of pairs) {
    let spans: Set<string> | undefined;
    for (const { stretch, equal } of poorStretches(gold, predicted)) {
      if (++tried > MOST_TRIED) return false;
      spans ??= new Set(gold.mentions.map((mention) => spanOf(mention)));
      const best = onlyFittingMove(stretch, spans, LEAST_MOVED);
      if (best === undefined) continue;
      const [start, end] = best.move;
      // A system that often misses an end by a token does so several times in a row, but has matches in between.
      if (start === 0 && equal > 0) continue;
      const moved = `${start === 0 ? "ended" : "stood"} ${plural(Math.abs(end), "token")} ${end < 0 ? "earlier" : "later"}`;
      const remedy = start === 0 ? "Give every document the same kind of end." : OWN_TOKENS;
      const message = `in ${quote(predicted.name)}, ${best.equal} of the ${STRETCH} mentions from token ${stretch[0].pieces[0]} on would match exactly if they ${moved}. ${remedy} ${AS_READ}`;
      problems.doubt("offsets-drift", predicted.place, message, [turnOn("trustOffsets")]);
      return true;
    }
  }
  return false;
}

/** The same for documents that have no whole stretch. One of many may fit a move by chance, so they count together. */
export function doubtShortDrift(pairs: (Aligned & { equal: number })[], problems: Problems): boolean {
  const poor = pairs
    .filter(({ predicted: { mentions }, equal }) => mentions.length < STRETCH && equal < mentions.length)
    .slice(0, MOST_TRIED);
  const counts = poor.map(
    ({ gold, predicted, equal }) => grownApart(gold, predicted) || shifted(gold, predicted, equal),
  );
  const [drifted, unequal] = [sum(counts), sum(poor.map(({ predicted, equal }) => predicted.mentions.length - equal))];
  if (drifted < Math.max(LEAST_DRIFTED, DRIFTED_SHARE * unequal)) return false;
  const { name, place } = poor[counts.findIndex((count) => count > 0)].predicted;
  const message = `${drifted} mentions of short documents, such as ${quote(name)}, stand beside the gold's as if their offsets counted other tokens. ${OWN_TOKENS} ${AS_READ}`;
  problems.doubt("offsets-drift", place, message, [turnOn("trustOffsets")]);
  return true;
}

/** How many mentions match under one shift, if that is nearly all of those that do not match now. */
function shifted(gold: Document, { mentions }: Document, equal: number): number {
  const least = Math.max(LEAST_SHIFTED, (LEAST_MOVED / STRETCH) * (mentions.length - equal));
  if (mentions.length - equal < least) return 0;
  const best = onlyFittingMove(mentions.slice(equal), new Set(gold.mentions.map((mention) => spanOf(mention))), least);
  return best !== undefined && best.move[0] !== 0 ? best.equal : 0;
}

/** How many mentions start elsewhere, if the two sides have the same chains and only grow apart along the text. */
function grownApart(gold: Document, { mentions, chains }: Document): number {
  if (mentions.length !== gold.mentions.length || chains.length !== gold.chains.length) return 0;
  const links = new Set(mentions.map(({ chain }, at) => `${chain} ${gold.mentions[at].chain}`));
  const shifts = gold.mentions
    .flatMap(({ pieces }, at) => pieces.map((place, edge) => ({ place, shift: mentions[at].pieces[edge] - place })))
    .sort((a, b) => a.place - b.place)
    .map(({ shift }) => shift);
  const steps = shifts.map((shift, at) => (shift - (shifts[at - 1] ?? 0)) * Math.sign(shifts[shifts.length - 1]));
  const isSteady = shifts[shifts.length - 1] !== 0 && steps.every((step) => step >= 0 && step <= MAX_GROWTH);
  const moved = mentions.filter(({ pieces }, at) => pieces[0] !== gold.mentions[at].pieces[0]).length;
  // One mention that is off is a system's usual mistake.
  return links.size === chains.length && isSteady && moved > 1 ? moved : 0;
}

const spanOf = ({ pieces }: Mention, [start, end]: number[] = [0, 0]): string =>
  `${pieces[0] + start} ${pieces[pieces.length - 1] + end}`;

function* poorStretches(gold: Document, { mentions }: Document): Generator<{ stretch: Mention[]; equal: number }> {
  const isEqual = new Uint8Array(mentions.length);
  forEachEqual(gold.mentions, mentions, (_, response) => {
    isEqual[response] = 1;
  });
  for (let end = mentions.length; end >= STRETCH; end -= STEP) {
    let equal = 0;
    for (let at = end - STRETCH; at < end; at++) equal += isEqual[at];
    if (equal <= MOST_EQUAL) yield { stretch: mentions.slice(end - STRETCH, end), equal };
  }
}

/** Where the gold's mentions are dense or evenly spaced, several moves fit, and none means anything. */
function onlyFittingMove(
  stretch: Mention[],
  spans: Set<string>,
  least: number,
): { move: number[]; equal: number } | undefined {
  const [best, second] = MOVES.map((move) => ({
    move,
    equal: stretch.filter((mention) => spans.has(spanOf(mention, move))).length,
  })).sort((a, b) => b.equal - a.equal);
  return best.equal >= Math.max(least, 2 * second.equal) ? best : undefined;
}
