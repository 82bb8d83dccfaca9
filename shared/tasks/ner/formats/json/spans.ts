import type { OffsetUnit } from "../../../../spans/offsets.js";
import type { Piece } from "../../../../spans/spans.js";
import { isJsonObject, type JsonObject, scalarText, showJson } from "../../../../text/json-value.js";
import { InputError, quote } from "../../../../text/problems.js";
import { isLabel, LEFT_OUT } from "../../labels.js";
import { type Link, parseLink } from "../../links.js";
import type { Writer } from "../../reader/writer.js";
import { isTag } from "../../tags/tags.js";
import { type KeyNames, PIECE_KEYS, STRING_KEYS, unitOfTool } from "./key-names.js";
import { labelText } from "./shapes.js";

/** A value that cannot be read. The message says what is wrong with it. */
export class BadValue extends Error {
  override name = "BadValue";
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const isOffset = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) < 2 ** 31 - 1;

const isPiece = (value: unknown): value is Piece => Array.isArray(value) && value.length === 2 && value.every(isOffset);

function badSpan(value: unknown, fault: string): BadValue {
  return new BadValue("bad-span", `the entity ${showJson(value)} ${fault}`);
}

const NEEDS_OFFSETS = 'needs "start" and "end" as whole numbers from 0, or else its "text".';
const OTHER_KEYS = "Name other keys with the keys option (--keys label=kind,text=value,start=from,end=to).";

/** Reads the entities of one file: objects, `[start, end, label]` and `[text, label]`. */
export class SpanParser {
  /** What the offsets count, to judge by the spans' keys. */
  usualUnit: OffsetUnit | undefined;
  listsTokens = false;
  private lastKeys = { label: "", start: "" };
  private readonly labels = new Map<unknown, number>();

  constructor(
    private readonly names: KeyNames,
    private readonly out: Writer,
  ) {}

  /** Adds them to the open unit. Throws `BadValue`. */
  addAll(values: unknown[], line: number): void {
    for (const value of values) {
      if (value instanceof BadValue) throw value;
      if (isJsonObject(value)) this.fromObject(value, line);
      else this.fromList(value);
    }
  }

  private fromList(value: unknown): void {
    const { spans } = this.out.batch;
    const list: unknown[] = Array.isArray(value) ? value : [];
    const [first, second, third, fourth] = list;
    if (isOffset(first) && isOffset(second)) spans.add(first, second, this.labelOf(third, value));
    else if (typeof first === "string" && isOffset(second) && isOffset(third)) {
      const span = spans.add(second, third, this.labelOf(list.length === 3 ? first : fourth, value));
      if (list.length > 3) spans.set("text", span, first);
    } else if (typeof first === "string" && third === undefined) spans.addString(first, this.labelOf(second, value));
    else
      throw badSpan(
        value,
        'is none of {"start": 0, "end": 2, "label": "PER"}, [0, 2, "PER"] and ["Ada Byron", "PER"].',
      );
  }

  private fromObject(object: JsonObject, line: number): void {
    const { names } = this;
    const { spans } = this.out.batch;
    const labelKey = keyIn(object, names.label);
    if (labelKey === "" && isWordPiece(object)) throw wordPieces(this.out.context.file, line);
    // With ignore_labels=[], the Hugging Face pipeline also lists the text between the entities.
    const label =
      object.entity_group === "O" ? LEFT_OUT : this.labelOf(labelText(object[labelKey]) ?? object[labelKey], object);
    const text = scalarText(object[keyIn(object, names.phrase)]);
    const startKey = keyIn(object, names.start);
    const endKey = keyIn(object, names.end);
    const pieces = this.piecesOf(object, startKey !== "");
    let span: number;
    if (pieces === undefined && startKey === "" && endKey === "") span = spans.addString(stringOf(object, text), label);
    else {
      span = pieces
        ? spans.addPieces(pieces, label)
        : spans.add(offsetOf(object, startKey), offsetOf(object, endKey), label);
      // A tokenizer's unknown word says nothing of the text.
      if (text && !text.includes("[UNK]") && !text.includes("<unk>")) spans.set("text", span, text);
      if (!pieces && (labelKey !== this.lastKeys.label || startKey !== this.lastKeys.start)) {
        this.lastKeys = { label: labelKey, start: startKey };
        this.usualUnit ??= unitOfTool([labelKey, startKey]);
      }
    }
    spans.set("link", span, linkOf(object[keyIn(object, names.link)]));
  }

