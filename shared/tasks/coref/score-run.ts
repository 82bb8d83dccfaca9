import type { Job, JobLog } from "../scorer.js";
import { loadPairs } from "./align/load.js";
import type { DocumentPair } from "./align/pair-documents.js";
import type { JudgedDocument } from "./analysis/judged-document.js";
import { type Summary, summarize } from "./analysis/summary.js";
import { COLUMNS, scoresOf } from "./counts.js";
import { doubtBlindGold, warnOfSingletons } from "./hints.js";
import type { CorefOptions } from "./model/options.js";
import type { CorefScores } from "./schema.js";
import { scoreDocument } from "./scored-document.js";

export type CorefResult = Summary<CorefScores>;

/** Scores every metric under every matching. Gives nothing, or throws `InputError`, if an input is bad. */
export async function scoreCoref(
  job: Job,
  options: CorefOptions,
  log: JobLog,
  { room, allowBlind }: { room?: number; allowBlind?: boolean } = {},
): Promise<CorefResult | undefined> {
  const pairs = await loadPairs(job, options, log, room);
  if (pairs === undefined) return undefined;
  const scored = scoreByPart(pairs);
  const all = [...scored.values()].flat();
  if (!allowBlind) doubtBlindGold(all, options, log.problems);
  warnOfSingletons(all, log.problems);
  const pooled = (documents: JudgedDocument[]): CorefScores => scoresOf(documents.map(({ counts }) => counts));
  return summarize(scored, { columns: COLUMNS, scoresOf: pooled, partCount: job.gold.length }, log);
}

/** A part's documents are in the order of their names or, without names, of the file. */
function scoreByPart(pairs: DocumentPair[]): Map<string, JudgedDocument[]> {
  const parts = new Map<string, DocumentPair[]>();
  for (const pair of pairs) {
    if (!parts.has(pair.part)) parts.set(pair.part, []);
    parts.get(pair.part)?.push(pair);
  }
  const scoreAll = (own: DocumentPair[]): JudgedDocument[] =>
    (own[0].gold.unnamed ? own : own.sort((a, b) => (a.gold.name < b.gold.name ? -1 : 1))).map(scoreDocument);
  return new Map([...parts].map(([part, own]) => [part, scoreAll(own)]));
}
