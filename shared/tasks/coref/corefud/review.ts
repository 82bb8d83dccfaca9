import type { Statistic } from "../../../statistics/evidence.js";
import type { InputFile } from "../../../text/input-file.js";
import type { Problems } from "../../../text/problems.js";
import { readConllu } from "../formats/conllu/index.js";
import { columnsOf, statisticOf } from "../metrics/count-table.js";
import type { ConlluDocument } from "../model/conllu-document.js";
import { runLimit } from "../model/limits.js";
import type { Source } from "../review/ground.js";
import { nodeTokens } from "./align/joint-nodes.js";
import { COUNT_TABLE } from "./counts.js";
import type { CorefudOptions } from "./options.js";
import { scoreDocument } from "./scored-document.js";

/** A CoNLL-U file's documents with their empty nodes among the tokens, for checking and correcting it. */
export async function conlluSources(
  file: InputFile,
  problems: Problems,
  room?: number,
): Promise<{ sources: Source[]; format: string }> {
  const { documents, readAs } = await readConllu(file, { problems, admit: runLimit(room) });
  const sources = documents.map((document) => ({ ...document, tokens: nodeTokens(document, document.emptyNodes) }));
  return { sources, format: readAs.format };
}

/** The counts of the CoNLL score with head matching, for two CoNLL-U documents with the same sentences and words. */
export function countByHeads(a: unknown, b: unknown, options: CorefudOptions): number[] | undefined {
  const [gold, predicted] = [a, b] as (ConlluDocument | undefined)[];
  const layoutOf = ({ words }: ConlluDocument): string => `${words.sentences} ${words.text}`;
  if (!gold?.words || !predicted?.words || layoutOf(gold) !== layoutOf(predicted)) return undefined;
  const { counts } = scoreDocument({ part: "", gold, predicted }, options);
  const all = columnsOf(COUNT_TABLE);
  return (statisticOf(COUNT_TABLE, "head.conll") as Statistic).columns.map((column) => counts[all.indexOf(column)]);
}
