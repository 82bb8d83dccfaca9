import { sum } from "../../../statistics/ratios.js";
import { type Problems, placeText, quote } from "../../../text/problems.js";
import { theOption, turnOn } from "../model/advice.js";
import { equalMentions, pairsOf } from "../model/document.js";
import type { CorefOptions } from "../model/options.js";
import type { Aligned } from "./common-tokens.js";
import { doubtDrift, doubtShortDrift } from "./drift.js";
import { doubtBothEnds, doubtOffsets, isFarMore, leavesRoom } from "./offset-doubts.js";
import { inPositionOrder } from "./repair.js";
import { doubtSubwords } from "./subwords.js";

/** Fewer equal mentions than this can be chance. */
const LEAST_EQUAL = 4;
/** Each document that is looked for among the gold's costs a pass over all of the gold. */
const MOST_LOOKED_FOR = 20;

/** A gold document and its response over the same tokens. They are `guessed` if neither names nor words paired them. */
export type Answered = Aligned & { unaligned: Aligned; guessed?: boolean };

type Counted = Answered & { equal: number };

/** Looks in the gold's mentions for signs that a file was misread. They may cause a refusal, but never choose a reading. */
export function raiseDoubts(answered: Answered[], options: CorefOptions, problems: Problems): void {
  const isOpen = ({ gold, predicted, guessed }: Answered): unknown =>
    guessed || [gold, predicted].some(({ offsets, unread }) => offsets ?? unread);
  if (!answered.some(isOpen)) return;
  const pairs = answered.map((pair) => ({ ...pair, equal: equalMentions(pair.gold, pair.predicted) }));
  doubtUnread(pairs, problems);
  if (options.trustOffsets) return;
  const compared = pairs.map(({ unaligned, equal }) => ({ ...unaligned, equal }));
  if (doubtBatch(pairs, problems) || doubtSubwords(compared, problems) || doubtOffsets(compared, options, problems))
    return;
  const hasOffsets = pairs.some(({ gold, predicted }) => gold.offsets ?? predicted.offsets);
  if (hasOffsets && (doubtDrift(pairs, problems) || doubtShortDrift(pairs, problems))) return;
  doubtOrder(pairs, problems);
  doubtBothEnds(compared, options, problems);
}

export function isCopy({ gold, predicted }: Aligned): boolean {
  if (equalMentions(gold, predicted) < Math.max(gold.mentions.length, predicted.mentions.length)) return false;
  const links = new Set(gold.mentions.map(({ chain }, at) => `${chain} ${predicted.mentions[at].chain}`));
  return links.size === gold.chains.length && links.size === predicted.chains.length;
}

/** What was read is empty or a copy of the gold, and a key or column that was not read holds mentions. */
function doubtUnread(pairs: Counted[], problems: Problems): void {
  const [ofGold, ofPredictions] = (["gold", "predicted"] as const).map(
    (side) => pairs.find((pair) => pair[side].unread)?.[side].unread,
  );
  const isEmpty = pairs.every(({ predicted }) => predicted.mentions.length === 0);
  const unread = ofPredictions ?? (isEmpty ? undefined : ofGold);
  if (unread === undefined || !(isEmpty || pairs.every(isCopy))) return;
  const found = isEmpty ? "the predictions have no mentions" : "the predictions are a copy of the gold";
  problems.doubt(unread.code, unread.place, `${found}, and ${unread.message}`, unread.fixes);
}

/** A batch of one document has the shape of one chain, whose mentions' pieces are the mentions of the true chains. */
function doubtBatch(pairs: Counted[], problems: Problems): boolean {
  const first = pairs.find(
    ({ predicted }) => predicted.offsets && predicted.mentions.some(({ pieces }) => pieces.length > 2),
  );
  if (first === undefined || pairs.some(({ predicted }) => predicted.chains.length > 1)) return false;
  const equalPieces = pairs.map(({ gold, predicted }) => {
    const mentions = predicted.mentions.flatMap(({ pieces, chain }) =>
      pairsOf(pieces).map((pair) => ({ pieces: pair, chain })),
    );
    return equalMentions(gold, inPositionOrder({ ...predicted, mentions }));
  });
  if (!isFarMore(sum(equalPieces), sum(pairs.map(({ equal }) => equal)))) return false;
  const message = `the clusters are read as one chain of mentions with gaps, but it is their pieces that match the gold. Remove the outer list, as in [[[0, 1], [5, 5]]]. To score them as they were read, set ${theOption("trustOffsets")}.`;
  problems.doubt("nested-clusters", first.predicted.place, message, [turnOn("trustOffsets")]);
  return true;
}

/** A response that was paired by a guess has most of its mentions in another gold document. */
function doubtOrder(pairs: Counted[], problems: Problems): void {
  const misfits = pairs.filter(
    ({ guessed, predicted: { mentions }, equal }) =>
      guessed && mentions.length >= LEAST_EQUAL && leavesRoom(equal, mentions.length),
  );
  for (const { gold, predicted, equal } of misfits.slice(0, MOST_LOOKED_FOR)) {
    const least = Math.max(LEAST_EQUAL, predicted.mentions.length / 2);
    const fitsBetter = (count: number): boolean => count >= least && isFarMore(count, equal);
    const better = pairs.find((other) => fitsBetter(equalMentions(other.gold, predicted)))?.gold;
    if (better === undefined) continue;
    const message = `this document has no name, and was paired with ${quote(gold.name)} (${placeText(gold.place)}), but its mentions fit ${quote(better.name)} (${placeText(better.place)}) far better. Give each document a doc_key. If the order is right, set ${theOption("trustOffsets")}.`;
    problems.doubt("document-order", predicted.place, message, [turnOn("trustOffsets")]);
    return;
  }
}
