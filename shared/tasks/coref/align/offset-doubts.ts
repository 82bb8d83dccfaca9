import { isDeepStrictEqual } from "node:util";
import { type Counting, countingOf, haveSameEnds, OFFSET_UNITS, type OffsetUnit } from "../../../spans/offsets.js";
import { sum } from "../../../statistics/ratios.js";
import { Problems } from "../../../text/problems.js";
import { proposeOffsets, theOption, turnOn } from "../model/advice.js";
import { type Document, equalMentions, forEachEqual } from "../model/document.js";
import type { CorefOptions } from "../model/options.js";
import { overCommonTokens } from "./common-tokens.js";

/** Other readings are tried on the first documents, up to about so many mentions of the gold. */
const TRIED_MENTIONS = 300;

/** Where three in four match, no other reading can match far more. */
export const leavesRoom = (equal: number, mentions: number): boolean => 4 * equal < 3 * mentions;

export const isFarMore = (equal: number, now: number): boolean => equal > Math.max(1.5 * now, now + 1);

/** Two documents before they were aligned, and how many equal mentions they then had. */
export type Compared = { gold: Document; predicted: Document; equal: number };

/** One side of the sample under one reading. Without `counting`, it is as it was read. */
type Reading = { counting?: Counting; documents: Document[] };

/** What is added to each start and end by the slips that no unit describes, such as an end that was excluded twice. */
const SLIPS = [
  [0, -1],
  [0, 1],
  [-1, -1],
  [1, 1],
  [-1, 0],
  [0, -2],
];

/** Raises a doubt where far more mentions would match with other ends, or counted from 1. Says whether it did. */
export function doubtOffsets(pairs: Compared[], options: CorefOptions, problems: Problems): boolean {
  const open = pairs.filter(
    ({ gold, predicted }) => (gold.offsets ?? predicted.offsets) && predicted.mentions.length > 0,
  );
  const sizes = open.map(({ gold }) => gold.mentions.length);
  if (!leavesRoom(sum(open.map(({ equal }) => equal)), sum(sizes))) return false;
  let taken = 0;
  const sample = open.filter((_, at) => {
    taken += sizes[at - 1] ?? 0;
    return taken < TRIED_MENTIONS;
  });

  const [ofGold, ofPredictions] = (["gold", "predicted"] as const).map((side) =>
    readingsOf(sample.map((pair) => pair[side])),
  );
  const isUnit = ({ counting }: Reading): boolean =>
    counting === undefined || isDeepStrictEqual(counting, countingOf(counting.unit, counting.joined));
  const trials = ofGold.flatMap((gold) =>
    ofPredictions
      .filter((predictions) => !(gold.counting && predictions.counting) || (isUnit(gold) && isUnit(predictions)))
      .map((predictions) => ({ gold, predictions, equal: countEqual(gold.documents, predictions.documents, options) })),
  );
  const [{ equal: now }] = trials;
  const most = Math.max(...trials.map(({ equal }) => equal));
  if (!isFarMore(most, now)) return false;

  const best = trials.filter(({ equal }) => equal === most);
  const named = best
    .filter(({ gold, predictions }) => isUnit(gold) && isUnit(predictions))
    .map(({ gold, predictions }) => ({
      ...(gold.counting && { gold: gold.counting.unit }),
      ...(predictions.counting && { predictions: predictions.counting.unit }),
    }));
  const ofOneSide = named.filter((units) => !(units.gold && units.predictions));
  const proposed = ofOneSide.length > 0 ? ofOneSide : named;
  const { sentence, fixes } = proposed.length > 0 ? proposeOffsets(proposed) : { sentence: "Mend them.", fixes: [] };
  const unit = proposed[0]?.predictions ?? proposed[0]?.gold;
  const blamesGold = unit === undefined ? !best[0].predictions.counting : !proposed[0].predictions;
  const { file } = sample[0][blamesGold ? "gold" : "predicted"].place;
  const where = sample.length < open.length ? " in the first documents" : "";
  // BERT's [CLS] moves the first subwords by one, and the later ones further.
  const subwords = unit === "tokens-inclusive-from-1" ? " If they count subwords, add their subtoken_map instead." : "";
  const message = `${most} mentions would match exactly${where} if the offsets were moved, against ${now} now. ${sentence}${subwords} To score them as they were read, set ${theOption("trustOffsets")}.`;
  problems.doubt(codeOf(unit), { file }, message, [...fixes, turnOn("trustOffsets")]);
  return true;
}

