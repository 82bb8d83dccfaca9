import { type Fix, type Place, type Problems, plural, quote } from "../../../text/problems.js";
import type { Planned } from "../reading.js";
import type { Disagreements, Divergence } from "./disagreements.js";
import type { Pairing } from "./pairing.js";
import { offsetsFix } from "./placer.js";
import type { Walk } from "./walk.js";

const PAD: Fix = { label: "Score what is missing as O", options: { pad: true } };
const RETOKENIZE: Fix = { label: "Compare the two by their text", options: { retokenize: true } };
const TRUST: Fix = { label: "If words were masked, go by the offsets", options: { trustOffsets: true } };

type Cause = { code: string; message: string; place?: Place; fixes?: Fix[] };

/** Whether every predicted unit has a partner, and `pad` stands in for the gold's other ones. */
export function isPadded({ predictions }: Walk): boolean {
  if (!predictions?.planned.settings.pad) return false;
  const { hasStrayMarker, used, predictedCount } = predictions.pairing;
  return !hasStrayMarker && used === predictedCount;
}

/** Says where and why the two files disagree. */
export function reportMisalignment(walk: Walk, problems: Problems): void {
  const { gold, predictions } = walk;
  if (predictions === undefined) return;
  const { pairing, aligner, planned, finder } = predictions;
  const { found } = aligner;
  // The end of a file that was not read to its end shows nothing.
  const isComplete = pairing.isComplete || isPadded(walk) || !gold.reading.isWhole;

  if (pairing.predictedCount === 1 && pairing.goldCount > 1 && pairing.isFirstTagged && found.lengths.count > 0) {
    const remedy = planned.format.pairsById
      ? "Give a record or a list for each sentence."
      : "Put a blank line after each sentence.";
    problems.error(
      "no-sentence-breaks",
      pairing.lastPlace,
      `the file is one sentence, but the gold has ${pairing.goldCount}. ${remedy}`,
      pairing.hasWords ? [RETOKENIZE] : undefined,
    );
  } else if (pairing.isById && !isComplete) {
    reportUnpaired(pairing, planned, problems);
  } else if (found.wordless.first && isComplete) {
    const message =
      'these predictions cannot be placed without the gold\'s tokens, which it lacks for this sentence. Give the gold its "tokens" or, if it counts characters, its "text".';
    problems.error("no-text", found.wordless.first, message, [offsetsFix("gold", finder.counting.unit)]);
  } else if (isComplete && found.lengths.count + found.texts.count === 0) {
    warnOfDifferences(found, pairing, planned.file.name, problems);
  } else {
    const first =
      found.texts.count > 0
        ? reportTexts(found, pairing, problems)
        : reportLengths(found, pairing, gold.planned.file.name, problems);
    if (!isComplete) reportCounts(pairing, first, problems);
  }
}

function warnOfDifferences(
  found: Disagreements,
  { missing, empty, isById }: Pairing,
  file: string,
  problems: Problems,
): void {
  const { padded, words, rewritten } = found;
  if (padded.first) {
    const counts = `${plural(found.paddedTokens, "token")} in ${plural(padded.count, "sentence")}`;
    problems.warn("padded", padded.first, `${counts} had no prediction and count as O, the first ones here.`);
  }
  if (missing.first)
    problems.warn(
      "padded",
      missing.first,
      `${plural(missing.count, "sentence")} had no prediction and count as empty, the first one here.`,
    );
  for (const { place, goldPlace, tokens } of words.listed.slice(0, 1)) {
    const message = `the tokens of ${plural(words.count, "sentence")} differ from the gold's, here ${tokens?.predicted} for ${tokens?.gold} (${goldPlace}). The sentences line up, so their spelling moves no score.`;
    problems.warn("token-text", place, message);
  }
  if (rewritten.first) {
    const message = `the text of ${plural(rewritten.count, "sentence")} is not the gold's, the first one here. Their tagged phrases were looked for in the gold's text, as strings.`;
    problems.warn("rewritten-text", rewritten.first, message);
  }
  // A side may leave out the empty sentences, as a column file must. If both have some, they must be the same.
  const sides = [new Set(empty.gold), new Set(empty.predicted)];
  const odd = [...empty.gold, ...empty.predicted].find((at) => !sides.every((side) => side.has(at)));
  if (odd !== undefined && sides.every(({ size }) => size > 0) && !isById) {
    problems.error(
      "token-count",
      { file },
      `sentence ${odd + 1} is empty on one side only. Write one tag for each gold token.`,
    );
  }
}

/** For units that pair by id. */
function reportUnpaired(
  { missing, surplusId, predictedCount, used }: Pairing,
  { format: { isFolder }, file, settings }: Planned,
  problems: Problems,
): void {
  const isShort = missing.count > 0 && !settings.pad;
  const [code, noun] = isFolder ? ["document-names", "document"] : ["sentence-count", "sentence"];
  const message = isShort
    ? `there are no predictions for ${plural(missing.count, noun)} of the gold, such as ${quote(missing.sample)}. Give each its ${isFolder ? "file" : "record"}, which may be empty.`
    : `the gold lacks ${plural(predictedCount - used, noun)} of the predictions, such as ${quote(surplusId ?? "")}. Check that these are the right files.`;
  problems.error(code, { file: file.name }, message, isShort ? [PAD] : undefined);
}

