import { type Problems, quote } from "../../../../text/problems.js";
import type { HeadedMention } from "../../model/conllu-document.js";
import type { Pieces } from "../../model/document.js";
import type { ReadContext } from "../../model/written.js";
import { type Bracket, bracketAt, type Fields } from "./brackets.js";
import type { Cell, Draft } from "./draft.js";
import { headOf } from "./heads.js";

/** Mentions as their brackets give them: pieces may touch, shapes are not known, and `chain` is a place among the labels. */
export type Written = { mentions: HeadedMention[]; labels: string[] };

type MentionInProgress = HeadedMention & { line: number; open: boolean };

/** A bracket that waits for its close, and the one of the same entity that it lies in. */
type Opening = { mention: MentionInProgress; bracket: Bracket; cell: Cell; outer: Opening | undefined };

/** `unfinished`: its discontinuous mentions that wait for a part, the earliest first. */
type Entity = { index: number; innermost: Opening | undefined; unfinished: Set<MentionInProgress> | undefined };

const NO_PIECES: Pieces = [];

/** Pairs the brackets of one document. The mentions are in the order of their opening. */
export function readMentions(
  draft: Draft,
  fields: Fields,
  { problems, admit }: Pick<ReadContext, "problems" | "admit">,
): Written {
  const reader = new MentionReader(draft.place.file, fields, problems);
  const { cells, values } = draft;
  for (let at = 0; at < cells.length; at++) {
    const opened = reader.read(cells[at], values[cells[at].value]);
    if (opened > 0) admit(draft.place, opened, "mentions");
  }
  return reader.finish();
}

class MentionReader {
  private readonly mentions: MentionInProgress[] = [];
  private readonly entities = new Map<string, Entity>();

  constructor(
    private readonly file: string,
    private readonly fields: Fields,
    private readonly problems: Problems,
  ) {}

  /** Gives the number of mentions that start here. */
  read(cell: Cell, value: string): number {
    const before = this.mentions.length;
    for (let at = 0; at < value.length; ) {
      const bracket = bracketAt(value, at, this.fields);
      at += bracket.text.length;
      if (bracket.entity === "" || !(bracket.opens || bracket.closes)) {
        this.reportStray(bracket, cell);
        continue;
      }
      let entity = this.entities.get(bracket.entity);
      if (!entity) {
        entity = { index: this.entities.size, innermost: undefined, unfinished: undefined };
        this.entities.set(bracket.entity, entity);
      }
      if (bracket.opens) this.open(bracket, cell, entity);
      if (bracket.closes) this.close(bracket, cell, entity);
    }
    return this.mentions.length - before;
  }

  finish(): Written {
    const { file, problems } = this;
    this.entities.forEach(({ innermost, unfinished }, label) => {
      for (let opening = innermost; opening; opening = opening.outer) {
        const message = `${quote(opening.bracket.text)} is never closed, so its mention is left out, as in the official scorer. Add ${quote(`${label})`)} to the mention's last node.`;
        problems.warn("unclosed-bracket", { file, line: opening.cell.line }, message);
      }
      unfinished?.forEach(({ line, open }) => {
        const message = `this mention of ${quote(label)} lacks its last part, so its first node is its head. Add that part, or renumber the others.`;
        if (!open) problems.warn("missing-part", { file, line }, message);
      });
    });
    return { mentions: this.mentions.filter(({ open }) => !open), labels: [...this.entities.keys()] };
  }

  private open(bracket: Bracket, cell: Cell, entity: Entity): void {
    let mention = bracket.part > 1 ? this.continued(bracket, cell, entity) : undefined;
    if (!mention) {
      mention = {
        pieces: NO_PIECES,
        chain: entity.index,
        head: cell.node,
        zero: undefined,
        discontinuous: false,
        line: cell.line,
        open: true,
      };
      this.mentions.push(mention);
      if (bracket.part < bracket.parts)
        entity.unfinished = (entity.unfinished ?? new Set<MentionInProgress>()).add(mention);
    }
    mention.open = true;
    entity.innermost = { mention, bracket, cell, outer: entity.innermost };
  }

  private continued(
    { text, entity: label }: Bracket,
    { line }: Cell,
    { unfinished }: Entity,
  ): MentionInProgress | undefined {
    for (const mention of unfinished ?? []) if (!mention.open) return mention;
    const message = `${quote(text)} continues no mention of ${quote(label)} in this document. Write its part 1 first, and close each part before the next.`;
    this.problems.error("missing-part", { file: this.file, line }, message);
    return undefined;
  }

  private close(closing: Bracket, cell: Cell, entity: Entity): void {
    const { file, problems } = this;
    const opening = entity.innermost;
    if (opening?.cell.sentence !== cell.sentence) {
      problems.error("unopened-bracket", { file, line: cell.line }, unopened(closing, opening?.cell));
    }
    if (!opening) return;
    const { mention, bracket } = opening;
    entity.innermost = opening.outer;
    mention.open = false;
    if (mention.pieces === NO_PIECES) mention.pieces = [opening.cell.node, cell.node];
    else mention.pieces.push(opening.cell.node, cell.node);
    if (closing.part < closing.parts) return;
    entity.unfinished?.delete(mention);
    mention.head = headOf(bracket, mention.pieces, { file, line: opening.cell.line }, problems);
  }

  private reportStray({ text, opens, closes }: Bracket, { line }: Cell): void {
    const { file, fields, problems } = this;
    if (opens || closes) {
      const message = `the bracket ${quote(text)} has no label. Write the ${fields.labelName} as field ${fields.label + 1} of an opening bracket, and alone in a closing one.`;
      problems.error("bad-label", { file, line }, message);
    } else {
      const message = `${quote(text)} is in no bracket, and is passed over. Start a mention with "(", and end it with ")".`;
      problems.warn("stray-text", { file, line }, message);
    }
  }
}

function unopened({ text }: Bracket, opened: Cell | undefined): string {
  return opened
    ? `${quote(text)} closes a mention of another sentence (line ${opened.line}). Close each mention in the sentence that opens it.`
    : `${quote(text)} was never opened. Add its opening bracket to the mention's first node, or remove it.`;
}
