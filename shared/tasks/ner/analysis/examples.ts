import type { Example, Mark } from "../../../statistics/schema.js";
import type { MarkedUnit } from "./marked.js";

const CONTEXT_TOKENS = 12;
const MAX_EXAMPLE_TOKENS = 60;
const MAX_TEXT_LENGTH = 80;

export const shorten = (text: string): string =>
  text.length > MAX_TEXT_LENGTH ? `${[...text.slice(0, MAX_TEXT_LENGTH)].slice(0, -1).join("")}…` : text;

/** The tokens around a gold mark and a predicted one, either of which may be absent. */
export function excerptOf(unit: MarkedUnit, gold: Mark[], predicted: Mark[]): Omit<Example, "kind" | "part"> {
  const marks = [...gold, ...predicted];
  const first = Math.min(...marks.map(({ pieces }) => pieces[0][0]));
  const last = Math.max(...marks.map(({ pieces }) => pieces[pieces.length - 1][1]));
  const start = Math.max(first - CONTEXT_TOKENS, 0);
  const end = Math.min(last + CONTEXT_TOKENS, unit.length, start + MAX_EXAMPLE_TOKENS);

  const tokens = start > 0 ? ["…"] : [];
  const shift = tokens.length - start;
  for (let at = start; at < end; at++) tokens.push(shorten(unit.token(at)));
  if (end < unit.length) tokens.push("…");

  // What lies past the excerpt is marked on its closing "…".
  const moved = ({ pieces, label, link }: Mark): Mark => ({
    pieces: pieces
      .filter((_, at) => at === 0 || pieces[at - 1][1] <= end)
      .map(([from, to]) => [Math.min(from + shift, tokens.length - 1), Math.min(to + shift, tokens.length)]),
    label,
    ...(link !== undefined && { link: shorten(link) }),
  });
  return {
    where: shorten(unit.where),
    line: unit.lineOf(first),
    tokens,
    gold: gold.map(moved),
    predicted: predicted.map(moved),
  };
}
