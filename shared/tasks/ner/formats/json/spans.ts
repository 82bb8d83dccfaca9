import type { Piece } from "../../../../spans/spans.js";
import { isJsonObject, type JsonObject, scalarText, showJson } from "../../../../text/json-value.js";
import { InputError, quote } from "../../../../text/problems.js";
import { isLabel, LEFT_OUT, UNLABELLED } from "../../labels.js";
import { type Link, parseLink } from "../../links.js";
import { USUAL } from "../../plan/records/names.js";
import { wholeNumber } from "../../plan/records/offsets.js";
import { ownKeys, SIDED_ROLES } from "../../plan/records/own-keys.js";
import { BadValue, type Getter, getter, isFilled, isGiven, isText } from "../../plan/records/paths.js";
import { candidateId, findSpanKeys, numberOf, type SpanKeys, sizeOf } from "../../plan/records/span-keys.js";
import { sideInName } from "../../plan/sounds.js";
import type { Writer } from "../../reader/writer.js";
import { isTag } from "../../tags/tags.js";

export const FIELDS = ["start", "end", "length", "pieces", "text", "label", "link", "confidence"] as const;
type Getters = Record<(typeof FIELDS)[number], Getter> & { keys: SpanKeys };

/** What a span is read by where the sample has none, since few spans may have a gap or a link. */
const UNSEEN: SpanKeys = { start: "start", pieces: "spans", text: "text", label: "label", link: "link" };

function gettersOf(keys: SpanKeys, named: string[]): Getters {
  const taken: unknown[] = Object.values(keys);
  const entries = FIELDS.map((field) => {
    const path = keys[field] ?? (keys.size === undefined && !taken.includes(UNSEEN[field]) ? UNSEEN[field] : undefined);
    return [field, getter(path, !named.includes(path ?? ""))];
  });
  return { ...Object.fromEntries(entries), keys };
}

const badSpan = (span: unknown, fault: string): BadValue =>
  new BadValue("bad-span", `the entity ${showJson(span)} ${fault}`);

/** Reads the spans of one file by the keys of its plan. */
export class SpanReader {
  planned: Getters;
  /** The numbers of the labels that have been read, as they are written. */
  readonly labels = new Map<unknown, number>();
  /** The paths in a span at which a value has been seen. */
  readonly seen: Set<string>;
  private readonly given: Record<string, string>;

  constructor(
    keys: SpanKeys,
    seen: string[],
    private readonly out: Writer,
  ) {
    this.given = out.context.settings.keys ?? {};
    this.planned = gettersOf(keys, Object.values(this.given));
    this.seen = new Set(seen);
  }

  /** Adds them to the open unit. Throws `BadValue`. */
  addAll(spans: unknown[], line: number): void {
    for (const span of spans) {
      if (span instanceof BadValue) throw span;
      const fits = this.fits(span, this.planned);
      const known = this.seen.size;
      if (fits) this.see(span as JsonObject);
      if (this.seen.size > known) this.learn(span, [...this.seen].slice(0, known), line);
      this.add(span, fits ? this.planned : this.planAgain(span), line);
    }
  }

  private see(value: JsonObject | unknown[], prefix = ""): void {
    const { seen } = this;
    if (!Array.isArray(value)) {
      for (const key in value) {
        const own = value[key];
        if (isJsonObject(own)) this.see(own, `${prefix}${key}.`);
        else if (isFilled(own)) seen.add(prefix + key);
      }
    } else if (seen.size < value.length) this.see({ ...value } as object as JsonObject);
  }

  /** Few spans may have a link or a confidence, so its key may show only after the sample. The `known` paths keep their roles. */
  private learn(span: unknown, known: string[], line: number): void {
    const { size, ...planned } = this.planned.keys;
    const inUse = Object.fromEntries(Object.entries(planned).filter(([, path]) => path !== undefined));
    const { keys: found, sample } = findSpanKeys([[span]], [], { ...this.given, ...inUse });
    const [link, confidence] = (["link", "confidence"] as const).map(
      (role) => planned[role] ?? (known.includes(found[role] ?? "") ? undefined : found[role]),
    );
    const place = this.out.place(line);
    const own = ownKeys(
      { ...planned, link, confidence },
      sample.columns,
      { ...this.out.context, decisions: [] },
      place,
    );
    for (const role of SIDED_ROLES) {
      const [read, late] = [planned[role], own[role]];
      if (read === undefined || late === undefined || late === read) continue;
      const fixes = [late, read].map((path) => ({ label: `Read ${quote(path)}`, options: { keys: { [role]: path } } }));
      const message = `this entity has ${quote(late)}, and those before it had their ${role} read from ${quote(read)}.`;
      throw new InputError("mixed-keys", place, message, { fixes });
    }
    this.planned = gettersOf(
      { ...planned, size, link: planned.link ?? own.link, confidence },
      Object.values(this.given),
    );
  }

  fits(span: unknown, get: Getters): boolean {
    const { keys } = get;
    if (sizeOf(span) !== keys.size || (keys.label !== undefined && !isGiven(get.label(span)))) return false;
    if (keys.start !== undefined) return wholeNumber(get.start(span)) !== undefined;
    return keys.pieces === undefined
      ? keys.text !== undefined && isGiven(get.text(span)) && !isGiven(get.start(span))
      : isGiven(get.pieces(span));
  }

