import { Field } from "../../../../spans/batch.js";
import { Occurrences } from "../../../../text/occurrences.js";
import { InputError, Problems, plural, quote } from "../../../../text/problems.js";
import type { Side } from "../../../scorer.js";
import { namedColumn } from "../../plan/column-names.js";
import type { Plan } from "../../plan/plan.js";
import type { Writer, WriterContext } from "../../reader/writer.js";
import type { Labelling } from "./record.js";
import { isForPredictions, type Keys } from "./record-keys.js";

const ONE_KEY =
  "Give every record a list of predictions under one key, or name theirs with the predColumn option (--pred-column).";

/** One file may be both sides, and these options leave the other side its own key. */
const optionFor = (key: string, side: Side): string =>
  side === "gold" ? `the keys option (--keys spans=${key})` : `the predColumn option (--pred-column ${key})`;

/** Checks what shows only across the records of a file. */
export class FileChecks {
  private readonly names = new Set<string>();
  private readonly fields: Record<string, string> = {};
  private readonly tagKeys = new Set<string>();
  /** The first line on which each key is read as spans. */
  private readonly spanLines = new Map<string, number>();
  /** The first line on which each key holds no list, in a record without entities. */
  private readonly notListLines = new Map<string, number>();
  private first: { keys: Keys; line: number } | undefined;
  private last: Keys | undefined;
  private unread: string | undefined;
  private unordered: string | undefined;
  private readonly unlabelled = new Occurrences();
  /** Those and the `open` records. Among answers in strings, these lack theirs too. */
  private readonly unanswered = new Occurrences();
  private hasLabels = false;
  private hasStrings = false;
  private hasOffsets = false;
  /** Lines that are not JSON are errors, unless the file turns out to hold a model's answers. */
  private readonly lineErrors = new Problems();
  private hasStrayLines = false;
  private readonly brokenLines = new Occurrences();

  constructor(
    private readonly file: string,
    private readonly context: WriterContext,
  ) {}

  noteBadLine({ code, place, message }: InputError, kind: "answer" | "broken" | "fence"): void {
    this.lineErrors.error(code, place, message);
    if (kind !== "answer") this.hasStrayLines = true;
    if (kind === "broken") this.brokenLines.add(place, 1, "the line is not a JSON list of entities.");
  }

  note({ batch, tags }: Writer, keys: Keys, labelling: Labelling, line: number): void {
    if (labelling === "labelled") this.hasLabels = true;
    else if (labelling === "unlabelled") this.unlabelled.add({ file: this.file, line });
    if (labelling !== "labelled") {
      this.unanswered.add({ file: this.file, line });
      for (const key of keys.notLists) if (!this.notListLines.has(key)) this.notListLines.set(key, line);
    }
    for (let span = batch.openAt(Field.spans); span < batch.spans.length; span++) {
      if (batch.spans.hasOffsets(span)) this.hasOffsets = true;
      else this.hasStrings = true;
    }
    this.checkPredicted(keys, line);
    if (keys === this.last) return;
    this.last = keys;
    for (const name of keys.names) this.names.add(name);
    for (const role of ["id", "text", "tokens", "tags", "spans", "answer", "links"] as const) {
      if (keys[role] !== undefined) this.fields[role] ??= keys[role];
    }
    this.unread ??= keys.unread;
    this.unordered ??= keys.unordered;
    if (keys.tags !== undefined && tags.length > 0) this.tagKeys.add(keys.tags);
    if (keys.spans !== undefined && !this.spanLines.has(keys.spans)) this.spanLines.set(keys.spans, line);
  }

  /** Whether every record with these keys gets an error. */
  refuses(keys: Keys): boolean {
    return this.faultOf(keys) !== undefined;
  }

  /** `brokenAnswers` are those in strings. */
  finish(brokenAnswers: Occurrences): Plan {
    const { file, fields, unread } = this;
    const { problems } = this.context;
    this.reportBroken(brokenAnswers);
    this.warnOfMissingEntities();
    this.warnOfOrder();
    for (const [key, line] of this.spanLines) {
      const message = `${quote(key)} has tags on other lines, but none here. Write one for each token.`;
      if (this.tagKeys.has(key)) problems.error("no-tags", { file, line }, message);
    }
    this.checkNotLists();
    return {
      fields,
      read: fields.tags ?? fields.spans ?? fields.answer,
      hasChosen: namedColumn([...this.names], this.context.settings.tagColumn) >= 0,
      names: [...this.names],
      unread: unread,
      blindLine: this.checkUnlabelled(),
    };
  }

  /** A damaged list of entities must not pass for a record that has none. */
  private checkNotLists(): void {
    for (const [key, line] of this.notListLines) {
      if (!this.spanLines.has(key) && !this.tagKeys.has(key)) continue;
      const message = `${quote(key)} holds the entities on other lines, but cannot be read here. Write it as they do, even if empty.`;
      this.context.problems.error("no-tags", { file: this.file, line }, message);
    }
  }

