import type { Piece } from "../../../spans/spans.js";
import { offsetIn } from "../../../spans/written-offset.js";
import { FieldCache } from "../../../text/field-cache.js";
import type { Line } from "../../../text/line.js";
import { quote } from "../../../text/problems.js";
import { isLabel, UNLABELLED } from "../labels.js";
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

const confidenceOf = (written: string): number | undefined =>
  written.trim() && Number.isFinite(Number(written)) ? Number(written) : undefined;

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
    if (pieces && text) spans.texts.set(span, text);
    if (ids?.trim()) spans.set("link", span, parseCompositeLink(ids));
    if (confidence) spans.set("confidence", span, confidenceOf(confidence));
  }
}

/** The cell of a row that has each part of a mention, or -1. */
export type MentionCells = Record<"start" | "end" | "label" | "text" | "link" | "confidence", number>;

/** Adds the mentions that rows hold. Each label and id is decoded only once, and a text not at all. */
export class MentionRows {
  private readonly labels = new FieldCache((text) => (isLabel(text.trim()) ? this.out.label(text.trim()) : undefined));
  private readonly links = new FieldCache((text) => (text.trim() ? parseCompositeLink(text) : undefined));

  constructor(
    private readonly out: Writer,
    private readonly cells: MentionCells,
  ) {}

  /** Gives `false`, and adds nothing, unless the row has offsets and a label that can be read. */
  addPlain(row: Line): boolean {
    const { cells } = this;
    const { spans } = this.out.batch;
    const start = offsetIn(row, cells.start);
    const end = offsetIn(row, cells.end);
    const label = Number.isNaN(start + end) || !row.has(cells.label) ? undefined : this.labels.get(row, cells.label);
    if (label === undefined) return false;
    const span = spans.add(start, end, label);
    spans.set("line", span, row.number);
    if (row.has(cells.text)) spans.texts.setAt(span, row, row.bounds[2 * cells.text], row.bounds[2 * cells.text + 1]);
    if (row.has(cells.link)) spans.set("link", span, this.links.get(row, cells.link));
    if (row.has(cells.confidence)) spans.set("confidence", span, confidenceOf(row.field(cells.confidence)));
    return true;
  }

  /** Adds any other row's mention, or records what is wrong with it. */
  addOther(row: Line): void {
    const { start, end, label, text, link, confidence } = this.cells;
    addMention(this.out, {
      pieces: start < 0 && row.has(text) ? undefined : [[offsetIn(row, start), offsetIn(row, end)]],
      label: label < 0 ? UNLABELLED : row.cell(label),
      line: row.number,
      text: row.cell(text),
      ids: row.cell(link),
      confidence: row.cell(confidence),
    });
  }
}
