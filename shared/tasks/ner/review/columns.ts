import type { Mark } from "../../../statistics/schema.js";
import type { Corpus } from "../../review/corpus.js";
import { endOf, keyOf, startOf } from "../../review/marks.js";
import { asRaw, fromRaw, rawBytes } from "../../review/rewrite.js";
import type { Layout } from "../plan/columns/layout.js";
import { isTagId, nestedTags, prefixFirst, resolveId, type TagStyle } from "../tags/tags.js";

/** How a file writes its tags. */
export type Spelling = { scheme?: string; style?: TagStyle; tagList?: readonly string[] };

/** The prefixes of an entity of one token, and of the first, inner and last tokens of a longer one. */
const PREFIXES: Record<string, string> = {
  IOBES: "SBIE",
  BILOU: "UBIL",
  BMES: "SBME",
  IOE2: "EIIE",
  IOE1: "IIII",
  IOB1: "IIII",
  IO: "IIII",
};
const IOB2 = "BBII";
const NO_LINK = "_";

/** One layer of a sentence's tags, each as `B-PER` or `O`. */
type Layer = string[];

type Tagged = { range: number[]; mark: Mark };

/** A span's first token and the one after its last, if it is a run of whole tokens. */
export function tokenRange(gold: Corpus, unit: number, mark: Mark): [number, number] | undefined {
  const text = gold.text(unit);
  const [start, end] = [startOf(mark), endOf(mark)];
  if (mark.pieces.length > 1) return undefined;
  if (text === undefined) return [start, end];
  const range: [number, number] = [text.tokenAt(start), text.tokenAt(end - 1) + 1];
  while (range[1] > range[0] + 1 && text.token(range[1] - 1).trim() === "") range[1]--;
  const [from, to] = range.map((token) => text.skipSpace(text.tokenStart(token)));
  return from === start && to === end ? range : undefined;
}

export function encode(layer: Layer, [start, end]: number[], label: string, scheme = ""): void {
  const [single, first, inner, last] = PREFIXES[scheme] ?? IOB2;
  for (let at = start; at < end; at++) {
    layer[at] = `${end - start === 1 ? single : at === start ? first : at === end - 1 ? last : inner}-${label}`;
  }
}

const labelOf = (tag: string | undefined): string | undefined => tag?.slice(2) || undefined;
const continues = (layer: Layer, at: number): boolean =>
  /^[IMEL]/i.test(layer[at] ?? "") &&
  /^[BIM]/i.test(layer[at - 1] ?? "") &&
  labelOf(layer[at]) === labelOf(layer[at - 1]);

function hasSpan(layer: Layer, [start, end]: number[], label: string): boolean {
  const isWhole = layer.slice(start, end).every((_, at) => continues(layer, start + at) === at > 0);
  return isWhole && labelOf(layer[start]) === label && !continues(layer, end);
}

/** Writes corrected sentences into the lines of a column file. Only the cells whose tags or links differ change. */
export class ColumnEditor {
  private readonly scheme: string;

  constructor(
    private readonly lines: string[],
    private readonly gold: Corpus,
    private readonly layout: Layout,
    private readonly spelling: Spelling,
  ) {
    this.scheme = spelling.scheme?.split(" ")[0] ?? "";
  }

  write(edited: Map<number, Mark[]>): Uint8Array {
    const lines = [...this.lines];
    for (const [unit, marks] of edited) this.editUnit(lines, unit, marks);
    return rawBytes(lines);
  }