  /** A span that is unlike those of the sample is read by the names of its own keys. */
  private planAgain(span: unknown): Getters {
    const { size, ...planned } = this.planned.keys;
    const given = { ...this.given, ...(size === undefined && isJsonObject(span) && planned) };
    const { keys, open } = findSpanKeys([[span]], [], given);
    if (typeof span !== "object" || span === null)
      throw badSpan(span, 'is none of {"start": 0, "end": 2, "label": "PER"}, [0, 2, "PER"] and ["Ada Byron", "PER"].');
    if (open !== undefined && open.what !== "label" && this.out.context.settings.predOffsets !== "none")
      throw badSpan(span, NEEDS_OFFSETS);
    const isNamed = keys.size !== undefined || [given.label, ...USUAL.label].includes(keys.label);
    const own = { ...keys, label: isNamed && keys.label !== undefined ? keys.label : planned.label && "label" };
    // Where a span lacks this side's label or link, the other side's must not stand in.
    for (const role of SIDED_ROLES) if (sideInName(planned[role] ?? "")) own[role] = planned[role];
    return gettersOf(own, Object.values(this.given));
  }

  private add(value: unknown, get: Getters, line: number): void {
    const { spans } = this.out.batch;
    const { keys } = get;
    const written = get.label(value);
    const label = this.labels.get(written) ?? this.labelOf(written, value, keys, line);
    const text = scalarText(get.text(value));
    const pieces = get.pieces(value);
    let span: number;
    if (Array.isArray(pieces)) span = spans.addPieces(piecesOf(pieces, value, keys.pieces === "index"), label);
    else if (keys.start !== undefined) {
      const start = wholeNumber(get.start(value));
      const length =
        keys.end ?? (keys.length === undefined ? text && [...text].length : wholeNumber(get.length(value)));
      const end = wholeNumber(keys.end === undefined ? Number(start) + Number(length) : get.end(value));
      if (start === undefined || end === undefined) throw badSpan(value, NEEDS_OFFSETS);
      span = spans.add(start, end, label);
    } else if (text === undefined) throw badSpan(value, NEEDS_OFFSETS);
    else span = spans.addString(text, label);
    if (!spans.texts.has(span) && isTelling(text)) spans.texts.set(span, text as string);
    spans.set("link", span, linkOf(get.link(value)));
    spans.set("confidence", span, numberOf(get.confidence(value)));
  }

  private labelOf(written: unknown, span: unknown, keys: SpanKeys, line: number): number {
    const { out } = this;
    if (!isGiven(written) && keys.label === undefined) return out.label(UNLABELLED);
    // Label Studio has a label as `["PER"]`, and Flair as `[{"value": "PER"}]`.
    const [only] = Array.isArray(written) && written.length === 1 ? written : [written];
    const own = only !== written && isJsonObject(only) ? only.value : only;
    const label = typeof own === "number" ? out.context.tagList?.[own] : own;
    if (typeof own === "number" && label === undefined)
      throw badSpan(
        span,
        "has a number for its label. List all labels, from that of 0 on, with the labels option (--labels FILE).",
      );
    if (!isText(label) || !isLabel(label))
      throw badSpan(span, 'needs one "label", as text without control characters.');
    if (keys.label === "entity" && keys.text === "word" && (isTag(label) || keys.confidence !== undefined)) {
      const message =
        'this is the output of the Hugging Face pipeline for each word piece, not for each entity. Run it with aggregation_strategy="simple" or "first".';
      throw new InputError("unread-format", out.place(line), message);
    }
    // With ignore_labels=[], the Hugging Face pipeline also lists the text between the entities.
    const id = keys.label === "entity_group" && label === "O" ? LEFT_OUT : out.label(label);
    if (own === written) this.labels.set(written, id);
    return id;
  }
}

/** A tokenizer's unknown word says nothing of the text. */
export const UNKNOWN_WORDS = ["[UNK]", "<unk>"];
export const isTelling = (text = ""): boolean => text !== "" && !UNKNOWN_WORDS.some((word) => text.includes(word));

const NEEDS_OFFSETS = 'needs "start" and "end" as whole numbers from 0, or else its "text".';

function piecesOf(list: unknown[], span: unknown, listsTokens: boolean): Piece[] {
  const pairs = listsTokens
    ? list.map((token) => [token, Number(wholeNumber(token)) + 1])
    : Array.isArray(list[0])
      ? list
      : [list];
  const pieces = pairs.map((pair) => (Array.isArray(pair) ? pair.map(wholeNumber) : []));
  if (list.length > 0 && pieces.every((piece) => piece.length === 2 && !piece.includes(undefined)))
    return pieces as unknown as Piece[];
  throw badSpan(
    span,
    listsTokens
      ? 'needs its "index" as token numbers from 0.'
      : "needs its offsets as pairs of a start and an end, such as [[0, 1], [3, 4]].",
  );
}

/** One id, ids joined by `|`, or a list of them. Throws `BadValue`. */
export function linkOf(value: unknown): Link {
  if (!isGiven(value)) return undefined;
  const ids = Array.isArray(value)
    ? value.map((id) => scalarText(candidateId(id) ?? ""))
    : scalarText(value)?.split("|");
  if (ids?.every((id) => id !== undefined)) return parseLink(ids);
  throw new BadValue("bad-value", `the link ${showJson(value)} is not an id. Give an id, or a ranked list of them.`);
}
