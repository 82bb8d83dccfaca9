import { listed, type Place, type Problems, placeText, plural, quote } from "../../../text/problems.js";
import { theOption, turnOn } from "../model/advice.js";
import type { Document } from "../model/document.js";
import type { CorefOptions } from "../model/options.js";

type Named = Pick<Document, "name" | "place">;

const MOST_NAMED = 5;

/**
 * Gold documents without a response are refused, as a run that broke off would pass for a weak one. `extra` is a
 * predicted document that answers nothing, and so may be one of them under another name.
 */
export function reportMissing(
  missing: Named[],
  place: Place,
  { pad }: CorefOptions,
  problems: Problems,
  extra?: Named,
): void {
  if (missing.length === 0) return;
  const names = listed(
    missing.map(({ name }) => quote(name)),
    MOST_NAMED,
  );
  const found = `the predictions lack ${plural(missing.length, "document")} of the gold (${placeText(missing[0].place)}): ${names}.`;
  if (pad) {
    problems.warn("missing-document", place, `${found} Each is scored as empty.`);
  } else if (extra) {
    const message = `${found} They have ${quote(extra.name)} (${placeText(extra.place)}), which the gold lacks. Give each document the gold's name and part number.`;
    problems.error("missing-document", place, message);
  } else {
    const message = `${found} Add each, with or without mentions, or set ${theOption("pad")} to score them as empty.`;
    problems.error("missing-document", place, message, [turnOn("pad")]);
  }
}
