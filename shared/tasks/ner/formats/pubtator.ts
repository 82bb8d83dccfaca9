import { spaceAt } from "../../../spans/characters.js";
import { offsetIn } from "../../../spans/written-offset.js";
import { BAR, HASH, TAB } from "../../../text/bytes.js";
import { Cells } from "../../../text/cells.js";
import type { Line } from "../../../text/line.js";
import { quote } from "../../../text/problems.js";
import { scanChunks } from "../../../text/scanner.js";
import { asUtf8 } from "../../../text/utf8.js";
import type { NerFormat } from "../reader/format.js";
import type { Writer } from "../reader/writer.js";
import { MentionRows } from "./mention.js";

/** As in `26094 CID D008750 D003866`, with two more cells at most. An entity whose start is `NaN` or the like is none. */
export const RELATION =
  /^[^\t]+\t(?!(nan|n\/?a|null|inf(inity)?|none\tnone|[^\t]* \d+)\t)\p{L}[^\t]*(\t[^\t]+){2}(\t[^\t]*){0,2}\t*$/iu;
/** What an entity's line leaves in the text above it when the line end between them is lost. */
const JOINED_ENTITY = /\t\d+\t\d+\t/;
const ASTRAY = "is not below its own document's title. Put each line there, and give it that title's id.";
const NO_ENTITY =
  "is no entity. Write the document's id, the start, the end, the text and the label, with tabs between.";

const CELLS = { start: 1, end: 2, text: 3, label: 4, link: 5, confidence: 6 };
/** In a section's line, `1|t|Title`: the letter between the bars. */
const [TITLE, ABSTRACT] = Buffer.from("ta");

/** PubTator's format, as BC5CDR, NCBI Disease, MedMentions and BioRED have it. */
export const pubtator: NerFormat = {
  name: "pubtator",
  sign: "it starts with a title, as in 1|t|Title",
  fits: ({ rows: [first, second] }) =>
    /^\d+\|t\|/.test(first?.text ?? "") ||
    (/^[^\s|]+\|t\|/.test(first?.text ?? "") && /^[^\s|]+\|a\|/.test(second?.text)),
  pairsById: true,
  plan: () => ({ offsets: { unit: "characters" } }),

  async read(file, out) {
    const documents = new Documents(out);
    const row = new Cells();
    await scanChunks(file, true, row, (bytes, start, end, lineEnd) => {
      for (let at = start; at < end; at = row.end + 1) {
        while (bytes[at] !== lineEnd && spaceAt(bytes, at) > 0) at += spaceAt(bytes, at);
        row.split(bytes, at, TAB, lineEnd).number++;
        if (row.has(0)) documents.read(row);
      }
      return true;
    });
    documents.close();
  },
};

/** The place of the bar after a section's id, or -1 in any other line. */
function barIn({ bytes, start, bounds, count }: Line): number {
  const end = bounds[2 * count - 1];
  let at = start;
  while (at < end && bytes[at] !== BAR && spaceAt(bytes, at) === 0) at++;
  const isNamed = at > start && bytes[at] === BAR && (bytes[at + 1] === TITLE || bytes[at + 1] === ABSTRACT);
  return isNamed && (at + 2 === end || bytes[at + 2] === BAR) ? at : -1;
}

class Documents {
  private open: { id: Buffer; line: number; hasAbstract: boolean } | undefined;
  private readonly mentions: MentionRows;

  constructor(private readonly out: Writer) {
    this.mentions = new MentionRows(out, CELLS);
  }

  read(row: Line): void {
    const bar = barIn(row);
    if (bar >= 0) this.readSection(row, bar);
    else if (row.initial(0) !== HASH) this.readAnnotation(row);
  }

  close(): void {
    if (this.open === undefined) return;
    this.out.batch.setId(this.open.id.toString());
    this.out.endSpans(this.open.line);
  }

  private readSection(row: Line, bar: number): void {
    const id = row.bytes.subarray(row.start, bar);
    const body = row.bytes.subarray(bar + 3, row.bounds[2 * row.count - 1]);
    if (row.count > 1 && JOINED_ENTITY.test(body.toString()))
      this.refuse(row, "has an entity at its end. Give each entity a line of its own.");
    if (row.bytes[bar + 1] === TITLE) {
      this.close();
      this.open = { id: Buffer.from(id), line: row.number, hasAbstract: false };
    } else if (this.open?.id.equals(id)) {
      if (this.open.hasAbstract) this.refuse(row, "is the document's second abstract. Join the two.");
      this.open.hasAbstract = true;
    } else {
      if (row.initial(0) !== HASH) this.refuse(row, ASTRAY);
      return;
    }
    this.out.batch.addText(asUtf8(body));
  }

  private readAnnotation(row: Line): void {
    const { open, mentions } = this;
    const isInPlace = open !== undefined && row.equals(0, open.id, 0, open.id.length);
    if (isInPlace && mentions.addPlain(row)) return;
    const isRelation = Number.isNaN(offsetIn(row, CELLS.start)) && RELATION.test(row.text());
    if (row.count <= CELLS.label && !isRelation) this.refuse(row, NO_ENTITY);
    else if (!isInPlace) this.refuse(row, ASTRAY);
    else if (!isRelation) mentions.addOther(row);
  }

  private refuse(row: Line, fault: string): void {
    this.out.problems.error("bad-span", this.out.place(row.number), `${quote(row.text())} ${fault}`);
  }
}
