import { type Attributes, Field, UNKNOWN_LENGTH } from "../../../../spans/batch.js";
import type { JsonRecord } from "../../../../text/json-record.js";
import { isJsonObject, type JsonObject, scalarText, showJson } from "../../../../text/json-value.js";
import { Occurrences } from "../../../../text/occurrences.js";
import { listed, plural, quote } from "../../../../text/problems.js";
import { linkColumn } from "../../plan/column-names.js";
import { entitiesOfAnswer } from "../../plan/records/answers.js";
import type { RecordPlan } from "../../plan/records/index.js";
import { DOCUMENT_IDS, SLICE_KEYS, sideOf } from "../../plan/records/names.js";
import {
  BadValue,
  columnsOf,
  type Getter,
  getter,
  isGiven,
  isText,
  pathTo,
  stepsOf,
} from "../../plan/records/paths.js";
import { withRepeatedKeys } from "../../plan/records/repeated-keys.js";
import { SHAPES } from "../../plan/records/shapes.js";
import { findSources } from "../../plan/records/sources.js";
import { DOCUMENT_START, type Writer } from "../../reader/writer.js";
import { OUTSIDE } from "../../tags/tag-codes.js";
import { linkOf, SpanReader } from "./spans.js";

const NULL_REMEDY =
  "Write [] where a sentence has no entities. A null is not read as that, since it may mean that a tool failed.";
const TOKEN_TEXTS = ["text", "word", "token", "form", "orth"];
/** Where a field for slices may stand, if it is not at the top. */
const SLICE_PLACES = ["", "meta.", "metadata."];

/** Reads records as their plan says. */
export class RecordReader {
  /** The answers that could not be read, and the records that lack the key of the entities. */
  readonly broken = new Occurrences();
  readonly lacking = new Occurrences();
  private readonly path: string | undefined;
  readonly get: Record<"id" | "text" | "tokens" | "links" | "entities" | "section", Getter>;
  private readonly slices: [key: string, get: Getter][];
  private readonly sectionTexts: Getter[];
  readonly spans: SpanReader;
  private readonly knownKeys: Set<string>;
  /** Whether labels or texts are the keys of objects. */
  private readonly isKeyed: boolean;
  /** How many keys lead to the entities. */
  private readonly depth: number;

  constructor(
    private readonly plan: RecordPlan,
    private readonly out: Writer,
  ) {
    const { paths, sections } = plan;
    const { keys, tagColumn, sliceBy = [] } = out.context.settings;
    this.path = paths.tags ?? paths.spans ?? paths.answer;
    const isFound = ![tagColumn, ...Object.values(keys ?? {})].includes(this.path);
    const [id, text, tokens, links, section] = [paths.id, paths.text, paths.tokens, paths.links, sections?.key].map(
      (path) => getter(path),
    );
    this.get = { id, text, tokens, links, section, entities: getter(this.path, isFound && paths.answer === undefined) };
    this.sectionTexts = sections?.texts.map((path) => getter(path ?? paths.text)) ?? [];
    this.slices = [...new Set([...SLICE_KEYS, ...sliceBy])].map((key) => {
      const places = (sliceBy.includes(key) ? SLICE_PLACES : [""]).map((place) => getter(place + key));
      return [key, places.length === 1 ? places[0] : (record) => places.map((get) => get(record)).find(isGiven)];
    });
    this.spans = new SpanReader(plan.span ?? {}, plan.spanFields, out);
    this.knownKeys = new Set(plan.keys);
    this.isKeyed = ["keyed", "by-label", "by-label-and-text"].includes(plan.shape ?? "");
    this.depth = stepsOf(plan.paths.spans ?? plan.paths.answer ?? "").length;
  }

  /** A record's value, with the entities that stand under a repeated key. An answer in a string is parsed later. */
  wholeValue(record: JsonRecord): unknown {
    const { value } = record;
    const isAnswer =
      this.plan.hasAnswerLines || (this.plan.paths.answer !== undefined && !isText(this.get.entities(value)));
    const json = this.isKeyed || isAnswer ? record.json : undefined;
    return json === undefined ? value : withRepeatedKeys(json, value, this.depth);
  }

  /** Gives whether the record had its entities and no fault. `key` is its key in a keyed object. */
  read(record: unknown, line: number, key?: string): boolean {
    const { out } = this;
    try {
      return this.fill(record, line, key);
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      out.problems.error(error.code, out.place(line), error.message);
      out.endUnread(line);
      return false;
    }
  }

  /** Adds a list of spans, given as JSON, to the open unit. Gives `false`, and adds none, if they cannot be read. */
  addSpans(json: string, line: number): boolean {
    try {
      const list: unknown = JSON.parse(json);
      this.spans.addAll(this.listOf(this.isKeyed ? withRepeatedKeys(json, list) : list), line);
      return true;
    } catch (error) {
      if (!(error instanceof BadValue || error instanceof SyntaxError)) throw error;
      this.out.batch.dropOpen();
      return false;
    }
  }

