import { withoutSpace } from "../../../spans/characters.js";
import { type Problems, plural } from "../../../text/problems.js";
import type { Document } from "../model/document.js";
import { docKeyKeys } from "../model/names.js";
import { joinedText } from "../model/tokens.js";
import { indexBy, join, type Response, type WrittenPair } from "./responses.js";

/** Whether either side has no names, and no name has paired any of them. */
export function lackNames(responses: Response[], pairs: WrittenPair[]): boolean {
  if (responses.length === 0 || responses.some(({ pair }) => pair) || pairs.some(({ response }) => response))
    return false;
  return responses.every(({ document }) => document.unnamed) || pairs.every(({ gold }) => gold.unnamed);
}

/** By their words; else by the values of keys that sound like ids; else by position. */
export function pairWithoutNames(responses: Response[], pairs: WrittenPair[], problems: Problems): void {
  // A file with errors lacks the documents that have them.
  if (responses.some(({ source }) => !source.valid) || pairAllBy(textKeys, responses, pairs)) return;
  if (!pairAllBy(likelyKeys, responses, pairs)) pairByPosition(responses, pairs, problems);
  for (const pair of pairs) pair.guessed = true;
}

type Keyed = Pick<Document, "keys" | "likelyName" | "tokens" | "text">;

export function textKeys({ tokens, text }: Keyed): string[] {
  return [tokens && joinedText(tokens), text].flatMap((words) => (words ? withoutSpace(words) : []));
}

const likelyKeys = ({ keys, likelyName }: Keyed): string[] => (likelyName ? docKeyKeys(likelyName) : keys);

/** Pairs the responses only if each finds a gold document of its own. Those with equal keys pair in their order. */
function pairAllBy(keysOf: (document: Keyed) => string[], responses: Response[], pairs: WrittenPair[]): boolean {
  const index = indexBy(pairs.toReversed(), ({ gold }) => keysOf(gold));
  const found = new Set<WrittenPair>();
  for (const { document } of responses) {
    const candidates = keysOf(document).map((key) => index.get(key));
    const pair = candidates.find((list) => list?.length)?.pop();
    if (pair === undefined || found.has(pair)) return false;
    found.add(pair);
  }
  for (const [at, pair] of [...found].entries()) join(responses[at], pair);
  return true;
}

export const hasWords = ({ tokens, text }: Keyed): boolean => tokens !== undefined || text !== undefined;

function pairByPosition(responses: Response[], pairs: WrittenPair[], problems: Problems): void {
  const [{ document }] = responses;
  if (responses.length !== pairs.length) {
    const message = `documents without names pair by position, but the predictions have ${plural(responses.length, "document")} and the gold ${pairs.length}. Give one for each gold document, in its order, or name them with doc_key.`;
    problems.error("document-count", document.place, message);
    return;
  }
  for (const [at, response] of responses.entries()) join(response, pairs[at]);
  const spansFiles = pairs.some(({ part }) => part !== pairs[0].part);
  if (spansFiles && !(hasWords(document) && hasWords(pairs[0].gold))) {
    const message =
      "neither names nor words show which of the gold's files each document answers. Give each a doc_key, or join the gold's files in the order of the predictions.";
    problems.error("document-order", document.place, message);
  }
}
