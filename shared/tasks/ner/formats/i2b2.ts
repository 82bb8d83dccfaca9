import type { Piece } from "../../../spans/spans.js";
import { offsetOf } from "../../../spans/written-offset.js";
import { InputError } from "../../../text/problems.js";
import { readXml } from "../../../text/xml.js";
import { isI2b2 } from "../../../text/xml-root.js";
import type { NerFormat } from "../reader/format.js";
import { addMention } from "./mention.js";

/** One document, as i2b2, n2c2, MEDDOCAN and the editor MAE write it: `TEXT`, and under `TAGS` an element for each span. */
export const i2b2: NerFormat = {
  name: "i2b2",
  sign: "it is XML that starts with TEXT or TAGS",
  fits: ({ lines }) => isI2b2(lines),
  plan: () => ({ offsets: { unit: "characters" } }),

  async read(file, out) {
    const seen = new Set<string>();
    await readXml(file, {
      textOf: ["TEXT"],
      close({ name, attributes, text, line }, ancestors) {
        if (ancestors.length === 1) {
          if (name === "TEXT" && seen.has(name))
            throw new InputError("bad-xml", out.place(line), "this is a second TEXT. Give each document its own file.");
          if (name === "TEXT") out.batch.setText(text);
          seen.add(name);
        }
        const pieces = ancestors[1]?.name === "TAGS" ? piecesOf(attributes) : undefined;
        const label = attributes.TYPE || attributes.type || name;
        if (pieces !== undefined)
          addMention(out, { pieces, label, line, text: attributes.text?.replaceAll(" ... ", " ") });
      },
    });
    out.endSpans(1);
    return { blindLine: seen.has("TAGS") ? undefined : 1 };
  },
};

/** There are none for a link between spans, or for what MAE says of the whole document, at -1. */
function piecesOf({ start, end, spans }: Record<string, string | undefined>): Piece[] | undefined {
  if ((spans ?? start ?? end) === undefined || spans === "-1~-1" || (start === "-1" && end === "-1")) return undefined;
  if (spans === undefined) return [[offsetOf(start), offsetOf(end)]];
  return spans
    .split(",")
    .map((piece) => piece.split("~"))
    .map(([from, to]) => [offsetOf(from), offsetOf(to)]);
}
