import { partInName } from "../../../inputs/file-names.js";
import type { GoldPart, PredictionFile } from "../../../inputs/pairing.js";
import { type Problems, placeText, quote } from "../../../text/problems.js";
import type { Document } from "../model/document.js";
import { fileKeys } from "../model/names.js";
import type { WrittenDocument } from "../model/written.js";
import { indexBy, join, type ReadPredictions, type Response, type WrittenPair } from "./responses.js";
import { hasWords, lackNames, pairWithoutNames } from "./unnamed.js";

export type ReadGold = GoldPart & { documents: Document[] };

export type DocumentPair = { part: string; gold: Document; predicted?: Document };

export type Pairing = {
  /** Every gold document of the parts that have predictions, in the order of the gold. */
  pairs: WrittenPair[];
  /** For each prediction file that paired, the parts that it answers. */
  answered: Map<ReadPredictions, Set<string>>;
  /** The documents of those files that answer nothing. */
  extras: WrittenDocument[];
};

type Index = Map<string, WrittenPair[]>;

const MAX_KEYS = 3;

/** Pairs documents within the files that are named for a part, and then what is left across all parts. */
export function pairDocuments(gold: ReadGold[], predictions: ReadPredictions[], problems: Problems): Pairing {
  const parts = gold.map((source) => ({
    source,
    pairs: source.documents.map((document): WrittenPair => ({ part: source.part, gold: document })),
  }));
  const all = parts.flatMap(({ pairs }) => pairs);
  const byName = indexBy(all, (pair) => pair.gold.keys);
  const byFile = indexBy(
    parts.flatMap(({ source, pairs }) => (pairs.length === 1 ? [{ source, pair: pairs[0] }] : [])),
    ({ source }) => fileKeys(source),
  );
  const byFileName: Index = new Map([...byFile].map(([key, found]) => [key, found.map(({ pair }) => pair)]));
  const responses = predictions.flatMap((source) =>
    source.documents.map((document): Response => ({ source, document })),
  );
  const named = indexBy(responses, ({ source }) => (source.part === undefined ? [] : [source.part]));

  const pairWithin = ({ source, pairs }: (typeof parts)[number], ofPart: Response[]): void => {
    pairByKeys(
      ofPart,
      indexBy(pairs, (pair) => pair.gold.keys),
      problems,
    );
    if (lackNames(ofPart, pairs)) pairWithoutNames(ofPart, pairs, problems);
    else if (pairs.length === 1 && ofPart.length === 1 && !ofPart[0].pair)
      pairAnyway(ofPart[0], pairs[0], { source, byName }, problems);
  };
  for (const part of parts) pairWithin(part, named.get(part.source.part) ?? []);
  pairByKeys(responses, byName, problems);
  pairByKeys(responses, byFileName, problems);
  const open = new Map(
    parts.filter(({ pairs }) => !pairs.some(({ response }) => response)).map((part) => [part.source.part, part]),
  );
  for (const [name, ofPart] of byHeldName(responses, [...open.keys()])) {
    const part = open.get(name);
    if (part?.pairs.length === ofPart.length) pairWithin(part, ofPart);
  }
  const loose = responses.filter(({ source }) => source.part === undefined);
  // Several files have no order, but their words can show what each answers.
  const isOrdered = loose.every(({ source }) => source === loose[0].source);
  const haveWords = [...loose.map(({ document }) => document), ...all.map(({ gold }) => gold)].every(hasWords);
  if ((isOrdered || haveWords) && lackNames(loose, all)) pairWithoutNames(loose, all, problems);

  const answered = new Map<ReadPredictions, Set<string>>();
  for (const source of predictions) if (source.part !== undefined) answered.set(source, new Set([source.part]));
  for (const { source, pair } of responses) {
    if (pair) answered.set(source, (answered.get(source) ?? new Set<string>()).add(pair.part));
  }
  const leftOver = responses.filter(({ pair }) => !pair);
  for (const response of leftOver)
    reportLeftOver(response, [byName, byFileName], answered.has(response.source), problems);
  const extras = leftOver.filter(({ source }) => answered.has(source)).map(({ document }) => document);
  const answeredParts = new Set([...answered.values()].flatMap((names) => [...names]));
  return { pairs: all.filter(({ part }) => answeredParts.has(part)), answered, extras };
}

/** The responses of the files that have paired with nothing, by the part whose name their file's name holds. */
function byHeldName(responses: Response[], parts: string[]): Map<string, Response[]> {
  const unpaired = new Set(
    responses.map(({ source }) => source).filter(({ part, valid }) => part === undefined && valid),
  );
  for (const { source, pair } of responses) if (pair) unpaired.delete(source);
  const held = new Map([...unpaired].map((source) => [source, partInName(source.file.name, parts)]));
  return indexBy(responses, ({ source }) => [held.get(source) ?? []].flat());
}

/** All literal names pair before any looser reading of a name is tried. */
function pairByKeys(responses: Response[], index: Index, problems: Problems): void {
  for (let rank = 0; rank < MAX_KEYS; rank++) {
    for (const response of responses) {
      const { keys, name, place } = response.document;
      const [first, second] = response.pair ? [] : (index.get(keys[rank]) ?? []).filter((pair) => !pair.response);
      if (second) {
        const message = `the document ${quote(name)} could answer ${placeText(first.gold.place)} or ${placeText(second.gold.place)}. Name the file after its gold file, or give the documents distinct names.`;
        problems.error("ambiguous-document", place, message);
      }
      if (first) join(response, first);
    }
  }
}

/** Two files that pair, and hold one document each. Their words are compared later, where both have them. */
function pairAnyway(
  response: Response,
  pair: WrittenPair,
  gold: { source: GoldPart; byName: Index },
  problems: Problems,
): void {
  join(response, pair);
  const { keys, name, place } = response.document;
  const isNamedForFile = (file: PredictionFile, own: string[]): boolean =>
    fileKeys(file).some((key) => own.includes(key));
  if (isNamedForFile(gold.source, keys) || isNamedForFile({ file: response.source.file }, pair.gold.keys)) return;
  const [named] = keys.flatMap((key) => gold.byName.get(key) ?? []);
  if (named && !(hasWords(response.document) && hasWords(pair.gold))) {
    const message = `the file is named for ${pair.gold.place.file}, but its document ${quote(name)} for ${placeText(named.gold.place)}. Rename the one that is wrong.`;
    problems.error("document-name", place, message);
  } else {
    const message = `the document ${quote(name)} is scored against ${quote(pair.gold.name)} (${placeText(pair.gold.place)}), as each is alone in its file.`;
    problems.warn("document-name", place, message);
  }
}

function reportLeftOver({ source, document }: Response, indexes: Index[], inUse: boolean, problems: Problems): void {
  const other = indexes
    .flatMap((index) => document.keys.flatMap((key) => index.get(key) ?? []))
    .find(({ part }) => part === (source.part ?? part))?.response?.document;
  if (other) {
    const message = `the document ${quote(document.name)} is also answered at ${placeText(other.place)}. Remove one of the two.`;
    problems.error("repeated-document", document.place, message);
  } else if (inUse && !document.unnamed) {
    const message = `the gold has no document ${quote(document.name)}, so it is not scored.`;
    problems.warn("extra-document", document.place, message);
  }
}
