import { type Place, type Problems, plural } from "../../../text/problems.js";
import type { ConlluDocument } from "./document.js";
import { hasDependencies } from "./match/zeros.js";
import type { CorefudOptions } from "./options.js";

/** A shared task's blind files look just like its gold. */
export function warnOfBlindGold(documents: ConlluDocument[], problems: Problems): void {
  if (documents.some(({ mentions }) => mentions.length > 0)) return;
  const message =
    "the gold has no mentions, so every score is 0. If this is a blind file, give the annotated one, or check the predictions with spantally validate --gold.";
  problems.warn("no-mentions", { file: documents[0].place.file }, message);
}

/** A resolver may write its chains under another name in MISC, where they are not read. */
export function warnOfEmptyResponse(documents: ConlluDocument[], problems: Problems): void {
  if (documents.some(({ mentions }) => mentions.length > 0)) return;
  const message =
    'the file has no mentions. Only "Entity=" brackets in the MISC column are read: write the chains as those, or in another format.';
  problems.warn("no-mentions", { file: documents[0].place.file }, message);
}

/** Some corpora come as a file for each document, and the mean of documents is no figure that anyone publishes. */
export function warnOfLoneDocuments(datasets: { gold: { place: Place } }[][], problems: Problems): void {
  if (datasets.length < 2 || datasets.some((documents) => documents.length > 1)) return;
  const message = `each gold file is a dataset, and each of these ${datasets.length} holds one document, so the headline is a mean of documents. To score them as one dataset, join each side's files into one, or go by the pooled CoNLL score in the table of metrics.`;
  problems.warn("file-for-each-document", { file: datasets[0][0].gold.place.file }, message);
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
