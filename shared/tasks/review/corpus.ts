import { Spans } from "../../spans/spans.js";
import { Text } from "../../spans/text.js";
import type { Mark } from "../../statistics/schema.js";
import { ByteList } from "../../text/byte-list.js";
import { IntList } from "../../text/int-list.js";

export type NewUnit = {
  /** Its id or name. */
  id: string | undefined;
  /** In its file, from 1. */
  number: number;
  /** Without one, the places of its spans are bare positions. */
  text: Text | undefined;
  /** In tokens, as far as that is known. */
  length: number;
  /** It is 0 for a document that is a file of its own. */
  lineOf(token: number): number;
};

/**
 * One annotated file, held in columns. The pieces of its spans and marks are places in the units' texts, with no white
 * space at their start, so that spans which were written in different formats are equal here.
 */
export class Corpus {
  size = 0;
  /** The units that the annotator has declined. They are left out. */
  declined = 0;
  /** A unit's spans are added in text order, before the unit is. */
  readonly spans = new Spans();
  /** Each unit as its task has read it, where the task keeps that. */
  readonly documents: unknown[] = [];
  private readonly bytes = new ByteList();
  private readonly tokenStarts = new IntList();
  private readonly ids = new ByteList();
  /** For each column, where each unit's share of it starts. */
  private readonly starts = { bytes: startingAtZero(), tokens: startingAtZero(), ids: startingAtZero() };
  private readonly spanStarts = startingAtZero();
  private readonly numbers = new IntList();
  private readonly lengths = new IntList();
  /** For each unit: its first line, and 1 if each token has the next. Any other unit lists its tokens' lines. */
  private readonly lines = new IntList();
  private readonly steps = new IntList();
  private readonly listedLines = new Map<number, Int32Array>();

  constructor(
    readonly labels: string[],
    /** Whether its units are documents, whose labels are chains. */
    readonly hasChains: boolean,
  ) {}

  add({ id, number, text, length, lineOf }: NewUnit): void {
    const { bytes, tokenStarts, starts } = this;
    if (text !== undefined) {
      bytes.length += text.bytes.copy(bytes.reserve(text.length), bytes.length, text.start, text.start + text.length);
      const count = text.hasTokens ? text.tokenCount : 0;
      const values = tokenStarts.reserve(count);
      for (let token = 0; token < count; token++) values[tokenStarts.length++] = text.tokenStart(token);
    }
    if (id !== undefined) this.ids.addString(id);
    starts.bytes.push(bytes.length);
    starts.tokens.push(tokenStarts.length);
    starts.ids.push(this.ids.length);
    this.spanStarts.push(this.spans.length);
    this.numbers.push(number);
    this.lengths.push(length);
    const first = lineOf(0);
    const rise = length > 1 ? lineOf(length - 1) - first : 0;
    this.lines.push(first);
    this.steps.push(Math.sign(rise));
    if (rise !== 0 && rise !== length - 1) {
      this.listedLines.set(
        this.size,
        Int32Array.from({ length }, (_, token) => lineOf(token)),
      );
    }
    this.size++;
  }

  get hasWords(): boolean {
    return this.bytes.length > 0;
  }

  /** `view` is pointed at the text, in place of a new one. */
  text(unit: number, view = new Text()): Text | undefined {
    const { bytes, tokens } = this.starts;
    if (bytes.get(unit) === bytes.get(unit + 1)) return undefined;
    view.point(this.bytes, bytes.get(unit), bytes.get(unit + 1));
    const count = tokens.get(unit + 1) - tokens.get(unit);
    return count === 0 ? view : view.withTokens(this.tokenStarts.values, tokens.get(unit), count);
  }

  /** In tokens. It is 0 or less where the file has neither words nor tags. */
  lengthOf(unit: number): number {
    return this.text(unit)?.tokenCount ?? this.lengths.get(unit);
  }

  id(unit: number): string | undefined {
    const { ids } = this.starts;
    return this.ids.bytes.toString("utf8", ids.get(unit), ids.get(unit + 1)) || undefined;
  }

  where(unit: number): string {
    return this.id(unit) ?? `sentence ${this.numbers.get(unit)}`;
  }

  lineAt(unit: number, place: number): number {
    const token = Math.max(0, Math.min(this.text(unit)?.tokenAt(place) ?? place, this.lengths.get(unit) - 1));
    return this.listedLines.get(unit)?.[token] ?? this.lines.get(unit) + token * this.steps.get(unit);
  }

  firstOf(unit: number): number {
    return this.spanStarts.get(unit);
  }

  lastOf(unit: number): number {
    return this.spanStarts.get(unit + 1);
  }

  marks(unit: number): Mark[] {
    const { spans, labels } = this;
    const marks: Mark[] = [];
    for (let span = this.firstOf(unit); span < this.lastOf(unit); span++) {
      const link = spans.extras.link?.[span]?.[0];
      const pieces = spans.piecesOf(span).map(([start, end]): [number, number] => [start, end]);
      marks.push({ pieces, label: labels[spans.label[span]], ...(link !== undefined && { link }) });
    }
    return marks;
  }
}

function startingAtZero(): IntList {
  const list = new IntList();
  list.push(0);
  return list;
}