  /** A sentence's lines and, for each column, its cells and its layers. A column has several where its cells stack tags. */
  private tagsOf(unit: number): { rows: number[]; cells: string[][]; columns: Layer[][] } {
    const { gold, layout, lines } = this;
    const text = gold.text(unit);
    const rows = Array.from(
      { length: gold.lengthOf(unit) },
      (_, at) => gold.lineAt(unit, text?.tokenStart(at) ?? at) - 1,
    );
    const cells = layout.tags.map((column) => rows.map((row) => this.cellOf(lines[row], column)));
    const columns = cells.map((own) => {
      const stacks = own.map((cell) => this.tagsIn(cell));
      const depth = stacks.reduce((most, { length }) => Math.max(most, length), 1);
      return Array.from({ length: depth }, (_, level): Layer => stacks.map((stack) => stack[level] ?? "O"));
    });
    return { rows, cells, columns };
  }

  private editUnit(lines: string[], unit: number, marks: Mark[]): void {
    const { gold, layout, scheme } = this;
    const { rows, cells, columns } = this.tagsOf(unit);
    const before = structuredClone(columns);
    const layers = columns.flat();
    const spansOf = (all: Mark[], others: Mark[]): Tagged[] => {
      const keys = new Set(others.map(keyOf));
      return all.flatMap((mark) =>
        keys.has(keyOf(mark)) ? [] : { range: tokenRange(gold, unit, mark) ?? [0, 0], mark },
      );
    };
    const old = gold.marks(unit);
    const [removed, added] = [spansOf(old, marks), spansOf(marks, old)];
    if (layout.link >= 0) this.editLinks(lines, rows, spansOf(old, []), spansOf(marks, []));

    /** Where an entity may now start right after another, or no longer does. */
    const edges: [Layer, number][] = [];
    const freed: Layer[] = [];
    for (const { range, mark } of removed) {
      for (const layer of layers.filter((each) => hasSpan(each, range, mark.label))) {
        layer.fill("O", range[0], range[1]);
        edges.push([layer, range[0]], [layer, range[1]]);
        freed.push(layer);
      }
    }
    for (const { range, mark } of added) {
      let layer = [...freed, ...layers].find((each) => each.slice(range[0], range[1]).every((tag) => tag === "O"));
      if (layer === undefined) {
        layer = rows.map(() => "O");
        if (columns.length === 1) columns[0].push(layer);
        layers.push(layer);
      }
      encode(layer, range, mark.label, scheme);
      edges.push([layer, range[0]], [layer, range[1]]);
    }
    const starts = new Set(marks.map((mark) => tokenRange(gold, unit, mark)?.[0]));
    const ends = new Set(marks.map((mark) => tokenRange(gold, unit, mark)?.[1]));
    const marksEnds = scheme.startsWith("IOE");
    for (const [layer, at] of edges) {
      const [own, bounds, prefix] = marksEnds ? [at - 1, ends, "E"] : [at, starts, "B"];
      if (!bounds.has(at) || ![prefix, "I"].includes(layer[own]?.[0].toUpperCase()) || scheme === "IO") continue;
      const touchesSame = labelOf(layer[at - 1]) === labelOf(layer[at]);
      if (touchesSame || scheme.endsWith("1")) layer[own] = `${touchesSame ? prefix : "I"}${layer[own].slice(1)}`;
    }

    for (const [column, own] of columns.entries()) {
      for (const [at, row] of rows.entries()) {
        if (own.every((layer, level) => layer[at] === (before[column][level]?.[at] ?? "O"))) continue;
        const stack = own.map((layer) => layer[at]);
        while (stack.length > 1 && stack.at(-1) === "O") stack.pop();
        lines[row] = this.withCell(lines[row], layout.tags[column], this.spelt(stack, cells[column][at]));
      }
    }
  }

