import { isTagId } from "../../tags/tags.js";
import type { Plan, PlanContext, Rule } from "../plan.js";
import type { Sample } from "../sample.js";
import { type Choice, chooseTags } from "./choice.js";
import { severalTagColumns } from "./layout.js";
import { rowOf } from "./table.js";
import { askedColumns, columnOf, tagColumns } from "./tag-columns.js";

export const WIDTH = 10;
const FIRST_AFTER_LEMMA = 3;

/** Without `tagColumns`, the tags are in MISC. */
export type ConlluPlan = Plan & { tagColumns: number[]; firstLine: number };

export function planConllu({ file, rows }: Sample, context: PlanContext): ConlluPlan {
  const { side, settings } = context;
  const words = rows
    .map(rowOf)
    .map(({ cells, fields }) => (cells.length >= WIDTH ? cells : fields))
    .filter(([id]) => isTagId(id));
  const firstLine = rows[0]?.number ?? 1;
  const grid = { rows: words, settings };
  const isHead = (at: number): boolean => columnOf(grid, at).every(isTagId);
  const tagged = tagColumns(grid).filter((at) => at >= FIRST_AFTER_LEMMA && !isHead(at));
  const holdsNoKeys = (at: number): boolean =>
    words.some((row) => at < row.length) && !columnOf(grid, at).some((cell) => cell.includes("="));
  const numbered = (option: string | undefined): number[] => askedColumns(option, () => -1).filter(holdsNoKeys);
  const asked = numbered(settings.tagColumn);

  function lastTags(): number[] | undefined {
    const [last, ...others] = tagged.toReversed().map((at) => columnOf(grid, at).filter((cell) => cell !== "O"));
    const areLayers = others.some(
      (tags) => last.length === 0 || tags.length === 0 || tags.some((tag) => last.includes(tag)),
    );
    if (side === "gold" && areLayers) throw severalTagColumns(file.name, firstLine, tagged);
    return tagged.length > 0 ? tagged.slice(-1) : undefined;
  }
  const frame = { file: file.name, tabs: true, widthLine: firstLine };
  const rules: Rule<Choice, number[]>[] = [
    { name: "last-tags", reason: "it is the last column whose cells are mostly tags", apply: lastTags },
    { name: "misc", reason: "no column holds tags", apply: () => [] },
  ];
  return {
    tagColumns: chooseTags({ frame, tagged, asked, find: numbered }, rules, context),
    firstLine,
    hasChosen: asked.length > 0,
  };
}