  /** What a model wrote is not the user's to mend, so an answer that cannot be read predicts nothing. */
  addAnswer(answer: unknown, line: number): void {
    const { out } = this;
    const first = out.batch.spans.length;
    try {
      const list = entitiesOfAnswer(answer, this.plan.splitsCommas);
      const fault = isGiven(answer) ? `${showJson(answer)} is not a list of entities.` : "the record has no answer.";
      if (list === undefined) throw new BadValue("bad-json", fault);
      this.spans.addAll(list, line);
    } catch (error) {
      if (!(error instanceof BadValue) || out.context.side === "gold") throw error;
      this.broken.add(out.place(line), 1, error.message);
      out.batch.spans.truncate(first);
    }
  }

  private fill(record: unknown, line: number, key: string | undefined): boolean {
    const { out, get, plan } = this;
    if (record === null || (typeof record !== "object" && plan.paths.answer !== "")) {
      const message = `${showJson(record)} is not a record. Give each sentence a JSON object, or a list of its entities.`;
      throw new BadValue("bad-json", message);
    }
    const written = get.text(record);
    const text = isText(written) ? written : undefined;
    const tokens = tokenTexts(get.tokens(record), text);
    if (tokens?.length === 1 && tokens[0] === DOCUMENT_START) {
      out.documentStarts++;
      return false;
    }
    const entities = get.entities(record);
    if (this.path !== "") this.checkKeys(record, entities);
    const ownId = get.id(record);
    const isKeyed = key !== undefined && (!isGiven(ownId) || DOCUMENT_IDS.includes(plan.paths.id ?? ""));
    const id = isKeyed ? key : isGiven(ownId) ? fieldText(ownId, plan.paths.id as string) : undefined;

    if (plan.paths.answer !== undefined) {
      this.begin(record, id);
      this.addAnswer(entities, line);
      this.endSpans(text, tokens, line);
      return true;
    }
    if (entities === undefined) this.lacking.add(out.place(line));
    const list = entities === undefined ? [] : this.listOf(entities);
    if (plan.sections !== undefined) this.addSections(record, list, id, line);
    else {
      this.begin(record, id);
      if (plan.paths.tags !== undefined && entities !== undefined) this.addTags(record, list, text, tokens, line);
      else {
        this.spans.addAll(list, line);
        this.endSpans(text, tokens, line);
      }
    }
    return entities !== undefined;
  }

  private begin(record: unknown, id: string | undefined): void {
    const { out } = this;
    let attributes: Attributes | undefined;
    for (const [key, get] of this.slices) {
      const value = get(record);
      if (isGiven(value)) attributes = [...(attributes ?? []), [key, fieldText(value, key).replace(/\s+/g, " ")]];
    }
    out.attributes = attributes ?? out.attributes;
    if (id !== undefined) out.batch.setId(id);
    // Prodigy exports the examples that the annotator turned down or skipped, too.
    const { answer } = record as JsonObject;
    if (answer === "reject" || answer === "ignore") out.batch.openNotes.isDeclined = true;
  }

  private listOf(value: unknown): unknown[] {
    const { shape = "list", hasAnswerLines } = this.plan;
    const list = SHAPES[shape](value) ?? (hasAnswerLines && this.path === "" ? entitiesOfAnswer(value) : undefined);
    if (list !== undefined) return list;
    const remedy = value === null ? NULL_REMEDY : "Write it as the other records do, even if empty.";
    throw new BadValue(
      "no-tags",
      `${this.path ? quote(this.path) : "the record"} is ${showJson(value)}, not a list of entities. ${remedy}`,
    );
  }

  /** A record whose entities stand under another key must not pass for one that has none, or be scored by its gold. */
  private checkKeys(record: unknown, entities: unknown): void {
    const { plan, knownKeys, path = "" } = this;
    let isUsual = entities !== undefined || (!plan.hasRivals && isJsonObject(record) && !path.includes("."));
    if (isJsonObject(record)) for (const key in record) isUsual &&= knownKeys.has(key);
    if (isUsual || this.path === undefined) return;
    const lists = Object.keys(record as object).filter((key) => Array.isArray((record as JsonObject)[key]));
    const links = lists[linkColumn(lists, this.out.context.side, this.out.context.settings.linkColumn)];
    if (links !== undefined && plan.paths.links === undefined) this.get.links = getter(pathTo("", links));
    const isPredictions = this.out.context.side !== "gold";
    const isRival = (other: string): boolean => {
      if (entities !== undefined)
        return isPredictions && sideOf(other) === "predictions" && sideOf(path) !== "predictions" && !plan.hasChosen;
      return (
        !plan.beside.includes(other) || (isPredictions && (sideOf(path) === "predictions" || plan.hasChosen === true))
      );
    };
    const sources = findSources(columnsOf([record]), this.out.context.settings.keys ?? {});
    const isEntities = (other: (typeof sources)[number]): boolean =>
      other.isSure && (other.path !== "" || Array.isArray(record));
    const rival = sources.find((other) => other.path !== path && isEntities(other) && isRival(other.path));
    if (rival === undefined) return;
    const where = rival.path === "" ? "without a key" : `under ${quote(rival.path)}`;
    throw new BadValue(
      "mixed-keys",
      `this record has entities ${where}, and others under ${quote(path)}. Write them under one key in every record, even if empty.`,
    );
  }

