import type { HeadRow } from "../../../../text/scanner.js";
import type { Side } from "../../../scorer.js";
import type { Unread } from "../../model/document.js";

/** A cell that opens a mention. The parse and the named entities of CoNLL-2012 have letters after their brackets. */
const opensMention = (cell: string): boolean => /(^|[|)])\(([a-z]+-)?\d/.test(cell);

/** A column before the last that holds other brackets, as in a file that has the gold beside the predictions. */
export function otherBracketColumn(file: string, side: Side, head: HeadRow[], wordColumn: number): Unread | undefined {
  for (const { number, text } of head) {
    const cells = text.startsWith("#") ? [] : text.split(/[ \t]+/);
    const column = cells.findIndex((cell, at) => at > wordColumn && cell !== cells.at(-1) && opensMention(cell));
    if (column < 0) continue;
    const message = `column ${column + 1} holds other brackets. Only the last column is read: put the ${side === "gold" ? "gold" : "system"}'s brackets there, and remove the others.`;
    return { code: "other-column", place: { file, line: number }, message };
  }
  return undefined;
}
