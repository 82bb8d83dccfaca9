import type { DocumentPair } from "./align/pair-documents.js";
import type { JudgedDocument } from "./analysis/judged-document.js";
import { countDocument } from "./counts.js";
import { matchMentions } from "./match/matchings.js";
import { indexed } from "./model/indexed.js";

/** A gold document without a response is scored against an empty one. */
export function scoreDocument(pair: DocumentPair): JudgedDocument {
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
  };
}
