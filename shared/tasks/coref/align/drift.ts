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
      const best = onlyFittingMove(stretch, spans);
      if (best === undefined) continue;
      const [start, end] = best.move;
      // A system that often misses an end by a token does so several times in a row, but has matches in between.
      if (start === 0 && equal > 0) continue;
      const moved = `${start === 0 ? "ended" : "stood"} ${plural(Math.abs(end), "token")} ${end < 0 ? "earlier" : "later"}`;
      const remedy =
        start === 0
          ? "Give every document the same kind of end."
          : `If the system has tokens of its own, add them as "tokens" and set ${theOption("retokenize")}. If it counts subwords, add their subtoken_map.`;
      const message = `in ${quote(predicted.name)}, ${best.equal} of the ${STRETCH} mentions from token ${stretch[0].pieces[0]} on would match exactly if they ${moved}. ${remedy} To score them as they were read, set ${theOption("trustOffsets")}.`;
      problems.doubt("offsets-drift", predicted.place, message, [turnOn("trustOffsets")]);
      return true;
    }
  }
  return false;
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
function onlyFittingMove(stretch: Mention[], spans: Set<string>): { move: number[]; equal: number } | undefined {
  const [best, second] = MOVES.map((move) => ({
    move,
    equal: stretch.filter((mention) => spans.has(spanOf(mention, move))).length,
  })).sort((a, b) => b.equal - a.equal);
  return best.equal >= Math.max(LEAST_MOVED, 2 * second.equal) ? best : undefined;
}
