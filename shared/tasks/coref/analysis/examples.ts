import { sum } from "../../../statistics/ratios.js";
import type { Example, Mark } from "../../../statistics/schema.js";
import { pairsOf } from "../model/document.js";
import type { Indexed } from "../model/indexed.js";
import { placeOf, type Tokens, wordAt } from "../model/tokens.js";
import type { JudgedDocument } from "./judged-document.js";

/** Tokens shown on either side of a boundary. */
const CONTEXT = 6;
const MAX_PIECES = 5;
const MAX_TEXT = 80;
const GAP = "…";

export function shortened(text: string): string {
  return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT).replace(/[\ud800-\udbff]$/, "")}${GAP}` : text;
}

/** At most `limit` places among so many, evenly spread, so that examples do not all come from the first page. */
export function spread(count: number, limit: number): number[] {
  const length = Math.min(count, limit);
  return Array.from({ length }, (_, at) => Math.floor((at * count) / length));
}

/** The same among some mentions of each document. */
export function spreadCases(cases: number[][], limit: number): { document: number; mention: number }[] {
  let document = 0;
  let passed = 0;
  return spread(sum(cases.map(({ length }) => length)), limit).map((place) => {
    while (place - passed >= cases[document].length) passed += cases[document++].length;
    return { document, mention: cases[document][place - passed] };
  });
}

/** Where neither file has the words, their numbers stand for them. */
export const shownWord = (tokens: Tokens | undefined, at: number): string =>
  (tokens && wordAt(tokens, at)) || String(at);

function addWords(shown: string[], tokens: Tokens | undefined, start: number, end: number): void {
  for (let at = start; at < end; at++) shown.push(shortened(shownWord(tokens, at)));
}

/** Some gold and predicted mentions, by their indexes, in the text around them. Its size is bounded. */
export function exampleOf(kind: string, scored: JudgedDocument, keys: number[], responses: number[]): Example {
  const marksOf = ({ mentions, chains }: Indexed, indexes: number[]): Mark[] =>
    indexes.map((index) => {
      const { pieces, chain, head } = mentions[index];
      const shown = pieces.slice(0, 2 * MAX_PIECES);
      const showsHead = head !== undefined && head <= shown[shown.length - 1];
      return { pieces: pairsOf(shown), label: shortened(chains[chain]), ...(showsHead && { head }) };
    });
  const gold = marksOf(scored.gold, keys);
  const predicted = marksOf(scored.predicted, responses);
  const marks = [...gold, ...predicted];
  const pieces = marks.flatMap((mark) => mark.pieces);
  const { line } = placeOf(scored.gold, pieces[0][0]);

  const text = scored.gold.tokens ?? scored.predicted.tokens;
  const boundaries = [...pieces.flat(), ...marks.flatMap(({ head }) => head ?? [])].sort((a, b) => a - b);
  const count = text?.count ?? boundaries[boundaries.length - 1] + 1;
  const tokens: string[] = [];
  const shownAt = new Map<number, number>();
  let next = 0;
  for (const boundary of boundaries) {
    if (boundary - CONTEXT > next) tokens.push(GAP);
    const start = Math.max(next, boundary - CONTEXT);
    next = Math.max(start, Math.min(boundary + CONTEXT + 1, count));
    addWords(tokens, text, start, next);
    shownAt.set(boundary, tokens.length - (next - boundary));
  }
  if (next < count) tokens.push(GAP);
  for (const piece of pieces) {
    piece[0] = shownAt.get(piece[0]) as number;
    piece[1] = (shownAt.get(piece[1]) as number) + 1;
  }
  for (const mark of marks) if (mark.head !== undefined) mark.head = shownAt.get(mark.head);
  return { kind, part: scored.part, where: shortened(scored.gold.name), line, tokens, gold, predicted };
}
