import { sum } from "../../../statistics/ratios.js";
import type { Problems } from "../../../text/problems.js";
import { theOption, turnOn } from "../model/advice.js";
import { equalMentions } from "../model/document.js";
import { type Compared, isFarMore, leavesRoom } from "./offset-doubts.js";

/**
 * Raises a doubt where far more mentions would match without the response's `subtoken_map` or, if it has none, by way of
 * the gold's. Says whether it did.
 */
export function doubtSubwords(pairs: Compared[], problems: Problems): boolean {
  const open = pairs.filter(
    ({ gold, predicted: { offsets } }) => offsets && (offsets.subtokenMap ?? gold.offsets?.subtokenMap),
  );
  const now = sum(open.map(({ equal }) => equal));
  if (!leavesRoom(now, sum(open.map(({ predicted }) => predicted.mentions.length)))) return false;
  const otherwise = sum(
    open.map(({ gold, predicted: { offsets } }) => {
      const other = offsets?.readThrough(offsets.subtokenMap ? undefined : gold.offsets?.subtokenMap);
      return other ? equalMentions(gold, other) : 0;
    }),
  );
  if (!isFarMore(otherwise, now)) return false;
  const { place, offsets } = open[0].predicted;
  const [unit, remedy] = offsets?.subtokenMap
    ? ["words", "Leave subtoken_map and the subwords out of the predictions."]
    : ["subwords, as the gold's do", "Copy the gold's subtoken_map into each record."];
  const message = `${otherwise} mentions would match exactly if the offsets counted ${unit}, against ${now} now. ${remedy} To score them as they were read, set ${theOption("trustOffsets")}.`;
  problems.doubt("subword-offsets", { file: place.file }, message, [turnOn("trustOffsets")]);
  return true;
}
