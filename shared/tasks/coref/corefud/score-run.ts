import type { InputFile } from "../../../text/input-file.js";
import type { Combined, Job, JobLog, Side } from "../../scorer.js";
import { summarize } from "../analysis/summary.js";
import { checkEmptyResponse, readConllu } from "../formats/conllu/index.js";
import { columnsOf, scoresByMatching } from "../metrics/count-table.js";
import type { ConlluDocument } from "../model/conllu-document.js";
import { runLimit } from "../model/limits.js";
import { pairWithOtherFormats, type ReadPart } from "./align/other-formats.js";
import { responsesTo } from "./align/pair-documents.js";
import { pairFiles } from "./align/pair-files.js";
import { COUNT_TABLE } from "./counts.js";
import { blindGoldMessage, warnOfBareZeros } from "./hints.js";
import type { CorefudOptions } from "./options.js";
import type { CorefudScores } from "./schema.js";
import { type ScoredDocument, scoreDocument } from "./scored-document.js";

type Settings = { options: CorefudOptions; allowBlind: boolean; room?: number };

/** Scores every dataset that has a response, one after another. What it gives holds only if no error was recorded. */
export async function scoreRun(
  job: Job,
  { options, allowBlind, room }: Settings,
  log: JobLog,
): Promise<Combined | undefined> {
  const { problems } = log;
  const limits = { gold: runLimit(room), predictions: runLimit(room) };
  const read = (file: InputFile, side: Side): Promise<ConlluDocument[] | undefined> =>
    problems.step(async (own) => {
      const { documents, readAs } = await readConllu(file, { problems: own, admit: limits[side] });
      log.readAs(file, side, readAs);
      const blind = side === "gold" && !allowBlind && blindGoldMessage(documents);
      if (blind) own.doubt("no-mentions", documents[0]?.place ?? { file: file.name, line: 1 }, blind);
      if (side === "predictions") await checkEmptyResponse(file, documents, own);
      warnOfBareZeros(documents, options, own);
      return documents;
    });

  const { conllu, others } = await pairFiles(job, options, problems);
  const scored = new Map(job.gold.map(({ part }): [string, ScoredDocument[]] => [part, []]));
  const unanswered: ReadPart[] = [];
  for (const { part, file } of job.gold) {
    const response = conllu.get(part);
    if (!response && others.length === 0) continue;
    const gold = await read(file, "gold");
    if (!response) {
      if (gold) unanswered.push({ part, file, documents: gold });
      continue;
    }
    log.answers(response, [part]);
    const predicted = await read(response, "predictions");
    if (!gold || !predicted) continue;
    await problems.attempt(async () => {
      const responses = responsesTo(gold, predicted, options, problems);
      scored.set(
        part,
        gold.map((document, at) => scoreDocument({ part, gold: document, predicted: responses[at] }, options)),
      );
    });
  }
  if (unanswered.length > 0) {
    const pairs = await pairWithOtherFormats(unanswered, others, options, log);
    for (const pair of pairs ?? []) scored.get(pair.part)?.push(scoreDocument(pair, options));
  }

  const answered = new Map([...scored].filter(([, documents]) => documents.length > 0));
  const summary = summarize(answered, { columns: columnsOf(COUNT_TABLE), scoresOf, partCount: job.gold.length }, log);
  for (const [part, { counts }] of summary.evidence) {
    if (summary.fields.parts[part].head) continue;
    for (const column of counts.columns.keys()) if (column.startsWith("head.")) counts.columns.delete(column);
  }
  return summary;
}

function scoresOf(documents: ScoredDocument[]): CorefudScores {
  const scores = scoresByMatching<CorefudScores>(
    COUNT_TABLE,
    documents.map(({ counts }) => counts),
  );
  const { head: _, ...withoutHeads } = scores;
  return documents.every(({ hasHeads }) => hasHeads) ? scores : withoutHeads;
}
