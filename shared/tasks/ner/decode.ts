import type { Spans } from "../../spans/spans.js";
import { IntList } from "../../text/int-list.js";
import { BEGIN, END, INSIDE, labelOf, OUTSIDE, prefixOf, SINGLE, type Tag } from "./tags/tag-codes.js";

export type DecodeRule = "conlleval" | "strict" | "baseline";

/** The edges of an entity that its scheme always marks. */
export type Edges = "start" | "end" | "both";

/** One sentence's tags. Only those other than O are kept, each with the number of its token. */
export class TagRow {
  /** In tokens. */
  length = 0;
  readonly tokens = new IntList();
  readonly tags = new IntList();
  /** A span has the link of its first token. */
  readonly links: (readonly string[] | undefined)[] = [];

  constructor(readonly lineOf: (token: number) => number) {}

  /** Tokens get their tags in order. */
  set(token: number, tag: Tag): void {
    this.tokens.push(token);
    this.tags.push(tag);
  }

  add(tag: Tag): void {
    if (tag !== OUTSIDE) this.set(this.length, tag);
    this.length++;
  }

  last(): Tag {
    const last = this.tags.length - 1;
    return last >= 0 && this.tokens.get(last) === this.length - 1 ? this.tags.get(last) : OUTSIDE;
  }

  clear(): void {
    this.length = this.tokens.length = this.tags.length = 0;
    if (this.links.length > 0) this.links.length = 0;
  }
}

/** How often something came up, and the line where it first did. */
type Occurrences = { count: number; line: number };

/** Turns tags into spans, and counts the tags that do not fit their scheme. */
export class Decoder {
  /** The runs of tags with one label, whether or not the rule keeps them. */
  chunks = 0;
  /** `I` or `E` tags that continue no entity. */
  readonly orphans: Occurrences = { count: 0, line: 0 };
  /** Entities without an `E` or `S`, which are ill-formed only in a file that has such tags. */
  readonly unclosed: Occurrences = { count: 0, line: 0 };
  readonly closed: Occurrences = { count: 0, line: 0 };
  /** Entities of nothing but `I` tags, and those that are closed although none of their label follows. */
  readonly bare: Occurrences = { count: 0, line: 0 };
  closedAlone = 0;

  /**
   * Cuts the tags into chunks as conlleval does: an `I` or `E` continues a `B` or `I` of its label, and any other tag but
   * `O` opens a chunk. The other two rules drop or join chunks. `tags` are the row's own, or those of one of its layers.
   */
  decode(row: TagRow, tags: ArrayLike<Tag>, rule: DecodeRule, needs: Edges, spans: Spans): void {
    const { values: tokens, length } = row.tokens;
    const firstSpan = spans.length;
    for (let at = 0; at < length; ) {
      const tag = tags[at];
      const start = tokens[at++];
      if (tag === OUTSIDE) continue;
      const label = labelOf(tag);
      const first = prefixOf(tag);
      let last = first;
      let end = start + 1;
      for (; last < END && at < length && tokens[at] === end && labelOf(tags[at]) === label; at++, end++) {
        const next = prefixOf(tags[at]);
        if (next !== INSIDE && next !== END) break;
        last = next;
      }

      const isOpened = first === BEGIN || first === SINGLE;
      const isClosed = last === END || last === SINGLE;
      this.chunks++;
      if (!isOpened) note(this.orphans, row, start);
      note(isClosed ? this.closed : isOpened ? this.unclosed : this.bare, row, end - 1);
      if (isClosed && !(at < length && tokens[at] === end && labelOf(tags[at]) === label)) this.closedAlone++;

      if (rule === "conlleval" || ((isOpened || needs === "end") && (isClosed || needs === "start"))) {
        const span = spans.add(start, end, label);
        if (row.links.length > 0) spans.set("link", span, row.links[start]);
      } else if (rule === "baseline" && spans.length > firstSpan && spans.end[spans.length - 1] === start) {
        spans.end[spans.length - 1] = end;
      }
    }
  }
}

function note(occurrences: Occurrences, row: TagRow, token: number): void {
  if (occurrences.count++ === 0) occurrences.line = row.lineOf(token);
}