  private addTags(
    record: unknown,
    list: unknown[],
    text: string | undefined,
    tokens: string[] | undefined,
    line: number,
  ): void {
    const { tagging, tags, context, batch } = this.out;
    for (const tag of list)
      tags.add(
        tag === "O" ? OUTSIDE : tagging.read(isText(tag) ? tag : (scalarText(tag) ?? `(${showJson(tag)})`), line),
      );
    const links = this.get.links(record);
    if (Array.isArray(links)) for (const link of links) tags.links.push(linkOf(link));
    if (list.length === 0 && tokens?.length)
      throw new BadValue("no-tags", `${quote(this.path as string)} has no tags here. Write one for each token.`);
    // Predictions that were cut at the model's length have fewer tags than tokens; the gold will show it.
    if (
      tokens !== undefined &&
      (context.side === "gold" ? tags.length !== tokens.length : tags.length > tokens.length)
    ) {
      const counts = `${plural(tags.length, "tag")} for ${plural(tokens.length, "token")}`;
      throw new BadValue("token-count", `the record has ${counts}. Write one tag for each word, not for each subword.`);
    }
    if (text !== undefined) batch.setText(text);
    if (tokens !== undefined) batch.addTokens(tokens.length > tags.length ? tokens.slice(0, tags.length) : tokens);
    this.out.endTags(line);
  }

  private addSections(record: unknown, spans: unknown[], id: string | undefined, line: number): void {
    const { key, names } = this.plan.sections as Required<RecordPlan>["sections"];
    const own = spans.map((span) => scalarText(this.get.section(span)) ?? "");
    const stray = own.findIndex((name) => !names.includes(name));
    if (stray >= 0)
      throw new BadValue(
        "bad-span",
        `the entity ${showJson(spans[stray])} needs as its ${quote(key)} one of ${listed(names.map(quote))}.`,
      );
    for (const [at, name] of names.entries()) {
      const text = this.sectionTexts[at](record);
      this.begin(record, id && `${id}/${name}`);
      this.spans.addAll(
        spans.filter((_, span) => own[span] === name),
        line,
      );
      this.endSpans(isText(text) ? text : undefined, undefined, line);
    }
  }

  private endSpans(text: string | undefined, tokens: string[] | undefined, line: number): void {
    const { batch, context } = this.out;
    const hasSpans = batch.spans.length > batch.openAt(Field.spans);
    // An empty text may be a field that was not filled in. For predictions, the gold will show it.
    const hasText =
      text !== undefined && !(text === "" && (hasSpans || (context.side !== "gold" && tokens === undefined)));
    // spaCy makes a token of a text that is only white space.
    const isBlank = hasText && !hasSpans && text.trim() === "" && !tokens?.some((token) => token.trim() !== "");
    if (hasText) batch.setText(text);
    if (tokens !== undefined && !isBlank) batch.addTokens(tokens);
    this.out.endSpans(line, isBlank ? 0 : (tokens?.length ?? UNKNOWN_LENGTH));
  }
}

/** Tokens are texts, or objects with a text or, as in spaCy, with only their offsets in the record's. */
function tokenTexts(tokens: unknown, text: string | undefined): string[] | undefined {
  if (!Array.isArray(tokens)) return undefined;
  if (tokens.every(isText)) return tokens;
  const characters = /[\ud800-\udbff]/.test(text ?? "") ? [...(text as string)] : undefined;
  return tokens.map((token) => {
    // pandas reads the words "null" and "NA" as missing values.
    if (token === null || typeof token !== "object") return String(token);
    for (const key of TOKEN_TEXTS) if (isText(token[key])) return token[key];
    const { start, end } = token;
    if (text !== undefined && typeof start === "number" && typeof end === "number")
      return characters?.slice(start, end).join("") ?? text.slice(start, end);
    const remedy = 'Give each token as a string, or as an object with its "text".';
    throw new BadValue("bad-value", `the token ${showJson(token)} is not text. ${remedy}`);
  });
}

/** The value of a key that names or describes the sentence. */
function fieldText(value: unknown, path: string): string {
  if (typeof value !== "object") return String(value);
  const parts = [value].flat().map(scalarText);
  if (!parts.includes(undefined)) return parts.join(",");
  throw new BadValue("bad-value", `${quote(path)} is ${showJson(value)}. Give a string or a number.`);
}
