import { UNKNOWN_LENGTH } from "../../../spans/batch.js";
import { type Fix, type Place, type Problems, plural, quote } from "../../../text/problems.js";
import { countsUp, stepsBack } from "../../id-keys.js";
import { isUsualId } from "../plan/records/names.js";
import { THRESHOLDS } from "../plan/thresholds.js";
import type { Planned } from "../reading.js";
import { LABEL_FIRST } from "./aligner.js";
import { isPadded } from "./misalignment.js";
import type { Walk } from "./walk.js";

const BY_POSITION: Fix = {
  label: "If they are in the gold's order, pair them by position",
  options: { pairBy: "position" },
};
const BY_ID: Fix = { label: "Pair them by their ids", options: { pairBy: "id" } };

/** A contest's teams answer its input, which has an order, and its ids under `id`. */
const isUnordered = ({ format, settings }: Planned): boolean => format.isFolder === true && !settings.keepDoubts;

/**
 * Whether the predictions' ids may only number their rows, as `enumerate` does: they count up, and one side's key was
 * taken for an id by its sound and is not the other side's.
 */
export function mayNumberRows({ gold, predictions }: Walk): boolean {
  if (predictions === undefined || predictions.pairing.hasWords || isUnordered(gold.planned)) return false;
  const keys = [
    gold.planned.settings.keepDoubts ? "id" : gold.reading.plan.fields?.id,
    predictions.reading.plan.fields?.id,
  ];
  const isGuess = (key: string | undefined): boolean =>
    key !== undefined && key !== gold.planned.settings.keys?.id && !isUsualId(key);
  return keys[0] !== keys[1] && keys.some(isGuess) && countsUp(predictions.pairing.firstIds);
}

/** For files that line up both by id and by position. */
export function refuseRowNumbers({ predictions }: Walk, problems: Problems): void {
  const key = quote(predictions?.reading.plan.fields?.id ?? "");
  const message = `the gold has the numbers under ${key} in another order. They may be its ids, or only number the records, and nothing shows which.`;
  problems.error("sentence-order", { file: predictions?.planned.file.name ?? "" }, message, [BY_ID, BY_POSITION]);
}

