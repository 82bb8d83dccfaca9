import { UNKNOWN_LENGTH } from "../../../../spans/batch.js";
import type { OffsetUnit } from "../../../../spans/offsets.js";
import { isJsonObject, type JsonObject, scalarText, showJson } from "../../../../text/json-value.js";
import { Occurrences } from "../../../../text/occurrences.js";
import { plural, quote } from "../../../../text/problems.js";
import { tagColumn } from "../../plan/column-names.js";
import type { Writer } from "../../reader/writer.js";
import { OUTSIDE } from "../../tags/tag-codes.js";
import { isTagList } from "../../tags/tags.js";
import { entitiesOfAnswer } from "./answers.js";
import { attributesOf, fieldText, isTokenWithOffsets, tokenTexts } from "./fields.js";
import { type KeyNames, unitOfTool } from "./key-names.js";
import type { Keys } from "./record-keys.js";
import type { JsonPlan } from "./sample.js";
import { stringsByLabel } from "./shapes.js";
import { BadValue, linkOf, SpanParser } from "./spans.js";

/** Whether a record says what its entities are. One with only empty lists under unknown keys leaves that `open`. */
export type Labelling = "labelled" | "unlabelled" | "open";

const isJoinedTags = (value: unknown): boolean => typeof value === "string" && isTagList(value);

/** For a value that stands in place of a list. */
function remedyFor(value: unknown): string {
  if (value === null)
    return "Write [] where a sentence has no entities. A null is not read as that, since it may mean that a tool failed.";
  if (isJoinedTags(value)) return 'Split it into a list of tags, such as ["B-PER", "O"].';
  return "Give one, even if empty.";
}

/** Fills the open unit from a record. */
export class RecordReader {
  /** The answers in strings that could not be read. */
  readonly brokenAnswers = new Occurrences();
  /** The number of tokens of the last record with spans. */
  length = UNKNOWN_LENGTH;
  private readonly spans: SpanParser;
  private hasAnswers = false;
  private lastKeys: Keys | undefined;
  /** Whether some records have a list of spans, so that other lists beside a text are no entities. */
  private readonly hasSpanLists: boolean;

  constructor(
    private readonly names: KeyNames,
    private readonly out: Writer,
    private readonly plan: JsonPlan,
  ) {
    this.spans = new SpanParser(names, out);
    this.hasSpanLists = [...plan.contents.values()].includes("spans");
  }

  /** Throws `BadValue`. */
  fill(record: JsonObject, keys: Keys, line: number): Labelling {
    const { out } = this;
    const { batch } = out;
    const text = keys.text === undefined ? undefined : (record[keys.text] as string);
    const tokens = keys.tokens === undefined ? undefined : tokenTexts(record[keys.tokens] as unknown[], text);
    out.attributes = attributesOf(record) ?? out.attributes;
    if (keys.id !== undefined) batch.setId(fieldText(record, keys.id));
    if (keys.tags !== undefined) {
      this.readTags(record, keys, tokens?.length, line);
      if (text !== undefined) batch.setText(text);
      if (tokens !== undefined)
        batch.addTokens(tokens.length > out.tags.length ? tokens.slice(0, out.tags.length) : tokens);
      return "labelled";
    }

    const first = batch.spans.length;
    const isLabelled = this.readSpans(record, keys, line);
    const hasSpans = batch.spans.length > first;
    // An empty text may be a field that was not filled in. For predictions, the gold will show it.
    const hasText =
      text !== undefined && !(text === "" && (hasSpans || (out.context.side !== "gold" && tokens === undefined)));
    // spaCy makes a token of a text that is only white space.
    const isBlank = hasText && !hasSpans && text.trim() === "" && !tokens?.some((token) => token.trim() !== "");
    this.length = isBlank ? 0 : (tokens?.length ?? UNKNOWN_LENGTH);
    if (hasText) batch.setText(text);
    if (tokens !== undefined && !isBlank) batch.addTokens(tokens);
    return !isLabelled ? "unlabelled" : !hasSpans && (keys.spans ?? keys.answer) === undefined ? "open" : "labelled";
  }

