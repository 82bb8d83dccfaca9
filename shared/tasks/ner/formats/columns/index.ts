import { DelimitedLines } from "../../../../text/delimited.js";
import type { Line } from "../../../../text/line.js";
import { plural } from "../../../../text/problems.js";
import { scanLines } from "../../../../text/scanner.js";
import { planColumns } from "../../plan/columns/index.js";
import type { ColumnPlan } from "../../plan/columns/layout.js";
import { holdsTag } from "../../plan/columns/table.js";
import type { NerFormat } from "../../reader/format.js";
import { FastPath } from "./fast-path.js";
import { RowReader } from "./rows.js";

export const columns: NerFormat<ColumnPlan> = {
  name: "columns",
  sign: "no other format fits, so each row is a token",
  fits: () => true,
  plan: planColumns,

  async read(file, out, { layout, lacking }) {
    if (layout === undefined || (layout.tags.length === 0 && !out.context.allowBlind)) return;
    const rows = new RowReader(layout, out);
    const delimited =
      layout.delimiter === undefined ? undefined : new DelimitedLines(file.name, layout.delimiter, holdsTag);
    const fastPath = FastPath.for(layout, out, rows, delimited);
    const visit = (raw: Line): void => {
      const line = delimited ? delimited.convert(raw) : raw;
      if (line === undefined) return;
      const cells = rows.read(line);
      fastPath?.learn(raw, line, cells);
    };
    await scanLines(file, visit, fastPath?.read, true);
    delimited?.finish();
    out.endRows();
    rows.ambiguity.check();
    const { first, count } = rows.taggedStarts;
    if (first) {
      const message = `${plural(count, "-DOCSTART- row")} with an entity's tag, the first one here. Such a row is no token, so its tag is not scored. conlleval counts it as an entity: \`spantally-conlleval\` gives that score.`;
      out.problems.warn("tagged-docstart", first, message);
    }
    return { lacking: lacking?.filter((column) => !(Number(column) <= rows.widest)) };
  },
};