/** Whether most sentences disagree, from the start on. It only chooses the message. */
function isForeign({ goldCount, predictedCount }: Pairing, disagreeing: number, first: Divergence): boolean {
  const compared = Math.min(goldCount, predictedCount);
  return compared >= 4 && disagreeing > compared / 2 && first.number <= 3;
}

/** Gives the first divergence. */
function reportTexts({ texts, onlyCut }: Disagreements, pairing: Pairing, problems: Problems): Divergence {
  // After a sentence too many or too few, every later one differs, and only the first is worth naming.
  const listsAll = pairing.isComplete && !isForeign(pairing, texts.count, texts.listed[0]);
  for (const [at, { place, message }] of texts.listed.slice(0, listsAll ? undefined : 1).entries()) {
    problems.error("other-text", place, message, at === 0 ? [onlyCut ? PAD : TRUST] : undefined);
  }
  if (listsAll) problems.countUnlisted(texts.count - texts.listed.length);
  return texts.listed[0];
}

/** Gives the first divergence. */
function reportLengths(
  found: Disagreements,
  pairing: Pairing,
  goldFile: string,
  problems: Problems,
): Divergence | undefined {
  const { lengths, words } = found;
  const sameCount = pairing.used === pairing.predictedCount && pairing.missing.count === 0;
  const first = (sameCount ? undefined : found.drift) ?? lengths.listed[0];
  if (first === undefined) return undefined;
  const isLostRow = pairing.isFirstInRows && lengths.count === 1 && (first.surplus === -1 || !pairing.hasWords);
  const isCut = sameCount && found.onlyCut && !isLostRow;
  const foreign = !isCut && isForeign(pairing, Math.max(lengths.count, words.count), first);
  const divergences = sameCount && !foreign ? lengths.listed : [first];
  const isSplitOtherwise = first.isRetokenized || (sameCount ? first.hasWordPieces : first.isPrefix);

  const cause =
    modelSymbols(divergences, sameCount && foreign && lengths.count === pairing.goldCount) ??
    (foreign && !isSplitOtherwise ? wrongFile(goldFile) : isCut ? truncated(lengths.count) : undefined);
  if (cause) problems.error(cause.code, cause.place ?? first.place, cause.message, cause.fixes);
  for (const each of divergences)
    problems.error(
      "token-count",
      each.place,
      each.message,
      each === first && first.isRetokenized ? [RETOKENIZE] : undefined,
    );
  if (sameCount && !foreign) problems.countUnlisted(lengths.count - divergences.length);
  return first;
}

function modelSymbols(divergences: Divergence[], allWrong: boolean): Cause | undefined {
  const { modelSymbol, place } = divergences.find((each) => each.modelSymbol !== undefined) ?? {};
  const twoMore = allWrong && divergences.every(({ surplus }) => surplus === 2);
  if (modelSymbol === undefined && !twoMore) return undefined;
  const sign = modelSymbol
    ? `${quote(modelSymbol)} is among the tokens`
    : "sentences have two tags too many, as if for [CLS] and [SEP]";
  return {
    code: "model-symbol",
    place,
    message: `${sign}. Drop the tokenizer's special tokens, and write one tag for each word.`,
  };
}

function wrongFile(goldFile: string): Cause {
  const message = `most sentences are unlike those of ${goldFile}, as in the predictions for another language or split. Check the file's name, and that it has one tag for each word and no sentence is missing near the start.`;
  return { code: "wrong-file", message };
}

function truncated(count: number): Cause {
  const message = `${plural(count, "sentence")} ${count === 1 ? "stops" : "stop"} short, as when predictions are cut at the model's maximum length. Predict with a larger one.`;
  return { code: "truncated", message, fixes: [PAD] };
}

function reportCounts(pairing: Pairing, first: Divergence | undefined, problems: Problems): void {
  const counts = `the file has ${plural(pairing.predictedCount, "sentence")}, but the gold has ${pairing.goldCount}`;
  const markers = pairing.rule.hasMarkers ? ", with a lone O for every -DOCSTART- or for none" : "";
  // Without words or tags, nothing shows that those which are missing are the last ones.
  const isCutShort = first === undefined && pairing.missing.count > 0 && (pairing.hasWords || pairing.isFirstTagged);
  const mayResplit = first !== undefined && !first.isOtherText && pairing.hasWords && pairing.isFirstTagged;
  const message = `${counts}. Write every sentence once, in the gold's order${markers}.`;
  problems.error(
    "sentence-count",
    first?.place ?? pairing.lastPlace,
    message,
    isCutShort ? [PAD] : mayResplit ? [RETOKENIZE] : undefined,
  );
}
