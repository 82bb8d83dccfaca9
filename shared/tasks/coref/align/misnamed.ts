import { type Problems, placeText, quote } from "../../../text/problems.js";
import { theOption, turnOn } from "../model/advice.js";
import { isLaterPart, secondPartKeys } from "../model/names.js";
import type { CorefOptions } from "../model/options.js";
import type { WrittenDocument } from "../model/written.js";
import type { Pairing } from "./pair-documents.js";
import { indexBy, type WrittenPair } from "./responses.js";
import { textKeys } from "./unnamed.js";

type Unchecked = WrittenPair & { document: WrittenDocument };

/** A response without tokens is never aligned with the gold's. These are the signs that its name paired it wrongly. */
export function doubtNames({ pairs, extras }: Pairing, { trustOffsets }: CorefOptions, problems: Problems): void {
  const unchecked = pairs.flatMap((pair): Unchecked[] => {
    const document = pair.response?.document;
    if (document === undefined || document.unnamed || document.tokens) return [];
    const isBorneOut = textKeys(document).some((words) => textKeys(pair.gold).includes(words));
    return isBorneOut ? [] : [{ ...pair, document }];
  });
  doubtOtherText(unchecked, pairs, problems);
  // Where the gold's own documents come in parts, as OntoNotes' do, a further part is one that it leaves out.
  if (!trustOffsets && !pairs.some(({ gold }) => isLaterPart(gold.keys))) doubtPieces(unchecked, extras, problems);
}

/** Its text is that of another gold document, as when records were numbered after a shuffle. */
function doubtOtherText(unchecked: Unchecked[], pairs: WrittenPair[], problems: Problems): void {
  if (!unchecked.some(({ document }) => document.text)) return;
  const byText = indexBy(pairs, ({ gold }) => textKeys(gold));
  for (const { document } of unchecked) {
    const other = byText.get(textKeys(document)[0])?.[0].gold;
    if (other === undefined) continue;
    const message = `the document ${quote(document.name)} has the text of the gold's ${quote(other.name)} (${placeText(other.place)}). Name each document as the gold does, or leave the names out to pair them by their words.`;
    problems.doubt("document-name", document.place, message);
    return;
  }
}

/** A long document was resolved in windows, `x_0`, `x_1` and so on, of which only the first would be scored. */
function doubtPieces(unchecked: Unchecked[], extras: WrittenDocument[], problems: Problems): void {
  if (extras.length === 0) return;
  const byKey = indexBy(extras, ({ keys }) => keys);
  for (const { gold, document } of unchecked) {
    const [next] = secondPartKeys(document.keys).flatMap((key) => byKey.get(key) ?? []);
    if (next === undefined) continue;
    const message = `the document ${quote(next.name)} seems to go on from ${quote(document.name)}, but the gold has ${quote(gold.name)} in one piece (${placeText(gold.place)}). Join the pieces, and count the offsets through the whole. If it is a document that the gold leaves out, set ${theOption("trustOffsets")}.`;
    problems.doubt("split-document", next.place, message, [turnOn("trustOffsets")]);
    return;
  }
}
