import type { Batch } from "../../../spans/batch.js";
import { Problems } from "../../../text/problems.js";
import type { Planned } from "../reading.js";
import { reportMisalignment } from "./misalignment.js";
import { checkOrder, mayNumberRows, refuseRowNumbers } from "./order.js";
import type { PairingRule } from "./pairing.js";
import { type Revisions, Walk, type WalkOptions } from "./walk.js";

/** What takes a walk's batches. The files may be walked through more than once, each time with a new one. */
export type Visitor = { visit(batch: Batch): void };

export type Walked<V> = { walk: Walk; visitor: V };

/** Reads a file, or two side by side, and records what is wrong with them. They are read again where the rest contradicts the sample. */
export async function walkThrough<V extends Visitor>(
  gold: Planned,
  predictions: Planned | undefined,
  options: WalkOptions & { problems: Problems },
  newVisitor: (walk: Walk) => V,
): Promise<Walked<V>> {
  async function walkWith(revisions: Revisions): Promise<Walked<V>> {
    const walk = new Walk(gold, predictions, revisions, options);
    const visitor = newVisitor(walk);
    await walk.run((batch) => visitor.visit(batch));
    return { walk, visitor };
  }

  let best = await walkWith({});
  let isAmbiguous = false;
  const pairing = otherPairing(best.walk);
  if (pairing !== undefined) {
    // What the predicted offsets seemed to count beside other sentences says nothing.
    const revised = best.walk.revised();
    const other = await walkWith({
      ...revised,
      predictions: { ...revised?.predictions, counting: undefined },
      pairing,
    });
    const [misfit, otherMisfit] = [misfitOf(best.walk), misfitOf(other.walk)];
    isAmbiguous = misfit + otherMisfit === 0;
    // With `pad`, predictions that lack the declined units fit either way, but only one way leaves none missing.
    const isFuller = pairing.keepsEmpty || (pairing.lacksDeclined && other.walk.predictions?.pairing.isComplete);
    const isBetterTie = otherMisfit === misfit && isFuller;
    const goesFurther = pairing.isResplit && firstOtherText(other.walk) > firstOtherText(best.walk);
    // Unasked, a file without sentence breaks gets the gold's only where every token is the gold's.
    const isUnasked = pairing.isResplit && !gold.settings.retokenize;
    if (isUnasked ? otherMisfit === 0 : otherMisfit < misfit || isBetterTie || goesFurther) best = other;
  }
  const revised = best.walk.revised();
  if (revised !== undefined) best = await walkWith(revised);
  report(best.walk, isAmbiguous, options.problems);
  return best;
}

const firstOtherText = ({ predictions }: Walk): number => predictions?.aligner.found.texts.listed[0]?.number ?? 0;

/** How badly the two sides line up. */
function misfitOf({ predictions }: Walk): number {
  if (predictions === undefined) return 0;
  const { pairing, aligner, planned } = predictions;
  const missing = planned.settings.pad ? 0 : pairing.missing.count;
  return (
    aligner.found.count + missing + Math.abs(pairing.predictedCount - pairing.used) + Number(pairing.hasStrayMarker)
  );
}

/** Another way to pair the units that the files allow, where the first does not do. */
function otherPairing(walk: Walk): PairingRule | undefined {
  const { gold, predictions } = walk;
  if (predictions === undefined || !gold.reading.isWhole || !predictions.reading.isWhole) return undefined;
  const { pairing, planned } = predictions;
  const fits = misfitOf(walk) === 0;
  if (pairing.isById && pairing.rule.by === undefined) {
    const areFolders = gold.planned.format.isFolder && planned.format.isFolder;
    // The ids may have been given anew to sentences that are in the right order.
    return areFolders || (fits && !mayNumberRows(walk)) ? undefined : { by: "position" };
  }
  if (fits && pairing.isComplete) return undefined;
  const haveTokens = pairing.hasWords && pairing.isFirstTagged && walk.hasWords;
  const mayResplit = planned.settings.retokenize || pairing.predictedCount === 1;
  if (mayResplit && haveTokens && !fits && !pairing.isById) return { isResplit: true };
  const { empty, missing } = pairing;
  const mayStandIn = missing.count > 0 && empty.gold.length === 0 && empty.predicted.length > 0;
  if (mayStandIn && planned.settings.pad) return { keepsEmpty: true };
  if (pairing.declined > 0) return { lacksDeclined: true };
  return pairing.documentStarts > 0 && !pairing.hasOwnMarkers ? { hasMarkers: true } : undefined;
}

function report(walk: Walk, isAmbiguous: boolean, problems: Problems): void {
  const { gold, predictions } = walk;
  const ofGold = gold.reading.problems;
  gold.placer.finish(ofGold);
  if (predictions) problems.merge(predictions.reading.problems.log);
  problems.merge(ofGold.log);
  if (predictions === undefined || ofGold.errorCount > 0) return;
  // A record that could not be read leaves a gap, and all after it would seem out of place.
  if (
    predictions.reading.problems.errorCount > 0 &&
    (!predictions.reading.isWhole || predictions.planned.format.pairsById)
  )
    return;

  const own = new Problems();
  if (isAmbiguous && predictions.pairing.isById) refuseRowNumbers(walk, own);
  else checkOrder(walk, own);
  if (own.errorCount === 0) reportMisalignment(walk, own);
  // Offsets that were tried on another sentence than their own say nothing.
  if (own.errorCount === 0) predictions.placer.finish(own);
  if (own.errorCount === 0) {
    predictions.aligner.finish(own);
    predictions.otherOffsets.check([gold.planned.file.name, predictions.planned.file.name], own);
  }
  problems.merge(own.log);
}
