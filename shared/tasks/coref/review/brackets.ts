import { asRaw, fromRaw } from "../../review/rewrite.js";
import { fieldsIn } from "../formats/conllu/brackets.js";
import { type Mention, pairsOf } from "../model/document.js";
import { placeOf } from "../model/tokens.js";
import type { Source } from "./ground.js";

/** A mention of the corrected document, on its tokens. `old` and `replaces` are positions among its old mentions. */
export type NewMention = Omit<Mention, "chain"> & { label: string; old?: number; replaces?: number };

/** How a format writes brackets. Texts here are without their parentheses. */
export type Dialect = {
  /** The brackets of a row, and the row with others. */
  read(line: string): string;
  write(line: string, brackets: string[]): string;
  /** Where the chain's label stands in a bracket. */
  labelIn(opens: boolean): RegExp;
  /** The two brackets of a piece. `like` is an opening one of the same chain. */
  newPair(mention: NewMention, piece: number, like: string | undefined): [open: string, close: string];
};

const LAST_CELL = /[^ \t\r\n]+(?=[ \t\r\n]*$)/;

export const CONLL: Dialect = {
  read: (line) => LAST_CELL.exec(line)?.[0].replace(/^[-_]$/, "") ?? "",
  write: (line, brackets) => line.replace(LAST_CELL, () => brackets.join("|") || "-"),
  labelIn: () => /(?<=^(?:[a-z]+-)?)\d+/i,
  newPair({ label, pieces }) {
    // The pieces of one mention share a suffix, which has no digit.
    const suffix =
      pieces.length > 2 ? `x${String(pieces[0]).replace(/\d/g, (digit) => "abcdefghij"[Number(digit)])}` : "";
    return [label + suffix, label + suffix];
  },
};

export function conllu(lines: string[]): Dialect {
  const declared = lines.findLast((line) => /^#\s*global\.Entity\s*=/.test(line))?.split("=")[1] ?? "eid";
  const fields = fieldsIn({ fields: declared.trim(), line: 0 });
  const MISC = /[^\t\r\n]+(?=[\r\n]*$)/;
  const attributesOf = (line: string): string[] =>
    (MISC.exec(line)?.[0] ?? "_").split("|").filter((each) => each !== "_");
  return {
    read: (line) =>
      attributesOf(line)
        .find((each) => each.startsWith("Entity="))
        ?.slice("Entity=".length) ?? "",
    write(line, brackets) {
      const attributes = attributesOf(line);
      const at = attributes.findIndex((each) => each.startsWith("Entity=") || each > "Entity=");
      const own = brackets.length > 0 ? [`Entity=${brackets.join("")}`] : [];
      attributes.splice(at < 0 ? attributes.length : at, Number(attributes[at]?.startsWith("Entity=") ?? 0), ...own);
      return line.replace(MISC, () => attributes.join("|") || "_");
    },
    labelIn: (opens) => (opens ? new RegExp(`(?<=^(?:[^-]*-){${fields.label}})[^-[]+`) : /^[^[]+/),
    newPair({ label, pieces, head }, piece, like) {
      const name = pieces.length > 2 ? `${label}[${piece + 1}/${pieces.length / 2}]` : label;
      const before = pairsOf(pieces).reduce(
        (count, [first, last]) => count + Math.max(Math.min(last + 1, head ?? 0) - first, 0),
        0,
      );
      const cells = Array.from(
        { length: Math.max(fields.label, fields.head) + 1 },
        (_, at) => like?.split("-")[at] ?? "",
      );
      cells[fields.label] = name;
      if (fields.head >= 0) cells[fields.head] = String(before + 1);
      return [cells.join("-"), name];
    },
  };
}

/** A bracket at a token. `length` is that of its piece, which is 0 where it both opens and closes. */
type Bracket = { text: string; opens: boolean; closes: boolean; length: number; mention?: number };

const bracketsIn = (cell: string): Bracket[] =>
  [...cell.matchAll(/(\(?)([^()|]+)(\)?)/g)].map(([, open, text, close]) => ({
    text,
    opens: !!open,
    closes: !!close,
    length: 0,
  }));

/** The brackets that a mention needs, each with its token. */
function edgesOf({ pieces }: Pick<Mention, "pieces">): (Omit<Bracket, "text"> & { token: number; piece: number })[] {
  return pairsOf(pieces).flatMap(([first, last], piece) => {
    const edge = { length: last - first, piece, opens: true, closes: first === last, token: first };
    return first === last ? [edge] : [edge, { ...edge, opens: false, closes: true, token: last }];
  });
}

/** Rewrites the cells at the edges of the mentions that go, come or change their chain. Their other brackets stay. */
export function editBrackets(lines: string[], source: Source, mentions: NewMention[], dialect: Dialect): void {
  const rowOf = (token: number): number => (placeOf(source, token).line ?? 1) - 1;
  const cells = new Map<number, Bracket[]>();
  const cellAt = (token: number): Bracket[] => {
    if (!cells.has(token)) cells.set(token, bracketsIn(fromRaw(dialect.read(lines[rowOf(token)]))));
    return cells.get(token) as Bracket[];
  };
  // Of two brackets of one chain, the outer opens first.
  const edges = source.mentions.flatMap((mention, at) => edgesOf(mention).map((edge) => ({ ...edge, at })));
  const owned = source.mentions.map((): [token: number, bracket: Bracket][] => []);
  const openings = new Map<string, string>();
  for (const { token, opens, closes, length, at } of edges.sort((a, b) => b.length - a.length)) {
    const label = source.chains[source.mentions[at].chain];
    const isOwn = (each: Bracket): boolean =>
      each.mention === undefined &&
      each.opens === opens &&
      each.closes === closes &&
      dialect.labelIn(opens).exec(each.text)?.[0] === label;
    const bracket = cellAt(token).find(isOwn);
    if (bracket) owned[at].push([token, Object.assign(bracket, { length, mention: at })]);
    if (bracket && opens) openings.set(label, bracket.text);
  }

  const touched = new Set<number>();
  const kept = new Map(mentions.map((mention) => [mention.old, mention.label]));
  for (const [at, brackets] of owned.entries()) {
    const label = kept.get(at);
    for (const [token, bracket] of label === source.chains[source.mentions[at].chain] ? [] : brackets) {
      touched.add(token);
      if (label === undefined) cellAt(token).splice(cellAt(token).indexOf(bracket), 1);
      else bracket.text = bracket.text.replace(dialect.labelIn(bracket.opens), () => label);
    }
  }
  for (const mention of mentions.filter(({ old }) => old === undefined)) {
    for (const { token, piece, ...edge } of edgesOf(mention)) {
      touched.add(token);
      const [open, close] = dialect.newPair(mention, piece, openings.get(mention.label));
      cellAt(token).push({ ...edge, text: edge.opens ? open : close });
    }
  }
  for (const token of touched) {
    const all = cellAt(token);
    const closing = all.filter(({ opens }) => !opens).sort((a, b) => a.length - b.length);
    const opening = all.filter(({ opens }) => opens).sort((a, b) => b.length - a.length);
    const ordered = opening.every(({ closes }) => closes) ? [...opening, ...closing] : [...closing, ...opening];
    const texts = ordered.map(({ text, opens, closes }) => asRaw(`${opens ? "(" : ""}${text}${closes ? ")" : ""}`));
    lines[rowOf(token)] = dialect.write(lines[rowOf(token)], texts);
  }
}
