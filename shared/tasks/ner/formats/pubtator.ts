import type { Piece } from "../../../spans/spans.js";
import { offsetOf } from "../../../spans/written-offset.js";
import { quote } from "../../../text/problems.js";
import { scanUntrimmed } from "../../../text/scanner.js";
import { splitAt } from "../../../text/split.js";
import type { NerFormat } from "../reader/format.js";
import { addMention } from "./mention.js";

/** A document's id, `t` for its title or `a` for its abstract, and the text. */
const SECTION = /^([^\s|]+)\|([ta])(?:\|(.*))?$/s;
/** As in `26094 CID D008750 D003866`, with two more cells at most. An entity whose start is `NaN` or the like is none. */
export const RELATION =
  /^[^\t]+\t(?!(nan|n\/?a|null|inf(inity)?|none\tnone|[^\t]* \d+)\t)\p{L}[^\t]*(\t[^\t]+){2}(\t[^\t]*){0,2}\t*$/iu;
/** What an entity's line leaves in the text above it when the line end between them is lost. */
const JOINED_ENTITY = /\t\d+\t\d+\t/;
const ASTRAY = "is not below its own document's title. Put each line there, and give it that title's id.";

type Document = { id: string; line: number; title: string; abstract?: string };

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
    let open: Document | undefined;
    function close(): void {
      if (open === undefined) return;
      out.batch.setId(open.id);
      out.batch.setText(open.abstract === undefined ? open.title : `${open.title} ${open.abstract}`);
      out.endSpans(open.line);
    }

    const refuse = (written: string, line: number, fault: string): void =>
      out.problems.error("bad-span", out.place(line), `${quote(written)} ${fault}`);

    function readSection([written, id, section, body = ""]: string[], line: number): void {
      if (JOINED_ENTITY.test(body))
        refuse(written, line, "has an entity at its end. Give each entity a line of its own.");
      if (section === "t") {
        close();
        open = { id, line, title: body };
      } else if (open?.id === id) {
        if (open.abstract !== undefined) refuse(written, line, "is the document's second abstract. Join the two.");
        open.abstract = body;
      } else if (!id.startsWith("#")) refuse(written, line, ASTRAY);
    }

    function readAnnotation(written: string, line: number): void {
      const { 0: id, 1: start, 2: end, 3: text, 4: label, 5: ids, 6: confidence } = splitAt(written, "\t");
      const piece: Piece = [offsetOf(start), offsetOf(end)];
      const isRelation = Number.isNaN(piece[0]) && RELATION.test(written);
      if (label === undefined && !isRelation)
        refuse(
          written,
          line,
          "is no entity. Write the document's id, the start, the end, the text and the label, with tabs between.",
        );
      else if (open?.id !== id) refuse(written, line, ASTRAY);
      else if (!isRelation) addMention(out, { pieces: [piece], label, line, text, ids, confidence });
    }

    await scanUntrimmed(file, (row, line) => {
      const written = row.trimStart();
      const section = SECTION.exec(written);
      if (section) readSection(section, line);
      else if (written !== "" && !written.startsWith("#")) readAnnotation(written, line);
    });
    close();
  },
};
