import type { Side } from "../scorer.js";
import type { DocumentPair } from "./align/pair-documents.js";
import type { JudgedDocument } from "./analysis/judged-document.js";
import { countDocument } from "./counts.js";
import { matchMentions } from "./match/matchings.js";
import type { Document } from "./model/document.js";
import { indexed } from "./model/indexed.js";

/** A document without a response has no `offsets`, as it cannot show how they were meant. */
export type ScoredDocument = JudgedDocument & { offsets: Partial<Record<Side, Document["offsets"]>> };

/** A gold document without a response is scored against an empty one. */
export function scoreDocument(pair: DocumentPair): ScoredDocument {
  const gold = indexed(pair.gold);
  const predicted = indexed(pair.predicted ?? { ...pair.gold, mentions: [], chains: [] });
  const matches = matchMentions(gold, predicted);
  const counts = countDocument(gold, predicted, matches);
  return {
    part: pair.part,
    gold,
    predicted,
    correct: matches.exact,
    near: matches.overlap,
    counts,
    offsets: pair.predicted ? { gold: pair.gold.offsets, predictions: pair.predicted.offsets } : {},
  };
}
