import { shownText } from "../evaluation/errors/shown-text.js";
import type { Example } from "../statistics/schema.js";
import { thousands } from "../text/table.js";

/** The tokens on each side of a span that a table shows. */
const NEAR = 3;

export type Place = { part: string; where: string; line: number };

/** Writes a line, with its part unless that is the only one. A folder's document has no lines, so it is named. */
export function placeCell(parts?: string[]): (place: Place) => string {
  const namesPart = parts?.length !== 1;
  return ({ part, where, line }) => {
    if (line < 1) return namesPart ? `${part}: ${where}` : where;
    return namesPart ? `${part}:${line}` : `line ${line}`;
  };
}

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${thousands(count)} ${count === 1 ? one : many}`;

export const shownOf = (shown: number, total: number): string | undefined =>
  shown < total ? `The first ${thousands(shown)} of ${thousands(total)}.` : undefined;

/** The few tokens around an example's own spans. */
export function nearMarks({ tokens, gold, predicted }: Pick<Example, "tokens" | "gold" | "predicted">): string {
  const edges = [gold[0], predicted[0]].flatMap((mark) => (mark && !mark.aside ? mark.pieces.flat() : []));
  const [from, to] = [Math.max(Math.min(...edges) - NEAR, 0), Math.max(...edges) + NEAR];
  return shownText([...(from > 0 ? ["…"] : []), ...tokens.slice(from, to), ...(to < tokens.length ? ["…"] : [])]);
}
