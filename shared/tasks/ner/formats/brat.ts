import { type BratDocument, isBratLine, readBratDocuments } from "../../../inputs/documents.js";
import { Field } from "../../../spans/batch.js";
import { countingOf } from "../../../spans/offsets.js";
import { textAt } from "../../../spans/span-text.js";
import type { Piece } from "../../../spans/spans.js";
import { Text } from "../../../spans/text.js";
import { offsetOf } from "../../../spans/written-offset.js";
import { InputError, quote } from "../../../text/problems.js";
import { isLabel } from "../labels.js";
import { most } from "../plan/thresholds.js";
import type { NerFormat } from "../reader/format.js";
import type { Writer } from "../reader/writer.js";

/** An id, a label, pieces such as `0 5;12 16`, and the text. An editor may have turned the tabs into spaces. */
const ENTITY = /^T\S*[ \t]+(\S+) +(\d{1,9}) +(\d{1,9})((?: *; *\d{1,9} +\d{1,9})*)(?:[ \t]+(.*))?$/s;

/** By its id, or by its label and offsets. An entity's text may run on over a line end, so a T alone is not enough. */
const MEANT_AS_ENTITY = /^T\d|^T\S*\t|^[^\t]*\t\S+ \d+ \d+[\t;]/;

/** brat's standoff format (https://brat.nlplab.org/standoff.html): `x.ann` beside its `x.txt`. */
export const brat: NerFormat = {
  name: "brat",
  sign: "it is a folder of .ann files, or most of its lines are brat's",
  fits: ({ lines }) => lines[0]?.text.startsWith('{"brat":') || most(lines, ({ text }) => isBratLine(text)),
  pairsById: true,
  isFolder: true,
  plan: () => ({ offsets: { unit: "characters" } }),

  read: (file, out) =>
    readBratDocuments(file, (document, line) => {
      if (document.text === undefined && out.context.side === "gold" && /\.a[12](\.gz)?$/i.test(document.name)) {
        const message =
          "BioNLP's files are brat's under another name: save the T lines to be scored as x.ann beside x.txt, and give their folder.";
        throw new InputError("no-text", { file: document.name }, message);
      }
      addSpans(document, out);
      out.batch.setId(document.id);
      out.batch.openNotes.file = document.name;
      if (document.text !== undefined) out.batch.setText(asAnnotated(document.text, out));
      out.endSpans(line);
    }),
};

const pieceOf = (written: string): Piece => written.trim().split(/ +/).map(Number) as unknown as Piece;

function addSpans({ name, annotations }: BratDocument, out: Writer): void {
  const { spans } = out.batch;
  const lines = annotations.split(annotations.includes("\r") ? /\r\n?|\n/ : "\n");
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at].trim();
    const { 1: written = "", 2: start, 3: end, 4: more, 5: text } = ENTITY.exec(line) ?? [];
    if (isLabel(written)) {
      const label = out.label(written);
      const span =
        more === ""
          ? spans.add(offsetOf(start), offsetOf(end), label)
          : spans.addPieces(`${start} ${end}${more}`.split(";").map(pieceOf), label);
      spans.set("text", span, text);
      spans.set("line", span, at + 1);
    } else if (MEANT_AS_ENTITY.test(line)) {
      const message = `${quote(line)} is not an entity. Write its id, a tab, its label, start and end, a tab and its text.`;
      out.problems.error("bad-span", { file: name, line: at + 1 }, message);
    }
  }
}

/** Git and editors change line ends and byte-order marks, which moves every offset after them. The first form wins a tie. */
function asAnnotated(text: string, { batch }: Writer): string {
  const { spans } = batch;
  if (![..."\r\n\uFEFF"].some((sign) => text.includes(sign))) return text;
  const all = Array.from({ length: spans.length - batch.openAt(Field.spans) }, (_, at) => spans.length - 1 - at);
  const misfitsIn = (form: string, some: number[]): number => {
    const counted = Text.of(form);
    return some.filter(
      (span) =>
        textAt(counted, countingOf("characters"), spans, span).replace(/\s/g, " ") !== spans.extras.text?.[span],
    ).length;
  };
  // If the last entity is in its place, nothing before it has moved.
  if (misfitsIn(text, all.sort((a, b) => spans.end[b] - spans.end[a]).slice(0, 1)) === 0) return text;
  const withLf = text.replace(/\r\n?/g, "\n");
  const forms = [
    ...new Set([text, withLf, withLf.replaceAll("\n", "\r\n")].flatMap((form) => [form, form.replace(/^\uFEFF/, "")])),
  ];
  const misfits = forms.map((form) => misfitsIn(form, all));
  return forms[misfits.indexOf(Math.min(...misfits))];
}
