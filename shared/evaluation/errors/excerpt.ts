import type { Example, Mark } from "../../statistics/schema.js";
import type { JudgedUnit, UnitError } from "../../tasks/judged.js";

/** A sentence of up to this many tokens is shown whole. */
const WHOLE = 80;
/** Of a longer unit, the tokens on either side of each boundary of the error. */
const CONTEXT = 12;
const MAX_PIECES = 5;
const MAX_SPAN_TOKENS = 30;
const MAX_TEXT = 80;
const GAP = "…";

type Marks = Pick<Example, "gold" | "predicted">;

function shortened(text: string): string {
  return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT).replace(/[\ud800-\udbff]$/, "")}${GAP}` : text;
}

/** A mark's tokens with spaces between them, and … for a gap or for the rest of a very long one. */
export function textOf({ tokens }: JudgedUnit, mark: Mark | undefined): string | undefined {
  const pieceText = (piece: Mark["pieces"][number]): string => {
    const end = Math.min(piece[1], piece[0] + MAX_SPAN_TOKENS);
    return tokens.slice(piece[0], end).join(" ") + (end < piece[1] ? ` ${GAP}` : "");
  };
  if (mark?.pieces.length === 1) return pieceText(mark.pieces[0]);
  return mark?.pieces.slice(0, MAX_PIECES).map(pieceText).join(` ${GAP} `);
}

const isShownWhole = ({ tokens, sentences }: JudgedUnit): boolean => sentences === undefined && tokens.length <= WHOLE;

/** The tokens that are shown, in order. */
function shownTokens(unit: JudgedUnit, own: Mark[]): number[] {
  const { tokens } = unit;
  if (isShownWhole(unit)) return [...tokens.keys()];
  const shown = new Set<number>();
  for (const { pieces, head } of own) {
    for (const at of [...pieces.flatMap(([start, end]) => [start, end - 1]), ...(head === undefined ? [] : [head])]) {
      for (let near = Math.max(at - CONTEXT, 0); near <= Math.min(at + CONTEXT, tokens.length - 1); near++)
        shown.add(near);
    }
  }
  return [...shown].sort((a, b) => a - b);
}

function ownMarks({ gold, predicted }: JudgedUnit, error: UnitError): Marks {
  const cut = (mark: Mark): Mark => ({ ...mark, pieces: mark.pieces.slice(0, MAX_PIECES) });
  return { gold: error.gold.map((at) => cut(gold[at])), predicted: error.predicted.map((at) => cut(predicted[at])) };
}

/** The tokens around an error, with … for those left out, and where each of the unit's tokens is among them. */
function excerptOf(unit: JudgedUnit, own: Marks): { tokens: string[]; shownAt: Map<number, number> } {
  const tokens: string[] = [];
  const shownAt = new Map<number, number>();
  let next = 0;
  for (const at of shownTokens(unit, [...own.gold, ...own.predicted])) {
    if (at > next) tokens.push(GAP);
    shownAt.set(at, tokens.push(shortened(unit.tokens[at])) - 1);
    next = at + 1;
  }
  if (next < unit.tokens.length) tokens.push(GAP);
  return { tokens, shownAt };
}

export function contextOf(unit: JudgedUnit, error: UnitError): string {
  if (!isShownWhole(unit)) return excerptOf(unit, ownMarks(unit, error)).tokens.join(" ");
  const { tokens } = unit;
  return (tokens.some(({ length }) => length > MAX_TEXT) ? tokens.map(shortened) : tokens).join(" ");
}

/** An error in the text around it. With `withOthers`, a sentence's other spans are marked too, as `aside`. */
export function exampleOf(unit: JudgedUnit, error: UnitError, withOthers = false): Example {
  const own = ownMarks(unit, error);
  const { tokens, shownAt } = excerptOf(unit, own);
  const isShown = ({ pieces }: Mark): boolean =>
    pieces.every(([start, end]) => shownAt.has(start) && shownAt.has(end - 1));
  const moved = ({ pieces, label, link, head, aside }: Mark): Mark => ({
    pieces: pieces.map(([start, end]) => [shownAt.get(start) as number, (shownAt.get(end - 1) as number) + 1]),
    label: shortened(label),
    ...(link !== undefined && { link: shortened(link) }),
    ...(head !== undefined && { head: shownAt.get(head) }),
    ...(aside && { aside }),
  });
  const marks = (side: keyof Marks): Mark[] => {
    const others =
      withOthers && unit.sentences === undefined ? unit[side].filter((_, at) => !error[side].includes(at)) : [];
    return [...own[side], ...others.map((mark) => ({ ...mark, aside: true }))].filter(isShown).map(moved);
  };
  const { kind, line } = error;
  return {
    kind,
    part: unit.part,
    where: shortened(unit.where),
    line,
    tokens,
    gold: marks("gold"),
    predicted: marks("predicted"),
  };
}
