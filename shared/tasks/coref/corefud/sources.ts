import type { InputFile } from "../../../text/input-file.js";
import type { Problems } from "../../../text/problems.js";
import { readConllu } from "../formats/conllu/index.js";
import { runLimit } from "../model/limits.js";
import type { Source } from "../review/ground.js";
import { nodeTokens } from "./align/joint-nodes.js";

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
