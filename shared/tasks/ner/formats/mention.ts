import type { Piece } from "../../../spans/spans.js";
import { quote } from "../../../text/problems.js";
import { isLabel } from "../labels.js";
import { parseCompositeLink } from "../links.js";
import type { Writer } from "../reader/writer.js";

/** An entity as the formats have it that keep their annotations apart from the text. An empty string says nothing. */
export type Mention = {
  /** Without them, its text is looked for. */
  pieces?: Piece[];
  label: string;
  line: number;
  text?: string;
  /** `D1|D2` is both ids. */
  ids?: string;
  confidence?: string;
};

const isUnread = (piece: Piece): boolean => Number.isNaN(piece[0] + piece[1]);

/** Adds it to the open unit, or records what is wrong with it. */
export function addMention(out: Writer, { pieces, label, line, text, ids, confidence }: Mention): void {
  const name = label.trim();
  const fault =
    pieces?.length === 0 || pieces?.some(isUnread)
      ? "has no offsets that can be read. Write each as a whole number, 0 or more."
      : !isLabel(name) &&
        `has ${name === "" ? "no label" : `the label ${quote(label)}`}. Give it one, such as Disease.`;
  if (fault) out.problems.error("bad-span", out.place(line), `the entity${text ? ` ${quote(text)}` : ""} ${fault}`);
  else {
    const { spans } = out.batch;
    const span = pieces ? spans.addPieces(pieces, out.label(name)) : spans.addString(text ?? "", out.label(name));
    spans.set("line", span, line);
    if (text) spans.set("text", span, text);
    if (ids?.trim()) spans.set("link", span, parseCompositeLink(ids));
    if (confidence?.trim() && Number.isFinite(Number(confidence))) spans.set("confidence", span, Number(confidence));
  }
}
