import { sum } from "../../statistics/ratios.js";
import type { OffsetUnit } from "../../text/offsets.js";
import { type Problems, plural } from "../../text/problems.js";
import type { Side } from "../scorer.js";
import { excludeTheEnd, includeTheEnd } from "./align/token-offsets.js";
import type { Indexed } from "./model/indexed.js";
import type { CorefOptions } from "./model/options.js";
import type { ScoredDocument } from "./scored-document.js";

/** Gold with so many chains and no singleton leaves them out on purpose. */
const MIN_CHAINS = 50;

const SIDES: Side[] = ["predictions", "gold"];

/** Another way to read one side's offsets: what it adds to each start and end, and how to ask for it. */
type Rereading = {
  code: string;
  /** The unit that the offsets were read in, where it matters. */
  from?: OffsetUnit;
  shift: [start: number, end: number];
  meaning: string;
  remedy: (side: Side, options: CorefOptions) => string;
};

/** Of two that fit equally well, the first is named: if both sides included the end, no mention would be one token. */
const REREADINGS: Rereading[] = [
  {
    code: "end-exclusive",
    from: "tokens-inclusive",
    shift: [0, -1],
    meaning: "excluded their end",
    remedy: excludeTheEnd,
  },
  { code: "end-inclusive", from: "tokens", shift: [0, 1], meaning: "included their end", remedy: includeTheEnd },
  { code: "offsets-from-one", shift: [-1, -1], meaning: "counted from 1", remedy: () => "count them from 0" },
];

/** Warns where the files are valid, but the score suggests that they do not mean what they were read as. */
export function warnOfConventions(documents: ScoredDocument[], options: CorefOptions, problems: Problems): void {
  warnOfOffsets(documents, options, problems);
  warnOfSingletons(documents, problems);
}

export function warnOfBlindGold(
  documents: ScoredDocument[],
  { dropSingletons }: CorefOptions,
  problems: Problems,
): void {
  if (documents.length === 0 || documents.some(({ gold }) => gold.mentions.length > 0)) return;
  const lacking = dropSingletons ? "chain of two or more mentions" : "mentions";
  const message = `the gold has no ${lacking}, so every score is 0. Check that it is not the blind test file.`;
  problems.warn("no-mentions", { file: documents[0].gold.place.file }, message);
}

function warnOfOffsets(documents: ScoredDocument[], options: CorefOptions, problems: Problems): void {
  const withOffsets = documents.filter(({ offsets }) => offsets.gold ?? offsets.predictions);
  const found = sum(withOffsets.map(({ correct }) => correct.filter((response) => response >= 0).length));
  if (2 * found >= sum(withOffsets.map(({ gold }) => gold.mentions.length))) return;
  // To shorten one side's mentions matches as many as to lengthen the other's, but it may leave some without a token.
  const [best] = REREADINGS.flatMap((rereading) => SIDES.map((side) => tryOut(rereading, side, withOffsets)))
    .filter(({ matched }) => matched > Math.max(2 * found, 1))
    .sort((a, b) => b.matched - b.impossible - (a.matched - a.impossible));
  if (best === undefined) return;
  const { rereading, side, matched, file } = best;
  const whose = side === "gold" ? "gold's" : "predicted";
  const message = `${matched} mentions would match exactly if the ${whose} offsets ${rereading.meaning}, against ${found} now. If they do, ${rereading.remedy(side, options)}.`;
  problems.warn(rereading.code, { file }, message);
}

/** Under a rereading, the mentions that would match, those that would be none, and the first file that it helps. */
type Trial = { rereading: Rereading; side: Side; matched: number; impossible: number; file: string };

function tryOut(rereading: Rereading, side: Side, documents: ScoredDocument[]): Trial {
  const trial = { rereading, side, matched: 0, impossible: 0, file: "" };
  for (const { gold, predicted, offsets } of documents) {
    const written = offsets[side];
    if (written === undefined || written.unit !== (rereading.from ?? written.unit)) continue;
    const [own, other] = side === "gold" ? [gold, predicted] : [predicted, gold];
    const shifted = written.shifted(...rereading.shift);
    const known = new Set(shifted.map(String));
    trial.matched += other.mentions.filter(({ pieces }) => known.has(String(pieces))).length;
    trial.impossible += shifted.filter(([start, end]) => !(start >= 0 && start <= end)).length;
    if (trial.matched > 0) trial.file ||= own.place.file;
  }
  return trial;
}

function warnOfSingletons(documents: ScoredDocument[], problems: Problems): void {
  const singletons = ({ sizes }: Indexed): number => sizes.filter((size) => size === 1).length;
  if (sum(documents.map(({ gold }) => gold.chains.length)) < MIN_CHAINS) return;
  if (documents.some(({ gold }) => gold.sizes.includes(1))) return;
  const having = documents.map(({ predicted }) => predicted).filter((predicted) => predicted.sizes.includes(1));
  if (having.length === 0) return;
  const [first] = having;
  const here = having.filter(({ place }) => place.file === first.place.file);
  const [inFile, inAll] = [here, having].map((some) => sum(some.map(singletons)));
  const others = inAll > inFile ? ` The other prediction files have ${inAll - inFile} more.` : "";
  const message = `this file has ${plural(inFile, "chain")} of one mention, and the gold has none.${others} They lower precision, as in the official scorers. To leave them out, set the option dropSingletons (--drop-singletons).`;
  problems.warn("singletons", { file: first.place.file }, message);
}
