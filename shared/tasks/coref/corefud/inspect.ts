import { sum } from "../../../statistics/ratios.js";
import type { InputFile } from "../../../text/input-file.js";
import type { Inspection } from "../../scorer.js";
import { checkEmptyResponse, readConllu } from "../formats/conllu/index.js";
import { MAX_SAMPLES, samplesOf } from "../inspect.js";
import { comparePieces } from "../model/document.js";
import type { ReadContext } from "../model/written.js";
import { nodeTokens } from "./align/joint-nodes.js";
import { blindGoldMessage, warnOfBareZeros } from "./hints.js";
import type { CorefudOptions } from "./options.js";

/** Checks one file on its own, and shows its first entities. */
export async function inspectConllu(
  file: InputFile,
  context: ReadContext & { options: CorefudOptions },
): Promise<Inspection> {
  const { side, options, problems } = context;
  const { documents, readAs } = await readConllu(file, context);
  const blind = side === "gold" && blindGoldMessage(documents);
  if (blind) problems.warn("no-mentions", { file: file.name }, blind);
  if (side === "predictions") await checkEmptyResponse(file, documents, problems);
  warnOfBareZeros(documents, options, problems);
  const shown = documents
    .filter(({ chains }) => chains.length > 0)
    .slice(0, MAX_SAMPLES)
    .map((document) => ({
      ...document,
      keys: [],
      tokens: nodeTokens(document, document.emptyNodes),
      mentions: document.mentions.toSorted((a, b) => comparePieces(a.pieces, b.pieces)),
    }));
  return {
    units: documents.length,
    tokens: sum(documents.map(({ words }) => words.count)),
    items: sum(documents.map(({ mentions }) => mentions.length)),
    readAs,
    samples: samplesOf(shown),
  };
}
