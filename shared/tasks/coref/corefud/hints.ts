import { type Problems, plural } from "../../../text/problems.js";
import { BLIND_GOLD } from "../hints.js";
import type { ConlluDocument } from "../model/conllu-document.js";
import { hasDependencies } from "./match/zeros.js";
import type { CorefudOptions } from "./options.js";

/** A shared task's blind files look just like its gold. */
export function blindGoldMessage(documents: ConlluDocument[]): string | undefined {
  if (documents.some(({ mentions }) => mentions.length > 0)) return undefined;
  return `the gold has no mentions, so there is nothing to score against. ${BLIND_GOLD}`;
}

/** The official scorer crashes on such zeros. */
export function warnOfBareZeros(documents: ConlluDocument[], options: CorefudOptions, problems: Problems): void {
  if (options.zeros === "linear") return;
  const bare = documents
    .filter(({ emptyNodes }) => emptyNodes.length > 0)
    .flatMap(({ mentions }) => mentions.filter(({ zero }) => zero && !hasDependencies(zero)));
  if (bare.length === 0) return;
  const message = `DEPS is empty for ${plural(bare.length, "zero")}, first here. Such a zero matches only by its position. Give its parent and relation, as in "3:nsubj", or set the option zeros to linear.`;
  problems.warn("no-dependencies", { file: documents[0].place.file, line: bare[0].zero?.line }, message);
}
