import type { Place } from "../text/problems.js";
import { haveSameWords } from "../text/words.js";
import {
  type Attributes,
  Batch,
  FIELDS,
  Field,
  IN_ROWS,
  lineOfRow,
  type Notes,
  TAGGED,
  WITH_STRINGS,
} from "./batch.js";
import type { Spans } from "./spans.js";
import { Text } from "./text.js";

const NO_BATCH = new Batch();

/** A view of one unit of a batch, which is moved from one to the next. */
export class Unit {
  batch = NO_BATCH;
  /** Its position in the batch. */
  at = 0;
  /** In tokens, or `UNKNOWN_LENGTH`. */
  length = 0;
  /** Its spans are those from `first` up to `last`. */
  spans: Spans = NO_BATCH.spans;
  first = 0;
  last = 0;
  isTagged = false;
  /** Each is there if the file gives it. */
  tokens: Text | undefined;
  text: Text | undefined;
  private readonly tokensView = new Text();
  private readonly textView = new Text();

  constructor(private readonly file: string) {}

  moveTo(batch: Batch, at: number): this {
    const { values } = batch.fields;
    const before = at * FIELDS;
    const own = before + FIELDS;
    this.batch = batch;
    this.at = at;
    this.length = values[own + Field.length];
    this.spans = batch.spans;
    this.first = values[before + Field.spans];
    this.last = values[own + Field.spans];
    this.isTagged = (values[own + Field.form] & TAGGED) !== 0;
    const firstToken = values[before + Field.tokens];
    const tokens = values[own + Field.tokens] - firstToken;
    this.tokens =
      tokens === 0
        ? undefined
        : this.tokensView
            .point(batch.words, values[before + Field.words], values[own + Field.words])
            .withTokens(batch.tokenStarts.values, firstToken, tokens);
    const textStart = values[before + Field.text];
    const textEnd = values[own + Field.text];
    this.text = textStart === textEnd ? undefined : this.textView.point(batch.texts, textStart, textEnd);
    return this;
  }

  /** The tokens or, where there are none, the text. */
  get words(): Text | undefined {
    return this.tokens ?? this.text;
  }

  get isInRows(): boolean {
    return (this.endOf(Field.form) & IN_ROWS) !== 0;
  }

  get hasId(): boolean {
    return this.endOf(Field.id) > this.startOf(Field.id);
  }

  get id(): string | undefined {
    return this.hasId ? this.batch.ids.bytes.toString("utf8", this.startOf(Field.id), this.endOf(Field.id)) : undefined;
  }

  get attributes(): Attributes {
    return this.batch.attributes[this.at];
  }

  get notes(): Notes | undefined {
    return this.batch.notes.size === 0 ? undefined : this.batch.notes.get(this.at);
  }

  hasSameId(other: Unit): boolean {
    return this.hasSame(other, Field.id, this.batch.ids.view, other.batch.ids.view);
  }

  hasSameTokens(other: Unit): boolean {
    return this.hasSame(other, Field.words, this.batch.words.view, other.batch.words.view);
  }

  /** Whether any span is given by its text alone. */
  hasStrings(): boolean {
    return (this.endOf(Field.form) & WITH_STRINGS) !== 0;
  }

  /** The line of the file on which a token stands. */
  lineOf(token: number): number {
    const first = this.endOf(Field.line);
    return this.isInRows && token < this.length ? lineOfRow(first, this.notes, token) : first;
  }

  place(token = 0): Place {
    const file = this.notes?.file;
    return file === undefined ? { file: this.file, line: this.lineOf(token) } : { file };
  }

  placeOfSpan(span: number): Place {
    const line = this.spans.extras.line?.[span];
    return line === undefined ? this.place(this.isTagged ? this.spans.start[span] : 0) : { ...this.place(), line };
  }

  private hasSame(other: Unit, field: number, view: DataView, otherView: DataView): boolean {
    const start = this.startOf(field);
    const otherStart = other.startOf(field);
    const length = this.endOf(field) - start;
    return length === other.endOf(field) - otherStart && haveSameWords(view, start, otherView, otherStart, length);
  }

  private startOf(field: number): number {
    return this.batch.fields.values[this.at * FIELDS + field];
  }

  private endOf(field: number): number {
    return this.startOf(FIELDS + field);
  }
}