/** Refuses predictions that pair by position, and are in another order than the gold or may be. */
export function checkOrder(walk: Walk, problems: Problems): void {
  const { gold, predictions } = walk;
  if (predictions === undefined || predictions.aligner.isLabelFirst) return;
  const { pairing, aligner, placer, finder, reading, planned } = predictions;
  const moved = aligner.found.moved();
  // Files with other numbers of sentences are refused for that, unless `pad` makes up for those that are missing.
  const isComplete = pairing.isComplete || isPadded(walk);
  if (moved.length >= THRESHOLDS.movedSentences && isComplete) {
    const message =
      "the file has the gold's sentences in another order, from here on. Write them in the gold's order, or as JSON with the gold's ids, each once.";
    problems.error("sentence-order", moved[0], message, pairing.isById ? undefined : [BY_ID]);
    return;
  }
  const { unplaced, strings, lostAtEnd } = aligner;
  const areMostUnplaced = unplaced.count > THRESHOLDS.most * strings;
  if (areMostUnplaced && hasLabelForString(walk)) {
    const message = `the string ${quote(unplaced.sample)} is one of the gold's labels, and none of the predicted labels is. Write each entity as ["Lund", "LOC"].`;
    problems.doubt("label-first", unplaced.first as Place, message, [LABEL_FIRST]);
    // What a contest tells a team must not depend on the gold's labels.
    if (!planned.settings.keepDoubts) return;
  }
  // After a missing answer, all the later ones stand beside other sentences.
  const lost = areMostUnplaced ? unplaced.count : pairing.isById ? 0 : lostAtEnd;
  if (lost >= THRESHOLDS.unplacedStrings && isComplete && planned.settings.pairBy === undefined) {
    const message = `${unplaced.count} of the ${strings} strings are not in their gold sentences, such as ${quote(unplaced.sample)} here. Check that the answers are in the gold's order with none missing, and that the model saw its text, in the same letter case.`;
    problems.error("sentence-order", unplaced.first as Place, message, [pairing.isById ? BY_ID : BY_POSITION]);
    return;
  }
  if (isPadded(walk) && mayLackMiddle(walk)) {
    const message = `the file has ${plural(pairing.predictedCount, "sentence")} and the gold ${pairing.goldCount}, and nothing shows that the missing ones are the last. Give each record its id or the gold's words, or write an empty one for each that is missing.`;
    const fix = { ...BY_POSITION, label: "If only the last ones are missing, pair them by position" };
    problems.error("sentence-order", pairing.lastPlace, message, [fix]);
    return;
  }
  // Ids that are out of order prove nothing while the words, or the spans' texts, are there and agree.
  const areFound = strings > 1 && strings - unplaced.count >= THRESHOLDS.nearlyAll * strings && !finder.hasOffsets;
  const isShown = pairing.hasWords || areFound || placer.withText > 0 || reading.out.summary.items === 0;
  if (isShown || pairing.isById || planned.settings.pairBy !== undefined || !isComplete) return;
  const units = pairing.withOtherIds;
  const [ids, goldIds] = [units.map(({ id }) => id), units.flatMap(({ goldId }) => goldId ?? [])];
  const inGold = new Set(goldIds);
  const onlyNumberRows = countsUp(pairing.firstIds) && (!stepsBack(goldIds) || mayNumberRows(walk));
  if (ids.some((id) => inGold.has(id)) && !onlyNumberRows) {
    const message =
      "the file has the gold's ids in another order, from here on, and no words to show which order is meant.";
    problems.error("sentence-order", units[0].place, message, [BY_ID, BY_POSITION]);
  } else if (goldIds.length === 0 && stepsBack(ids) && lineUpWhenSorted(units)) {
    const message =
      "the ids are out of order, and neither words nor the gold's ids show which order is meant. Sort the records as the gold is.";
    problems.error("sentence-order", { file: planned.file.name }, message, [BY_POSITION]);
  } else if (isUnordered(gold.planned) && pairing.goldCount > 1 && pairing.firstIds.length === 0) {
    const message =
      'the records have neither an id nor a text, and a folder has no order: 10.ann comes before 2.ann. Give each the name of its document as its "id".';
    problems.error("sentence-order", { file: planned.file.name }, message, [BY_POSITION]);
  }
}

/** This shows pairs with the label first even where the system invents most of its strings. */
function hasLabelForString({ labels, predictions }: Walk): boolean {
  const { aligner, labelPlaces } = predictions as NonNullable<Walk["predictions"]>;
  const isGoldLabel = labels.goldNames().includes(aligner.unplaced.sample);
  return isGoldLabel && !labelPlaces.some((_, label) => labels.inGold[label]);
}

/** After a unit that is missing, all stand beside other sentences. So the last must show that it is in its place. */
function mayLackMiddle({ predictions, hasWords }: Walk): boolean {
  const { pairing, aligner, placer, finder, reading, planned } = predictions as NonNullable<Walk["predictions"]>;
  if (pairing.missing.count === 0 || pairing.isById || planned.settings.pairBy !== undefined) return false;
  const { hasSameId, hasOwnLength } = pairing.lastUnit(aligner.found.padded.count > 0);
  if (hasSameId) return false;
  if (hasWords && pairing.hasWords) return !aligner.endsAlike && !hasOwnLength;
  const areFound = finder.hasOffsets
    ? placer.withText > 0 && placer.misfits.count === 0
    : !pairing.isFirstTagged && aligner.strings > 0 && aligner.lostAtEnd === 0;
  return !areFound && !hasOwnLength && reading.out.summary.items > 0;
}

/** Whether the numbers of tokens would be the gold's in the order of the ids too. */
function lineUpWhenSorted(units: { id: string; length: number }[]): boolean {
  const sorted = units.toSorted((a, b) => a.id.length - b.id.length || (a.id < b.id ? -1 : 1));
  return units.every(({ length }, at) => length === UNKNOWN_LENGTH || length === sorted[at].length);
}
