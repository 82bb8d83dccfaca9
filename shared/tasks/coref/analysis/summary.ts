import type { PartEvidence } from "../../../statistics/evidence.js";
import type { JobLog } from "../../scorer.js";
import { byPart } from "../../scorer.js";
import { chainErrors } from "./chain-errors.js";
import { missesOfPart, partEvidence } from "./evidence.js";
import type { JudgedDocument } from "./judged-document.js";
import { listDocuments } from "./listing.js";
import { mentionErrors } from "./mention-errors.js";
import type { CorefAnalysis } from "./schema.js";

/** A document's scores take 5 KB of a report. */
const MAX_LISTED_DOCUMENTS = 10_000;

export type Summary<Scores> = {
  fields: {
    total: Scores;
    parts: Record<string, Scores>;
    documents: { name: string; part: string; scores: Scores }[];
    analysis: CorefAnalysis;
  };
  evidence: Map<string, PartEvidence>;
};

type Totalling<Scored, Scores> = {
  /** The names of a document's counts. */
  columns: string[];
  scoresOf: (documents: Scored[]) => Scores;
  /** In the gold, with or without predictions. */
  partCount: number;
};

/** A run's scores, analysis and evidence, from the scored documents of each part. */
export function summarize<Scored extends JudgedDocument, Scores>(
  scored: Map<string, Scored[]>,
  { columns, scoresOf, partCount }: Totalling<Scored, Scores>,
  { problems, newCollector, skipMisses }: JobLog,
): Summary<Scores> {
  if (newCollector) listDocuments(scored.values(), newCollector());
  const all = [...scored.values()].flat();
  if (all.length > MAX_LISTED_DOCUMENTS) {
    const message = `all ${all.length} documents count, but only the first ${MAX_LISTED_DOCUMENTS} are listed with their own scores.`;
    problems.warn("many-documents", { file: all[0].gold.place.file }, message);
  }
  const misses = skipMisses ? 0 : missesOfPart(partCount);
  const { parts, evidence } = byPart(
    [...scored].map(([part, documents]) => [
      part,
      { scores: scoresOf(documents), evidence: partEvidence(documents, misses, columns) },
    ]),
  );
  const documents = all
    .slice(0, MAX_LISTED_DOCUMENTS)
    .map((document) => ({ name: document.gold.name, part: document.part, scores: scoresOf([document]) }));
  const analysis = { ...mentionErrors(all), ...chainErrors(all) };
  return { fields: { total: scoresOf(all), parts, documents, analysis }, evidence };
}
