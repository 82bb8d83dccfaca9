import { type BratDocument, isBratLine, readBratDocuments } from "../../../inputs/documents.js";
import { Field } from "../../../spans/batch.js";
import { countingOf } from "../../../spans/offsets.js";
import { textAt } from "../../../spans/span-text.js";
import type { Piece } from "../../../spans/spans.js";
import { Text } from "../../../spans/text.js";
import { CR, LF, SPACE, TAB } from "../../../text/bytes.js";
import { Cells } from "../../../text/cells.js";
import { InputError, type Place, quote } from "../../../text/problems.js";
import { asUtf8 } from "../../../text/utf8.js";
import { isLabel } from "../labels.js";
import { most } from "../plan/thresholds.js";
import type { NerFormat } from "../reader/format.js";
import type { Writer } from "../reader/writer.js";
import { MentionRows } from "./mention.js";

/** An id, a label, pieces such as `0 5;12 16`, and the text. An editor may have turned the tabs into spaces. */
const ENTITY = /^T\S*[ \t]+(\S+) +(\d{1,9}) +(\d{1,9})((?: *; *\d{1,9} +\d{1,9})*)(?:[ \t]+(.*))?$/s;

/** By its id, or by its label and offsets. An entity's text may run on over a line end, so a T alone is not enough. */
const MEANT_AS_ENTITY = /^T\d|^T\S*\t|^[^\t]*\t\S+ \d+ \d+[\t;]/;

/** Of a line just as brat writes an entity in one piece, once its second cell is divided at the spaces. */
const CELLS = { label: 1, start: 2, end: 3, text: 4, link: -1, confidence: -1 };
const LETTER_T = 0x54;

/** brat's standoff format (https://brat.nlplab.org/standoff.html): `x.ann` beside its `x.txt`. */
export const brat: NerFormat = {
  name: "brat",
  sign: "it is a folder of .ann files, or most of its lines are brat's",
  fits: ({ lines }) => lines[0]?.text.startsWith('{"brat":') || most(lines, ({ text }) => isBratLine(text)),
  pairsById: true,
  isFolder: true,
  plan: () => ({ offsets: { unit: "characters" } }),

  read(file, out) {
    const mentions = new MentionRows(out, CELLS);
    return readBratDocuments(file, (document, line) => {
      if (document.text === undefined && out.context.side === "gold" && /\.a[12](\.gz)?$/i.test(document.name)) {
        const message =
          "BioNLP's files are brat's under another name: save the T lines to be scored as x.ann beside x.txt, and give their folder.";
        throw new InputError("no-text", { file: document.name }, message);
      }
      addSpans(document, mentions, out);
      out.batch.setId(document.id);
      out.batch.openNotes.file = document.name;
      if (document.text !== undefined) out.batch.addText(asAnnotated(asUtf8(document.text), out));
      out.endSpans(line);
    });
  },
};

const pieceOf = (written: string): Piece => written.trim().split(/ +/).map(Number) as unknown as Piece;

function addSpans({ name, annotations }: BratDocument, mentions: MentionRows, out: Writer): void {
  const lines = annotations.includes(CR)
    ? Buffer.from(`${annotations.toString().replace(/\r\n?/g, "\n")}\n`)
    : Buffer.concat([annotations, Buffer.of(LF)]);
  const row = new Cells();
  for (let at = 0; at < lines.length; at = row.end + 1) {
    row.split(lines, at, TAB).number++;
    const isEntity = row.count === 3 && row.initial(0) === LETTER_T;
    if (isEntity) row.divideLastButOne(SPACE);
    const isPlain = isEntity && row.count === 5;
    if (!(isPlain && mentions.addPlain(row))) addOther(row.text().trim(), { file: name, line: row.number }, out);
  }
}

function addOther(line: string, place: Required<Place>, out: Writer): void {
  const { spans } = out.batch;
  const { 1: written = "", 2: start, 3: end, 4: more, 5: text } = ENTITY.exec(line) ?? [];
  if (isLabel(written)) {
    const span = spans.addPieces(`${start} ${end}${more}`.split(";").map(pieceOf), out.label(written));
    if (text !== undefined) spans.texts.set(span, text);
    spans.set("line", span, place.line);
  } else if (MEANT_AS_ENTITY.test(line)) {
    const message = `${quote(line)} is not an entity. Write its id, a tab, its label, start and end, a tab and its text.`;
    out.problems.error("bad-span", place, message);
  }
}

/** Git and editors change line ends and byte-order marks, which moves every offset after them. The first form wins a tie. */
function asAnnotated(bytes: Buffer, { batch }: Writer): Buffer {
  const { spans } = batch;
  const count = spans.length - batch.openAt(Field.spans);
  if (count === 0 || ![..."\r\n\uFEFF"].some((sign) => bytes.includes(sign))) return bytes;
  const all = Array.from({ length: count }, (_, at) => spans.length - 1 - at);
  const misfitsIn = (form: string | Buffer, some: number[]): number => {
    const counted = Text.of(form);
    return some.filter(
      (span) =>
        textAt(counted, countingOf("characters"), spans, span).replace(/\s/g, " ") !== spans.texts.get(span)?.trim(),
    ).length;
  };
  // If the last entity is in its place, nothing before it has moved.
  if (misfitsIn(bytes, [all.reduce((last, span) => (spans.end[span] > spans.end[last] ? span : last))]) === 0)
    return bytes;
  const text = bytes.toString();
  const withLf = text.replace(/\r\n?/g, "\n");
  const forms = [
    ...new Set([text, withLf, withLf.replaceAll("\n", "\r\n")].flatMap((form) => [form, form.replace(/^\uFEFF/, "")])),
  ];
  const misfits = forms.map((form) => misfitsIn(form, all));
  return Buffer.from(forms[misfits.indexOf(Math.min(...misfits))]);
}