/**
 * Two sides that both exclude the end match as often when it is taken as included, but their other mentions overlap
 * otherwise. The sign is that no mention is one token. A long file is read by that sign, and short ones are doubted.
 */
export function doubtBothEnds(pairs: Compared[], options: CorefOptions, problems: Problems): void {
  const documents = pairs
    .flatMap(({ gold, predicted }) => [gold, predicted])
    .filter(({ mentions }) => mentions.length > 0);
  const isOpen = documents.every(({ offsets }) => offsets?.counting.unit === "tokens-inclusive");
  if (!isOpen || (options.goldOffsets ?? options.predOffsets) !== undefined) return;
  const lengths = documents.flatMap(({ mentions }) => mentions.map(({ pieces }) => pieces[1] - pieces[0] + 1));
  if (lengths.includes(1) || !pairs.some(hasNearMiss)) return;
  const { sentence, fixes } = proposeOffsets(
    (["tokens", "tokens-inclusive"] as const).map((unit) => ({ gold: unit, predictions: unit })),
  );
  const message = `with the ends included, no mention would be one token, so both sides may exclude them. That moves the partial and overlap scores. ${sentence}`;
  problems.doubt("end-exclusive", { file: documents[0].place.file }, message, fixes);
}

/** Whether two mentions that have no equal overlap. */
function hasNearMiss({ gold, predicted }: Compared): boolean {
  const sides = [gold, predicted].map(({ mentions }) => new Set(mentions));
  forEachEqual(gold.mentions, predicted.mentions, (key, response) => {
    sides[0].delete(gold.mentions[key]);
    sides[1].delete(predicted.mentions[response]);
  });
  const left = sides.flatMap((mentions, side) => [...mentions].map(({ pieces }) => ({ pieces, side })));
  const reach = [-1, -1];
  return left
    .sort((a, b) => a.pieces[0] - b.pieces[0])
    .some(({ pieces, side }) => {
      reach[side] = Math.max(reach[side], pieces[pieces.length - 1]);
      return pieces[0] <= reach[1 - side];
    });
}

function codeOf(unit: OffsetUnit | undefined): string {
  if (unit === undefined) return "offsets-moved";
  const { startShift, endShift } = countingOf(unit);
  return startShift < 0 ? "offsets-from-one" : endShift > 0 ? "end-inclusive" : "end-exclusive";
}

/** The other units that count the same thing, and then the slips that are none of those. */
function otherCountings(own: Counting): Counting[] {
  const units = OFFSET_UNITS.map((unit) => countingOf(unit, own.joined)).filter(
    ({ counted }) => counted === own.counted,
  );
  const slips = SLIPS.map(([start, end]) => ({
    ...own,
    startShift: own.startShift + start,
    endShift: own.endShift + end,
  }));
  return [
    ...units.filter(({ unit }) => unit !== own.unit),
    ...slips.filter((slip) => !units.some((unit) => haveSameEnds(unit, slip))),
  ];
}

/** The documents as they were read, and then under each other reading that gives all their mentions a place. */
function readingsOf(documents: Document[]): Reading[] {
  const own = documents.find(({ offsets }) => offsets)?.offsets?.counting;
  const possible = (own ? otherCountings(own) : []).flatMap((counting) => {
    const read = documents.map((document) => (document.offsets ? document.offsets.readAs(counting) : document));
    return read.every((document) => document !== undefined) ? [{ counting, documents: read }] : [];
  });
  return [{ documents }, ...possible];
}

/** Gives -1 for sides that cannot be aligned. */
function countEqual(gold: Document[], predicted: Document[], options: CorefOptions): number {
  const problems = new Problems();
  const aligned = gold.map((document, at) => overCommonTokens(document, predicted[at], options, problems));
  return problems.errorCount > 0 ? -1 : sum(aligned.map((pair) => equalMentions(pair.gold, pair.predicted)));
}