  private readTags(record: JsonObject, keys: Keys, tokens: number | undefined, line: number): void {
    const { tagging, tags, context } = this.out;
    for (const tag of record[keys.tags as string] as unknown[]) {
      tags.add(
        tag === "O"
          ? OUTSIDE
          : tagging.read(typeof tag === "string" ? tag : (scalarText(tag) ?? `(${showJson(tag)})`), line),
      );
    }
    if (keys.links !== undefined) for (const link of record[keys.links] as unknown[]) tags.links.push(linkOf(link));
    // Predictions that were cut at the model's length have fewer tags than tokens; the gold will show it.
    if (tokens === undefined || tags.length === tokens || (context.side !== "gold" && tags.length < tokens)) return;
    const counts = `${plural(tags.length, "tag")} for ${plural(tokens, "token")}`;
    throw new BadValue("token-count", `the record has ${counts}. Write one tag for each word, not for each subword.`);
  }

  /** Gives whether the record says what its entities are. */
  private readSpans(record: JsonObject, keys: Keys, line: number): boolean {
    const { spans, plan } = this;
    if (keys.answer !== undefined) this.readAnswer(record[keys.answer], line);
    else {
      const list = keys.spans === undefined ? this.withoutKey(record, keys) : (record[keys.spans] as unknown[]);
      if (list === undefined || list.length === 0) return list !== undefined;
      spans.addAll(list, line);
    }
    if (spans.listsTokens) plan.offsets = { unit: "tokens", isCertain: true };
    if (plan.offsets === undefined && keys !== this.lastKeys) {
      this.lastKeys = keys;
      const unit = spans.usualUnit ?? this.habitOf(record, keys);
      plan.offsets = unit && { unit };
    }
    return true;
  }

  private habitOf(record: JsonObject, keys: Keys): OffsetUnit | undefined {
    if (keys.tokens !== undefined && isTokenWithOffsets((record[keys.tokens] as unknown[])[0])) return "characters";
    if (
      keys.spans === "label" &&
      keys.tokens === undefined &&
      keys.text !== undefined &&
      Array.isArray((record.label as unknown[])[0])
    )
      return "utf16";
    // A key that the user had to name, in a record without a text, is their own and not a tool's.
    const isOwnKey =
      keys.text === undefined && keys.tokens !== "tokenized_text" && keys.spans === this.out.context.settings.tagColumn;
    return unitOfTool([keys.tokens, isOwnKey ? undefined : keys.spans]);
  }

  /** A record without a list of entities has none, unless it is a model's `{"LOC": ["Lund"]}`. */
  private withoutKey(record: JsonObject, keys: Keys): unknown[] | undefined {
    const wrong =
      Object.keys(record).find((key) => isJoinedTags(record[key]) && tagColumn([key], "gold") === 0) ??
      [...this.names.spans, "tags", "ner_tags", "ner"].find((key) => key in record && !isJsonObject(record[key]));
    if (wrong !== undefined) {
      const value = record[wrong];
      throw new BadValue("no-tags", `${quote(wrong)} is ${showJson(value)}, not a list. ${remedyFor(value)}`);
    }
    if (this.hasAnswers || (keys.text !== undefined && this.hasSpanLists)) return undefined;
    const isLabelMap = keys.tokens === undefined && (keys.names.length > 0 || Object.keys(record).length === 0);
    return isLabelMap ? stringsByLabel(record, this.names) : undefined;
  }

  /** What a model wrote is not the user's to mend, so an answer that cannot be read predicts nothing. */
  private readAnswer(answer: unknown, line: number): void {
    const { out } = this;
    const first = out.batch.spans.length;
    this.hasAnswers ||= typeof answer === "string";
    const fromModel = out.context.side !== "gold" && (typeof answer === "string" || answer === null);
    try {
      const list = entitiesOfAnswer(answer, this.names, out.place(line));
      if (list === undefined) throw new BadValue("bad-json", `${showJson(answer)} is not a JSON list of entities.`);
      this.spans.addAll(list, line);
    } catch (error) {
      if (!(error instanceof BadValue && fromModel)) throw error;
      this.brokenAnswers.add(out.place(line), 1, error.message);
      out.batch.spans.truncate(first);
    }
  }
}
