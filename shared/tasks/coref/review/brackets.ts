import { shortHash } from "../../../inputs/digests.js";
import { asRaw, fromRaw } from "../../review/rewrite.js";
import { fieldsIn } from "../formats/conllu/brackets.js";
import { type Mention, pairsOf, tokenCount } from "../model/document.js";
import { placeOf } from "../model/tokens.js";
import { attributeOf, withAttribute } from "./attributes.js";
import type { Source } from "./ground.js";

/** A mention of the corrected document, on its tokens. `old` is the position of the one that it is, or that it `replaces`. */
export type NewMention = Omit<Mention, "chain"> & { label: string; old?: number; replaces?: number };

/** The position of a token's line among those of its file. */
export const rowOf = (source: Source, token: number): number => (placeOf(source, token).line ?? 1) - 1;

/** How a format writes brackets. Texts here are without their parentheses. */
export type Dialect = {
  /** The brackets of a row, and the row with others. */
  read(line: string): string;
  write(line: string, brackets: string[]): string;
  /** Where the chain's label stands in a bracket. */
  labelIn(opens: boolean): RegExp;
  /** What all the brackets of one mention share besides the label. It is empty for most that have one piece. */
  suffixOf(text: string): string;
  /** A bracket of a mention that has gone to another chain. */
  relabelled(text: string, opens: boolean, mention: NewMention): string;
  hasHeads: boolean;
  /** The two brackets of a piece. `like` is an opening one of the same chain. */
  newPair(mention: NewMention, piece: number, like: string | undefined): [open: string, close: string];
};

const LAST_CELL = /[^ \t\r\n]+(?=[ \t\r\n]*$)/;

export const CONLL: Dialect = {
  read: (line) => LAST_CELL.exec(line)?.[0].replace(/^[-_]$/, "") ?? "",
  write: (line, brackets) => line.replace(LAST_CELL, () => brackets.join("|") || "-"),
  labelIn: () => /(?<=^(?:[a-z]+-)?)\d+/i,
  suffixOf: (text) => /^\d+(\D*)$/.exec(text)?.[1] ?? "",
  relabelled: (text, opens, mention) =>
    CONLL.suffixOf(text) ? mention.label + suffixFor(mention) : text.replace(CONLL.labelIn(opens), mention.label),
  hasHeads: false,
  newPair: (mention) => [mention.label + suffixFor(mention), mention.label + suffixFor(mention)],
};

/** The pieces of a mention share a suffix, which has no digit, and which no other mention of the chain may have. */
function suffixFor({ pieces }: NewMention): string {
  return pieces.length > 2
    ? shortHash(pieces)
        .slice(0, 6)
        .replace(/\d/g, (digit) => "ghijklmnop"[Number(digit)])
    : "";
}

export function conllu(lines: string[]): Dialect {
  const declared = lines.findLast((line) => /^#\s*global\.Entity\s*=/.test(line))?.split("=")[1] ?? "eid";
  const fields = fieldsIn({ fields: declared.trim(), line: 0 });
  const labelIn = (opens: boolean): RegExp =>
    opens ? new RegExp(`(?<=^(?:[^-]*-){${fields.label}})[^-[]+`) : /^[^[]+/;
  return {
    read: (line) => attributeOf(line, "Entity"),
    write: (line, brackets) => withAttribute(line, "Entity", brackets.join("")),
    labelIn,
    suffixOf: (text) => /\/\d+\]/.exec(text)?.[0] ?? "",
    relabelled: (text, opens, { label }) => text.replace(labelIn(opens), () => label),
    hasHeads: fields.head >= 0,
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
type Bracket = { text: string; opens: boolean; closes: boolean; length: number; isTaken?: boolean };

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

/** Finds the brackets of a mention among those that no other has taken. */
function takeBrackets(
  mention: Mention,
  label: string,
  cellAt: (token: number) => Bracket[],
  dialect: Dialect,
): [token: number, bracket: Bracket][] {
  const edges = edgesOf(mention);
  const fitting = edges.map(({ token, opens, closes }) =>
    cellAt(token).filter(
      (each) =>
        !each.isTaken &&
        each.opens === opens &&
        each.closes === closes &&
        dialect.labelIn(opens).exec(each.text)?.[0] === label,
    ),
  );
  const withSuffix = (brackets: Bracket[], wanted?: string): Bracket | undefined =>
    brackets.find(({ text }) => dialect.suffixOf(text) === wanted);
  const common = fitting[0]
    .map(({ text }) => dialect.suffixOf(text))
    .filter((each) => fitting.every((brackets) => withSuffix(brackets, each)));
  const suffix = common.find((each) => (each !== "") === mention.pieces.length > 2) ?? common[0];
  return edges.flatMap(({ token, length }, at) => {
    const bracket = withSuffix(fitting[at], suffix);
    return bracket ? [[token, Object.assign(bracket, { length, isTaken: true })]] : [];
  });
}

/** Rewrites the cells at the edges of the mentions that go, come or change their chain. Their other brackets stay. */
export function editBrackets(lines: string[], source: Source, mentions: NewMention[], dialect: Dialect): void {
  const cells = new Map<number, Bracket[]>();
  const cellAt = (token: number): Bracket[] => {
    if (!cells.has(token)) cells.set(token, bracketsIn(fromRaw(dialect.read(lines[rowOf(source, token)]))));
    return cells.get(token) as Bracket[];
  };
  const touched = new Set<number>();
  const kept = new Map(mentions.map((mention) => [mention.old, mention]));
  const openings = new Map<string, string>();
  // Of two brackets of one chain, the outer opens first.
  for (const [at, old] of [...source.mentions.entries()].sort(
    ([, a], [, b]) => tokenCount(b.pieces) - tokenCount(a.pieces),
  )) {
    const [label, mention] = [source.chains[old.chain], kept.get(at)];
    for (const [token, bracket] of takeBrackets(old, label, cellAt, dialect)) {
      if (bracket.opens) openings.set(label, bracket.text);
      if (mention?.label === label) continue;
      touched.add(token);
      if (mention) bracket.text = dialect.relabelled(bracket.text, bracket.opens, mention);
      else cellAt(token).splice(cellAt(token).indexOf(bracket), 1);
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
    const row = rowOf(source, token);
    lines[row] = dialect.write(lines[row], texts);
  }
}