  /** A link that the sentence has already keeps its spelling, such as a URL, and so does the lack of one. */
  private editLinks(lines: string[], rows: number[], before: Tagged[], after: Tagged[]): void {
    const column = this.layout.link;
    const [old, links] = [before, after].map((spans) => {
      const byToken = Array<string | undefined>(rows.length).fill(undefined);
      for (const { range, mark } of spans) if (mark.link !== undefined) byToken.fill(mark.link, range[0], range[1]);
      return byToken;
    });
    const cells = rows.map((row) => this.cellOf(lines[row], column));
    // An entity's link is read from its first token.
    const startsAt = (spans: Tagged[], token: number): boolean => spans.some(({ range }) => range[0] === token);
    const isOutside = (token: number): boolean => before.every(({ range }) => token < range[0] || token >= range[1]);
    for (const [at, link] of links.entries()) {
      const isNewStart = link !== undefined && startsAt(after, at) && !startsAt(before, at);
      if (link === old[at] && !isNewStart) continue;
      const model = old.findIndex((each, token) => each === link && (link !== undefined || isOutside(token)));
      lines[rows[at]] = this.withCell(lines[rows[at]], column, cells[model] || (link ?? NO_LINK));
    }
  }

  private tagsIn(cell: string): string[] {
    const { style } = this.spelling;
    const text = resolveId(cell, this.spelling);
    if (["O", "", "_", "-"].includes(text)) return ["O"];
    if (style === "io") return [`I-${text}`];
    return style === "unlabelled" ? [`${text}-${this.gold.labels[0]}`] : (nestedTags(text) ?? [text]).map(prefixFirst);
  }

  /** `old` is the cell as it was. */
  private spelt(stack: string[], old: string): string {
    const { style, tagList = [] } = this.spelling;
    const spell = (tag: string): string => {
      if (style === "io") return tag.slice(2);
      return style === "unlabelled" ? tag[0] : style === "suffixed" ? `${tag.slice(2)}-${tag[0]}` : tag;
    };
    const text = stack.map((tag) => (tag === "O" ? tag : spell(tag))).join("|");
    return isTagId(old) && tagList.includes(text) ? String(tagList.indexOf(text)) : text;
  }

  private cellOf(line: string, column: number): string {
    return fromRaw(line.slice(...this.boundsOf(line, column)));
  }

  /** A row that lacks its last cells gets them. */
  private withCell(line: string, column: number, text: string): string {
    const [start, end] = this.boundsOf(line, column);
    const lacking = Math.max(column + 1 - this.cellsIn(line).length, 0);
    const separator = this.layout.delimiter ?? (line.includes("\t") ? "\t" : " ");
    const filler = this.layout.layered && lacking > 0 ? `${separator}O`.repeat(lacking - 1) + separator : "";
    return line.slice(0, start) + filler + asRaw(text) + line.slice(end);
  }

  private boundsOf(line: string, column: number): [number, number] {
    const { width, layered, token } = this.layout;
    const cells = this.cellsIn(line);
    // A token with spaces, or a blank one, moves the cells after it.
    const shift = layered || column < token ? 0 : cells.length - width;
    return cells[column + shift] ?? [line.search(/[\r\n]*$/), line.search(/[\r\n]*$/)];
  }

  /** Where each cell's text stands, without the quotes and spaces around it. */
  private cellsIn(line: string): [number, number][] {
    const { tabs, delimiter, width, layered } = this.layout;
    const boundsIn = (pattern: RegExp): [number, number][] =>
      [...line.matchAll(pattern)].map(({ indices }) => indices?.slice(1).find((group) => group) as [number, number]);
    const separator = delimiter ?? "\t";
    const quoted = delimiter === undefined ? "" : '"((?:[^"]|"")*)"|';
    const start = `(?<=^(?:\xef\xbb\xbf)?|${separator})(?!\xef\xbb\xbf)`;
    const cells = tabs
      ? boundsIn(new RegExp(`${start} *(?:${quoted}([^${separator}\r\n]*?)) *(?=[${separator}\r\n]|$)`, "dg"))
      : [];
    while (cells.length > width && cells[cells.length - 1][0] === cells[cells.length - 1][1]) cells.pop();
    return cells.length >= width || (tabs && layered) ? cells : boundsIn(/(?:^\xef\xbb\xbf)?([^ \t\r\n]+)/dg);
  }
}
