import { sum } from "../../statistics/ratios.js";
import { type Problems, plural } from "../../text/problems.js";
import type { JudgedDocument } from "./analysis/judged-document.js";
import type { Indexed } from "./model/indexed.js";
import type { CorefOptions } from "./model/options.js";

export const BLIND_GOLD =
  "If this is a blind file, give the annotated one, or check the predictions against it with `spantally validate`.";

/** Gold with so many chains and no singleton leaves them out on purpose. */
const MIN_CHAINS = 50;

/** A shared task's blind files look just like its gold. */
export function doubtBlindGold(
  documents: JudgedDocument[],
  { dropSingletons }: CorefOptions,
  problems: Problems,
): void {
  if (documents.length === 0 || documents.some(({ gold }) => gold.mentions.length > 0)) return;
  const lacking = dropSingletons ? "chain of two or more mentions" : "mentions";
  const message = `the gold has no ${lacking}, so there is nothing to score against. ${BLIND_GOLD}`;
  problems.doubt("no-mentions", documents[0].gold.place, message);
}

export function warnOfSingletons(documents: JudgedDocument[], problems: Problems): void {
  const singletons = ({ sizes }: Indexed): number => sizes.filter((size) => size === 1).length;
  if (sum(documents.map(({ gold }) => gold.chains.length)) < MIN_CHAINS) return;
  if (documents.some(({ gold }) => gold.sizes.includes(1))) return;
  const having = documents.map(({ predicted }) => predicted).filter((predicted) => predicted.sizes.includes(1));
  if (having.length === 0) return;
  const [first] = having;
  const here = having.filter(({ place }) => place.file === first.place.file);
  const [inFile, inAll] = [here, having].map((some) => sum(some.map(singletons)));
  const others = inAll > inFile ? ` The other prediction files have ${inAll - inFile} more.` : "";
  const message = `this file has ${plural(inFile, "chain")} of one mention, and the gold has none.${others} They lower precision, as in the official scorers. To leave them out, set the option dropSingletons (--drop-singletons).`;
  problems.warn("singletons", { file: first.place.file }, message);
}
