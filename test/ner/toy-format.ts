import { scanLines } from "../../shared/text/scanner.js";

/** A whole format, which pairs by id. A line is `@id | text | start end label | …`, in characters. */
export const bars = {
  name: "bars",
  sign: "its lines start with @ and an id",
  fits: ({ rows }) => /^@\w+ \| /.test(rows[0]?.text ?? ""),
  pairsById: true,
  plan: () => ({ offsets: { unit: "characters" } }),
  async read(file, out) {
    await scanLines(file, (row) => {
      if (row.count === 0) return;
      const [id, text, ...spans] = row.bytes.toString("utf8", row.bounds[0] + 1, row.end).split(" | ");
      out.batch.setId(id);
      out.batch.setText(text);
      for (const [start, end, label] of spans.map((span) => span.split(" ")))
        out.batch.spans.add(Number(start), Number(end), out.label(label));
      out.endSpans(row.number);
    });
  },
};
