import { isUtf8 } from "node:buffer";
import type { Counting } from "../../../spans/offsets.js";
import type { Unit } from "../../../spans/unit.js";
import type { Problems } from "../../../text/problems.js";

/** Tokens and bytes can be counted in any encoding, but characters cannot, nor can strings be found. */
export function checkEncoding(gold: Unit, predicted: Unit, { counted }: Counting, problems: Problems): void {
  const { tokens } = gold;
  if (tokens === undefined || predicted.isTagged || predicted.first === predicted.last || problems.errorCount > 0)
    return;
  const needsCharacters = predicted.hasStrings() || counted === "characters" || counted === "utf16";
  if (!needsCharacters || isUtf8(tokens.bytes.subarray(tokens.start, tokens.start + tokens.length))) return;
  const remedy = "Save the file as UTF-8. For one in Latin-1, `iconv -f latin1 -t utf-8` does that.";
  const message = `this sentence is not in UTF-8, so the predictions cannot be placed on its characters. ${remedy}`;
  problems.error("not-utf8", gold.place(), message);
}