  private reportBroken(brokenAnswers: Occurrences): void {
    const { fields, brokenLines } = this;
    const { problems, side } = this.context;
    const mayBeAnswers = side !== "gold" && !this.hasOffsets && !fields.tags && !fields.answer;
    // It takes a string to show that a broken line or a code fence is a model's, and not the user's.
    const linesAreAnswers = mayBeAnswers && (this.hasStrings || !this.hasStrayLines);
    if (!linesAreAnswers) problems.merge(this.lineErrors.log);
    const { first, count, sample } = linesAreAnswers ? brokenLines : brokenAnswers;
    if (first === undefined) return;
    const message = `${plural(count, "answer")} could not be read, and such an answer predicts nothing. Here, ${sample}`;
    problems.warn("broken-answers", first, message);
  }

  private warnOfMissingEntities(): void {
    const { file, fields, unread } = this;
    const { problems, side, settings } = this.context;
    const read = fields.tags ?? fields.spans;
    const isNamed = [settings.tagColumn, settings.keys?.spans, settings.keys?.tags].includes(read);
    if (
      unread &&
      side === "gold" &&
      ((fields.spans && !this.hasOffsets && !this.hasStrings) || (isForPredictions(read) && !isNamed))
    ) {
      const message = `the gold is read from ${quote(String(read))}, and ${quote(unread)} is not read. If that holds the gold, name it with ${optionFor(unread, side)}.`;
      problems.warn("gold-has-predictions", { file }, message);
    }
  }

  /** Without words or ids, nothing else would show that records were shuffled. */
  private warnOfOrder(): void {
    const { file, unordered, context } = this;
    if (unordered === undefined || context.side === "gold") return;
    const message = `the records pair with the gold by position, but their ${quote(unordered)} is out of order. If that is the id, name it with the keys option (--keys id=${unordered}), or write the records in the gold's order.`;
    context.problems.warn("sentence-ids", { file }, message);
  }

  /** A record without the key that others have has no entities. Gives the first line, if the file is a blind one. */
  private checkUnlabelled(): number | undefined {
    const { first, count } = this.fields.answer ? this.unanswered : this.unlabelled;
    if (first === undefined) return undefined;
    if (this.hasLabels) {
      // Only tools that write offsets are known to leave the key out.
      const message = `no tags or strings were found in ${plural(count, "record")}, the first one here. Such a record has no entities.`;
      if (this.fields.answer || (!this.hasOffsets && (this.hasStrings || this.tagKeys.size > 0)))
        this.context.problems.warn("no-tags", first, message);
      return undefined;
    }
    if ([...this.names].some((name) => name.includes("clusters"))) {
      const message =
        "this is a coreference file, but the task is NER. Give NER tags, or check the task option and the gold.";
      throw new InputError("wrong-task", first, message);
    }
    const { tokens, text } = this.fields;
    const hasOtherList = this.unread !== undefined || (tokens === undefined && this.names.size > 0);
    if (!hasOtherList && (tokens ?? text) !== undefined) return first.line;
    const remedy =
      this.unread === undefined
        ? "Give one, even if empty, or name another key with the keys option (--keys spans=mentions)."
        : `If ${quote(this.unread)} holds the entities, name it with ${optionFor(this.unread, this.context.side)}.`;
    const message = `no record has a list of "entities", "tags" or "ner_tags". ${remedy}`;
    throw new InputError("no-tags", first, message);
  }

  /** Predictions are often added to the gold's records. A record that lacks them must not be scored by its gold. */
  private checkPredicted(keys: Keys, line: number): void {
    if (hasEntityKey(keys)) this.first ??= { keys, line };
    const fault = this.faultOf(keys);
    if (fault) this.context.problems.error(fault.code, { file: this.file, line }, `${fault.text}. ${ONE_KEY}`);
  }

  private faultOf(keys: Keys): { code: string; text: string } | undefined {
    const { first } = this;
    const { predicted } = keys;
    if (first === undefined || !hasEntityKey(keys)) return undefined;
    if (predicted !== undefined && predicted !== (keys.tags ?? keys.spans ?? keys.answer)) {
      return { code: "no-tags", text: `${quote(predicted)} is not a list` };
    }
    if (predicted === first.keys.predicted) return undefined;
    const key = quote(String(predicted ?? first.keys.predicted));
    return { code: "mixed-keys", text: `of this line and line ${first.line}, only one has ${key}` };
  }
}

const hasEntityKey = ({ predicted, tags, spans, answer }: Keys): boolean =>
  (predicted ?? tags ?? spans ?? answer) !== undefined;