  /** The offsets of a span that has them in a list: in pairs, or in W2NER's `index`, which lists every token. */
  private piecesOf(object: JsonObject, hasStart: boolean): Piece[] | undefined {
    const { spans, index } = object;
    if (Array.isArray(index) && !Array.isArray(spans)) {
      if (index.length === 0 || !index.every(isOffset))
        throw badSpan(object, 'needs its "index" as token numbers from 0.');
      this.listsTokens = true;
      return index.map((token) => [token, token + 1]);
    }
    if (hasStart && !Array.isArray(spans)) return undefined;
    const key = PIECE_KEYS.find(
      (name) => Array.isArray(object[name]) && (name === "spans" || typeof object[name][0] !== "string"),
    );
    if (key === undefined) return undefined;
    const list = object[key] as unknown[];
    if (isPiece(list)) return [list];
    if (list.length > 0 && list.every(isPiece)) return list;
    throw badSpan(object, `needs its "${key}" as pairs of a start and an end, such as [[0, 1], [3, 4]].`);
  }

  private labelOf(written: unknown, span: unknown): number {
    const known = this.labels.get(written);
    if (known !== undefined) return known;
    const label = typeof written === "number" ? this.out.context.tagList?.[written] : written;
    if (typeof written === "number" && label === undefined) {
      throw badSpan(
        span,
        "has a number for its label. List all labels, from that of 0 on, with the labels option (--labels FILE).",
      );
    }
    if (typeof label !== "string" || !isLabel(label)) {
      throw badSpan(span, `needs one "label", as text without control characters. ${OTHER_KEYS}`);
    }
    this.labels.set(written, this.out.label(label));
    return this.out.label(label);
  }
}

/** A whole number that is written as a string is that number. */
function offsetOf(object: JsonObject, key: string): number {
  const value = object[key];
  const offset = typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value;
  if (isOffset(offset)) return offset;
  throw badSpan(object, `${NEEDS_OFFSETS} ${OTHER_KEYS}`);
}

/** The text of a span without offsets. One whose offsets were only not recognised must not be looked for by its text. */
function stringOf(object: JsonObject, text: string | undefined): string {
  const string = text ?? scalarText(object[keyIn(object, STRING_KEYS)]);
  if (string === undefined) throw badSpan(object, `${NEEDS_OFFSETS} ${OTHER_KEYS}`);
  for (const key in object) {
    if (!/start|begin|offset|^from$|^position/i.test(key) || !isOffset([object[key]].flat(2)[0])) continue;
    throw badSpan(object, `has offsets under ${quote(key)}, which is not a usual key. ${OTHER_KEYS}`);
  }
  return string;
}

const isWordPiece = (object: JsonObject): boolean =>
  typeof object.entity === "string" &&
  "word" in object &&
  ("index" in object || "score" in object || isTag(object.entity));

/** The first of these keys that has a value, or an empty one. */
function keyIn(object: JsonObject, keys: string[]): string {
  for (const key of keys) if ((object[key] ?? null) !== null) return key;
  return "";
}

function wordPieces(file: string, line: number): InputError {
  const message =
    'this is the output of the Hugging Face pipeline for each word piece, not for each entity. Run it with aggregation_strategy="simple" or "first".';
  return new InputError("unread-format", { file, line }, message);
}

/** One id, ids joined by `|`, or a list of them. Throws `BadValue`. */
export function linkOf(value: unknown): Link {
  if (value === undefined || value === null) return undefined;
  const ids = Array.isArray(value) ? value.map((id) => scalarText(id ?? "")) : scalarText(value)?.split("|");
  if (ids?.every((id) => id !== undefined)) return parseLink(ids);
  throw new BadValue("bad-value", `the link ${showJson(value)} is not an id. Give an id, or a ranked list of them.`);
}
